//! Builds a C or C++ file for `--debug`.

use anyhow::Result;

use super::gcc::{Build, Gcc};
use super::{freopen, lines};
use crate::language::{CompileError, Tool};
use crate::program::Program;

const DEBUG_FLAGS: &[&str] = &[
    "-g",
    "-O0",
    "-DLOCAL",
    "-Wall",
    "-Wextra",
    "-Wno-sign-compare",
    "-fsanitize=address",
    "-fsanitize=undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

/// In libstdc++'s debug mode, an ordered set of `__gnu_pbds` checks its whole tree at each step.
const LIGHTER_CHECKS: [&str; 2] = ["-U_GLIBCXX_DEBUG", "-D_GLIBCXX_ASSERTIONS"];

/// Stripping loses the line numbers, and the address sanitizer cannot be linked statically.
/// MinGW has no sanitizer, and its programs may need `-static` to start.
const AGAINST_DEBUGGING: &[&str] =
    if cfg!(windows) { &["-s"] } else { &["-s", "-static", "-static-pie"] };

/// Goes without whatever part of the debug build cannot work here, and says so.
pub(super) fn build(gcc: &Gcc, may_reopen: bool) -> Result<Program> {
    let mut flags = Vec::new();
    let mut notes = Vec::new();
    for flag in gcc.compiler.tool.debug_flags_or(DEBUG_FLAGS) {
        if flag.starts_with("-fsanitize=") && !gcc.compiler.can_link_with(&[&flag])? {
            notes.push(format!("built without {flag}, which this compiler cannot link"));
        } else {
            flags.push(flag);
        }
    }
    let code = lines::read(gcc.source);
    if lines::lines(&code).iter().any(|line| line.code.contains("__gnu_pbds")) {
        flags.extend(LIGHTER_CHECKS.map(String::from));
    }
    let build = |macros: &[&str]| gcc.build(&flags, macros);
    let reopened = freopen::reopened_in(gcc.source).filter(|files| may_reopen || files.is_empty());

    let mut local = reopened.is_some().then(|| build(&[]));
    let missing = local.as_ref().and_then(missing_header);
    if missing.is_some() {
        local = Some(build(&["-ULOCAL"])).filter(|built| missing_header(built).is_none());
    }
    let missing = missing.map(|header| format!("the header {header} is missing"));
    let reopens_elsewhere =
        |build: &Build| build.headers_read.iter().any(|file| freopen::is_called_in(file));
    let mut program = match local.transpose()?.filter(|build| !reopens_elsewhere(build)) {
        Some(Build { mut program, .. }) => {
            notes.extend(missing.map(|reason| format!("built without LOCAL, since {reason}")));
            program.reopened = reopened.unwrap_or_default();
            program
        }
        None => {
            let reason = missing.unwrap_or("it may open files in place of the case's".to_owned());
            notes.push(format!("built with ONLINE_JUDGE and without LOCAL, since {reason}"));
            build(&["-ULOCAL", "-DONLINE_JUDGE"])?.program
        }
    };
    program.notes = notes;
    Ok(program)
}

/// The same compiler, without those of the user's flags that would spoil a debug build.
pub(crate) fn without_obstacles(tool: &Tool) -> Tool {
    let mut tool = tool.clone();
    if tool.is_debug() {
        for flags in [&mut tool.flags, &mut tool.last_flags] {
            flags.retain(|flag| !AGAINST_DEBUGGING.contains(&flag.as_str()));
        }
    }
    tool
}

/// The header whose absence stopped a build, in gcc's words or in clang's.
fn missing_header<T>(result: &Result<T>) -> Option<String> {
    let CompileError(message) = result.as_ref().err()?.downcast_ref()?;
    let complaint = message.split_once("fatal error: ")?.1.lines().next()?;
    let endings = [": No such file or directory", " file not found"];
    let header = endings.into_iter().find_map(|ending| complaint.strip_suffix(ending))?;
    Some(header.trim_matches('\'').to_owned())
}
