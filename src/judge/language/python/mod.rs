//! Python. Building checks the syntax and finds the real interpreter, since a version manager's
//! shim is slow to start.

pub(crate) mod imports;

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use super::compiler::{CompileError, readable, run};
use super::crash::{Cause, Crash};
use super::{Builder, Driver, Language, Method, Template, Tool};
use crate::environment;
use crate::program::Program;
use crate::text::{self, escape};

pub(crate) static PYTHON: Language = Language {
    key: "python",
    name: "Python",
    extensions: &["py"],
    template: Template {
        file: "main.py",
        code: include_str!("template.py"),
        ignored: "__pycache__/\n",
    },
    method: Method::Driver(Driver {
        compiler: if cfg!(windows) { "python" } else { "python3" },
        compiler_variable: Some("PYTHON"),
        flags_variable: None,
        search_variables: &["PYTHONPATH"],
        build,
    }),
    variables: &[
        // Cases are UTF-8, whatever the system's own encoding is.
        ("PYTHONUTF8", "1"),
        // A module that is edited twice in a second could run from stale bytecode.
        ("PYTHONDONTWRITEBYTECODE", "1"),
    ],
    read_crash,
    out_of_memory: &["\nMemoryError"],
    ..Language::BLANK
};

const CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    sys.stdout.buffer.write(sys.executable.encode()); sys.stdout.flush(); \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

fn build(builder: &Builder, tool: &Tool, source: &Path) -> Result<Program> {
    let modules = imports::own_modules(source, &tool.include_folders());
    builder.record(modules.into_iter().map(|module| module.file));

    // Development mode would warn of every file that is left open.
    let debug = tool.debug_flags_or(&["-Xdev", "-Wignore::ResourceWarning"]);
    let mut flags = [&tool.flags[..], &debug, &tool.last_flags].concat();
    flags.retain(|flag| !(tool.is_debug() && flag.starts_with("-O")));
    // Windows's launcher takes a version first, which the interpreter itself would refuse.
    let is_version = |flag: &mut String| flag.starts_with("-3") || flag.starts_with("-V:");
    let version: Vec<_> = flags.extract_if(.., is_version).collect();

    let mut check = tool.command();
    environment::restrict(&mut check).envs(PYTHON.variables.iter().copied());
    let output = run(check.args(version).args(&flags).args(["-c", CHECK]).arg(source));
    let advice = "install Python from https://www.python.org/downloads/, or name it in judge.toml";
    let output = match output {
        Ok(output) => output,
        Err(error) => bail!("{error}; {advice}"),
    };
    let interpreter = String::from_utf8_lossy(&output.stdout).into_owned();
    let said = readable(&output.stderr);
    // In its place, Windows has a stub that only points to the Store.
    if !Path::new(&interpreter).exists() {
        bail!("`{}` is not a working Python; {advice}\n{said}", escape(tool.name.join(" ")));
    } else if !output.status.success() {
        bail!(CompileError(said));
    }

    let words = [interpreter].into_iter().chain(flags).map(OsString::from);
    let search_path = match tool.unset {
        [] => environment::search_path("PYTHONPATH", &tool.include)?,
        _ => env::join_paths(&tool.include)?,
    };
    let mut program = Program::python(words.collect(), source);
    program.warnings = said;
    // Python keeps its frames on the heap, where they look like any other memory.
    if text::read_lossy(source)?.contains("setrecursionlimit") {
        program.memory_hint = Some("after setrecursionlimit, endless recursion ends so too");
    }
    Ok(program.with_variable("PYTHONPATH", search_path))
}

fn read_crash<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    let first =
        lines.iter().rposition(|line| line.ends_with("Traceback (most recent call last):"))?;
    let frames = lines[first + 1..].iter().take_while(|line| line.starts_with(' '));
    let what = lines.get(first + 1 + frames.clone().count())?;
    let mut trace: Vec<_> = frames.filter(|line| line.starts_with("  File \"")).copied().collect();
    trace.reverse();
    let is_certain = lines[..first].last().is_some_and(|line| line.contains("Exception in thread"));
    let cause = match what.split(':').next() {
        Some("RecursionError") => Cause::RecursionLimit,
        Some("MemoryError") => Cause::OutOfMemory,
        _ => Cause::Other,
    };
    let start = first - usize::from(is_certain);
    Some(Crash { is_certain, cause, ..Crash::new(*what, start, &trace) })
}
