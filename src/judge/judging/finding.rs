//! Turns how a solution ended into a message at the user's own line.

use super::empty_folder;
use super::place::Place;
use crate::confinement::Opened;
use crate::language::{Cause, find_crash};
use crate::program::Program;
use crate::run::Outcome;
use crate::run::capture::both_ends;
use crate::text::escape_lines;
use crate::verdict::{Ruling, Verdict};

const MOST_CALLS: usize = 8;
const RECURSION: &str = "stack overflow, usually from endless recursion";

/// A solution's stderr, sorted for a report. All text is escaped, and may be empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnosis {
    /// The start and the end of all of it.
    pub(crate) stderr: String,
    /// The same, without the report of a crash that has been understood.
    pub(crate) prints: String,
    /// What crashed and where: `a.cpp:6: heap-buffer-overflow`.
    pub(crate) finding: Option<String>,
    /// The user's own lines in the stack trace, the innermost first.
    pub(crate) calls: String,
    /// A sanitizer's report, without the frames of libraries.
    pub(crate) sanitizer: String,
    /// The data files that it has tried to open, if it was confined.
    pub(crate) opened: Vec<Opened>,
}

impl Diagnosis {
    pub(crate) fn of_plain(stderr: String) -> Self {
        Self { prints: stderr.clone(), stderr, ..Self::default() }
    }

    /// Puts the finding, or else `remark`, before the message of a WA. After any other fault of the
    /// solution, `remark` follows the message.
    pub(super) fn explain(&self, mut ruling: Ruling, remark: Option<String>) -> Ruling {
        match ruling.verdict {
            Verdict::WrongAnswer => {
                if let Some(cause) = self.finding.clone().or(remark) {
                    ruling.message = format!("{cause}\n{}", ruling.message);
                }
            }
            Verdict::Accepted | Verdict::Fail => {}
            _ => ruling.add_line(remark),
        }
        ruling
    }

    /// Also returns `fault` with the finding for its message. In a debug build, a finding is a fault.
    pub(crate) fn new(
        outcome: &Outcome,
        fault: Option<Ruling>,
        program: &Program,
        is_debug: bool,
    ) -> (Self, Option<Ruling>) {
        let (mut diagnosis, mut fault) = Self::of_crash(outcome, fault, program, is_debug);
        diagnosis.opened = outcome.opened.clone();
        if let Some(fault) = fault.as_mut().filter(|fault| fault.verdict == Verdict::RuntimeError) {
            fault.add_line(empty_folder::hint(program, outcome));
        }
        (diagnosis, fault)
    }

    fn of_crash(
        outcome: &Outcome,
        mut fault: Option<Ruling>,
        program: &Program,
        is_debug: bool,
    ) -> (Self, Option<Ruling>) {
        let mut diagnosis = Self::of_plain(outcome.stderr.ends.clone());
        let lines: Vec<&str> = outcome.stderr.searchable().lines().collect();
        let has_failed = outcome.fault().is_some();
        let Some(crash) = find_crash(&lines).filter(|crash| has_failed || crash.is_certain) else {
            if let Some(fault) = fault.as_mut() {
                if outcome.has_filled_the_stack() {
                    fault.message += &format!(": {RECURSION}");
                } else if let (Verdict::MemoryLimit, Some(hint)) =
                    (fault.verdict, program.memory_hint)
                {
                    fault.message += &format!("; {hint}");
                }
            }
            return (diagnosis, fault);
        };

        let places = crash.trace.iter().filter_map(|frame| Place::in_frame(frame, program));
        let mut places: Vec<_> = places.take(4 * MOST_CALLS).collect();
        let mut what = escape_lines(&crash.what);
        if crash.is_too_deep() {
            // The stack runs out anywhere. The cause is the line that comes again.
            let comes_again = |index: &usize| places[index + 1..].contains(&places[*index]);
            let cause = (0..places.len()).find(comes_again);
            let is_recursion = cause.is_some() || places.is_empty();
            what = if is_recursion { RECURSION } else { "stack overflow" }.to_owned();
            if is_debug && crash.cause == Cause::StackOverflow {
                what += "\nframes are much larger under --debug, so a deep recursion may pass without it";
            }
            places.drain(..cause.unwrap_or(0));
        }
        places.dedup();
        let finding = match places.first() {
            Some(place) => format!("{}: {what}", place.label()),
            None => what,
        };

        let verdict = fault.as_ref().map(|fault| fault.verdict);
        let is_all_used = outcome.usage.memory > outcome.limits.memory / 10 * 9;
        let verdict = match verdict {
            // The stack counts as memory.
            None | Some(Verdict::RuntimeError | Verdict::MemoryLimit)
                if crash.is_too_deep() && is_all_used =>
            {
                Some(Verdict::MemoryLimit)
            }
            // Only a thread has died of it.
            None if crash.cause == Cause::OutOfMemory => Some(Verdict::MemoryLimit),
            Some(Verdict::RuntimeError) => verdict,
            None if is_debug => Some(Verdict::RuntimeError),
            _ => None,
        };
        let fault = verdict.map(|verdict| verdict.because(&finding)).or(fault);

        let is_shown = |line: &&&str| {
            !line.trim_start().starts_with('#') || Place::in_frame(line, program).is_some()
        };
        let sanitizer: Vec<_> = crash.sanitizer.iter().filter(is_shown).copied().collect();
        let is_lead_in = |line: &&&str| {
            line.is_empty() || line.starts_with("=====") || line.ends_with("DEADLYSIGNAL")
        };
        let before = crash.start - lines[..crash.start].iter().rev().take_while(is_lead_in).count();
        let calls: Vec<_> = places.iter().take(MOST_CALLS).map(Place::with_code).collect();
        // A program that went on may have printed more, and without a place the trace is all there is.
        if has_failed && !places.is_empty() {
            diagnosis.prints = both_ends(lines[..before].join("\n").as_bytes());
        }
        diagnosis.finding = Some(finding);
        diagnosis.calls = calls.join("\n");
        diagnosis.sanitizer = escape_lines(sanitizer.join("\n"));
        (diagnosis, fault)
    }
}
