//! `judge list`: a table of the problems.

use std::io::Write;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use crate::contest::list::{self, Summary};
use crate::problem::Workspace;
use crate::report;
use crate::style::BOLD;
use crate::text::{crop, escape};

const HEADINGS: [&str; 7] = ["SOLVED", "NAME", "TITLE", "JUDGE", "TIME", "MEMORY", "CASES"];

type Row = [String; HEADINGS.len()];

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  judge list")]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<u8> {
    let listing = list::list(&Workspace::find()?)?;
    let mut rows = vec![HEADINGS.map(str::to_owned)];
    let mut errors = Vec::new();
    for (name, summary) in listing.problems {
        rows.push(summary.map(|summary| row(&name, &summary)).unwrap_or_else(|error| {
            errors.push(error);
            ["", &escape(&name), "(error)", "-", "-", "-", "-"].map(str::to_owned)
        }));
    }
    write!(anstream::stdout(), "{}", table(&rows))?;
    errors.iter().for_each(super::print_error);
    if let Some(program) = listing.unsynced {
        let sync = report::command_line(&["sync"]);
        report::note(&format!("Cargo.toml is out of date about {}; run `{sync}`", escape(program)));
    }
    Ok(if errors.is_empty() { 0 } else { 2 })
}

fn row(name: &str, summary: &Summary) -> Row {
    let solved = match summary.order {
        Some(_) if summary.is_solved => "yes",
        Some(_) => "no",
        None => "",
    };
    [
        solved.to_owned(),
        escape(name),
        crop(&escape(&summary.title), 40),
        crop(&escape(summary.judge.as_deref().unwrap_or("-")), 30),
        format!("{} s", summary.limits.cpu.as_secs_f64()),
        format!("{} MiB", summary.limits.memory >> 20),
        match (summary.cases, summary.unanswered) {
            (0, _) => "none yet".to_owned(),
            (cases, 0) => cases.to_string(),
            (cases, unanswered) => format!("{cases} ({unanswered} without an answer)"),
        },
    ]
}

/// Columns are padded by width on the screen, where a Chinese character takes two.
fn table(rows: &[Row]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..HEADINGS.len()).map(width).collect();
    // Only problems that have an order are marked as solved.
    let is_course = rows[1..].iter().any(|row| !row[0].is_empty());
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let pad =
            |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width - cell.width());
        let cells = row.iter().zip(&widths).skip(usize::from(!is_course));
        let line = cells.map(pad).collect::<Vec<_>>().join("  ");
        let style = if index == 0 { BOLD } else { anstyle::Style::new() };
        text += &format!("{style}{}{style:#}\n", line.trim_end());
    }
    text
}
