//! The report for a person: a line for each case, the first failures in full, and a summary.
//!
//! The text carries colour codes, which anstream strips where they are not wanted.

use std::collections::BTreeMap;
use std::time::Duration;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{BOLD, DIM, GREEN, ProblemResult, RED, YELLOW, diff};
use crate::judging::CaseResult;
use crate::text::{count, crop, escape, show_path};
use crate::verdict::Verdict;

/// More than this would push the first failure off the screen.
const FAILURES_IN_FULL: usize = 3;

pub(super) fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN.bold(),
        Verdict::Fail => YELLOW.bold(),
        _ => RED.bold(),
    }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.0} ms", time.as_secs_f64() * 1000.0)
}

fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20))
}

pub(super) fn name_width<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.map(|name| escape(name).width()).max().unwrap_or(0).min(48)
}

pub(super) fn case_line(case: &CaseResult, width: usize) -> String {
    let (verdict, style) = (case.ruling.verdict, style_of(case.ruling.verdict));
    let name = escape(&case.name);
    let padding = " ".repeat(width.saturating_sub(name.width()));
    let (cpu, wall, memory) =
        (milliseconds(case.usage.cpu), milliseconds(case.usage.wall), mebibytes(case.usage.memory));
    let reason = case
        .ruling
        .message
        .lines()
        .next()
        .map(|line| format!("  {}", crop(line, 100)))
        .unwrap_or_default();
    format!(
        "{style}{verdict:<4}{style:#} {name}{padding} {cpu:>8} {DIM}cpu{DIM:#} {wall:>8} {DIM}wall{DIM:#} {memory:>10}{reason}\n"
    )
}

/// A failed case in full.
pub(crate) fn failure(case: &CaseResult) -> String {
    let (verdict, style) = (case.ruling.verdict, style_of(case.ruling.verdict));
    let reason = crop(case.ruling.message.lines().next().unwrap_or_default(), 400);
    format!(
        "{style}{verdict}{style:#} {BOLD}{}{BOLD:#}: {reason}\n{}",
        escape(&case.name),
        details(case)
    )
}

/// All that is known of a failed case, but its name and verdict.
pub(crate) fn details(case: &CaseResult) -> String {
    let mut text = String::new();
    let Some(evidence) = &case.evidence else {
        return text;
    };
    text += &indented(case.ruling.message.split_once('\n').unwrap_or_default().1, 12, "  ");
    let file = |index: usize| evidence.files.get(index).map(|path| show_path(path));
    let input = file(0).map_or("input".to_owned(), |path| format!("input {path}"));
    if evidence.input.is_empty() || evidence.input.lines().count() > 30 {
        text +=
            &format!("  {DIM}{input}: {}{DIM:#}\n", count(evidence.input_size as usize, "byte"));
    } else {
        text += &section(&input, &evidence.input, 30);
    }
    if let Some(difference) = &evidence.difference {
        text += &diff::render(difference, file(1).as_deref());
    }
    text += &section("output", &evidence.output, 10);
    if let (Some(answer), None, Verdict::WrongAnswer) =
        (file(1), &evidence.difference, case.ruling.verdict)
    {
        text += &format!("  {DIM}answer {answer}{DIM:#}\n");
    }
    text +=
        &section("end of the conversation (> solution, < interactor)", &evidence.conversation, 20);
    text += &section("stderr", &evidence.stderr, 16);
    if evidence.input_has_cr {
        text += &format!(
            "  {YELLOW}note:{YELLOW:#} the input has CRLF line ends, and the solution reads them as they are\n"
        );
    }
    text
}

pub(super) fn section(title: &str, body: &str, most_lines: usize) -> String {
    if body.is_empty() {
        return String::new();
    }
    format!("  {DIM}{title}:{DIM:#}\n{}", indented(body, most_lines, "    "))
}

/// The first and the last lines of `body`, cropped.
pub(super) fn indented(body: &str, most_lines: usize, indent: &str) -> String {
    let mut lines: Vec<String> = body.lines().map(|line| crop(line, 160)).collect();
    if lines.len() > most_lines {
        lines.splice(most_lines / 2..lines.len() - most_lines / 2, ["…".to_owned()]);
    }
    lines.iter().map(|line| format!("{indent}{line}\n")).collect()
}

/// The first failures in full, then the summary.
pub(super) fn conclusion(problem: &ProblemResult) -> String {
    let mut text = String::new();
    let failed: Vec<_> = problem.cases.iter().filter(|case| !case.ruling.is_accepted()).collect();
    // The first failure of each kind comes before the second of any.
    let mut shown: Vec<_> = failed.iter().enumerate().collect();
    let firsts: BTreeMap<_, _> =
        shown.iter().rev().map(|&(index, case)| (case.ruling.verdict, index)).collect();
    shown.sort_by_key(|&(index, case)| firsts[&case.ruling.verdict] != index);
    shown.truncate(FAILURES_IN_FULL.max(firsts.len()));
    shown.sort_by_key(|&(index, _)| index);
    for (_, case) in &shown {
        text += &format!("\n{}", failure(case));
        if let Some(command) = problem.rerun(case) {
            text += &format!("  {DIM}rerun:{DIM:#} {command}\n");
        }
    }
    if failed.len() > shown.len() {
        text += &format!(
            "\n{} more failed; --case NAME shows one in full\n",
            failed.len() - shown.len()
        );
    } else if !failed.is_empty() {
        text += "\n";
    }
    text + &summary(problem)
}

fn summary(problem: &ProblemResult) -> String {
    let mut tally = BTreeMap::new();
    for case in &problem.cases {
        *tally.entry(case.ruling.verdict).or_insert(0) += 1;
    }
    let accepted = tally.remove(&Verdict::Accepted).unwrap_or(0);
    let style = style_of(tally.keys().next().copied().unwrap_or(Verdict::Accepted));
    let mut text = format!("{style}{accepted} of {} accepted", problem.cases.len());
    for (verdict, number) in tally {
        text += &format!(", {number} {verdict}");
    }
    text += &format!("{style:#}");
    if let Some(case) = problem.cases.iter().max_by_key(|case| case.usage.cpu) {
        text += &format!("; slowest {} ({})", milliseconds(case.usage.cpu), escape(&case.name));
    }
    if let Some(case) = problem.cases.iter().max_by_key(|case| case.usage.memory) {
        text += &format!(", largest {} ({})", mebibytes(case.usage.memory), escape(&case.name));
    }
    text + "\n"
}

/// The first errors are the ones that matter, and C++ can go on for pages.
pub(crate) fn compile_error(name: &str, message: &str) -> String {
    const MOST_LINES: usize = 60;
    let style = style_of(Verdict::CompileError);
    let mut text: String =
        message.lines().take(MOST_LINES).map(|line| crop(line, 400) + "\n").collect();
    if let more @ 1.. = message.lines().count().saturating_sub(MOST_LINES) {
        text += &format!("… and {more} more lines\n");
    }
    text + &format!("{style}CE{style:#}   {} does not compile\n", escape(name))
}

/// The last line, when several problems were judged.
pub(super) fn overall(problems: &[ProblemResult]) -> String {
    if problems.len() < 2 {
        return String::new();
    }
    let failed: Vec<_> = problems
        .iter()
        .filter(|problem| problem.exit_status() != 0)
        .map(|problem| escape(&problem.name))
        .collect();
    let tally =
        format!("{} of {} problems accepted", problems.len() - failed.len(), problems.len());
    let (good, bad) = (GREEN.bold(), RED.bold());
    if failed.is_empty() {
        format!("\n{good}{tally}{good:#}\n")
    } else {
        format!("\n{bad}{tally}{bad:#}; failed: {}\n", failed.join(", "))
    }
}
