//! What became of one run, and which verdict that means before any output is looked at.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Exit;
use super::capture::Stderr;
use crate::confinement::Opened;
use crate::language::{Cause, find_crash, says_out_of_memory};
use crate::limits::Limits;
use crate::verdict::{Ruling, Verdict};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    /// User and system time, of all threads and child processes.
    pub(crate) cpu: Duration,
    pub(crate) wall: Duration,
    /// Peak resident bytes.
    pub(crate) memory: u64,
    /// The size of the stack, if the program was stopped for its memory and the system tells.
    pub(crate) stack: u64,
    /// Bytes written to stdout.
    pub(crate) output: u64,
    /// The bytes of its global data, if the system refused to load so much.
    pub(crate) refused: Option<u64>,
    /// The most stack that it could get, if it failed and that was less than its due.
    pub(crate) stack_ceiling: Option<u64>,
}

impl Usage {
    /// The figure may fall, as an interactor's time is taken off afterwards. Past the limit it
    /// stays: the program is killed for it, and that must not pass for a crash.
    pub(super) fn set_wall(&mut self, wall: Duration, limits: &Limits) {
        if self.wall <= limits.wall {
            self.wall = wall;
        }
    }

    pub(super) fn exceeds(&self, limits: &Limits) -> bool {
        self.cpu > limits.cpu
            || self.wall > limits.wall
            || self.memory > limits.most_resident()
            || self.output > limits.output
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) exit: Exit,
    pub(crate) usage: Usage,
    pub(crate) limits: Limits,
    pub(crate) stderr: Stderr,
    /// Known only of a confined solution.
    pub(crate) opened: Vec<Opened>,
}

impl Outcome {
    /// Why the run does not count, if it does not.
    pub(crate) fn fault(&self) -> Option<Ruling> {
        self.broken_limit().or_else(|| self.crash())
    }

    /// Decided from the final figures, so a program that ends between two polls gains nothing.
    pub(crate) fn broken_limit(&self) -> Option<Ruling> {
        let Self { usage, limits, .. } = self;
        let mib = |bytes: u64| (bytes as f64 / f64::from(1 << 20) * 1e4).round() / 1e4;
        Some(if usage.output > limits.output {
            Verdict::OutputLimit.because(format!("printed more than {} MiB", mib(limits.output)))
        } else if usage.memory > limits.most_resident() {
            Verdict::MemoryLimit
                .because(format!("used more than {} MiB, stack included", mib(limits.memory)))
        } else if usage.cpu > limits.cpu {
            Verdict::TimeLimit
                .because(format!("used more than {} s of CPU time", limits.cpu.as_secs_f64()))
        } else if usage.wall > limits.wall {
            let seconds = limits.wall.as_secs_f64();
            // Only Linux tells sleep from a wait for a core.
            let is_known = cfg!(target_os = "linux") || usage.cpu <= usage.wall / 10;
            let cause =
                if is_known { "it sleeps or waits" } else { "it waits, or the machine is busy" };
            Verdict::TimeLimit
                .because(format!("not done after {seconds} s on the wall clock: {cause}"))
        } else {
            return None;
        })
    }

    /// Whether most of the memory went to the stack. The program may be stopped well before that
    /// alone fills the limit.
    pub(crate) fn has_filled_the_stack(&self) -> bool {
        #[cfg(unix)]
        if self.exit == Exit::Signal(libc::SIGSEGV) && self.usage.memory >= self.limits.memory {
            return true;
        }
        self.usage.stack > self.limits.memory / 2
    }

    fn crash(&self) -> Option<Ruling> {
        if self.exit == Exit::Code(0) {
            None
        } else if says_out_of_memory(self.stderr.searchable()) {
            Some(Verdict::MemoryLimit.because("asked for more memory than it could get"))
        } else if let Some(bytes) = self.usage.refused {
            let mib = bytes >> 20;
            Some(
                Verdict::MemoryLimit
                    .because(format!("its global arrays take {mib} MiB, too much to load")),
            )
        } else if let Some(ceiling) =
            self.usage.stack_ceiling.filter(|_| self.may_have_overflowed())
        {
            Some(self.under_a_small_stack(ceiling))
        } else {
            Some(Verdict::RuntimeError.because(self.exit.to_string()))
        }
    }

    fn may_have_overflowed(&self) -> bool {
        #[cfg(unix)]
        if self.exit == Exit::Signal(libc::SIGSEGV) {
            return true;
        }
        let lines: Vec<_> = self.stderr.searchable().lines().collect();
        find_crash(&lines).is_some_and(|crash| crash.cause == Cause::StackOverflow)
    }

    /// A program that has used that much memory may only have run out of the stack that is its due.
    fn under_a_small_stack(&self, ceiling: u64) -> Ruling {
        let limit = format!(
            "this system allows only {} MiB of stack, where the problem allows {}\n\
             a hard limit is set, as by `ulimit -s` in a shell's profile; write `ulimit -S -s` there",
            ceiling >> 20,
            self.limits.memory >> 20
        );
        match self.usage.memory >= ceiling / 10 * 9 {
            true => Verdict::Fail.because(format!("it crashed, and {limit}")),
            false => Verdict::RuntimeError.because(format!("{}\n{limit}", self.exit)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wall_time_falls_only_while_it_is_within_the_limit() {
        let second = Duration::from_secs(1);
        let limits = Limits { cpu: second, wall: second, memory: 1, overhead: 0, output: 1 };
        let mut usage = Usage::default();
        for (reading, kept) in [(1000, 1000), (900, 900), (1001, 1001), (998, 1001)] {
            usage.set_wall(Duration::from_millis(reading), &limits);
            assert_eq!(usage.wall.as_millis(), kept);
        }
        assert!(usage.exceeds(&limits));
    }
}
