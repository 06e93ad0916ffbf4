//! The supervising process: starts each program, watches its limits, and leaves nothing running.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use super::capture::Capture;
use super::conversation::{Conversation, Relay, Speaker};
use super::system::{self, Process};
use super::{Exit, Job, Limits, Outcome, Request, Usage};
use crate::text::{open_raw, show_path};

/// The first argument that makes `judge` a supervisor.
pub(crate) const ARGUMENT: &str = "__supervise";

const POLL: Duration = Duration::from_millis(10);

/// Serves requests until the judge closes stdin, or dies.
pub(crate) fn serve() -> Result<()> {
    let watcher = system::Watcher::new()?;
    for line in io::stdin().lines() {
        let reply = match serde_json::from_str(&line?)? {
            Request::Run(job) => encode(run(&watcher, &job)),
            Request::Converse { solution, interactor } => {
                encode(converse(&watcher, &solution, &interactor))
            }
        };
        // After an error, whatever was started is still running.
        system::sweep();
        if io::stdout().write_all(reply?.as_bytes()).is_err() {
            break;
        }
    }
    Ok(())
}

fn encode(result: Result<impl Serialize>) -> Result<String> {
    Ok(serde_json::to_string(&result.map_err(|error| format!("{error:#}")))? + "\n")
}

fn run(watcher: &system::Watcher, job: &Job) -> Result<Outcome> {
    let stdin = job.stdin.as_ref().map(|path| open_raw(path.as_ref())).transpose()?;
    let stdout = job.stdout.as_ref().map(|path| replace(path.as_ref())).transpose()?;
    let stream = |file: Option<File>| file.map_or(Stdio::null(), Stdio::from);
    let writer = stdout.as_ref().map(File::try_clone).transpose()?;
    let written =
        || stdout.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |file| file.len());

    let mut program = Watched::start(job, stream(stdin), stream(writer))?;
    while program.is_running()? {
        if program.is_over_limit(written()) {
            program.process.kill();
        }
        ensure!(watcher.pause(POLL), "the judge is gone");
    }
    let mut outcome = program.finish(system::sweep());
    outcome.usage.output = written();
    Ok(outcome)
}

fn converse(watcher: &system::Watcher, solution: &Job, interactor: &Job) -> Result<Conversation> {
    let mut interactor = Watched::start(interactor, Stdio::piped(), Stdio::piped())?;
    let mut solution = Watched::start(solution, Stdio::piped(), Stdio::piped())?;
    let relay = Relay::connect(&mut solution.process.child, &mut interactor.process.child);
    loop {
        let sides = [
            (Speaker::Solution, &mut solution, relay.bytes_from_solution()),
            (Speaker::Interactor, &mut interactor, 0),
        ];
        for (speaker, side, written) in sides {
            if !side.is_running()? {
                relay.note_stop(speaker);
            } else if side.is_over_limit(written) {
                relay.note_stop(speaker);
                side.process.kill();
            }
        }
        match (solution.exit, interactor.exit) {
            (Some(_), Some(_)) => break,
            // Neither convention accepts with another status, so the solution need not go on.
            (None, Some(exit)) if !matches!(exit, Exit::Code(0 | 42)) => solution.process.kill(),
            _ => {}
        }
        ensure!(watcher.pause(POLL), "the judge is gone");
    }
    let solution = solution.finish(system::sweep());
    Ok(relay.finish(solution, interactor.finish(Usage::default())))
}

/// Makes a new file. Truncating the old one would make ext4 write it to the disk.
fn replace(path: &Path) -> Result<File> {
    let _ = fs::remove_file(path);
    File::create(path).with_context(|| format!("cannot write {}", show_path(path)))
}

/// A program, from its start to its outcome.
struct Watched {
    process: Process,
    limits: Limits,
    started: Instant,
    stderr: Capture,
    /// The highest figures seen so far.
    usage: Usage,
    /// The CPU time of the program and of the children that it waited for.
    final_cpu: Duration,
    exit: Option<Exit>,
}

impl Watched {
    fn start(job: &Job, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let (name, arguments) = job.words.split_first().context("the command is empty")?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let started = Instant::now();
        let mut process = Process::spawn(command, &job.limits).map_err(|error| {
            let reason = match error.kind() {
                ErrorKind::NotFound if Path::new(name).is_file() => {
                    "its #! line names no program".to_owned()
                }
                ErrorKind::NotFound => "no such file or command".to_owned(),
                ErrorKind::PermissionDenied => {
                    "it is neither executable nor a .rs, .cpp, .c, .py or .java file".to_owned()
                }
                _ => error.to_string(),
            };
            anyhow!("cannot run `{}`: {reason}", show_path(name.as_ref()))
        })?;
        let stderr = Capture::start(process.child.stderr.take().expect("stderr is piped"));
        Ok(Self {
            process,
            limits: job.limits,
            started,
            stderr,
            usage: Usage::default(),
            final_cpu: Duration::ZERO,
            exit: None,
        })
    }

    fn is_running(&mut self) -> Result<bool> {
        if self.exit.is_none()
            && let Some((exit, usage)) = self.process.try_wait()?
        {
            self.exit = Some(exit);
            self.usage.wall = self.started.elapsed();
            self.final_cpu = usage.cpu;
            self.usage.memory = self.usage.memory.max(usage.memory);
        }
        Ok(self.exit.is_none())
    }

    fn is_over_limit(&mut self, written: u64) -> bool {
        self.usage.wall = self.started.elapsed();
        self.usage.output = written;
        // Most runs are over before the first look would tell anything.
        if self.usage.wall >= POLL {
            let now = self.process.sample();
            self.usage.cpu = self.usage.cpu.max(now.cpu);
            self.usage.memory = self.usage.memory.max(now.memory);
        }
        self.usage.exceeds(&self.limits)
    }

    /// `strays` is what the children that nobody waited for have used.
    fn finish(self, strays: Usage) -> Outcome {
        let usage = Usage {
            cpu: self.usage.cpu.max(self.final_cpu + strays.cpu),
            memory: self.usage.memory.max(strays.memory),
            ..self.usage
        };
        let exit = self.exit.expect("the program has ended");
        Outcome { exit, usage, limits: self.limits, stderr: self.stderr.finish() }
    }
}
