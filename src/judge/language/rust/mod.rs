//! Rust: through cargo for a program of a cargo project, and through bare rustc for any other file.

pub(crate) mod cargo;
pub(crate) mod metadata;
pub(crate) mod rustc;
mod swapped;

use std::path::Path;

use anyhow::Result;

use super::crash::{Crash, after};
use super::{Builder, Driver, Language, Method, System, Template, Tool};
use crate::program::Program;

pub(crate) static RUST: Language = Language {
    key: "rust",
    name: "Rust",
    extensions: &["rs"],
    template: Template { file: "main.rs", code: include_str!("template.rs.txt"), ignored: "" },
    method: Method::Driver(Driver {
        compiler: "rustc",
        compiler_variable: Some("RUSTC"),
        flags_variable: Some("RUSTFLAGS"),
        search_variables: &[],
        build,
    }),
    portable: Some(build_portable),
    read_crash: read_panic,
    out_of_memory: &["memory allocation of"],
    ..Language::BLANK
};

fn build(builder: &Builder, tool: &Tool, source: &Path) -> Result<Program> {
    let program = match cargo::build(builder, tool, source)? {
        Some(program) => program,
        None => rustc::build(builder, tool, source)?,
    };
    // Printing a backtrace takes many MiB, and would turn a panic into MLE under the real limits.
    Ok(if tool.is_debug() { program.with_variable("RUST_BACKTRACE", "1") } else { program })
}

fn build_portable(
    builder: &Builder,
    mut tool: Tool,
    source: &Path,
    to: &System,
) -> Result<Program> {
    tool.flags.extend(["-Ctarget-feature=+crt-static", "-Cstrip=symbols"].map(String::from));
    if to.is_like(&System::here()) {
        return build(builder, &tool, source);
    }
    tool.flags.push(format!("--target={}", to.triple));
    rustc::build(builder, &tool, source)
}

fn read_panic<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    let says =
        |sign: &str| lines.iter().position(|it| it.contains("thread '") && it.contains(sign));
    if let Some(index) = says("has overflowed its stack") {
        return Some(Crash::stack_overflow(index, &[]));
    }
    // The first, since the thread that waits for it then panics too.
    let first = says(" panicked at ")?;
    let is_message = |line: &&&str| {
        !line.is_empty()
            && !["note: run with", "stack backtrace:"].iter().any(|it| line.starts_with(it))
    };
    let mut message: Vec<_> = lines[first + 1..].iter().take_while(is_message).copied().collect();
    // Before Rust 1.73, the message stood in the first line.
    message.extend(after(lines[first], " panicked at '").and_then(|rest| rest.split("', ").next()));
    let trace = lines[first..].split(|line| line.starts_with("note: ")).next()?;
    let is_certain = !lines[first].contains("thread 'main'");
    Some(Crash { is_certain, ..Crash::new(message.join("\n"), first, trace) })
}
