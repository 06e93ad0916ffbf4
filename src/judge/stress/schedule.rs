//! Which inputs are tried. That depends on a run's number alone, and not on the thread that takes it.

use std::time::Duration;

pub(super) const LEAST_SIZE: u64 = 2;
/// The size grows over so many runs, and then starts small again, where most bugs show.
const ROUND: u64 = 100;
/// One run in so many leaps to the largest size, which a slow search would never reach.
const LEAP_PERIOD: u64 = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) first_seed: u64,
    pub(crate) max_size: u64,
    pub(crate) runs: Option<u64>,
    pub(crate) time: Option<Duration>,
}

/// The generator's arguments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arguments {
    pub(crate) seed: u64,
    pub(crate) size: u64,
}

impl Schedule {
    pub(super) fn arguments(&self, run: u64) -> Arguments {
        let seed = self.first_seed.wrapping_add(run);
        if self.is_leap(run) {
            return Arguments { seed, size: self.max_size };
        }
        let least = LEAST_SIZE.min(self.max_size) as f64;
        let growth = (self.max_size as f64 / least).powf((run % ROUND) as f64 / (ROUND - 1) as f64);
        Arguments { seed, size: (least * growth).round() as u64 }
    }

    pub(super) fn is_leap(&self, run: u64) -> bool {
        (run + 1).is_multiple_of(self.runs_until_leap())
    }

    /// However few the runs are, one of them has the largest size.
    pub(super) fn runs_until_leap(&self) -> u64 {
        self.runs.unwrap_or(u64::MAX).min(LEAP_PERIOD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_size_comes_within_ten_runs_and_a_rerun_has_the_same_sizes() {
        let with =
            |runs| Schedule { first_seed: 1, max_size: 500_000, runs: Some(runs), time: None };
        let sizes = |schedule: Schedule, runs| -> Vec<_> {
            (0..runs).map(|run| schedule.arguments(run).size).collect()
        };
        for runs in 1..30 {
            let schedule = with(runs);
            assert!(sizes(schedule, runs.min(10)).contains(&500_000), "{runs}");
            for done in 1..=runs {
                let rerun = with(done.max(schedule.runs_until_leap()));
                assert_eq!(sizes(rerun, done), sizes(schedule, done));
            }
        }
    }
}
