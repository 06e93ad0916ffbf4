//! Stress testing: random inputs until the solution fails, and then the smallest such input.

mod options;
mod reduce;
mod save;
mod shrink;
mod trial;

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

pub(crate) use options::Options;
pub(crate) use reduce::{Reduced, reduce};
pub(crate) use save::Saved;
pub(crate) use trial::{Arguments, Failure, Programs};

use crate::interrupt;
use crate::run::{Pool, Runner};
use crate::verdict::Verdict;

pub(crate) const LEAST_SIZE: u64 = 2;
/// The size grows over so many runs, and then starts small again, where most bugs show.
const ROUND: u64 = 100;
/// Fewer runs may have one input, or one answer, by chance.
const TELLING_RUNS: u64 = 10;

/// Which inputs are tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) first_seed: u64,
    pub(crate) max_size: u64,
    pub(crate) runs: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Schedule {
    /// Depends on the run's number alone, and not on the thread that takes it.
    fn arguments(&self, run: u64) -> Arguments {
        let least = LEAST_SIZE.min(self.max_size) as f64;
        let growth = (self.max_size as f64 / least).powf((run % ROUND) as f64 / (ROUND - 1) as f64);
        Arguments { seed: self.first_seed.wrapping_add(run), size: (least * growth).round() as u64 }
    }
}

/// How a search ended.
pub(crate) struct Summary {
    /// The runs up to the failure and with it, or else all.
    pub(crate) runs: u64,
    pub(crate) time: Duration,
    /// Whether the generator prints the same input for every seed.
    pub(crate) is_always_the_same: bool,
    /// Whether it printed another input when it got a seed again.
    pub(crate) is_unrepeatable: bool,
    /// Whether the brute force printed the same every time, so that little was compared.
    pub(crate) has_one_answer: bool,
    pub(crate) found: Option<(Arguments, Failure)>,
}

/// Runs trials until the first failure, the end of the schedule or Ctrl-C. `on_pass` hears of the others.
pub(crate) fn search(
    programs: &Programs,
    schedule: &Schedule,
    pool: &mut Pool,
    on_pass: impl Fn() + Sync,
) -> Result<Summary> {
    let started = Instant::now();
    let passed = AtomicU64::new(0);
    let answers = Mutex::new(HashSet::new());
    let last_input = Mutex::new(None);
    let has_time =
        || schedule.time.is_none_or(|time| started.elapsed() < time) && !interrupt::requested();
    let runs = (0..schedule.runs.unwrap_or(u64::MAX)).take_while(|&run| run == 0 || has_time());
    let found = pool.first(runs, |runner, run| {
        let failure = match programs.generate(runner, schedule.arguments(run))? {
            Ok(input) => {
                if run < ROUND {
                    *lock(&last_input) = Some((run, fs_err::read(&input)?));
                }
                programs.examine(runner, &input)?
            }
            Err(failure) => Some(failure),
        };
        if failure.is_none() {
            if programs.brute.is_some() && lock(&answers).len() < 2 {
                let answer = shrink::hash(fs_err::read(runner.file(trial::ANSWER))?);
                lock(&answers).insert(answer);
            }
            passed.fetch_add(1, Relaxed);
            on_pass();
        }
        Ok(failure.map(|failure| (run, failure)))
    })?;
    let runs = found.as_ref().map_or(passed.into_inner(), |(run, _)| run + 1);
    let time = started.elapsed();
    let failed = found.as_ref().filter(|(_, failure)| failure.ruling.verdict != Verdict::Fail);
    // A tiny input may well come again by chance, so a larger one is tried too.
    let known = failed
        .map(|(run, failure)| (*run, failure.input.clone()))
        .into_iter()
        .chain(lock(&last_input).take());
    let mut is_unrepeatable = false;
    for (run, input) in known.filter(|_| !interrupt::requested()) {
        is_unrepeatable |=
            programs.is_unrepeatable(pool.runner(), schedule.arguments(run), &input)?;
    }
    Ok(Summary {
        runs,
        time,
        is_unrepeatable,
        is_always_the_same: found.is_none()
            && !interrupt::requested()
            && ignores_seed(programs, schedule, pool.runner())?,
        has_one_answer: runs >= TELLING_RUNS && lock(&answers).len() == 1,
        found: found.map(|(run, failure)| (schedule.arguments(run), failure)),
    })
}

/// Tries seeds at one size, since the size alone makes the inputs of a search differ. A generator
/// that is seeded with the time in seconds may change its input once meanwhile.
fn ignores_seed(programs: &Programs, schedule: &Schedule, runner: &mut Runner) -> Result<bool> {
    let mut inputs = Vec::new();
    for run in 0..TELLING_RUNS {
        let arguments = Arguments { size: schedule.max_size, ..schedule.arguments(run) };
        let Ok(input) = programs.generate(runner, arguments)? else { return Ok(false) };
        inputs.push(shrink::hash(fs_err::read(input)?));
        inputs.dedup();
        if inputs.len() > 2 || interrupt::requested() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
