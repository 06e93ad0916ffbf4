//! Shows the results of a class: as a table, as a page, or to a spreadsheet or a program.

mod data;
mod page;
mod table;

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::grade::{Book, Cause, Grade, Progress};
use crate::group::show_points;
use crate::text::count;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Human,
    Csv,
    Html,
    Json,
}

impl Format {
    pub(crate) fn of_file(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "txt" => Some(Self::Human),
            "csv" => Some(Self::Csv),
            "html" | "htm" => Some(Self::Html),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

pub(crate) fn write(book: &Book, format: Format, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Human => Ok(table::write(book, out)?),
        Format::Csv => data::csv(book, out),
        Format::Html => Ok(page::write(book, out)?),
        Format::Json => data::json(book, out),
    }
}

/// Tells on stderr what the teacher must look into, whatever the format is.
pub(crate) fn advise(book: &Book) {
    for (index, problem) in book.problems.iter().enumerate() {
        let grades = book.students.iter().map(|student| &student.grades[index]);
        let judged: Vec<_> = grades.filter(|grade| !grade.cases.is_empty()).collect();
        let slips = judged.iter().filter(|it| it.remarks.iter().any(|it| it.cause == Cause::Files));
        let slips = slips.count();
        if slips > 1 && 2 * slips > judged.len() {
            super::note(&format!(
                "{}: most programs read or write in another place than the problem does; \
                 see whether --named-files is set as in the contest",
                problem.name
            ));
        }
    }
    let doubts: Vec<_> = book.grades().filter(|(_, _, grade)| grade.is_in_doubt()).collect();
    if let Some((student, problem, grade)) = doubts.first() {
        let reason = grade.failure.as_ref().map(|failure| &*failure.message).unwrap_or_default();
        super::error(&format!(
            "{} may be too low, since judging failed; the first is that of {} on {}:\n{reason}",
            count(doubts.len(), "score"),
            student.name,
            problem.name
        ));
    }
}

/// A score in a table: `-` where there is no source, and with `?` where judging failed.
fn cell(grade: &Grade) -> String {
    match grade.verdict() {
        None if grade.remarks.is_empty() => "-".to_owned(),
        _ if grade.is_in_doubt() => show_points(grade.score) + "?",
        _ => show_points(grade.score),
    }
}

/// Shows progress on a terminal.
#[derive(Default)]
pub(crate) struct Bar(Option<ProgressBar>);

impl Progress for Bar {
    fn note(&mut self, text: &str) {
        match &self.0 {
            Some(bar) => bar.suspend(|| super::note(text)),
            None => super::note(text),
        }
    }

    fn started(&mut self, pairs: usize) -> Result<()> {
        let style = ProgressStyle::with_template("grading {bar:30} {pos}/{len} {elapsed}")?;
        let bar = ProgressBar::new(pairs as u64).with_style(style);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(std::time::Duration::from_millis(500));
        }
        self.0 = Some(bar);
        Ok(())
    }

    fn graded(&mut self) {
        self.0.iter().for_each(|bar| bar.inc(1));
    }
}
