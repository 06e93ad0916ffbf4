//! Makes the cases that `problem.toml` lists as calls of the generator, and keeps them in the cache.
//!
//! The problem's own solution prints their answers, but a student may have edited that file. So a
//! case is used only if both its files have the hashes that its author recorded.

mod maker;
mod store;

use anyhow::{Context, Result, anyhow, ensure};

pub(crate) use maker::refusal;

use self::maker::Maker;
use self::store::Store;
use crate::interrupt;
use crate::judging::Observer;
use crate::language::Builder;
use crate::plan::Plan;
use crate::problem::{GeneratedCase, Problem};
use crate::run::Pool;
use crate::text::{count, escape, escape_lines};

/// Whether a case that is in the cache is made again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cached {
    Reuse,
    /// To see that the programs still make it.
    Remake,
}

/// Adds the plan's generated cases to its suite. If some cannot be made, the plan says why, and the
/// others are added all the same.
pub(crate) fn add(
    plan: &mut Plan,
    cached: Cached,
    builder: &Builder,
    observer: &mut dyn Observer,
) -> Result<()> {
    let wanted = std::mem::take(&mut plan.generated);
    let Some(problem) = plan.problem.clone().filter(|_| !wanted.is_empty()) else { return Ok(()) };
    // Whatever was typed, the author's own programs and settings make the cases.
    let authors = Plan::of(&problem)?;
    let store = Store::open(&problem, &authors)?;

    let mut missing = Vec::new();
    for case in &wanted {
        if cached == Cached::Remake || !store.has(case) {
            missing.push(case);
        }
    }
    if let Err(error) = make_all(&mut missing, &authors, &store, plan.jobs, builder, observer) {
        ensure!(!interrupt::requested(), error);
        plan.unmade = Some(escape_lines(format!("{error:#}")));
    }

    for generated in wanted.iter().filter(|case| !missing.contains(case)) {
        let [input, answer] = store.files(generated);
        let mut case = plan.new_case(input, Some(answer));
        case.name = generated.full_name();
        plan.suite.cases.push(case);
    }
    Ok(())
}

/// Like [`add`], for only the case that `name` stands for, if there is one. It must be made.
pub(crate) fn add_named(plan: &mut Plan, name: &str, observer: &mut dyn Observer) -> Result<()> {
    plan.generated.retain(|case| case.name == name || case.full_name() == name);
    add(plan, Cached::Reuse, &Builder::new(), observer)?;
    plan.unmade.take().map_or(Ok(()), |reason| Err(anyhow!(reason)))
}

/// Gives hashes to the cases of `problem` that have none, and returns those cases. Writes no file.
pub(crate) fn pin_new(problem: &mut Problem, builder: &Builder) -> Result<Vec<GeneratedCase>> {
    if problem.generated.iter().all(|case| case.hashes.is_some()) {
        return Ok(Vec::new());
    }
    let authors = Plan::of(problem)?;
    let maker = Maker::new(&authors, builder)?;
    let mut pinned = Vec::new();
    Pool::new(authors.jobs, problem.generated.len())?.each(
        problem.generated.iter_mut().filter(|case| case.hashes.is_none()),
        |runner, case| {
            let mut make =
                || anyhow::Ok(maker.make(runner, case).with_context(|| cannot_make(case))?.hashes);
            let (first, second) = (make()?, make()?);
            ensure!(
                first == second,
                "{}: it differs from run to run; the generator must take its seed from its \
                 arguments, and the solution must not choose at random",
                cannot_make(case)
            );
            case.hashes = Some(first);
            Ok(case.clone())
        },
        |case| {
            pinned.push(case);
            Ok(())
        },
    )?;
    Ok(pinned)
}

/// Takes each case out of `missing` as it is made. Stops at the first that cannot be made, since the
/// rest mostly fail for the same reason.
fn make_all(
    missing: &mut Vec<&GeneratedCase>,
    authors: &Plan,
    store: &Store,
    jobs: usize,
    builder: &Builder,
    observer: &mut dyn Observer,
) -> Result<()> {
    if missing.is_empty() {
        return Ok(());
    }
    let cases = missing.clone();
    let name = escape(&authors.name);
    observer.working(&format!("building the generator of {name}"));
    let maker = Maker::new(authors, builder).context("cannot make the generated cases")?;
    let total = count(cases.len(), "generated case");
    observer.working(&format!("making {total} of {name}"));
    Pool::new(jobs, cases.len())?.each(
        cases.iter(),
        |runner, case| {
            let mut make = || {
                ensure!(
                    case.hashes.is_some(),
                    "problem.toml has no hashes for it yet; \
                     its author writes them with `judge verify {name} --record`"
                );
                store.keep(case, &maker.make(runner, case)?.files)
            };
            make().with_context(|| cannot_make(case))
        },
        |()| {
            missing.remove(0);
            observer.working(&format!("making {total} of {name}: {} left", missing.len()));
            Ok(())
        },
    )
}

fn cannot_make(case: &GeneratedCase) -> String {
    format!("cannot make {}", escape(case.full_name()))
}
