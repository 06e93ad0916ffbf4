//! Python. Building checks the syntax and finds the real interpreter, since a version manager's
//! shim is slow to start.

pub(crate) mod imports;
mod interpreter;

use std::env;
use std::path::Path;

use anyhow::Result;

use super::crash::{Cause, Crash};
use super::{Builder, Driver, Language, Method, Template, Tool};
use crate::environment::{self, can_be_listed};
use crate::program::Program;
use crate::text;

pub(crate) static PYTHON: Language = Language {
    key: "python",
    name: "Python",
    extensions: &["py"],
    template: Template {
        file: "main.py",
        code: include_str!("template.py"),
        ignored: "__pycache__/\n",
    },
    time_factor: 10,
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
    own_files: |source| imports::own_modules(source, &[]).into_iter().map(|it| it.file).collect(),
    read_crash,
    out_of_memory: &["\nMemoryError"],
    ..Language::BLANK
};

fn build(builder: &Builder, tool: &Tool, source: &Path) -> Result<Program> {
    let searched: Vec<_> = tool.home.iter().cloned().chain(tool.include_folders()).collect();
    let imports = imports::scan(source, &searched, &[]);
    builder.record(imports.modules.into_iter().map(|module| module.file));
    let mut own_folders: Vec<_> = tool.home.iter().chain(&tool.include).cloned().collect();
    let (mut program, pythons_own) = interpreter::checked(tool, source)?;
    let (last, first): (Vec<_>, _) =
        imports.relative_folders.into_iter().partition(|place| place.comes_last);
    own_folders.extend(first.into_iter().map(|place| place.folder));
    if !last.is_empty() {
        // As with `sys.path.append`, their modules must not hide Python's.
        own_folders.extend(pythons_own.into_iter().chain(last.into_iter().map(|it| it.folder)));
    }
    own_folders.retain(|folder| can_be_listed(folder));

    let search_path = match tool.unset {
        [] => environment::search_path("PYTHONPATH", &own_folders)?,
        _ => env::join_paths(&own_folders)?,
    };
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
