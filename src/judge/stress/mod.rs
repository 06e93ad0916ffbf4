//! Stress testing: search for an input on which the solution fails, shrink it, and save it.

mod given;
mod options;
mod reduce;
mod save;
mod schedule;
mod search;
mod shrink;
mod trial;

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};

pub(crate) use options::{Options, Target};
pub(crate) use save::{SHRUNK, Saved, SavedCase};
pub(crate) use schedule::{Arguments, Schedule};
pub(crate) use search::{Coverage, Summary};
pub(crate) use trial::{Failure, Programs};

use self::reduce::{Origin, Reduced, reduce};
use crate::interrupt;
use crate::judging::{Build, notes_on};
use crate::language::Builder;
use crate::run::Pool;
use crate::text::escape;
use crate::verdict::Verdict;

/// Hears how a stress test is going, so that only the top layer prints.
pub(crate) trait Listener: Sync {
    fn note(&self, text: &str);
    /// Something slow has begun, and lasts until the next call that is no note.
    fn working(&self, what: &str);
    /// `origin` says where the inputs come from.
    fn started(&self, programs: &Programs, origin: &str) -> Result<()>;
    fn searching(&self) -> Result<()>;
    fn passed(&self);
    fn searched(&self, programs: &Programs, summary: &Summary) -> Result<()>;
    /// `small` is `original`, unless that could be shrunk.
    fn failed(&self, original: &Failure, small: &Failure) -> Result<()>;
}

/// How a stress test ended.
pub(crate) struct Ending {
    pub(crate) build: Build,
    pub(crate) finding: Option<Finding>,
}

pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    /// The arguments that make `judge` find it again.
    pub(crate) rerun: Vec<String>,
    /// An error here must not hide the rest.
    pub(crate) saved: Result<Saved>,
}

/// Only the solution's failure to compile is a `CompileError`.
pub(crate) fn run(
    options: &Options,
    target: &Target,
    builder: &Builder,
    listener: &impl Listener,
) -> Result<Ending> {
    let given = options.given_input(&target.plan)?;
    listener.working("building");
    let programs = options.build(&target.plan, builder)?;
    let schedule = options.schedule(&programs);
    let origin = options.from.as_ref().map_or(format!("seed {}", schedule.first_seed), escape);
    listener.started(&programs, &origin)?;
    notes_on(&programs.solution, &target.plan.rules).iter().for_each(|note| listener.note(note));

    let mut pool = programs.pool()?;
    interrupt::defer();
    let (original, runs) = match given {
        Some(input) => (failure_on(&input, &programs, &mut pool, listener)?, 1),
        None => first_failure(&programs, &schedule, &mut pool, listener)?,
    };
    let build = Build::of(&programs.solution, target.plan.rules.is_debug);
    let Some(original) = original else { return Ok(Ending { build, finding: None }) };

    let verdict = original.ruling.verdict;
    let saved = if verdict == Verdict::Fail {
        listener.failed(&original, &original)?;
        Ok(Saved::default())
    } else {
        let small = shrunk(options, &programs, &schedule, &original, &mut pool, listener)?;
        listener.failed(&original, &small)?;
        save::keep(options, target, &original, &small)
    };
    let rerun = options.rerun(&target.plan, &schedule, runs);
    Ok(Ending { build, finding: Some(Finding { verdict, rerun, saved }) })
}

/// Also returns the number of runs.
fn first_failure(
    programs: &Programs,
    schedule: &Schedule,
    pool: &mut Pool,
    listener: &impl Listener,
) -> Result<(Option<Failure>, u64)> {
    if !programs.checks_output() {
        listener.note("wrong answers cannot be found without a brute force; give --brute PROGRAM");
    }
    listener.searching()?;
    let summary = search::search(programs, schedule, pool, || listener.passed())?;
    listener.searched(programs, &summary)?;
    Ok((summary.found.map(|(_, failure)| failure), summary.runs))
}

fn failure_on(
    input: &[u8],
    programs: &Programs,
    pool: &mut Pool,
    listener: &impl Listener,
) -> Result<Option<Failure>> {
    listener.working("running");
    let input = trial::write_input(pool.runner(), input)?;
    let trial = programs.examine_even_unanswered(pool.runner(), &input)?;
    if trial.failure.is_none() && !trial.is_answered {
        ensure!(
            programs.brute.is_none(),
            "the solution does not crash on this input, and the brute force breaks a limit on it; \
             --checker-time-limit SECONDS gives it more time"
        );
        ensure!(
            programs.checks_output(),
            "the solution does not crash on this input, and a wrong answer cannot be shrunk \
             without a brute force; give --brute PROGRAM"
        );
    }
    Ok(trial.failure)
}

fn shrunk(
    options: &Options,
    programs: &Programs,
    schedule: &Schedule,
    original: &Failure,
    pool: &mut Pool,
    listener: &impl Listener,
) -> Result<Failure> {
    let Some(time) = options.shrink_time(original) else {
        listener
            .note("a TLE on a large input is not shrunk, unless you give --shrink-time SECONDS");
        return Ok(original.clone());
    };
    listener.working("shrinking");
    let on_step = |step: &Failure| listener.working(&format!("shrinking: {}", step.extent()));
    // A brute force that was too slow for this input would be so for most steps.
    let is_beyond_brute = programs.brute.is_some() && !original.is_checked;
    let quick = if is_beyond_brute { &programs.without_brute() } else { programs };
    let origin = if options.from.is_some() { Origin::User } else { Origin::Generator };
    let Reduced { failure, notes } =
        reduce(quick, schedule, original, origin, time, pool, &on_step)?;
    notes.into_iter().for_each(|note| listener.note(note));
    if is_beyond_brute && failure.input != original.input {
        let input = trial::write_input(pool.runner(), &failure.input)?;
        let answered = programs.hurried().examine(pool.runner(), &input)?.failure;
        return Ok(answered.filter(|it| it.ruling.verdict != Verdict::Fail).unwrap_or(failure));
    }
    Ok(failure)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
