//! Copies cases and their subtasks into a problem, and says what came with them that was not copied.

mod subtasks;

use std::path::Path;

use anyhow::Result;

use crate::cases::{Stored, Suite};
use crate::plan::{Decider, Plan};
use crate::problem::Problem;
use crate::text::show_path;

/// Returns what became of the cases, and notes on the rest of `source`.
pub(crate) fn import(problem: &Problem, source: &Path) -> Result<(Stored, Vec<String>)> {
    let mut suite = Suite::find(source)?;
    let mut notes = Vec::from_iter(suite.stray_note().into_iter().chain(suite.unjudged_message()));
    let file = show_path(&problem.folder.join("problem.toml"));
    let rules = Plan::of(problem)?.rules;
    let own = rules.settings.limits();
    let mut theirs = suite.settings.over(&rules.settings);
    if let Some(package) = &suite.package {
        theirs = theirs.over(&package.defaults);
    }
    if let Ok(theirs) = theirs.validate().map(|()| theirs.limits())
        && (theirs.cpu, theirs.memory) != (own.cpu, own.memory)
    {
        let (seconds, mebibytes) = (theirs.cpu.as_secs_f64(), theirs.memory >> 20);
        notes.push(format!(
            "the source allows {seconds} s and {mebibytes} MiB; {file} keeps its own limits"
        ));
    }
    let has_flags = suite.cases.iter().any(|case| !case.validator_flags.is_empty());
    let has_mode = suite.settings.compare.is_some_and(|mode| mode != rules.settings.compare());
    if suite.package.as_ref().is_some_and(|package| {
        package.checker.is_some() || package.interactor.is_some() || has_flags || has_mode
    }) && rules.decider == Decider::Comparison
    {
        notes.push(format!(
            "the package has its own way to check answers, which was not copied; {file} decides"
        ));
    }
    if let Some(package) = &suite.package {
        let lost = |feature| format!("the package has {feature}, which is not supported");
        notes.extend(package.unsupported.iter().map(lost).chain(package.absent.clone()));
        notes.extend(package.admit(None)?);
    }
    let names = [&suite.settings.input_file, &suite.settings.output_file];
    let own_names = [&rules.settings.input_file, &rules.settings.output_file];
    if names != [&None, &None] && names != own_names {
        notes
            .push(format!("the source uses named files; set input-file and output-file in {file}"));
    }
    let stored = suite.store_in(&problem.testdata)?;
    suite.settle_scoring(&rules.settings, &[]);
    notes.extend(subtasks::keep(problem, &suite, &stored)?);
    Ok((stored, notes))
}
