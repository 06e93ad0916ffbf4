//! What `judge stress` tells a person: the pace, the failing input with both outputs, and its files.

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{debug_hint, note, rerun_line, spinner, warnings};
use crate::failure::{calls, diff, indented, section, stderr, style_of};
use crate::interrupt;
use crate::stress::{
    Arguments, Coverage, Ending, Failure, Listener, Programs, Saved, SavedCase, Summary,
};
use crate::style::{BOLD, DIM, GREEN};
use crate::text::{count, crop, escape, escape_lines, show_path};

/// Prints each step, and keeps a spinner or a counter on the terminal between them.
pub(crate) struct Progress(Mutex<ProgressBar>);

impl Default for Progress {
    fn default() -> Self {
        Self(Mutex::new(ProgressBar::hidden()))
    }
}

impl Progress {
    fn bar(&self) -> MutexGuard<'_, ProgressBar> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn say(&self, text: &str) -> Result<()> {
        self.bar().finish_and_clear();
        Ok(write!(anstream::stdout(), "{text}")?)
    }
}

impl Listener for Progress {
    fn note(&self, text: &str) {
        self.bar().suspend(|| note(text));
    }

    fn working(&self, what: &str) {
        let mut bar = self.bar();
        if bar.is_finished() || bar.is_hidden() {
            *bar = spinner(String::new());
        }
        bar.set_message(what.to_owned());
    }

    fn started(&self, programs: &Programs, origin: &str) -> Result<()> {
        let name = escape(&programs.plan.name);
        let method =
            programs.checks_output().then(|| format!(", {}", programs.plan.rules.method()));
        let rules = programs.limits().to_string() + &method.unwrap_or_default();
        self.say(&format!("{BOLD}{name}{BOLD:#}: from {origin}, {rules}\n"))
    }

    fn searching(&self) -> Result<()> {
        let style = ProgressStyle::with_template("{spinner} {pos} runs, {per_sec:0}, {elapsed}")?;
        let counter = ProgressBar::no_length().with_style(style);
        if !counter.is_hidden() {
            counter.enable_steady_tick(Duration::from_millis(100));
        }
        *self.bar() = counter.with_finish(ProgressFinish::AndClear);
        Ok(())
    }

    fn passed(&self) {
        self.bar().inc(1);
    }

    fn searched(&self, programs: &Programs, summary: &Summary) -> Result<()> {
        notes(summary).for_each(|note| self.note(note));
        self.say(&match &summary.found {
            Some((arguments, failure)) => found(summary, *arguments, failure),
            None => no_failure(summary, programs.checks_output()),
        })
    }

    fn failed(&self, original: &Failure, small: &Failure) -> Result<()> {
        if small.input != original.input {
            self.say(&format!("shrunk from {} to {}\n", original.extent(), small.extent()))?;
        }
        self.say(&failure(small))
    }
}

/// Returns the exit status. `is_of_one_input` says that there was no search to report its result.
pub(crate) fn conclude(ending: Ending, is_of_one_input: bool) -> Result<u8> {
    let mut out = anstream::stdout();
    let Some(finding) = ending.finding else {
        write!(out, "{}", warnings(&ending.build, false))?;
        if is_of_one_input {
            let style = GREEN.bold();
            writeln!(out, "{style}no failure{style:#} on this input")?;
        }
        return Ok(if interrupt::requested() { interrupt::EXIT_STATUS } else { 0 });
    };
    let shown = finding.saved.and_then(|saved| show_saved(&saved));
    let rerun = rerun_line(&finding.rerun);
    writeln!(out, "  {DIM}rerun:{DIM:#} {rerun}")?;
    write!(out, "{}", debug_hint(&ending.build, finding.verdict, &rerun))?;
    write!(out, "{}", warnings(&ending.build, true))?;
    shown.map(|()| finding.verdict.exit_status())
}

/// `2000 runs in 2.5 s (800 runs/s)`
fn pace(summary: &Summary) -> String {
    let seconds = summary.time.as_secs_f64();
    let rate = summary.runs as f64 / seconds;
    let digits = usize::from(rate < 10.0);
    format!("{} in {seconds:.1} s ({rate:.digits$} runs/s)", count(summary.runs as usize, "run"))
}

/// What makes a search worth less than it seems.
fn notes(summary: &Summary) -> impl Iterator<Item = &'static str> {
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
        (
            has_passed && summary.coverage.has_outgrown_brute,
            "the brute force crashes or is too slow at the largest size, so those runs checked only for crashes and limits; --checker-time-limit SECONDS gives it more time",
        ),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
}

fn no_failure(summary: &Summary, checks_output: bool) -> String {
    let style = GREEN.bold();
    let what = if checks_output { "no failure" } else { "no crash or broken limit" };
    format!("{style}{what}{style:#} after {}\n{}\n", pace(summary), coverage(&summary.coverage))
}

/// `sizes 2 to 19 and 500000; slowest 340 ms (size 500000)`
fn coverage(Coverage { sizes, slowest: (time, at), .. }: &Coverage) -> String {
    let sizes: Vec<_> = sizes.iter().collect();
    let range = match sizes[..] {
        [] => return String::new(),
        [only] => format!("size {only}"),
        [least, largest] => format!("sizes {least} and {largest}"),
        [least, .., next, largest] if largest / 2 > *next => {
            format!("sizes {least} to {next} and {largest}")
        }
        [least, .., largest] => format!("sizes {least} to {largest}"),
    };
    format!("{range}; slowest {} ms (size {at})", time.as_millis())
}

fn found(summary: &Summary, Arguments { seed, size }: Arguments, failure: &Failure) -> String {
    let (verdict, style) = (failure.ruling.verdict, style_of(failure.ruling.verdict));
    format!("{style}{verdict}{style:#} at seed {seed}, size {size}, after {}\n", pace(summary))
}

fn failure(failure: &Failure) -> String {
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

fn show_saved(saved: &Saved) -> Result<()> {
    let mut out = anstream::stdout();
    if let Some(SavedCase { input, answer, is_new, .. }) = &saved.case {
        let label = if *is_new { "saved" } else { "already saved" };
        let answer = answer.as_ref().map(|path| format!(" and {}", show_path(path)));
        let files = show_path(input) + &answer.unwrap_or_default();
        let which = if saved.shrunk.is_some() { ", as it was before shrinking" } else { "" };
        writeln!(out, "  {DIM}{label}:{DIM:#} {files}{which}")?;
    }
    if let Some((file, arguments)) = &saved.shrunk {
        let why = "not a case, since no validator has checked it";
        writeln!(out, "  {DIM}shrunk input:{DIM:#} {} ({why})", show_path(file))?;
        writeln!(out, "  {DIM}run it:{DIM:#} {}", rerun_line(arguments))?;
    }
    if let Some(arguments) = saved.case.as_ref().and_then(|case| case.judged_by.as_ref()) {
        note(&format!(
            "`judge test` does not find this case by itself; judge it with: {}",
            rerun_line(arguments)
        ));
    }
    if saved.case.as_ref().is_some_and(|case| case.answer.is_none()) {
        note(
            "the case has no answer yet: write its .out, or fix the solution and run `judge bless`",
        );
    }
    if saved.lacks_folder {
        note("nothing was saved; give --save FOLDER to keep this input");
    }
    Ok(())
}
