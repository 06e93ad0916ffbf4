//! The supervising process: starts each program, watches its limits, and leaves nothing running.

use std::fs::File;
use std::io::{self, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::capture::Capture;
use super::clock::{Clock, POLL};
use super::confine::Guard;
use super::conversation::{Conversation, Relay, Speaker, may_accept};
use super::system::{self, Process};
use super::{Assignment, Exit, Job, Outcome, Usage};
use crate::confinement::Work;
use crate::interrupt;
use crate::limits::Limits;

/// The first argument that makes `judge` a supervisor.
pub(crate) const ARGUMENT: &str = "__supervise";

/// Serves assignments until the judge closes stdin, or dies.
pub(crate) fn serve() -> Result<()> {
    let watcher = system::Watcher::new()?;
    for line in io::stdin().lines() {
        let reply = match serde_json::from_str(&line?)? {
            Assignment::Run(job) => encode(run(&watcher, &job)),
            Assignment::Converse { solution, interactor } => {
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
    let (stdin, stdout) = job.open_files()?;
    let stream = |file: Option<File>| file.map_or(Stdio::null(), Stdio::from);
    let writer = stdout.as_ref().map(File::try_clone).transpose()?;
    let written =
        || stdout.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |file| file.len());

    // A look at several large processes takes milliseconds, and a compiler's limits need not be exact.
    let is_compiler = job.confinement.as_ref().is_some_and(|it| it.work == Work::Compiling);
    let pause = if is_compiler { 20 * POLL } else { POLL };

    let mut program = Watched::start(job, stream(stdin), stream(writer))?;
    while program.is_running()? {
        if program.is_over_limit(written()) {
            program.process.kill();
        }
        ensure!(watcher.pause(pause), "the judge is gone");
    }
    let mut outcome = program.finish(system::sweep());
    outcome.usage.output = outcome.usage.output.max(written());
    Ok(outcome)
}

fn converse(watcher: &system::Watcher, solution: &Job, interactor: &Job) -> Result<Conversation> {
    let mut interactor = Watched::start(interactor, Stdio::piped(), Stdio::piped())?;
    let mut solution = Watched::start(solution, Stdio::piped(), Stdio::piped())?;
    let relay = Relay::connect(&mut solution.process.child, &mut interactor.process.child);
    let mut last_look = Instant::now();
    loop {
        // While the solution waits for the interactor, its clock stands still.
        let passed = std::mem::replace(&mut last_look, Instant::now()).elapsed();
        if interactor.exit.is_none()
            && !interactor.waits_for_pipe().unwrap_or(relay.is_solutions_turn())
        {
            solution.clock.excused += passed;
        }
        solution.clock.excused =
            solution.clock.excused.max(interactor.usage.cpu).min(interactor.limits.cpu);
        let is_under_way = is_relay_ready_to_run();
        solution.is_held_up = is_under_way || interactor.is_ready_to_run();
        interactor.is_held_up = is_under_way || solution.is_ready_to_run();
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
            (None, Some(exit)) if !may_accept(exit) => solution.process.kill(),
            _ => {}
        }
        ensure!(watcher.pause(POLL), "the judge is gone");
    }
    let mut solution = solution.finish(system::sweep());
    // Time in which both sides worked has been excused too.
    solution.usage.wall = solution.usage.wall.max(solution.usage.cpu);
    Ok(relay.finish(solution, interactor.finish(Usage::default())))
}

/// Whether a message is between the two sides. The supervisor's main thread is the one that asks.
fn is_relay_ready_to_run() -> bool {
    #[cfg(target_os = "linux")]
    return super::procfs::ready_threads(std::process::id() as _) > 1;
    #[cfg(not(target_os = "linux"))]
    false
}

/// Runs a program on the judge's own stdout and stderr, and on its stdin unless the job names a file.
/// No supervisor stands between, since only the terminal's foreground may read from it.
pub(super) fn run_attached(job: Job) -> Result<Outcome> {
    let wall = if job.stdin.is_some() { job.limits.wall } else { Duration::MAX };
    let limits = Limits { wall, output: i64::MAX as u64 - 1, ..job.limits };
    let job = Job { limits, is_attached: true, ..job };
    let stdin = job.open_files()?.0.map_or(Stdio::inherit(), Stdio::from);
    interrupt::defer();
    let mut program = Watched::start(&job, stdin, Stdio::inherit())?;
    while program.is_running()? {
        if program.is_over_limit(0) || interrupt::requested() {
            program.process.kill();
        }
        std::thread::sleep(POLL / 5);
    }
    ensure!(!interrupt::requested(), "interrupted");
    Ok(program.finish(Usage::default()))
}

/// A program, from its start to its outcome.
struct Watched {
    process: Process,
    limits: Limits,
    clock: Clock,
    /// Whether what it waits for is itself waiting for a core, or working.
    is_held_up: bool,
    /// The resident bytes at the last look.
    last_memory: u64,
    #[cfg(target_os = "linux")]
    executable: std::path::PathBuf,
    stderr: Capture,
    guard: Option<Guard>,
    /// The highest figures seen so far.
    usage: Usage,
    /// The CPU time of the program and of the children that it waited for.
    final_cpu: Duration,
    exit: Option<Exit>,
}

impl Watched {
    fn start(job: &Job, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let mut command = job.command();
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let confinement = job.confinement.as_ref();
        let guard = confinement.map(|it| Guard::new(&mut command, job, it)).transpose()?;
        let clock = Clock::start(cfg!(target_os = "linux"));
        let mut process = Process::spawn(command, job).map_err(|error| job.cannot_start(&error))?;
        guard.iter().try_for_each(Guard::watch)?;
        let mut stderr = Capture::new(&mut process.child);
        if job.is_attached {
            stderr.pass_through();
        }
        // Only on Linux is it certain that no child gets away with the pipe.
        if !cfg!(target_os = "linux") {
            stderr.drain();
        }
        Ok(Self {
            process,
            limits: job.limits,
            clock,
            is_held_up: false,
            last_memory: 0,
            #[cfg(target_os = "linux")]
            executable: job.words[0].clone().into(),
            stderr,
            guard,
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
            self.read_clock();
            self.final_cpu = usage.cpu;
            self.usage.memory = self.usage.memory.max(usage.memory);
        }
        Ok(self.exit.is_none())
    }

    fn read_clock(&mut self) {
        self.usage.set_wall(self.clock.reading(self.usage.cpu, self.limits.wall), &self.limits);
    }

    fn is_over_limit(&mut self, written: u64) -> bool {
        self.read_clock();
        self.usage.output = self.usage.output.max(written);
        // Most runs are over before the first look would tell anything.
        if self.clock.elapsed() >= POLL {
            self.stderr.drain();
            let now = self.process.sample();
            self.usage.cpu = self.usage.cpu.max(now.cpu);
            // Processes are looked at one by one, so a page that changes hands may count twice, but
            // not at two looks in a row. The peak of each single process is known exactly at its end.
            let before = std::mem::replace(&mut self.last_memory, now.memory);
            self.usage.memory = self.usage.memory.max(now.memory.min(before));
            self.clock.look(!self.is_held_up && !self.is_ready_to_run(), now.cpu);
        }
        #[cfg(target_os = "linux")]
        if self.usage.memory > self.limits.most_resident() {
            let stack = super::procfs::stack_bytes(self.process.child.id() as _);
            self.usage.stack = self.usage.stack.max(stack.unwrap_or(0));
        }
        self.usage.exceeds(&self.limits)
    }

    /// False where the system does not tell.
    fn is_ready_to_run(&self) -> bool {
        #[cfg(target_os = "linux")]
        return self.exit.is_none()
            && super::procfs::Tree::of(self.process.child.id() as _).is_ready_to_run();
        #[cfg(not(target_os = "linux"))]
        false
    }

    /// `None` where the system does not tell.
    fn waits_for_pipe(&self) -> Option<bool> {
        #[cfg(target_os = "linux")]
        return super::procfs::waits_for_pipe(self.process.child.id() as _);
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// `strays` is what the children that nobody waited for have used.
    fn finish(self, strays: Usage) -> Outcome {
        let exit = self.exit.expect("the program has ended");
        let mut usage = self.usage;
        usage.cpu = usage.cpu.max(self.final_cpu + strays.cpu);
        usage.memory = usage.memory.max(strays.memory);
        #[cfg(target_os = "linux")]
        if exit == Exit::Signal(libc::SIGSEGV) {
            usage.refused = super::image::refused_bytes(&self.executable);
        }
        #[cfg(unix)]
        if exit != Exit::Code(0) {
            usage.stack_ceiling = system::stack_ceiling().filter(|&most| most < self.limits.memory);
        }
        let opened = self.guard.as_ref().map(Guard::opened).unwrap_or_default();
        Outcome { exit, usage, limits: self.limits, stderr: self.stderr.finish(), opened }
    }
}
