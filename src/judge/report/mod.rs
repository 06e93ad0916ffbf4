//! Shows results: to a person as they arrive, or to a program as JSON or JUnit.

pub(crate) mod diff;
pub(crate) mod human;
mod machine;
pub(crate) mod stress;

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::build::Program;
use crate::cases::Suite;
use crate::judging::{CaseResult, Rules, in_order};
use crate::text::{count, escape, shell_line};
use crate::verdict::{Ruling, Verdict};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Human,
    Json,
    Junit,
}

/// The results of one problem. There is at least one.
#[derive(Debug)]
pub(crate) struct ProblemResult {
    pub(crate) name: String,
    pub(crate) cases: Vec<CaseResult>,
    /// The words of the command that judges this problem again. Empty if there is none.
    pub(crate) command: Vec<String>,
}

impl ProblemResult {
    /// 0 when all is accepted, 1 when the solution is at fault, 2 for anything else.
    pub(crate) fn exit_status(&self) -> u8 {
        self.cases.iter().map(|case| case.ruling.verdict.exit_status()).max().unwrap_or(2)
    }

    /// The command that reruns one case, quoted for a shell.
    fn rerun(&self, case: &CaseResult) -> Option<String> {
        if self.command.is_empty() || case.evidence.is_none() {
            return None;
        }
        let joined = format!("--case={}", case.name);
        let last = if case.name.starts_with('-') {
            vec![joined.as_str()]
        } else {
            vec!["--case", &case.name]
        };
        shell_line(self.command.iter().map(String::as_str).chain(last)).ok()
    }
}

/// Judges problems one after another, and prints what it finds.
pub(crate) struct Report {
    format: Format,
    out: Box<dyn Write>,
    problems: Vec<ProblemResult>,
    /// Once this is set, no further case starts, and judging fails with [`Outdated`].
    pub(crate) outdated: Arc<AtomicBool>,
}

/// Judging was given up, since a save has made its verdicts pointless.
#[derive(Debug)]
pub(crate) struct Outdated;

impl fmt::Display for Outdated {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the files have changed")
    }
}

impl Report {
    pub(crate) fn on_stdout(format: Format) -> Self {
        Self {
            format,
            out: Box::new(anstream::stdout()),
            problems: Vec::new(),
            outdated: Arc::default(),
        }
    }

    /// For a command whose stdout carries something else.
    pub(crate) fn on_stderr() -> Self {
        Self { out: Box::new(anstream::stderr()), ..Self::on_stdout(Format::Human) }
    }

    /// Runs `solution` on every case of `suite`. `command` is as in [`ProblemResult`].
    pub(crate) fn judge(
        &mut self,
        name: &str,
        solution: &Program,
        suite: &Suite,
        rules: &Rules,
        jobs: usize,
        command: Vec<String>,
    ) -> Result<()> {
        let total = suite.cases.len();
        self.say(&format!(
            "{BOLD}{}{BOLD:#}: {}, {}\n",
            escape(name),
            count(total, "case"),
            rules.describe()
        ))?;
        let width = human::name_width(suite.cases.iter().map(|case| case.name.as_str()));
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed}")?;
        let bar = ProgressBar::new(total as u64)
            .with_style(style)
            .with_finish(indicatif::ProgressFinish::AndClear);
        bar.tick();
        let mut cases = Vec::with_capacity(total);
        let outdated = Arc::clone(&self.outdated);
        in_order(
            &suite.cases,
            jobs,
            |runner, case| {
                ensure!(!outdated.load(SeqCst), Outdated);
                rules.judge(runner, solution, case).inspect(|_| bar.inc(1))
            },
            |mut result| {
                if let Some(evidence) = result.evidence.as_mut().filter(|_| suite.is_unpacked()) {
                    evidence.files.clear();
                }
                bar.suspend(|| self.say(&human::case_line(&result, width)))?;
                cases.push(result);
                Ok(())
            },
        )?;
        bar.finish_and_clear();
        let problem = ProblemResult { name: name.to_owned(), cases, command };
        self.say(&human::conclusion(&problem))?;
        self.problems.push(problem);
        Ok(())
    }

    /// Records a problem that could not be judged: CE for the solution, else FAIL.
    pub(crate) fn give_up(&mut self, name: &str, ruling: Ruling) -> Result<()> {
        let stage = if ruling.verdict == Verdict::CompileError {
            self.say(&human::compile_error(name, &ruling.message))?;
            "(build)"
        } else {
            error(&ruling.message);
            "(setup)"
        };
        let cases = vec![CaseResult::instead_of_cases(stage, ruling)];
        self.problems.push(ProblemResult { name: name.to_owned(), cases, command: Vec::new() });
        Ok(())
    }

    /// Leaves a blank line after the last problem, if there was one.
    pub(crate) fn separate(&mut self) -> Result<()> {
        Ok(self.say(if self.problems.is_empty() { "" } else { "\n" })?)
    }

    /// Prints what is left to print, and returns the exit status.
    pub(crate) fn finish(mut self) -> Result<u8> {
        let text = match self.format {
            Format::Human => human::overall(&self.problems),
            Format::Json => machine::json(&self.problems)?,
            Format::Junit => machine::junit(&self.problems)?,
        };
        self.out.write_all(text.as_bytes())?;
        self.out.flush()?;
        Ok(self.problems.iter().map(ProblemResult::exit_status).max().unwrap_or(2))
    }

    fn say(&mut self, text: &str) -> io::Result<()> {
        if self.format == Format::Human { self.out.write_all(text.as_bytes()) } else { Ok(()) }
    }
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
    let spinner = ProgressBar::new_spinner()
        .with_message(message)
        .with_finish(indicatif::ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(std::time::Duration::from_millis(100));
    }
    spinner
}
