//! `judge stress`: looks for an input on which the solution fails, shrinks it and saves it.

use anyhow::{Context, Result};

use crate::interrupt;
use crate::language::Builder;
use crate::plan;
use crate::problem::Role;
use crate::report::{self, stress::Progress};
use crate::stress::{self, Options, Target};
use crate::text::escape;

pub(super) fn run(options: &Options) -> Result<u8> {
    let targets = options.targets()?;
    let builder = Builder::new();
    let spinner = report::spinner("building".to_owned());
    let plans: Vec<_> = targets.iter().map(|target| &target.plan).collect();
    plan::prepare(&plans, &Role::ALL, &builder);
    drop(spinner);
    if let [target] = &targets[..] {
        return stress(options, target, &builder);
    }
    let mut worst = 0;
    for target in targets.iter().take_while(|_| !interrupt::requested()) {
        let status = stress(options, target, &builder);
        worst = worst.max(status.with_context(|| escape(&target.plan.name))?);
    }
    Ok(worst)
}

fn stress(options: &Options, target: &Target, builder: &Builder) -> Result<u8> {
    target.plan.remark.iter().for_each(|remark| anstream::eprintln!("{remark}"));
    let ending = stress::run(options, target, builder, &Progress::default());
    match ending {
        Ok(ending) => report::stress::conclude(ending, options.from.is_some()),
        Err(error) => report::compile_error(&mut anstream::stdout(), &target.plan.name, error),
    }
}
