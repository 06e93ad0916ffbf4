//! Shows what `judge verify` finds.

use anyhow::Result;

use super::Report;
use crate::failure::indented;
use crate::style::{BOLD, DIM, GREEN, RED};
use crate::text::{count, escape};
use crate::verify::{Audience, Finding};

impl Audience for Report {
    fn problem_started(&mut self, name: &str) -> Result<()> {
        Ok(self.say(&format!("{BOLD}{}{BOLD:#}\n", escape(name)))?)
    }

    fn found(&mut self, finding: &Finding) -> Result<()> {
        let (style, label, text) = match finding {
            Finding::Passed(text) => (GREEN, "ok", text),
            Finding::Skipped(text) => (DIM, "-", text),
            Finding::Failed(text) => (RED.bold(), "FAIL", text),
        };
        let (statement, details) = text.split_once('\n').unwrap_or((text, ""));
        let details = indented(details, 80, "       ");
        Ok(self.say(&format!("  {style}{label:<4}{style:#} {statement}\n{details}"))?)
    }
}

impl Report {
    /// Prints the last line, and returns the exit status.
    pub(crate) fn verified(mut self, results: &[(String, bool)]) -> Result<u8> {
        self.progress.finish_and_clear();
        let failed = results.iter().filter(|(_, has_passed)| !has_passed);
        let failed: Vec<String> = failed.map(|(name, _)| escape(name)).collect();
        let passed = results.len() - failed.len();
        let tally = format!("{passed} of {} verified", count(results.len(), "problem"));
        if failed.is_empty() {
            let style = GREEN.bold();
            self.say(&format!("\n{style}{tally}{style:#}\n"))?;
            return Ok(0);
        }
        let style = RED.bold();
        self.say(&format!("\n{style}{tally}{style:#}; failed: {}\n", failed.join(", ")))?;
        Ok(2)
    }
}
