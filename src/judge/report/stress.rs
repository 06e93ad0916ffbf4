//! What `judge stress` tells a person: the pace, the failing input with both outputs, and its files.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::{calls, diff, indented, section, stderr, style_of};
use crate::stress::{Arguments, Failure, Programs, Saved, Schedule, Summary};
use crate::style::{BOLD, DIM, GREEN};
use crate::text::{count, crop, escape, escape_lines, show_path};

pub(crate) fn heading(schedule: &Schedule, programs: &Programs) -> String {
    let name = escape(&programs.plan.name);
    let method = programs.checks_output().then(|| format!(", {}", programs.plan.rules.method()));
    let rules = programs.limits().to_string() + &method.unwrap_or_default();
    format!("{BOLD}{name}{BOLD:#}: from seed {}, {rules}\n", schedule.first_seed)
}

/// Counts the runs on a terminal, until it is dropped.
pub(crate) fn counter() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{spinner} {pos} runs, {per_sec:0}, {elapsed}")?;
    let counter = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    if !counter.is_hidden() {
        counter.enable_steady_tick(Duration::from_millis(100));
    }
    Ok(counter)
}

/// `2000 runs in 2.5 s (800 runs/s)`
fn pace(summary: &Summary) -> String {
    let seconds = summary.time.as_secs_f64();
    let rate = summary.runs as f64 / seconds;
    let digits = usize::from(rate < 10.0);
    format!("{} in {seconds:.1} s ({rate:.digits$} runs/s)", count(summary.runs as usize, "run"))
}

/// What makes a search worth less than it seems.
pub(crate) fn notes(summary: &Summary) -> impl Iterator<Item = &'static str> {
    let has_passed = summary.found.is_none();
    let notes = [
        (
            summary.is_unrepeatable,
            "the generator ignores its first argument, the seed: it prints another input each time, so --seed cannot repeat a run",
        ),
        (
            summary.is_always_the_same,
            "other seeds gave the same input: the generator ignores its first argument, the seed",
        ),
        (
            has_passed && summary.has_one_answer && !summary.is_always_the_same,
            "the brute force printed the same for every input: do the programs read or write a file, or are the inputs too alike?",
        ),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
}

pub(crate) fn no_failure(summary: &Summary, checks_output: bool) -> String {
    let style = GREEN.bold();
    let what = if checks_output { "no failure" } else { "no crash or broken limit" };
    format!("{style}{what}{style:#} after {}\n", pace(summary))
}

pub(crate) fn found(
    summary: &Summary,
    Arguments { seed, size }: Arguments,
    failure: &Failure,
) -> String {
    let (verdict, style) = (failure.ruling.verdict, style_of(failure.ruling.verdict));
    format!("{style}{verdict}{style:#} at seed {seed}, size {size}, after {}\n", pace(summary))
}

/// `21 lines, 426 bytes`
pub(crate) fn extent(input: &[u8]) -> String {
    let lines = input.split_inclusive(|&byte| byte == b'\n').count();
    format!("{}, {}", count(lines, "line"), count(input.len(), "byte"))
}

pub(crate) fn failure(failure: &Failure) -> String {
    let (verdict, style) = (failure.ruling.verdict, style_of(failure.ruling.verdict));
    let message = &failure.ruling.message;
    let (reason, more) = message.split_once('\n').unwrap_or((message, ""));
    let mut text = format!("\n{style}{verdict}{style:#} {BOLD}{}{BOLD:#}\n", crop(reason, 400));
    text += &indented(more, 12, "  ");
    text += &calls(&failure.diagnosis);
    text += &section("input", &escape_lines(&failure.input), 40);

    let answer = failure.answer.as_ref().map(escape_lines);
    let or_nothing = |text: &str| if text.is_empty() { "(nothing)" } else { text }.to_owned();
    if let Some(answer) = &answer {
        text += &section("expected, from the brute force", &or_nothing(answer), 16);
        text += &section("output", &or_nothing(&failure.output), 16);
    } else {
        text += &section("output", &failure.output, 16);
    }
    // Short outputs speak for themselves, unless what differs cannot be seen.
    let is_long = |text: &str| text.lines().count() > 8 || text.len() > 160;
    if let Some(difference) = &failure.difference
        && (difference.only_white_space || is_long(&failure.output))
    {
        text += &diff::render(difference, None);
    }
    text +=
        &section("end of the conversation (> solution, < interactor)", &failure.conversation, 20);
    text + &stderr(&failure.diagnosis)
}

pub(crate) fn saved(saved: &Saved) -> String {
    let answer = saved.answer.as_ref().map(|path| format!(" and {}", show_path(path)));
    let label = if saved.is_new { "saved" } else { "already saved" };
    format!("  {DIM}{label}:{DIM:#} {}{}\n", show_path(&saved.input), answer.unwrap_or_default())
}
