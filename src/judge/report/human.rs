//! The report for a person: a line for each case, the first failures in full, and a summary.

use std::collections::BTreeMap;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::command::rerun;
use crate::failure::{self, style_of};
use crate::group::{Score, show_points};
use crate::judging::{Build, CaseResult, Diagnosis, ProblemResult};
use crate::run::Usage;
use crate::style::{BOLD, DIM, GREEN, RED, YELLOW};
use crate::text::{count, crop, escape};
use crate::verdict::{Ruling, Verdict};

/// More than this would push the first failure off the screen.
const FAILURES_IN_FULL: usize = 3;
const MOST_STDERRS: usize = 10;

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

/// The first failures in full, then the summary.
pub(super) fn conclusion(problem: &ProblemResult) -> String {
    let mut text = accepted_stderr(problem);
    let failed: Vec<_> = problem.cases.iter().filter(|case| !case.ruling.is_accepted()).collect();
    text += &warnings(&problem.build, !failed.is_empty());
    // The first failure of each kind comes before the second of any.
    let mut shown: Vec<_> = failed.iter().enumerate().collect();
    let firsts: BTreeMap<_, _> =
        shown.iter().rev().map(|&(index, case)| (case.ruling.verdict, index)).collect();
    shown.sort_by_key(|&(index, case)| firsts[&case.ruling.verdict] != index);
    shown.truncate(FAILURES_IN_FULL.max(firsts.len()));
    shown.sort_by_key(|&(index, _)| index);
    for (_, case) in &shown {
        text += &format!("\n{}", failure::in_full(case));
        if let Some(command) = rerun(problem, case) {
            text += &format!("  {DIM}rerun:{DIM:#} {command}\n");
            text += &debug_hint(&problem.build, case.ruling.verdict, &command);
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
    text + &summary(problem) + &problem.score.as_ref().map(score_lines).unwrap_or_default()
}

/// A line for each group that has points, and then the total.
fn score_lines(total: &Score) -> String {
    let mut groups = total.all_groups();
    groups.retain(|group| group.most != 0.0 || group.points != 0.0);
    // A group that holds all others, or is the only one, would repeat the total.
    if groups.first().is_some_and(|first| {
        (first.points, first.most) == (total.points, total.most)
            && first.reason.is_none()
            && first.all_groups().len() + 1 >= groups.len()
    }) {
        groups.remove(0);
    }
    let width = name_width(groups.iter().map(|group| group.name.as_str()));
    let mut text = String::new();
    for group in groups {
        let name = escape(&group.name);
        let padding = " ".repeat(width.saturating_sub(name.width()));
        text += &format!("  group {name}{padding}  {}\n", points(group));
    }
    text + &format!("{BOLD}score{BOLD:#} {}\n", points(total))
}

/// `20 of 50`, with the reason if points were lost to a rule.
fn points(score: &Score) -> String {
    let style = match score.points {
        points if points >= score.most => GREEN,
        points if points > 0.0 => YELLOW,
        _ => RED,
    };
    let mut text = format!("{style}{}{style:#}", show_points(score.points));
    if score.most.is_finite() {
        text += &format!(" of {}", show_points(score.most));
    }
    if let Some(reason) = &score.reason {
        text += &format!(" {DIM}({}){DIM:#}", escape(reason));
    }
    text
}

/// The compiler's warnings: in full after a failure or in a debug build, and otherwise as one line.
pub(crate) fn warnings(build: &Build, has_failed: bool) -> String {
    if build.warnings.is_empty() {
        String::new()
    } else if has_failed || build.is_debug {
        format!("\n{YELLOW}compiler warnings:{YELLOW:#}\n{}", first_lines(&build.warnings, 40))
    } else {
        format!("{DIM}the compiler gave warnings; --debug shows them{DIM:#}\n")
    }
}

/// What accepted cases wrote to stderr. Without `--debug`, only a sanitizer's words are shown.
fn accepted_stderr(problem: &ProblemResult) -> String {
    let accepted = problem.cases.iter().filter(|case| case.ruling.is_accepted());
    let noisy = accepted.filter(|case| !case.diagnosis.stderr.is_empty());
    let show = if problem.build.is_debug { failure::stderr } else { failure::sanitizer };
    let (mut text, mut shown, mut hidden) = (String::new(), 0, 0);
    for case in noisy {
        let body = show(&case.diagnosis);
        if body.is_empty() || shown == MOST_STDERRS {
            hidden += 1;
            continue;
        }
        shown += 1;
        let (style, name) = (style_of(Verdict::Accepted), escape(&case.name));
        text += &format!(
            "\n{style}AC{style:#} {BOLD}{name}{BOLD:#}\n{}{body}",
            failure::calls(&case.diagnosis)
        );
    }
    if hidden > 0 {
        let (cases, flag) = (
            count(hidden, "accepted case"),
            if problem.build.is_debug { "--case NAME" } else { "--debug" },
        );
        text += &format!("{DIM}stderr of {cases} is not shown; {flag} shows it{DIM:#}\n");
    }
    text
}

/// Offers the command `rerun` with `--debug`, where that may find the line.
pub(crate) fn debug_hint(build: &Build, verdict: Verdict, rerun: &str) -> String {
    let may_help = matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    if !(may_help && build.can_be_debugged) {
        return String::new();
    }
    format!("  {DIM}debug:{DIM:#} {rerun} --debug\n")
}

/// What follows the program's own output in `judge run`.
pub(crate) fn run_ended(usage: &Usage, fault: Option<&Ruling>, diagnosis: &Diagnosis) -> String {
    let (cpu, wall) = (milliseconds(usage.cpu), milliseconds(usage.wall));
    let figures = format!("{DIM}{cpu} cpu, {wall} wall, {}{DIM:#}\n", mebibytes(usage.memory));
    let Some(Ruling { verdict, message, .. }) = fault else { return figures };
    let (style, reason) = (style_of(*verdict), crop(message, 400));
    format!("{style}{verdict}{style:#} {reason}\n{}{figures}", failure::calls(diagnosis))
}

pub(super) fn summary(problem: &ProblemResult) -> String {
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

pub(crate) fn compile_error(name: &str, message: &str) -> String {
    let style = style_of(Verdict::CompileError);
    format!("{}{style}CE{style:#}   {} does not compile\n", first_lines(message, 60), escape(name))
}

/// A compiler's first words are the ones that matter, and C++ can go on for pages.
fn first_lines(message: &str, most: usize) -> String {
    let mut text: String = message.lines().take(most).map(|line| crop(line, 400) + "\n").collect();
    if let more @ 1.. = message.lines().count().saturating_sub(most) {
        text += &format!("… and {more} more lines\n");
    }
    text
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
