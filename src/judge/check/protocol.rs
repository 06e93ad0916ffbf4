//! The conventions of testlib, Kattis and Lemon: how a checker or interactor is called, and what it means.
//!
//! Only a convention's own word for "accepted" is AC, and only its words for "wrong" are WA.
//! All else is FAIL, because it tells nothing about the solution.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::score::{self, Scale};
use crate::language::find_crash;
use crate::run::capture::both_ends;
use crate::run::conversation::Speaker;
use crate::run::{Conversation, Exit, Outcome};
use crate::settings::Protocol;
use crate::verdict::{Ruling, Verdict};

/// What a checker or interactor is given for one case.
pub(crate) struct Files<'a> {
    pub(crate) input: &'a Path,
    /// The solution's output, or the file that a testlib interactor writes.
    pub(crate) output: &'a Path,
    pub(crate) answer: &'a Path,
    /// A temporary folder, for what the program has to say.
    pub(crate) scratch: &'a Path,
    pub(crate) flags: &'a [String],
    pub(crate) scale: Scale,
}

impl Files<'_> {
    /// Ends with a separator, as Kattis's validators expect.
    fn feedback(&self) -> PathBuf {
        self.scratch.join("feedback").join("")
    }

    /// What a Lemon checker is told that the case is worth. It must be a whole number.
    fn full_score(&self) -> f64 {
        if let Scale::OutOf(points) = self.scale { points.ceil() } else { 100.0 }
    }

    /// Where a checker's stdout belongs.
    pub(crate) fn checker_stdout(&self) -> PathBuf {
        self.scratch.join("checker-stdout")
    }
}

/// What Python and Java say when a program cannot even start.
const FALSE_STARTS: [&str; 2] = ["SyntaxError: ", "Could not find or load main class"];

impl Protocol {
    /// The arguments for one call. Clears what the last call left behind.
    pub(crate) fn arguments(self, files: &Files) -> Result<Vec<OsString>> {
        let _ = fs::remove_file(files.checker_stdout());
        if self == Self::Testlib {
            return Ok(vec![files.input.into(), files.output.into(), files.answer.into()]);
        }
        let _ = fs::remove_dir_all(files.feedback());
        fs_err::create_dir(files.feedback())?;
        if self == Self::Lemon {
            let paths = [files.input.into(), files.output.into(), files.answer.into()];
            let reports =
                ["score.txt", "judgemessage.txt"].map(|name| files.feedback().join(name).into());
            let full_score = files.full_score().to_string().into();
            return Ok(paths.into_iter().chain([full_score]).chain(reports).collect());
        }
        let paths = [files.input.into(), files.answer.into(), files.feedback().into()];
        Ok(paths.into_iter().chain(files.flags.iter().map(Into::into)).collect())
    }

    /// The file that a checker reads on stdin.
    pub(crate) fn checker_stdin<'a>(self, files: &Files<'a>) -> Option<&'a Path> {
        (self == Self::Kattis).then_some(files.output)
    }

    /// What a run of the checker or interactor means. `who` names it in messages.
    pub(crate) fn ruling(self, who: &str, outcome: &Outcome, files: &Files) -> Ruling {
        let read = |path: PathBuf| File::open(path).map(both_ends).unwrap_or_default();
        let printed = read(files.checker_stdout());
        let mut words = vec![outcome.stderr.ends.clone(), printed.clone()];
        if self != Self::Testlib {
            let notes = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"];
            words.splice(0..0, notes.map(|name| read(files.feedback().join(name))));
        }
        words.retain(|text| !text.is_empty());
        let said = words.join("\n");
        let fail = |reason: String| {
            Verdict::Fail.because(format!("the {who} {reason}\n{said}").trim_end())
        };

        if let Some(limit) = outcome.broken_limit() {
            return fail(format!("was stopped: {}", limit.message));
        }
        let Exit::Code(code) = outcome.exit else {
            return fail(format!("crashed: {}", outcome.exit));
        };
        let stderr = &outcome.stderr.ends;
        if let Some(ruling) = score::partially_correct(stderr, files.scale, &said) {
            return ruling;
        }
        let scored = match (self, code) {
            (Self::Lemon, 0) => match score::in_file(&files.feedback().join("score.txt")) {
                Ok(Some(score)) => Ok(Some(Scale::OutOf(files.full_score()).rate(score, &said))),
                Ok(None) => Err("wrote no score to the file in its fifth argument".to_owned()),
                Err(reason) => Err(reason),
            },
            (Self::Testlib | Self::Kattis, 7) => Ok(score::of_testlib(stderr, files.scale, &said)),
            (Self::Kattis, 42) if files.feedback().join("nextpass.in").exists() => {
                Err("wrote nextpass.in, but multi-pass problems are not supported".to_owned())
            }
            (Self::Kattis, 42) => score::of_kattis(&files.feedback(), files.scale, &said),
            _ => Ok(None),
        };
        match scored {
            Ok(None) => {}
            Ok(Some(ruling)) => return ruling,
            Err(reason) => return fail(reason),
        }
        match (self, code) {
            (Self::Testlib, 0) if reads_as_rejection(&printed, &outcome.stderr.ends) => fail(
                "exited 0, which accepts, but its words reject; it must exit 1 to reject"
                    .to_owned(),
            ),
            (Self::Testlib, 0) | (Self::Kattis, 42) => Verdict::Accepted.because(""),
            (Self::Testlib, 1 | 2) if reports_a_crash(outcome) => fail("crashed".to_owned()),
            (Self::Testlib, 1 | 2 | 4 | 8) | (Self::Kattis, 43) if said.is_empty() => {
                Verdict::WrongAnswer.because(format!("rejected by the {who}"))
            }
            (Self::Testlib, 1 | 2 | 4 | 8) | (Self::Kattis, 43) => {
                Verdict::WrongAnswer.because(said)
            }
            (Self::Testlib, 7) => {
                Verdict::WrongAnswer.because(format!("a score, not an acceptance: {said}"))
            }
            (Self::Testlib, 3) => fail("exited 3: it blames itself or the test data".to_owned()),
            (Self::Testlib, 42 | 43) => {
                fail(format!("exited {code}, as Kattis's do; try --protocol kattis"))
            }
            (Self::Kattis, 0..=3) => fail(format!(
                "exited {code}, not 42 or 43; if it follows testlib, try --protocol testlib"
            )),
            _ => fail(format!("failed: {}", outcome.exit)),
        }
    }

    /// The verdict of an interactive case. Of two failures, the first is the cause of the second.
    pub(crate) fn conversation_ruling(self, conversation: &Conversation, files: &Files) -> Ruling {
        let Conversation { solution, interactor, first_to_stop, .. } = conversation;
        let is_late = |side: &Outcome| side.usage.wall > side.limits.wall;
        if let Some(queries) = conversation.endless_queries
            && (is_late(solution)
                || is_late(interactor)
                || interactor.usage.cpu > interactor.limits.cpu)
        {
            return Verdict::TimeLimit.because(format!(
                "still asking after {queries} queries, when time ran out\n\
                 if it needs so many, the interactor is slow: raise --checker-time-limit"
            ));
        }
        let mut theirs = self.ruling("interactor", interactor, files);
        let Some(mut fault) = solution.fault() else {
            if theirs.verdict == Verdict::Fail && *first_to_stop == Speaker::Solution {
                theirs.message += "\nthe solution had already ended, perhaps too early";
            }
            return theirs;
        };
        if *first_to_stop == Speaker::Interactor && !theirs.is_accepted() {
            // Being killed after the rejection explains a crash, but not a broken limit.
            return solution
                .broken_limit()
                .filter(|_| theirs.verdict != Verdict::Fail)
                .unwrap_or(theirs);
        }
        let waited =
            fault.verdict == Verdict::TimeLimit && solution.usage.cpu <= solution.limits.cpu;
        if waited && *first_to_stop == Speaker::Solution {
            // An interactor that hangs still hangs when the solution is gone.
            if interactor.broken_limit().is_some() {
                return theirs;
            }
            fault.message += "; flush after each line, and read each reply";
        } else if theirs.verdict == Verdict::WrongAnswer {
            fault.message += &format!("\nthe interactor then said: {}", theirs.message);
        }
        fault
    }
}

/// Many languages exit 1 or 2 when they crash, which are also testlib's words for a wrong answer.
fn reports_a_crash(outcome: &Outcome) -> bool {
    let stderr = outcome.stderr.searchable();
    FALSE_STARTS.iter().any(|sign| stderr.contains(sign))
        || find_crash(&Vec::from_iter(stderr.lines())).is_some()
}

/// Some systems' checkers always exit 0, and print a score or a verdict instead.
fn reads_as_rejection(stdout: &str, stderr: &str) -> bool {
    let [stdout, stderr] =
        [stdout, stderr].map(|text| text.lines().next().unwrap_or_default().trim().to_lowercase());
    let rejects = |line: &str| {
        let word = line.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        ["wa", "wrong", "incorrect", "rejected", "fail", "failed"].contains(&word)
    };
    // On stderr, a bare number or `false` is more likely left from debugging.
    stdout.parse().is_ok_and(|score: f64| (0.0..1.0).contains(&score))
        || ["no", "false"].contains(&stdout.as_str())
        || rejects(&stdout)
        || rejects(&stderr)
}
