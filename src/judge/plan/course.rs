//! What a problem of a course adds to a plan: generated cases, and programs that came ready built.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::typed::Typed;
use crate::cases::{Answer, Case, Suite};
use crate::language::{Packaged, Source, System};
use crate::problem::{BUILT, GENERATED, GeneratedCase, Problem, Role};
use crate::text::{escape, show_path};

/// Adds a case without files for each generated case of `problem`, so that `--case` can pick it.
pub(super) fn announce_generated(problem: &Problem, suite: &mut Suite) -> Result<()> {
    // In a practice folder they are written out. Small cases explain a mistake best, so they stay first.
    suite.cases.sort_by_cached_key(|case| {
        let is_generated = Path::new(&case.name).starts_with(GENERATED);
        is_generated.then(|| case.input.metadata().map_or(0, |metadata| metadata.len()))
    });
    for generated in &problem.generated {
        let name = generated.full_name();
        ensure!(
            suite.cases.iter().all(|case| case.name != name),
            "the case {} is both in problem.toml and in {}; keep one",
            escape(&name),
            show_path(&problem.testdata)
        );
        let input = Path::new(&name).with_extension("in");
        let answer = Answer::Missing(input.with_extension("out"));
        suite.cases.push(Case::new(name, input, answer));
    }
    Ok(())
}

/// Takes the announced cases out of the suite again, and returns those that were still there.
pub(super) fn take_generated(
    problem: Option<&Problem>,
    typed: &Typed,
    suite: &mut Suite,
) -> Vec<GeneratedCase> {
    let Some(problem) = problem.filter(|_| typed.cases.is_none()) else { return Vec::new() };
    let mut picked = problem.generated.clone();
    picked.retain(|generated| {
        let name = generated.full_name();
        suite.unpicked.retain(|case| case.name != name);
        let place = suite.cases.iter().rposition(|case| case.name == name);
        place.map(|place| suite.cases.remove(place)).is_some()
    });
    picked
}

/// The executable for `role` that was handed over for this system, if the problem has such a program.
pub(super) fn built_program(problem: &Problem, role: Role) -> Result<Option<Source>> {
    if !problem.built.contains(&role) {
        return Ok(None);
    }
    let here = System::here();
    let file = problem.folder.join(BUILT).join(here.file_name(role));
    if !file.is_file() {
        bail!(
            "{} does not exist, so it cannot run on this system. Ask for a folder that was made \
             with `judge init --from WORKSPACE --target {}`, or make one on this computer",
            show_path(&file),
            here.triple
        );
    }
    // A shell would try to run such a file, and its exit status could pass for a verdict.
    ensure!(here.runs(&fs_err::read(&file)?), "{} is damaged; get it again", show_path(&file));
    // It runs from a copy, because a zip may have cost it the permission to run.
    Ok(Some(Source::Packaged(Packaged::executable(&file))))
}
