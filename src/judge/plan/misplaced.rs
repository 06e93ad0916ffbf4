//! Tells where a word belongs that was given as a problem and is none.

use std::path::Path;

use anyhow::anyhow;

use super::subject::Subject;
use super::typed::Typed;
use crate::cases::Suite;
use crate::language::{Language, Languages};
use crate::problem::Workspace;
use crate::shell::quoted;

/// `error` is why `word` was refused, `solution` the value of `--solution`, and `before` what the
/// word before it stands for.
pub(super) fn explain(
    error: anyhow::Error,
    word: &str,
    solution: Option<&str>,
    before: Option<&Subject>,
) -> anyhow::Error {
    match remedy(word, solution, before) {
        Some(remedy) => {
            anyhow!(
                "{} is not the name of a problem; did you mean `{}`?",
                quoted([word]),
                quoted(remedy)
            )
        }
        None => error,
    }
}

/// The flag and the value that were probably meant.
fn remedy(word: &str, solution: Option<&str>, before: Option<&Subject>) -> Option<[String; 2]> {
    let is_source = |word: &str| Language::of(Path::new(word)).is_some();
    let has_such_a_case = |subject: &Subject| {
        let cases = subject.cases_path(&Typed::default(), &Languages::default());
        Suite::find(&cases).is_ok_and(|suite| !suite.named(word).is_empty())
    };
    let is_extra = solution.is_some() || before.is_some();
    let (flag, value) = match solution {
        // It is a problem, and the error says what is wrong with it.
        _ if Workspace::find().is_ok_and(|workspace| workspace.known_name(word).is_ok()) => {
            return None;
        }
        _ if before.is_some_and(has_such_a_case) => ("--case", word.to_owned()),
        None if is_source(word) && before.is_some_and(|subject| subject.file.is_none()) => {
            ("--solution", word.to_owned())
        }
        Some(command) if is_source(word) && !is_source(command) => {
            ("--solution", format!("{command} {word}"))
        }
        _ if is_extra && !is_source(word) && Path::new(word).exists() => {
            ("--cases", word.to_owned())
        }
        _ => return None,
    };
    Some([flag.to_owned(), value])
}
