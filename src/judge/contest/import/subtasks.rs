//! Writes the subtasks of imported cases into `problem.toml`.

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, Item};

use crate::cases::{Stored, Suite};
use crate::draft;
use crate::group::{Group, Mark, Marks, Subtask};
use crate::problem::{Description, Problem};
use crate::text::{self, count, show_path};

/// Returns a note on what became of the points of `source`, if it has any.
pub(super) fn keep(problem: &Problem, source: &Suite, stored: &Stored) -> Result<Option<String>> {
    let Some(mut scoring) = source.scoring.clone() else {
        return Ok(source.unscored.as_ref().map(|why| format!("no subtasks were written: {why}")));
    };
    scoring.rename_cases(&source.names_after(stored, &Suite::find(&problem.testdata)?)?);
    let path = Description::file_in(&problem.folder);
    let file = show_path(&path);
    let subtasks = scoring.to_subtasks().unwrap_or_default();
    let flat = Group::declared(&subtasks, |name| vec![name.to_owned()]);
    let Some(flat) = flat.ok().filter(|_| !subtasks.is_empty()) else {
        return Ok(Some(format!("no subtasks were written: {file} cannot express the source's")));
    };

    let _lock = draft::lock(&problem.folder);
    let old = if path.exists() { text::read(&path)? } else { String::new() };
    let own = Description::parse(&old)?.subtasks;
    if !own.is_empty() {
        return Ok((own != subtasks).then(|| format!("{file} keeps its own subtasks")));
    }
    let new = with_subtasks(&old, &subtasks)?;
    draft::replace(&path, new.as_bytes()).with_context(|| format!("cannot write {file}"))?;
    let mut note = format!("{file} now has the source's {}", count(subtasks.len(), "subtask"));
    if !agree(&scoring, &flat) {
        note += "; the source has further rules, so a total can differ from its own";
    }
    Ok(Some(note))
}

fn with_subtasks(source: &str, subtasks: &[Subtask]) -> Result<String> {
    let mut tables = ArrayOfTables::new();
    for subtask in subtasks {
        tables.push(toml_edit::ser::to_document(subtask)?.as_table().clone());
    }
    let mut addition = DocumentMut::new();
    addition["subtasks"] = Item::ArrayOfTables(tables);
    let mut own: DocumentMut = source.parse()?;
    own.remove("subtasks");
    Ok(format!("{}\n\n{addition}", own.to_string().trim_end()).trim_start().to_owned())
}

/// Whether the two give the same points to a solution that fails any one of some cases.
fn agree(first: &Group, second: &Group) -> bool {
    const MOST_TRIES: usize = 100;
    let cases = first.cases();
    let full: Marks = cases.iter().map(|case| (case.to_string(), Mark::Full)).collect();
    cases.iter().step_by(1 + cases.len() / MOST_TRIES).all(|case| {
        let mut marks = full.clone();
        marks.remove(*case);
        first.score(&marks).points == second.score(&marks).points
    })
}
