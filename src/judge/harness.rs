//! What a `cargo test` harness needs to judge a workspace's problems as `judge test` does.
//!
//! The harness runs each solution itself, and hands the output to [`Problem::check`]. A Rust
//! program is the binary that cargo built for the test. No limit applies but a loose wall clock.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;

use crate::check::with_lf;
use crate::judging::{CaseResult, Jury, OUTPUT};
use crate::language::rust::RUST;
use crate::language::{Builder, Source};
use crate::plan::Plan;
use crate::problem::{Role, Workspace};
use crate::run::{Job, Runner};
use crate::text::{self, show_path};
use crate::{cases, failure};

/// The subfolder of a problem's test data for inputs that must be refused.
pub const REJECTED: &str = cases::REJECTED;

/// Why a test fails. `Display` gives plain text, and `{:#}` adds colour where stdout shows it.
#[derive(Clone, Debug)]
pub struct Failure(String);

impl Failure {
    fn of(error: impl Into<anyhow::Error>) -> Self {
        Self(format!("{:#}", error.into()))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choice = anstream::AutoStream::choice(&std::io::stdout());
        if formatter.alternate() && choice != anstream::ColorChoice::Never {
            formatter.write_str(&self.0)
        } else {
            write!(formatter, "{}", anstream::adapter::strip_str(&self.0))
        }
    }
}

impl std::error::Error for Failure {}

/// The names of the folders in `problems/` of the workspace at `root`.
pub fn problem_names(root: &Path) -> Result<Vec<String>, Failure> {
    Workspace { root: root.to_owned() }.names().map_err(Failure::of)
}

/// One input, with its answer if it has one.
#[derive(Clone, Debug)]
pub struct Case(cases::Case);

impl Case {
    /// The input's path under the problem's test data, without its extension.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file that holds the input, as it was saved.
    pub fn input(&self) -> &Path {
        &self.0.input
    }
}

/// A problem, with its `problem.toml` read and its cases found.
#[derive(Debug)]
pub struct Problem {
    plan: Plan,
    /// The folders of the commands that [`Self::solution`] has handed out.
    folders: Mutex<Vec<tempfile::TempDir>>,
}

impl Problem {
    /// Fails if `problem.toml` is wrong, or if there is no case.
    pub fn load(root: &Path, name: &str) -> Result<Self, Failure> {
        let plan = plan(root, name).map_err(Failure::of)?;
        Ok(Self { plan, folders: Mutex::default() })
    }

    /// The cases, in natural order.
    pub fn cases(&self) -> Vec<Case> {
        self.plan.suite.cases.iter().cloned().map(Case).collect()
    }

    /// The answers that have no input.
    pub fn stray_answers(&self) -> &[PathBuf] {
        &self.plan.suite.strays
    }

    /// Names what looks like a case, and is not among them.
    pub fn unjudged(&self) -> Option<String> {
        self.plan.suite.unjudged_message()
    }

    /// Whether cases are judged by [`Self::converse`], not by [`Self::check`]: those with an
    /// interactor, and those with named files.
    pub fn is_interactive(&self) -> bool {
        self.plan.rules.is_interactive() || self.plan.rules.has_named_files()
    }

    /// A wall-clock limit that a debug build on a busy machine still keeps.
    pub fn time_guard(&self) -> Duration {
        (10 * self.plan.rules.limits().cpu).max(Duration::from_secs(30))
    }

    /// The command that starts the solution, in an empty folder that lasts as long as `self`.
    pub fn solution(&self) -> Result<Command, Failure> {
        let program = self.plan.build_solution(&Builder::new()).map_err(Failure::of)?;
        let folder = tempfile::tempdir().map_err(Failure::of)?;
        let mut command = Job::new(&program, self.plan.rules.limits()).command();
        command.current_dir(&folder);
        self.folders.lock().unwrap_or_else(PoisonError::into_inner).push(folder);
        Ok(command)
    }

    /// What the solution reads. As under `judge test`, it does not depend on how the file was saved.
    pub fn stdin(&self, case: &Case) -> Result<Vec<u8>, Failure> {
        stdin(&self.plan, case.input()).map_err(Failure::of)
    }

    /// Judges what the solution printed, by the problem's comparison or its checker.
    pub fn check(&self, case: &Case, output: &[u8]) -> Result<(), Failure> {
        self.judge(|jury, runner| {
            fs_err::write(runner.file(OUTPUT), output)?;
            jury.judge_output(runner, &case.0)
        })
    }

    /// Runs the solution against the problem's interactor, or on its named files.
    pub fn converse(&self, case: &Case) -> Result<(), Failure> {
        self.judge(|jury, runner| {
            jury.judge(runner, &self.plan.build_solution(&Builder::new())?, &case.0)
        })
    }

    fn judge(
        &self,
        step: impl FnOnce(&Jury, &mut Runner) -> anyhow::Result<CaseResult>,
    ) -> Result<(), Failure> {
        let jury = Jury::new(&self.plan, &Builder::new()).map_err(Failure::of)?;
        let mut runner = Runner::unsupervised(self.time_guard()).map_err(Failure::of)?;
        let result = step(&jury, &mut runner).map_err(Failure::of)?;
        if result.ruling.is_accepted() {
            return Ok(());
        }
        Err(Failure(failure::in_full(&result)))
    }
}

fn stdin(plan: &Plan, saved: &Path) -> anyhow::Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let mut input = text::without_mark(saved, &scratch.path().join("decoded"))?;
    if !plan.rules.keeps_crlf {
        input = with_lf(&input, &scratch.path().join("with-lf"))?;
    }
    Ok(fs_err::read(input)?)
}

/// The problem's plan, in which each Rust program is the binary that cargo has built for this test.
fn plan(root: &Path, name: &str) -> anyhow::Result<Plan> {
    let problem = Workspace { root: std::path::absolute(root)? }.problem(name)?;
    let mut plan = Plan::of(&problem)?;
    plan.require_cases()?;
    for role in Role::ALL {
        let Some((file, _)) = plan.file(role).filter(|(_, language)| *language == &RUST) else {
            continue;
        };
        let name = problem.binary_name(role);
        let executable = std::env::var_os(format!("CARGO_BIN_EXE_{name}")).with_context(|| {
            let file = show_path(file);
            format!("Cargo.toml lists no binary `{name}` for {file}; run `cargo judge sync`")
        });
        plan.replace(role, executable.map(|executable| Source::Command(vec![executable])));
    }
    Ok(plan)
}
