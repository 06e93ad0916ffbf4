//! `judge import`: copies cases into a problem's test data.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cases::Stored;
use crate::contest::import::import;
use crate::plan::Subject;
use crate::report;
use crate::text::{count, escape, show_path};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge import castle ~/Downloads/tests.zip
  judge import castle ../old/.cph/.a.cpp_5d41402a.prob

No file is overwritten. If the name of a case is taken, the case gets another name.")]
pub(super) struct Args {
    /// The problem that gets the cases
    #[arg(value_name = "PROBLEM")]
    name: String,
    /// A folder, zip, Kattis package, CPH .prob file or single input
    source: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let problem = Subject::pick(Some(&args.name))?.problem.with_context(|| {
        format!(
            "`{}` is not a problem of a workspace; to judge a file on other cases, use `{}`",
            escape(&args.name),
            report::command_line(&["test", &args.name, "--cases", &args.source.to_string_lossy()])
        )
    })?;
    let (stored, notes) = import(&problem, &args.source)?;
    writeln!(anstream::stdout(), "{}: {}", show_path(&problem.testdata), summary(&stored))?;
    note_names(&stored);
    if stored.unanswered > 0 {
        report::note(&format!(
            "{} came without an answer; `{}` writes the missing ones",
            count(stored.unanswered, "case"),
            report::command_line(&["bless", &problem.name])
        ));
    }
    notes.iter().for_each(|note| report::note(note));
    Ok(0)
}

/// `3 cases added, 2 already there`.
pub(super) fn summary(stored: &Stored) -> String {
    let mut text = format!("{} added", count(stored.added.len(), "case"));
    if stored.answered > 0 {
        text += &format!(", {} filled in", count(stored.answered, "answer"));
    }
    if stored.known > 0 {
        text += &format!(", {} already there", stored.known);
    }
    text
}

/// Notes on the cases that need a second look.
pub(super) fn note_names(stored: &Stored) {
    let first_of = |pairs: &[(String, String)]| {
        let ((old, new), others) = pairs.split_first()?;
        let more =
            if others.is_empty() { "".into() } else { format!(" (and {} more)", others.len()) };
        Some((escape(old), escape(new), more))
    };
    if let Some((old, new, more)) = first_of(&stored.renamed) {
        report::note(&format!("the name `{old}` was not free, so that case is `{new}`{more}"));
    }
    if let Some((old, new, more)) = first_of(&stored.disputed) {
        report::note(&format!(
            "`{old}` and `{new}` have the same input, but different answers{more}"
        ));
    }
}
