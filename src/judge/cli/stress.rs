//! `judge stress`: looks for an input on which the solution fails, shrinks it and saves it.

use std::io::Write;

use anyhow::{Context, Result};

use crate::interrupt;
use crate::judging::{Build, notes_on};
use crate::language::Builder;
use crate::plan::{self, Plan};
use crate::problem::Role;
use crate::report::{self, stress as show};
use crate::stress::{self, Failure, Options, Reduced, Saved};
use crate::style::DIM;
use crate::text::escape;
use crate::verdict::Verdict;

pub(super) fn run(options: &Options) -> Result<u8> {
    let plans = options.plans()?;
    let builder = Builder::new();
    let spinner = report::spinner("building".to_owned());
    plan::prepare(&Vec::from_iter(&plans), &Role::ALL, &builder);
    drop(spinner);
    if let [plan] = &plans[..] {
        return stress(options, plan, &builder);
    }
    let mut status = 0;
    for plan in plans.iter().take_while(|_| !interrupt::requested()) {
        status = status.max(stress(options, plan, &builder).with_context(|| escape(&plan.name))?);
    }
    Ok(status)
}

fn stress(options: &Options, plan: &Plan, builder: &Builder) -> Result<u8> {
    let mut out = anstream::stdout();
    let spinner = report::spinner("building".to_owned());
    let built = options.build(plan, builder);
    drop(spinner);
    let programs = match built {
        Ok(programs) => programs,
        Err(error) => return report::compile_error(&mut out, &plan.name, error),
    };
    let schedule = options.schedule(&programs);
    write!(out, "{}", show::heading(&schedule, &programs))?;
    notes_on(&programs.solution, &plan.rules).iter().for_each(|note| report::note(note));
    if !programs.checks_output() {
        report::note("there is no brute force, so wrong answers go unseen; give --brute PROGRAM");
    }

    let mut pool = programs.pool()?;
    let counter = show::counter()?;
    interrupt::defer();
    let summary = stress::search(&programs, &schedule, &mut pool, || counter.inc(1))?;
    drop(counter);
    show::notes(&summary).for_each(report::note);
    let build = Build::of(&programs.solution, plan.rules.is_debug);
    write!(out, "{}", report::warnings(&build, summary.found.is_some()))?;
    let Some((arguments, original)) = &summary.found else {
        write!(out, "{}", show::no_failure(&summary, programs.checks_output()))?;
        return Ok(if interrupt::requested() { interrupt::EXIT_STATUS } else { 0 });
    };
    write!(out, "{}", show::found(&summary, *arguments, original))?;

    let mut result = Ok(original.ruling.verdict.exit_status());
    if original.ruling.verdict == Verdict::Fail {
        write!(out, "{}", show::failure(original))?;
    } else {
        let spinner = report::spinner("shrinking".to_owned());
        let on_step = |step: &Failure| {
            spinner.set_message(format!("shrinking: {}", show::extent(&step.input)))
        };
        let Reduced { failure, notes } = stress::reduce(
            &programs,
            &schedule,
            original,
            options.shrink_time,
            &mut pool,
            &on_step,
        )?;
        drop(spinner);
        if failure.input != original.input {
            let (from, to) = (show::extent(&original.input), show::extent(&failure.input));
            writeln!(out, "shrunk from {from} to {to}")?;
        }
        notes.into_iter().for_each(report::note);
        write!(out, "{}", show::failure(&failure))?;
        result = options.keep(&programs, &failure).and_then(show_saved).and(result);
    }
    let rerun = report::rerun_line(&options.arguments(plan, schedule.first_seed, summary.runs));
    writeln!(out, "  {DIM}rerun:{DIM:#} {rerun}")?;
    write!(out, "{}", report::debug_hint(&build, original.ruling.verdict, &rerun))?;
    result
}

fn show_saved(saved: Option<Saved>) -> Result<()> {
    let Some(saved) = saved else {
        report::note("--save FOLDER would keep this as a case");
        return Ok(());
    };
    write!(anstream::stdout(), "{}", show::saved(&saved))?;
    if saved.answer.is_none() {
        report::note(
            "the case has no answer yet: write its .out, or fix the solution and run `judge bless`",
        );
    }
    Ok(())
}
