//! Commands of this program, for the user to paste.

use crate::judging::{CaseResult, ProblemResult};
use crate::{language, shell};

/// `arguments` after the words that start this program, quoted for a shell.
pub(crate) fn command_line(arguments: &[impl AsRef<str>]) -> String {
    with_variables(&[], arguments)
}

/// Like [`command_line`], with the compiler settings of this environment, so that it gives the same
/// verdict in any other.
pub(crate) fn rerun_line(arguments: &[String]) -> String {
    with_variables(&language::environment(), arguments)
}

fn with_variables(variables: &[(&str, String)], arguments: &[impl AsRef<str>]) -> String {
    let own = match std::env::var("CARGO_PKG_NAME") {
        Ok(name) if name == env!("CARGO_PKG_NAME") => vec!["cargo".into(), "judge".into()],
        _ => vec![std::env::args_os().next().unwrap_or("judge".into()).display().to_string()],
    };
    let words = own.iter().map(String::as_str).chain(arguments.iter().map(AsRef::as_ref));
    shell::command(variables, &words.collect::<Vec<_>>())
}

/// The command that reruns a failed case.
pub(super) fn rerun(problem: &ProblemResult, case: &CaseResult) -> Option<String> {
    let pick = match case.name.starts_with('-') {
        true => vec![format!("--case={}", case.name)],
        false => vec!["--case".to_owned(), case.name.clone()],
    };
    let is_possible = !problem.arguments.is_empty() && case.evidence.is_some();
    is_possible.then(|| rerun_line(&[&problem.arguments[..], &pick].concat()))
}
