//! Adds a case that the user has pasted.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cases::{Stored, Suite};
use crate::plan::Plan;
use crate::text::{escape, show_path};

/// Where a new case of `plan` goes. It fails if the case would not be judged with the others.
pub(crate) fn folder(plan: &Plan) -> Result<PathBuf> {
    let path = &plan.cases_path;
    ensure!(
        plan.suite.package.is_none() && !path.is_file(),
        "the cases of {} are in {}, and `judge add` does not change a package or a CPH file",
        escape(&plan.name),
        show_path(path)
    );
    Ok(path.clone())
}

/// An `answer` that is empty is not known.
pub(crate) fn add(plan: &Plan, input: &[u8], answer: &[u8]) -> Result<Stored> {
    let is_taken = |name: &String| !plan.suite.named(name).is_empty();
    let mut names = (1..).map(|number| format!("added-{number}"));
    let name = names.find(|name| !is_taken(name)).expect("it has no end");
    let mut files = vec![(format!("{name}.in"), with_line_end(input))];
    if !is_blank(answer) {
        files.push((format!("{name}.out"), with_line_end(answer)));
    }
    Suite::of_texts(&files)?.store_in(&folder(plan)?)
}

pub(crate) fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

fn with_line_end(text: &[u8]) -> Vec<u8> {
    let end = if text.ends_with(b"\n") { "" } else { "\n" };
    [text, end.as_bytes()].concat()
}
