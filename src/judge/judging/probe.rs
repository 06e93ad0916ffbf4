//! Finds out whether a checker can reject at all, where nothing states its protocol.
//!
//! A checker from another system may exit 0 whatever it thinks, or take its files in another order.
//! Called our way, it accepts everything. So before its first AC counts, it gets an output that
//! must be wrong. An honest checker rejects that at once, which costs two runs for the whole problem.

use std::cmp::Reverse;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::cases::{Answer, Case, Suite};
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

    /// The FAIL that replaces the checker's `acceptance` on `case`, if that is worth nothing. `ask`
    /// gives the checker's verdict on an output, which is written to the file `spare`.
    pub(super) fn objection(
        &self,
        case: &Case,
        acceptance: &Ruling,
        spare: &Path,
        ask: impl FnMut(&Case, &Path) -> Result<Verdict>,
    ) -> Result<Option<Ruling>> {
        let mut known = self.accepts_anything.lock().unwrap_or_else(PoisonError::into_inner);
        if known.is_none() {
            *known = Some(self.run(case, acceptance, spare, ask)?);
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
        acceptance: &Ruling,
        output: &Path,
        mut ask: impl FnMut(&Case, &Path) -> Result<Verdict>,
    ) -> Result<bool> {
        let others = self.cases.iter().filter(|case| case.input != first.input);
        for case in [first].into_iter().chain(others) {
            let mut ask_with = |numbers| {
                fs_err::write(output, spoilt(case.answer_file()?, numbers)?)?;
                ask(case, output)
            };
            let mut verdicts = vec![ask_with(Numbers::HugeAndNegative)?];
            // A crash proves nothing, so the checker then gets numbers that it may survive.
            if verdicts[0] == Verdict::Fail {
                for numbers in [Numbers::Ones, Numbers::Zeros, Numbers::OneMore] {
                    verdicts.push(ask_with(numbers)?);
                }
            }
            // If it only ever crashes, the guard on its words still holds.
            if verdicts.contains(&Verdict::WrongAnswer) || !verdicts.contains(&Verdict::Accepted) {
                // One that gives points may well give more for a larger number.
                return Ok(acceptance.score.is_none() && judges_the_answer(case, output, ask)?);
            }
        }
        // Perhaps any numbers will do.
        fs_err::write(output, format!("{WORD}\n"))?;
        Ok(ask(first, output)? != Verdict::WrongAnswer)
    }
}

/// A checker that takes the answer first rejects a wrong output too, if it reads that as an optimum
/// which is too good to reach. It then accepts the opposite, and objects to a spoilt answer. So does
/// one that only asks which of two numbers is larger, and nothing shows which order that one means.
fn judges_the_answer(
    case: &Case,
    spare: &Path,
    mut ask: impl FnMut(&Case, &Path) -> Result<Verdict>,
) -> Result<bool> {
    let answer = case.answer_file()?;
    fs_err::write(spare, spoilt(answer, Numbers::Huge)?)?;
    if ask(case, spare)? != Verdict::Accepted {
        return Ok(false);
    }
    io::copy(&mut text::open(answer)?, &mut fs_err::File::create(spare)?)?;
    let spoilt_answer = spare.with_extension("answer");
    let mut reversed = case.clone();
    for numbers in [Numbers::HugeAndNegative, Numbers::Huge] {
        fs_err::write(&spoilt_answer, spoilt(answer, numbers)?)?;
        reversed.set_answer(Answer::File(spoilt_answer.clone()));
        // A sound checker that examines the answer too does not blame the output for it.
        if ask(&reversed, spare)? == Verdict::WrongAnswer {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What replaces the numbers of an answer.
#[derive(Clone, Copy)]
enum Numbers {
    HugeAndNegative,
    Huge,
    Ones,
    Zeros,
    OneMore,
}

/// The answer with every token replaced by another. It keeps its shape and has numbers where the
/// answer has, so that a checker which reads without care still gets as far as its verdict.
fn spoilt(answer: &Path, numbers: Numbers) -> Result<String> {
    let mut start = Vec::new();
    text::open(answer)?.take(MOST_BYTES).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    let start = if start.trim().is_empty() { "0" } else { &start };
    let is_all = |number: f64| start.split_whitespace().all(|token| token.parse() == Ok(number));
    let (has_only_ones, has_only_zeros) = (is_all(1.0), is_all(0.0));
    let mut huge = 918_273_638.0;
    let mut spoil = |token: &str| {
        let Ok(right) = token.parse::<f64>() else { return WORD.to_owned() };
        huge += 7.0;
        let wrong = match numbers {
            Numbers::HugeAndNegative => -huge,
            Numbers::Huge => huge,
            Numbers::Ones if !has_only_ones => 1.0,
            Numbers::Zeros if !has_only_zeros => 0.0,
            _ => right + 1.0,
        };
        wrong.to_string()
    };
    let line =
        |line: &str| line.split_whitespace().map(&mut spoil).collect::<Vec<_>>().join(" ") + "\n";
    Ok(start.lines().map(line).collect())
}
