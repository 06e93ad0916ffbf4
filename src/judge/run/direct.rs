//! Runs jobs without a supervisor, for `cargo test`, which cannot count on the `judge` executable.
//! Only the wall clock is watched, and nothing else is measured.

use std::fs::File;
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::capture::Capture;
use super::conversation::{Conversation, Relay, Speaker, may_accept};
use super::{Exit, Job, Outcome, Usage};
use crate::limits::Limits;

const POLL: Duration = Duration::from_millis(1);

pub(super) fn run(job: &Job) -> Result<Outcome> {
    let stream = |file: Option<File>| file.map_or(Stdio::null(), Stdio::from);
    let (stdin, stdout) = job.open_files()?;
    let mut program = Timed::start(job, stream(stdin), stream(stdout))?;
    while program.is_running()? {
        thread::sleep(POLL);
    }
    program.finish()
}

pub(super) fn converse(solution: &Job, interactor: &Job) -> Result<Conversation> {
    let mut interactor = Timed::start(interactor, Stdio::piped(), Stdio::piped())?;
    let mut solution = Timed::start(solution, Stdio::piped(), Stdio::piped())?;
    let relay = Relay::connect(&mut solution.child, &mut interactor.child);
    while solution.is_running()? {
        if !interactor.is_running()? && !may_accept(interactor.child.wait()?.into()) {
            relay.note_stop(Speaker::Interactor);
            break;
        }
        thread::sleep(POLL);
    }
    relay.note_stop(Speaker::Solution);
    let solution = solution.finish()?;
    while interactor.is_running()? {
        thread::sleep(POLL);
    }
    Ok(relay.finish(solution, interactor.finish()?))
}

struct Timed {
    child: Child,
    limits: Limits,
    started: Instant,
    wall: Duration,
    stderr: Capture,
}

impl Timed {
    fn start(job: &Job, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let spawned = job.command().stdin(stdin).stdout(stdout).stderr(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| job.cannot_start(&error))?;
        let mut stderr = Capture::new(&mut child);
        stderr.drain();
        Ok(Self {
            child,
            limits: job.limits,
            started: Instant::now(),
            wall: Duration::ZERO,
            stderr,
        })
    }

    fn is_running(&mut self) -> Result<bool> {
        if self.child.try_wait()?.is_some() {
            return Ok(false);
        }
        self.wall = self.started.elapsed();
        if self.wall > self.limits.wall {
            self.child.kill()?;
        }
        Ok(true)
    }

    /// Kills the program if it still runs.
    fn finish(mut self) -> Result<Outcome> {
        self.child.kill()?;
        Ok(Outcome {
            exit: Exit::from(self.child.wait()?),
            usage: Usage { wall: self.wall, ..Usage::default() },
            limits: self.limits,
            stderr: self.stderr.finish(),
            opened: Vec::new(),
        })
    }
}
