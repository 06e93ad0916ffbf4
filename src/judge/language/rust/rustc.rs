//! Runs bare rustc: on a file that is no target of a cargo project, and for whoever verifies a bundle.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::metadata::Metadata;
use crate::language::cache::{Built, Compiled, Recipe};
use crate::language::compiler::{self, compile};
use crate::language::dependencies::Dependencies;
use crate::language::{Builder, Mode, Tool};
use crate::problem::Workspace;
use crate::program::Program;
use crate::text::{self, escape, show_path};

const DEBUG_FLAGS: &[&str] =
    &["-Copt-level=0", "-Cdebug-assertions=on", "-Coverflow-checks=on", "-g"];

/// Windows fixes the size of the stack at link time.
pub(super) const STACK_FLAG: Option<&str> = match (cfg!(windows), cfg!(target_env = "msvc")) {
    (true, true) => Some("-Clink-arg=/STACK:268435456"),
    (true, false) => Some("-Clink-arg=-Wl,--stack,268435456"),
    (false, _) => None,
};

/// One rustc, whichever folder it is run in.
pub(crate) struct Rustc {
    pub(crate) path: PathBuf,
    /// Such as `1.95.0`.
    pub(crate) version: String,
}

impl Rustc {
    /// The one at `chosen`, or else the one that `tool` names.
    pub(crate) fn find(tool: &Tool, chosen: Option<&Path>) -> Result<Self> {
        let mut path = chosen.unwrap_or(tool.name[0].as_ref()).to_owned();
        if path.components().count() > 1 {
            path = path::absolute(path)?;
        }
        let ask = |question| -> Result<String> {
            let output = compiler::run(Command::new(&path).arg(question))?;
            Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        let answer = ask("--version")?;
        let version = answer.strip_prefix("rustc ").and_then(|rest| rest.split(' ').next());
        let version = version.with_context(|| format!("`{}` is not rustc", show_path(&path)))?;
        // rustup picks a toolchain by the folder.
        if path == Path::new("rustc") {
            let real = Path::new(&ask("--print=sysroot")?).join(format!("bin/rustc{EXE_SUFFIX}"));
            path = Some(real).filter(|real| real.is_file()).unwrap_or(path);
        }
        Ok(Self { path, version: escape(version) })
    }
}

/// Adds `flags` to a command that takes rustc's, runs it, and returns its warnings.
pub(crate) fn run(command: &mut Command, flags: &[impl AsRef<str>]) -> Result<String> {
    // In these spellings an option may come twice, and the later one wins.
    command.args(flags.iter().map(|flag| match flag.as_ref() {
        "-O" => "-Copt-level=3",
        "-g" => "-Cdebuginfo=2",
        flag => flag,
    }));
    compile(command.args(STACK_FLAG))
}

pub(super) fn build(builder: &Builder, tool: &Tool, source: &Path) -> Result<Program> {
    let identity = compiler::identity(tool)?;
    let build = |source: &Path, name: &str, extra: Option<String>| -> Result<Built> {
        let flags = [Vec::from_iter(extra), flags(tool)].concat();
        let list_in = |folder: &Path| folder.join(format!("{name}.d"));
        let built = Recipe::new((identity, &flags), source)?.built(|Built(folder)| {
            let mut command = tool.command();
            command.args(["--emit=link,dep-info", "--crate-name", name, "--out-dir"]).arg(folder);
            let warnings = run(command.arg(source), &flags);
            let list = list_in(folder);
            let listed = Dependencies::read(&list);
            builder.record(listed.files.clone());
            let warnings = warnings?;
            let rules = text::read_lossy(&list)?;
            // `env!` and `option_env!` leave such lines.
            let variables =
                rules.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
            let variables_read = variables.map(String::from).collect();
            let is_incomplete = !listed.are_complete();
            Ok(Compiled { files_read: listed.files, variables_read, is_incomplete, warnings })
        })?;
        builder.record(Dependencies::read(&list_in(&built.0)).files);
        Ok(built)
    };
    let mut dependency = None;
    if let Some(library) = library_for(source) {
        let Built(folder) = build(&library, "ripple", Some("--crate-type=rlib".to_owned()))?;
        dependency = Some(format!("--extern=ripple={}", folder.join("libripple.rlib").display()));
    }
    let built = build(source, "program", dependency)?;
    let mut program = Program::binary(built.executable());
    program.warnings = built.warnings();
    Ok(program)
}

fn flags(tool: &Tool) -> Vec<String> {
    let theirs = [&tool.flags[..], &tool.debug_flags_or(DEBUG_FLAGS), &tool.last_flags].concat();
    let mut flags = vec!["-O".to_owned()];
    // rustc refuses these two if they come twice, so the judge's own give way to the user's.
    for (option, value) in [("--edition", "2021"), ("--cap-lints", "warn")] {
        if !theirs.iter().any(|flag| flag.contains(option)) {
            flags.push(format!("{option}={value}"));
        }
    }
    flags.extend((tool.mode == Mode::Online).then(|| "--cfg=ONLINE_JUDGE".to_owned()));
    flags.extend(tool.include.iter().map(|folder| format!("-L{}", folder.display())));
    [flags, theirs].concat()
}

/// The workspace's `ripple`, for a lone file that uses it, such as a second try at a problem.
fn library_for(source: &Path) -> Option<PathBuf> {
    let code = text::read_lossy(source).ok()?;
    if !code.contains("ripple::") || code.contains("mod ripple") {
        return None;
    }
    let root = Workspace::around(source).or_else(|| Workspace::find().ok())?.root;
    let own = root.join("src/ripple/lib.rs");
    if own.is_file() {
        return Some(own);
    }
    let metadata = Metadata::read(&root, &root, "--all-features").ok()?;
    let mut libraries = metadata.packages.iter().filter_map(|package| package.library());
    Some(libraries.find(|library| library.name == "ripple")?.src_path.clone())
}
