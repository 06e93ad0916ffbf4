//! How `judge bundle` and `judge submit` end.

use std::io::Write;

use anyhow::Result;

use super::Report;
use crate::bundle::Rejected;
use crate::style::{GREEN, RED};
use crate::submit::{Clipboard, Listener, Outcome, Upload};
use crate::text::{escape, escape_lines, show_path};

impl Listener for Report {
    fn sent(&mut self, page: &str) -> Result<()> {
        self.progress.finish_and_clear();
        Ok(writeln!(anstream::stdout(), "submitted: {}", escape(page))?)
    }
}

/// Reports an error that is the solution's fault, and returns the exit status. Hands back any other.
pub(crate) fn blame_solution(name: &str, error: anyhow::Error) -> Result<u8> {
    if let Some(rejected) = error.downcast_ref::<Rejected>() {
        super::error(&rejected.to_string());
        return Ok(1);
    }
    super::compile_error(&mut anstream::stderr(), &format!("the bundle of {name}"), error)
}

/// Returns the exit status.
pub(crate) fn conclude(outcome: Outcome) -> Result<u8> {
    let mut out = anstream::stdout();
    match outcome {
        Outcome::Judged(verdict) => {
            let style = if verdict.exit_status == 0 { GREEN.bold() } else { RED.bold() };
            writeln!(out, "{style}{}{style:#}", verdict.name)?;
            if !verdict.feedback.is_empty() {
                writeln!(out, "{}", escape_lines(verdict.feedback))?;
            }
            Ok(verdict.exit_status)
        }
        Outcome::HandedOver { file, clipboard, page } => {
            match file {
                Upload::Source(file) => writeln!(out, "{} is ready as it is", show_path(&file))?,
                Upload::Written(file) => writeln!(out, "wrote {}", show_path(&file))?,
            }
            match clipboard {
                Clipboard::Filled => writeln!(out, "copied it to the clipboard")?,
                Clipboard::Missing => super::note("no clipboard was found, so upload the file"),
                Clipboard::NotUnicode => super::note(
                    "the source is not UTF-8, and pasting could change it, so upload the file",
                ),
            }
            match page {
                Some(page) => writeln!(out, "paste it at {}", escape(page))?,
                None => super::note(
                    "the problem's page is unknown; give --url, or set `url` in problem.toml",
                ),
            }
            Ok(0)
        }
    }
}
