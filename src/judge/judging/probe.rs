//! Finds out whether a checker can reject at all, where nothing states its protocol.
//!
//! A checker from another system may exit 0 whatever it thinks, or take its files in another order.
//! Called our way, it accepts everything. So before its first AC counts, it gets an output that
//! must be wrong. An honest checker rejects that at once, which costs one run for the whole problem.

use std::cmp::Reverse;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::cases::{Case, Suite};
use crate::text;
use crate::verdict::{Ruling, Verdict};

/// On one case any output may be right, so a checker that accepts is tried on this many more.
const MORE_CASES: usize = 5;
const MOST_BYTES: u64 = 1 << 20;
const WORD: &str = "?wrong?";

#[derive(Debug)]
pub(super) struct Probe {
    /// The cases with the longest answers, which are the least likely to leave the output free.
    cases: Vec<Case>,
    accepts_anything: Mutex<Option<bool>>,
}

impl Probe {
    pub(super) fn new(suite: &Suite) -> Self {
        let size = |case: &Case| Some(case.answer_file().ok()?.metadata().ok()?.len());
        let mut cases: Vec<_> = suite.cases.iter().chain(&suite.unpicked).collect();
        cases.retain(|case| case.answer_file().is_ok());
        cases.sort_by_cached_key(|case| Reverse(size(case)));
        let cases = cases.into_iter().take(MORE_CASES).cloned().collect();
        Self { cases, accepts_anything: Mutex::new(None) }
    }

    /// The FAIL that replaces the checker's AC on `case`, if that is worth nothing. `ask` gives
    /// the checker's verdict on an output, which is written to the file `spare`.
    pub(super) fn objection(
        &self,
        case: &Case,
        spare: &Path,
        ask: impl FnMut(&Case, &Path) -> Result<Verdict>,
    ) -> Result<Option<Ruling>> {
        let mut known = self.accepts_anything.lock().unwrap_or_else(PoisonError::into_inner);
        if known.is_none() {
            *known = Some(self.run(case, spare, ask)?);
        }
        Ok((*known == Some(true)).then(|| {
            Verdict::Fail.because(
                "the checker also accepts an output that must be wrong\n\
                 it gets INPUT OUTPUT ANSWER, and must exit 1 to reject; \
                 if it follows those rules, --protocol testlib skips this test",
            )
        }))
    }

    fn run(
        &self,
        first: &Case,
        output: &Path,
        mut ask: impl FnMut(&Case, &Path) -> Result<Verdict>,
    ) -> Result<bool> {
        let others = self.cases.iter().filter(|case| case.input != first.input);
        for case in [first].into_iter().chain(others) {
            fs_err::write(output, spoilt(case.answer_file()?)?)?;
            // A crash proves nothing, and the guard on the checker's words still holds.
            if ask(case, output)? != Verdict::Accepted {
                return Ok(false);
            }
        }
        // Perhaps any numbers will do.
        fs_err::write(output, format!("{WORD}\n"))?;
        Ok(ask(first, output)? != Verdict::WrongAnswer)
    }
}

/// The answer with every token replaced. It keeps its shape and has numbers where the answer has,
/// so that a checker which reads without care still gets as far as its verdict.
fn spoilt(answer: &Path) -> Result<String> {
    let mut start = Vec::new();
    text::open(answer)?.take(MOST_BYTES).read_to_end(&mut start)?;
    let mut numbers = (918_273_645_u32..).step_by(7).map(|number| format!("-{number}"));
    let mut spoil = |token: &str| match token.parse::<f64>() {
        Ok(_) => numbers.next().unwrap_or_default(),
        Err(_) => WORD.to_owned(),
    };
    let start = String::from_utf8_lossy(&start);
    let start = if start.trim().is_empty() { "0" } else { &start };
    let line =
        |line: &str| line.split_whitespace().map(&mut spoil).collect::<Vec<_>>().join(" ") + "\n";
    Ok(start.lines().map(line).collect())
}
