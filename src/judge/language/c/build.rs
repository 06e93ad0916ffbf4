//! Builds a C or C++ file.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::Result;

use super::gcc::Gcc;
use super::invoke::Compiler;
use super::{CPP, debug};
use crate::language::{Builder, CompileError, Mode, Tool};
use crate::program::Program;
use crate::standard::Standard;

/// For a package's program that declares no standard, or one in which it does not compile.
const OTHER_STANDARDS: [Standard; 4] =
    [Standard::Cpp17, Standard::Cpp20, Standard::Cpp14, Standard::Cpp23];

pub(super) fn build(builder: &Builder, tool: &Tool, source: &Path) -> Result<Program> {
    let built = build_once(builder, tool, source);
    let is_refused = built.as_ref().is_err_and(|error| error.is::<CompileError>());
    if !(is_refused && tool.is_for_package && tool.language == &CPP) {
        return built;
    }
    let others = OTHER_STANDARDS.map(|standard| tool.clone().with_standard(standard));
    let mut others = others.iter().filter(|other| other.dialect != tool.dialect);
    others.find_map(|other| build_once(builder, other, source).ok()).map_or(built, Ok)
}

impl Tool {
    /// Whether a C or C++ file compiles, which takes less time than a build. Returns the warnings,
    /// also those on standards that the user has turned off.
    pub(crate) fn check_syntax(&self, source: &Path) -> Result<String> {
        let mut tool = self.clone();
        for flags in [&mut tool.flags, &mut tool.last_flags] {
            flags.retain(|flag| flag != "-w" && !flag.starts_with("-Wno-c++"));
        }
        let compiler = Compiler::new(tool, source)?;
        let online = (self.mode == Mode::Online).then(|| "-DONLINE_JUDGE".to_owned());
        Gcc { builder: &Builder::new(), compiler, source }.check_syntax(online.as_slice())
    }
}

fn build_once(builder: &Builder, tool: &Tool, source: &Path) -> Result<Program> {
    let compiler = Compiler::new(debug::without_obstacles(tool), source)?;
    if !compiler.spelling.can_spell(source) && !source.file_name().is_some_and(OsStr::is_ascii) {
        let name = Path::new("source").with_extension(tool.language.extension());
        return builder.compile_copy(tool, source, &name);
    }
    let gcc = Gcc { builder, compiler, source };
    match tool.mode {
        Mode::Online => Ok(gcc.build(&["-DONLINE_JUDGE".to_owned()], &[])?.program),
        Mode::Offline => Ok(gcc.build(&[], &[])?.program),
        Mode::Debug { may_reopen } => debug::build(&gcc, may_reopen),
    }
}
