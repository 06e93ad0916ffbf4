//! Runs trials on the generator's inputs until one fails.

use std::collections::{BTreeSet, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::trial::{ANSWER, Trial};
use super::{Arguments, Failure, Programs, Schedule, lock, shrink};
use crate::interrupt;
use crate::run::{Pool, Runner};
use crate::verdict::Verdict;

/// Fewer runs may have one input, or one answer, by chance.
const TELLING_RUNS: u64 = 10;

/// How a search ended.
pub(crate) struct Summary {
    /// The runs up to the failure and with it, or else all.
    pub(crate) runs: u64,
    pub(crate) time: Duration,
    pub(crate) coverage: Coverage,
    /// Whether the generator prints the same input for every seed.
    pub(crate) is_always_the_same: bool,
    /// Whether it printed another input when it got a seed again.
    pub(crate) is_unrepeatable: bool,
    /// Whether the brute force printed the same every time, so that little was compared.
    pub(crate) has_one_answer: bool,
    pub(crate) found: Option<(Arguments, Failure)>,
}

/// What the solution has passed.
#[derive(Default)]
pub(crate) struct Coverage {
    runs: u64,
    pub(crate) sizes: BTreeSet<u64>,
    /// The solution's longest time, with the size of that input.
    pub(crate) slowest: (Duration, u64),
    /// Whether the brute force crashed or was too slow at the largest size, so that outputs went unchecked there.
    pub(crate) has_outgrown_brute: bool,
}

struct Search<'a> {
    programs: &'a Programs<'a>,
    schedule: &'a Schedule,
    coverage: Mutex<Coverage>,
    /// The hashes of the brute force's first two different answers.
    answers: Mutex<HashSet<u64>>,
    /// The largest input among the first runs, with the number of its run.
    large_input: Mutex<Option<(u64, Vec<u8>)>>,
}

/// Goes on until the first failure, the end of the schedule or Ctrl-C. `on_pass` hears of the other runs.
pub(super) fn search(
    programs: &Programs,
    schedule: &Schedule,
    pool: &mut Pool,
    on_pass: impl Fn() + Sync,
) -> Result<Summary> {
    let started = Instant::now();
    let search = Search {
        programs,
        schedule,
        coverage: Mutex::default(),
        answers: Mutex::default(),
        large_input: Mutex::default(),
    };
    let has_time = || schedule.time.is_none_or(|time| started.elapsed() < time);
    let is_due = |&run: &u64| {
        run == 0 || (!interrupt::requested() && (has_time() || run < schedule.runs_until_leap()))
    };
    let runs = (0..schedule.runs.unwrap_or(u64::MAX)).take_while(is_due);
    let found = pool.first(runs, |runner, run| {
        let failure = search.try_run(runner, run)?;
        if failure.is_none() {
            on_pass();
        }
        Ok(failure.map(|failure| (run, failure)))
    })?;
    let time = started.elapsed();
    let coverage = std::mem::take(&mut *lock(&search.coverage));
    let runs = found.as_ref().map_or(coverage.runs, |(run, _)| run + 1);
    Ok(Summary {
        runs,
        time,
        coverage,
        is_unrepeatable: search.is_unrepeatable(pool.runner(), found.as_ref())?,
        is_always_the_same: found.is_none()
            && !interrupt::requested()
            && search.ignores_seed(pool.runner())?,
        has_one_answer: runs >= TELLING_RUNS && lock(&search.answers).len() == 1,
        found: found.map(|(run, failure)| (schedule.arguments(run), failure)),
    })
}

impl Search<'_> {
    fn try_run(&self, runner: &mut Runner, run: u64) -> Result<Option<Failure>> {
        let arguments = self.schedule.arguments(run);
        let input = match self.programs.generate(runner, arguments)? {
            Ok(input) => input,
            Err(failure) => return Ok(Some(failure)),
        };
        if run + 1 == self.schedule.runs_until_leap() {
            *lock(&self.large_input) = Some((run, fs_err::read(&input)?));
        }
        let has_outgrown_brute = lock(&self.coverage).has_outgrown_brute;
        let Trial { time, is_answered, failure } = match self.schedule.is_leap(run) {
            false => self.programs.examine(runner, &input)?,
            true if has_outgrown_brute => self.programs.without_brute().examine(runner, &input)?,
            true => self.programs.hurried().examine_even_unanswered(runner, &input)?,
        };
        if failure.is_some() {
            return Ok(failure);
        }
        if is_answered && lock(&self.answers).len() < 2 {
            let answer = shrink::hash(fs_err::read(runner.file(ANSWER))?);
            lock(&self.answers).insert(answer);
        }
        let mut coverage = lock(&self.coverage);
        coverage.runs += 1;
        coverage.sizes.insert(arguments.size);
        coverage.slowest = coverage.slowest.max((time, arguments.size));
        coverage.has_outgrown_brute |= self.programs.brute.is_some() && !is_answered;
        Ok(None)
    }

    /// A tiny input may well come again by chance, so a large one is tried too.
    fn is_unrepeatable(&self, runner: &mut Runner, found: Option<&(u64, Failure)>) -> Result<bool> {
        let failed = found.filter(|(_, failure)| failure.ruling.verdict != Verdict::Fail);
        let failed = failed.map(|(run, failure)| (*run, failure.input.clone()));
        let large = lock(&self.large_input).take();
        for (run, first) in failed.into_iter().chain(large).filter(|_| !interrupt::requested()) {
            if let Ok(again) = self.programs.generate(runner, self.schedule.arguments(run))?
                && fs_err::read(again)? != first
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries seeds at one size, since the size alone makes the inputs of a search differ. A generator
    /// that is seeded with the time in seconds may change its input once meanwhile.
    fn ignores_seed(&self, runner: &mut Runner) -> Result<bool> {
        let mut inputs = Vec::new();
        for run in 0..TELLING_RUNS {
            let size = self.schedule.max_size;
            let arguments = Arguments { size, ..self.schedule.arguments(run) };
            let Ok(input) = self.programs.generate(runner, arguments)? else { return Ok(false) };
            inputs.push(shrink::hash(fs_err::read(input)?));
            inputs.dedup();
            if inputs.len() > 2 || interrupt::requested() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
