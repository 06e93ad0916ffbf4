//! Runs programs under limits, and measures them.
//!
//! The judge never starts a program itself. Each [`Runner`] keeps one small supervising process,
//! and sends it jobs as lines of JSON. A child's peak memory starts at its parent's, so only a
//! small parent measures truly; and a supervisor outlives a killed judge long enough to clean up.

pub(crate) mod capture;
mod clock;
#[cfg_attr(
    not(all(
        feature = "cli",
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "unconfinable.rs"
)]
mod confine;
pub(crate) mod conversation;
mod direct;
mod exit;
mod folder;
#[cfg(target_os = "linux")]
mod image;
mod job;
mod outcome;
mod pool;
#[cfg(target_os = "linux")]
mod procfs;
mod space;
pub(crate) mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(unix)]
mod warm;

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub(crate) use conversation::Conversation;
pub(crate) use exit::Exit;
pub(crate) use job::{Job, Start};
pub(crate) use outcome::{Outcome, Usage};
pub(crate) use pool::Pool;
#[cfg(unix)]
pub(crate) use system::lift_address_limits;

use self::folder::RunFolder;
use crate::interrupt::scratch_folder;

/// Which limits this system cannot measure, if there are any.
pub(crate) fn unmeasured() -> Option<&'static str> {
    #[cfg(windows)]
    if system::is_wine() {
        return Some(
            "Wine measures no CPU time, so only the wall clock limits a run; \
             it may also miss a stack overflow, or a peak of memory just before the exit",
        );
    }
    None
}

#[derive(Serialize, Deserialize)]
enum Assignment {
    Run(Job),
    Converse { solution: Job, interactor: Box<Job> },
}

/// Runs one job at a time, each in an empty folder. Keep one for each thread: starting it costs more
/// than a run does.
pub(crate) struct Runner {
    supervisor: Option<Supervisor>,
    #[cfg(unix)]
    interpreters: warm::Interpreters,
    space: space::Probe,
    scratch: TempDir,
    folder: RunFolder,
    /// An interactor runs beside the solution, and shares nothing with it.
    interactor_folder: RunFolder,
    start: Start,
    /// No job's wall clock is shorter.
    least_wall: Duration,
}

impl Runner {
    /// The supervisor is this executable, so this works only in the `judge` command.
    pub(crate) fn new(start: Start) -> Result<Self> {
        Self::with(Some(Supervisor::start()?), start)
    }

    /// A runner for tests, which watches the wall clock alone, and gives every job `least_wall`.
    pub(crate) fn unsupervised(least_wall: Duration) -> Result<Self> {
        Ok(Self { least_wall, ..Self::with(None, Start::Quick)? })
    }

    fn with(supervisor: Option<Supervisor>, start: Start) -> Result<Self> {
        let scratch = scratch_folder()?;
        Ok(Self {
            supervisor,
            #[cfg(unix)]
            interpreters: warm::Interpreters::default(),
            space: space::Probe::new(scratch.path())?,
            folder: RunFolder::new(scratch.path().join("work")),
            interactor_folder: RunFolder::new(scratch.path().join("interactor-work")),
            scratch,
            start,
            least_wall: Duration::ZERO,
        })
    }

    /// A path in this runner's own temporary folder.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The folder of the last run, with whatever that has left there.
    pub(crate) fn run_folder(&self) -> PathBuf {
        self.folder.path()
    }

    /// An error means that the program could not start or its output not be kept, which is never a verdict.
    pub(crate) fn run(&mut self, job: Job) -> Result<Outcome> {
        let outcome = self.start(self.adjusted(job))?;
        self.space.check_after(outcome.usage.output)?;
        Ok(outcome)
    }

    /// Fails if the disk is full. Call it before a run's output is blamed or kept.
    pub(crate) fn check_space(&mut self) -> Result<()> {
        self.space.check()
    }

    fn adjusted(&self, mut job: Job) -> Job {
        job.start = self.start;
        job.limits.wall = job.limits.wall.max(self.least_wall);
        job
    }

    fn start(&mut self, job: Job) -> Result<Outcome> {
        self.space.check_before()?;
        let job = self.folder.admit(job)?;
        #[cfg(unix)]
        if let Some(outcome) = self.interpreters.run(&job, self.scratch.path())? {
            return Ok(outcome);
        }
        match &mut self.supervisor {
            Some(supervisor) => supervisor.ask(&Assignment::Run(job)),
            None => direct::run(&job),
        }
    }

    /// Runs a job on the judge's own terminal. See [`supervisor::run_attached`].
    pub(crate) fn run_attached(&mut self, job: Job) -> Result<Outcome> {
        supervisor::run_attached(self.folder.admit(job)?)
    }

    /// Runs both at once, each reading what the other writes.
    pub(crate) fn converse(&mut self, solution: Job, interactor: Job) -> Result<Conversation> {
        // The interactor must outlast the solution, or it would take the blame when both wait.
        let solution = self.folder.admit(self.adjusted(solution))?;
        let mut interactor = self.interactor_folder.admit(self.adjusted(interactor))?;
        interactor.limits.wall += solution.limits.wall + Duration::from_secs(1);
        let conversation = match &mut self.supervisor {
            Some(supervisor) => {
                supervisor.ask(&Assignment::Converse { solution, interactor: interactor.into() })?
            }
            None => direct::converse(&solution, &interactor)?,
        };
        self.space.check_after(0)?;
        Ok(conversation)
    }
}

/// The judge's end of a supervising process.
struct Supervisor {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Supervisor {
    fn start() -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(supervisor::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Out of the terminal's reach, so that Ctrl-C cannot end it before it has cleaned up.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut process = command.spawn().context("cannot start a supervising process")?;
        let replies = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Self { process, replies })
    }

    fn ask<Reply: DeserializeOwned>(&mut self, assignment: &Assignment) -> Result<Reply> {
        const GONE: &str = "the supervising process ended unexpectedly";
        let mut line = serde_json::to_string(assignment)? + "\n";
        self.process.stdin.as_mut().context(GONE)?.write_all(line.as_bytes()).context(GONE)?;
        line.clear();
        self.replies.read_line(&mut line).context(GONE)?;
        let reply: Result<Reply, String> = serde_json::from_str(&line).ok().context(GONE)?;
        reply.map_err(|message| anyhow!(message))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // Waiting closes the supervisor's stdin, which tells it to leave.
        let _ = self.process.wait();
    }
}
