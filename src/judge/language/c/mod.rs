//! C and C++. `lines` is the one scanner of their text.

mod abilities;
mod build;
mod crash;
mod debug;
mod freopen;
mod gcc;
mod headers;
mod installed;
mod invoke;
pub(crate) mod lines;
mod preamble;
mod precompiled;
mod spelling;
mod standard_header;
mod testlib;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub(crate) use crash::UNDEFINED_BEHAVIOUR;
pub(super) use debug::without_obstacles;

use super::{Builder, Driver, Language, Method, System, Template, Tool};
use crate::program::Program;

const IGNORED: &str = "a.out\n*.exe\n*.o\n";

pub(crate) static CPP: Language = Language {
    key: "cpp",
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    template: Template { file: "main.cpp", code: include_str!("template.cpp"), ignored: IGNORED },
    method: Method::Driver(Driver {
        compiler: "g++",
        compiler_variable: Some("CXX"),
        flags_variable: Some("CXXFLAGS"),
        search_variables: &["CPATH", "CPLUS_INCLUDE_PATH"],
        build: build::build,
    }),
    portable: Some(build_portable),
    own_files: quoted_headers,
    read_crash: crash::read,
    out_of_memory: &[
        "std::bad_alloc",
        "Sanitizer: allocation-size-too-big",
        "Sanitizer: out-of-memory",
        "Sanitizer: calloc-overflow",
    ],
    ..Language::BLANK
};

/// Its crashes are read as those of C++ are.
pub(crate) static C: Language = Language {
    key: "c",
    name: "C",
    extensions: &["c"],
    template: Template { file: "main.c", code: include_str!("template.c"), ignored: IGNORED },
    method: Method::Driver(Driver {
        compiler: "gcc",
        compiler_variable: Some("CC"),
        flags_variable: Some("CFLAGS"),
        search_variables: &["CPATH", "C_INCLUDE_PATH"],
        build: build::build,
    }),
    portable: Some(build_portable),
    own_files: quoted_headers,
    ..Language::BLANK
};

fn quoted_headers(source: &Path) -> Vec<PathBuf> {
    let code = lines::read(source);
    let header = |line: &lines::Line| match line.directive()? {
        ("include", name) => Some(source.with_file_name(name.trim().split('"').nth(1)?)),
        _ => None,
    };
    lines::lines(&code).iter().filter_map(header).filter(|file| file.is_file()).collect()
}

fn build_portable(
    builder: &Builder,
    mut tool: Tool,
    source: &Path,
    to: &System,
) -> Result<Program> {
    // macOS has no static libraries of the system.
    if to.os != "macos" {
        tool.flags.extend(["-static", "-s"].map(String::from));
    }
    if !to.is_like(&System::here()) {
        let compiler = if tool.language == &C { "gcc" } else { "g++" };
        let system = match to.os {
            "windows" => "w64-mingw32",
            "macos" => "apple-darwin",
            _ => "linux-gnu",
        };
        tool.name = vec![format!("{}-{system}-{compiler}", to.processor)];
    }
    build::build(builder, &tool, source)
}
