//! Holds a problem's cases to its validator, its solution and its brute force.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use anyhow::Result;

use super::Finding;
use crate::cases::{Case, REJECTED, files_under};
use crate::failure;
use crate::generated::refusal;
use crate::judging::{CaseResult, Jury, OUTPUT, Streams};
use crate::language::Builder;
use crate::plan::Plan;
use crate::problem::{Problem, Role};
use crate::program::Program;
use crate::run::{Job, Pool, Runner};
use crate::text::{self, count, escape, show_path};
use crate::verdict::Verdict;

/// It must accept every case, and refuse every input in `rejected/`.
pub(super) fn validator(plan: &Plan, problem: &Problem, builder: &Builder) -> Result<Finding> {
    let Some(validator) = plan.build(Role::Validator, builder)? else {
        return Ok(Finding::Skipped("there is no validator".into()));
    };
    let cases = &plan.suite.cases;
    let mut pool = Pool::new(plan.jobs, cases.len())?;
    let refused = pool.first(cases.iter(), |runner, case| {
        // The solution gets the input in this form too.
        let input = text::without_mark(&case.input, &runner.file("decoded-input"))?;
        let reason = refusal(runner, &validator, plan, &input)?;
        Ok(reason.map(|reason| format!("the validator refuses {}: {reason}", escape(&case.name))))
    })?;
    if let Some(message) = refused {
        return Ok(Finding::Failed(message));
    }

    let folder = problem.testdata.join(REJECTED);
    let bad: Vec<PathBuf> = if folder.is_dir() { files_under(&folder, 1)? } else { Vec::new() };
    let accepted = pool.first(bad.iter(), |runner, input| {
        Ok(refusal(runner, &validator, plan, input)?.is_none().then_some(input))
    })?;
    let cases = count(cases.len(), "case");
    Ok(match (accepted, bad.len()) {
        (Some(input), _) => Finding::Failed(format!("the validator accepts {}", show_path(input))),
        (None, 0) => Finding::Passed(format!("the validator accepts {cases}")),
        (None, refused) => Finding::Passed(format!(
            "the validator accepts {cases}, and refuses {refused} in {REJECTED}/"
        )),
    })
}

pub(super) fn solution(plan: &Plan, jury: &Jury, builder: &Builder) -> Result<Finding> {
    let solution = plan.build_solution(builder)?;
    let (failed, slowest) = first_failure(plan, jury, &solution)?;
    let absent = plan.suite.package.as_ref().and_then(|package| package.absent.clone());
    if let Some(left_out) = absent.or(plan.suite.unjudged_message()) {
        return Ok(Finding::Failed(left_out));
    }
    Ok(match failed {
        Some(case) => Finding::Failed(format!("the solution fails\n{}", failure::in_full(&case))),
        None => Finding::Passed(format!(
            "the solution passes {}, and takes at most {} ms of {} s",
            count(plan.suite.cases.len(), "case"),
            slowest.as_millis(),
            plan.rules.limits().cpu.as_secs_f64()
        )),
    })
}

/// The first case that `program` fails, as on an online judge, and the most CPU time that it took.
pub(super) fn first_failure(
    plan: &Plan,
    jury: &Jury,
    program: &Program,
) -> Result<(Option<CaseResult>, Duration)> {
    let cases = &plan.suite.cases;
    let times = Mutex::new(Vec::new());
    let failed = Pool::new(plan.jobs, cases.len())?.first(cases.iter(), |runner, case| {
        let result = jury.judge(runner, program, case)?;
        times.lock().expect("no thread panics with it").push(result.usage.cpu);
        Ok(Some(result).filter(|result| !result.ruling.is_accepted()))
    })?;
    Ok((failed, times.into_inner()?.into_iter().max().unwrap_or_default()))
}

/// Why the brute force goes no further.
enum Stop {
    TooSlow,
    Fails(String),
}

/// It takes the cases from the smallest up, until one needs more than the solution's time or memory.
pub(super) fn brute_force(plan: &Plan, jury: &Jury, builder: &Builder) -> Result<Finding> {
    if plan.rules.is_interactive() {
        return Ok(Finding::Skipped("an interactive problem has no brute force".into()));
    }
    let Some(brute) = plan.build(Role::Brute, builder)? else {
        return Ok(Finding::Skipped("there is no brute force".into()));
    };
    let mut cases: Vec<&Case> = plan.suite.cases.iter().collect();
    cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |metadata| metadata.len()));
    let agreed = AtomicUsize::new(0);
    let stop = Pool::new(plan.jobs, cases.len())?.first(cases.iter(), |runner, case| {
        let stop = try_brute_force(runner, jury, &brute, case)?;
        agreed.fetch_add(usize::from(stop.is_none()), SeqCst);
        Ok(stop)
    })?;
    let cases = count(cases.len(), "case");
    Ok(match (stop, agreed.into_inner()) {
        (Some(Stop::Fails(message)), _) => Finding::Failed(message),
        (None, _) => Finding::Passed(format!("the brute force agrees on {cases}")),
        (_, 0) => Finding::Skipped("the brute force is too slow even for the smallest case".into()),
        (_, agreed) => Finding::Passed(format!(
            "the brute force agrees on {agreed} of {cases}, and is too slow for a larger one"
        )),
    })
}

fn try_brute_force(
    runner: &mut Runner,
    jury: &Jury,
    brute: &Program,
    case: &Case,
) -> Result<Option<Stop>> {
    let input = text::without_mark(&case.input, &runner.file("decoded-input"))?;
    let output = runner.file(OUTPUT);
    let job = Job::new(brute, jury.rules.limits_for(case));
    let (outcome, _) = Streams::of_brute(&jury.rules).run(runner, job, &input, &output)?;
    if let Some(fault) = outcome.fault() {
        if matches!(fault.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(Some(Stop::TooSlow));
        }
        let name = escape(&case.name);
        let reason = format!("{}\n{}", fault.message, outcome.stderr.ends);
        return Ok(Some(Stop::Fails(format!("the brute force fails on {name}: {reason}"))));
    }
    let result = jury.judge_output(runner, case)?;
    let message = || format!("the brute force disagrees\n{}", failure::in_full(&result));
    Ok((!result.ruling.is_accepted()).then(|| Stop::Fails(message())))
}
