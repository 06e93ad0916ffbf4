//! Shows results: to a person as they arrive, or to a program as JSON or JUnit.

pub(crate) mod class;
mod command;
mod human;
mod machine;
mod screen;
pub(crate) mod stress;
pub(crate) mod submit;
mod verify;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) use command::{command_line, rerun_line};
pub(crate) use human::{debug_hint, run_ended, warnings};
pub(crate) use screen::Screen;

use crate::judging::{CaseResult, Observer, ProblemResult};
use crate::language::CompileError;
use crate::plan::Plan;
use crate::program::Program;
use crate::run;
use crate::style::{BOLD, RED, YELLOW};
use crate::text::{count, escape};
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Human,
    Json,
    Junit,
}

/// Prints what a workflow finds.
pub(crate) struct Report {
    format: Format,
    out: Box<dyn Write>,
    problems: Vec<ProblemResult>,
    /// The spinner or the bar that a terminal shows.
    progress: ProgressBar,
    /// The width of the column of names, while a suite is being judged.
    name_width: Option<usize>,
    /// Whether a problem that passes gets only one line.
    pub(crate) is_brief: bool,
    /// In a brief report, what is to be printed of the current problem if it fails.
    held_back: String,
    /// The terminal that a compile error must fit on, where the user cannot wait to scroll.
    pub(crate) screen: Option<Screen>,
}

impl Report {
    pub(crate) fn on_stdout(format: Format) -> Self {
        let (out, progress) = (Box::new(anstream::stdout()), ProgressBar::hidden());
        Self {
            format,
            out,
            problems: Vec::new(),
            progress,
            name_width: None,
            is_brief: false,
            held_back: String::new(),
            screen: None,
        }
    }

    /// For a command whose stdout carries something else.
    pub(crate) fn on_stderr() -> Self {
        Self { out: Box::new(anstream::stderr()), ..Self::on_stdout(Format::Human) }
    }

    /// Prints what is left to print, and returns the exit status.
    pub(crate) fn finish(mut self) -> Result<u8> {
        let text = match self.format {
            Format::Human => human::overall(&self.problems),
            Format::Json => machine::json(&self.problems)?,
            Format::Junit => machine::junit(&self.problems),
        };
        self.out.write_all(text.as_bytes())?;
        self.out.flush()?;
        Ok(self.problems.iter().map(ProblemResult::exit_status).max().unwrap_or(2))
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        match self.format {
            Format::Human => self.progress.suspend(|| self.out.write_all(text.as_bytes())),
            Format::Json | Format::Junit => Ok(()),
        }
    }

    /// Prints a part of the current problem's report, or holds it back.
    fn detail(&mut self, text: &str) -> io::Result<()> {
        if !self.is_brief {
            return self.say(text);
        }
        self.held_back += text;
        Ok(())
    }

    /// Leaves a blank line after the last problem, if there was one.
    fn separate(&mut self) -> io::Result<()> {
        self.detail(if self.problems.is_empty() { "" } else { "\n" })
    }

    /// Prints one line for a problem that has passed.
    fn sum_up(&mut self, problem: &ProblemResult) -> io::Result<()> {
        self.held_back.clear();
        let follows_failure = self.problems.last().is_some_and(|last| last.exit_status() != 0);
        let gap = if follows_failure { "\n" } else { "" };
        let name = escape(&problem.name);
        self.say(&format!("{gap}{BOLD}{name}{BOLD:#}: {}", human::summary(problem)))
    }

    fn conclude(&mut self, problem: &ProblemResult) -> io::Result<()> {
        let held_back = std::mem::take(&mut self.held_back);
        self.say(&held_back)?;
        match problem.obstacle() {
            None => self.say(&human::conclusion(problem))?,
            Some(ruling) if ruling.verdict == Verdict::Fail => error(&ruling.message),
            Some(ruling) => {
                let fitted = self.screen.map(|screen| screen.fit(&ruling.message));
                let message = fitted.as_ref().unwrap_or(&ruling.message);
                self.say(&human::compile_error(&problem.name, message))?;
            }
        }
        Ok(())
    }
}

impl Observer for Report {
    fn note(&mut self, text: &str) {
        self.progress.suspend(|| note(text));
    }

    fn tell(&mut self, text: &str) {
        self.progress.finish_and_clear();
        anstream::eprintln!("{text}");
    }

    fn working(&mut self, what: &str) {
        self.progress.finish_and_clear();
        self.progress = spinner(what.to_owned());
    }

    fn suite_started(&mut self, plan: &Plan, solution: &Program) -> Result<()> {
        let suite = &plan.suite;
        self.progress.finish_and_clear();
        run::unmeasured().filter(|_| self.problems.is_empty()).inspect(|gap| note(gap));
        self.separate()?;
        let name = escape(&plan.name);
        let cases = count(suite.cases.len(), "case");
        let standard = solution.standard.map(|it| format!(", {it}")).unwrap_or_default();
        self.detail(&format!(
            "{BOLD}{name}{BOLD:#}: {cases}, {}{standard}\n",
            plan.rules.describe()
        ))?;
        self.name_width = Some(human::name_width(suite.cases.iter().map(|case| &*case.name)));
        self.progress = ProgressBar::new(suite.cases.len() as u64)
            .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed}")?)
            .with_finish(ProgressFinish::AndClear);
        self.progress.tick();
        Ok(())
    }

    fn case_judged(&mut self, case: &CaseResult) -> Result<()> {
        self.progress.inc(1);
        Ok(self.detail(&human::case_line(case, self.name_width.unwrap_or_default()))?)
    }

    fn problem_ended(&mut self, problem: ProblemResult) -> Result<()> {
        self.progress.finish_and_clear();
        if self.name_width.take().is_none() {
            self.separate()?;
        }
        match self.is_brief && problem.exit_status() == 0 {
            true => self.sum_up(&problem)?,
            false => self.conclude(&problem)?,
        }
        self.problems.push(problem);
        Ok(())
    }
}

/// Reports a [`CompileError`] as CE and returns its exit status. Any other error is handed back.
pub(crate) fn compile_error(out: &mut dyn Write, name: &str, error: anyhow::Error) -> Result<u8> {
    let CompileError(message) = error.downcast()?;
    write!(out, "{}", human::compile_error(name, &message))?;
    Ok(Verdict::CompileError.exit_status())
}

/// Tells on stderr why something could not be done.
pub(crate) fn error(message: &str) {
    anstream::eprintln!("{RED}error:{RED:#} {message}");
}

/// A remark on stderr that changes no verdict.
pub(crate) fn note(message: &str) {
    anstream::eprintln!("{YELLOW}note:{YELLOW:#} {message}");
}

/// Shows `message` on a terminal until the returned value is dropped.
pub(crate) fn spinner(message: String) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(message).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}
