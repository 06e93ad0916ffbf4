//! The wall clock of a run, without the time that is the machine's.
//!
//! The wall clock is there to end a program that sleeps or waits for input. One that only waits for
//! a core is not to blame, and its CPU limit will end it if need be. So where the system tells whether
//! a program is ready to run, only its CPU time and its sleep count against the limit.

use std::time::{Duration, Instant};

pub(super) const POLL: Duration = Duration::from_millis(10);

pub(super) struct Clock {
    started: Instant,
    /// The time that an interactor has worked.
    pub(super) excused: Duration,
    /// `None` where the system does not tell.
    asleep: Option<Duration>,
    last_look: Instant,
    /// The CPU time at the last look, if the program slept then.
    slept_at: Option<Duration>,
}

impl Clock {
    pub(super) fn start(is_observed: bool) -> Self {
        let started = Instant::now();
        let asleep = is_observed.then_some(Duration::ZERO);
        Self { started, excused: Duration::ZERO, asleep, last_look: started, slept_at: None }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Notes whether the program sleeps now, and how much CPU time it has used.
    pub(super) fn look(&mut self, sleeps: bool, cpu: Duration) {
        let passed = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        if let Some(asleep) = self.asleep.as_mut().filter(|_| sleeps) {
            // On a busy machine the look itself may be late, and the program may have worked since.
            let has_slept_on = self.slept_at == Some(cpu);
            *asleep += if has_slept_on { passed } else { passed.min(POLL) };
        }
        self.slept_at = sleeps.then_some(cpu);
    }

    /// The time to hold against `limit`. Within the limit, it is simply the time that has passed.
    pub(super) fn reading(&self, cpu: Duration, limit: Duration) -> Duration {
        let passed = self.elapsed().saturating_sub(self.excused);
        match self.asleep {
            Some(asleep) if passed > limit => passed.min(asleep + cpu),
            _ => passed,
        }
    }
}
