//! What `judge verify` does: checks a problem as its author would.

mod checks;
mod faulty;
mod record;

use std::slice;

use anyhow::{Context, Result, ensure};

use crate::generated::{self, Cached};
use crate::interrupt;
use crate::judging::{Jury, Observer};
use crate::language::Builder;
use crate::plan::{self, Plan, Setup};
use crate::problem::{Problem, Role, Workspace};
use crate::text::{count, escape, escape_lines, is_closed_pipe, show_path};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge verify maze
  judge verify maze --record

It checks that the generated cases have their hashes, the validator accepts every case, the solution
passes, the brute force agrees where it is quick enough, and each program in faulty/ gets the verdict
that starts its name.

Exit status: 0 if every check passes, and otherwise 2.")]
pub(crate) struct Options {
    /// The problems to verify [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Write the hashes of new generated cases into problem.toml, if their answers pass the checks
    #[arg(long)]
    record: bool,
}

/// What one check found. The text is safe to print, and its first line is a whole statement.
pub(crate) enum Finding {
    Passed(String),
    /// There was nothing to check it with.
    Skipped(String),
    Failed(String),
}

/// Hears the findings, as well as how the work is going.
pub(crate) trait Audience: Observer {
    fn problem_started(&mut self, name: &str) -> Result<()>;
    fn found(&mut self, finding: &Finding) -> Result<()>;
}

/// Returns each problem's name, and whether it passed.
pub(crate) fn run(options: &Options, audience: &mut dyn Audience) -> Result<Vec<(String, bool)>> {
    let problems = chosen(&options.problems)?;
    let builder = Builder::new();
    audience.working(&format!("building {}", count(problems.len(), "problem")));
    let plans: Vec<Plan> =
        problems.iter().flat_map(|(_, problem)| problem).flat_map(Plan::of).collect();
    plan::prepare(&Vec::from_iter(&plans), &Role::ALL, &builder);

    let mut results = Vec::new();
    for (name, problem) in problems {
        audience.problem_started(&name)?;
        let mut review = Review { builder: &builder, audience, has_passed: true };
        if let Err(error) = problem.and_then(|problem| review.check_all(problem, options)) {
            ensure!(!interrupt::requested() && !is_closed_pipe(&error), error);
            review.report(Finding::Failed(escape_lines(format!("{error:#}"))))?;
        }
        results.push((name, review.has_passed));
    }
    Ok(results)
}

/// A problem that cannot be loaded does not stop the others.
fn chosen(words: &[String]) -> Result<Vec<(String, Result<Problem>)>> {
    if !words.is_empty() {
        let named = |word: &String| {
            let subject = plan::subjects(slice::from_ref(word), None)?.remove(0);
            let problem = subject.problem.with_context(|| {
                format!("{} is a file; name a problem in problems/", escape(word))
            })?;
            Ok((problem.name.clone(), Ok(problem)))
        };
        return words.iter().map(named).collect();
    }
    let workspace = Workspace::find()?;
    // A mistake in it is told once, and not for each problem.
    Setup::of(&workspace)?;
    let names = workspace.names()?;
    let folder = workspace.root.join("problems");
    ensure!(!names.is_empty(), "there is no problem in {}", show_path(&folder));
    Ok(names.into_iter().map(|name| (name.clone(), workspace.problem(&name))).collect())
}

/// The checks of one problem.
struct Review<'a> {
    builder: &'a Builder,
    audience: &'a mut dyn Audience,
    has_passed: bool,
}

impl Review<'_> {
    fn check_all(&mut self, mut problem: Problem, options: &Options) -> Result<()> {
        let builder = self.builder;
        let mut new = Vec::new();
        if options.record {
            self.audience.working("making the new generated cases");
            new = generated::pin_new(&mut problem, builder)?;
        }
        let mut plan = Plan::of(&problem)?;
        generated::add(&mut plan, Cached::Remake, builder, self.audience)?;
        if let Some(reason) = plan.unmade.take() {
            return self.report(Finding::Failed(reason));
        }
        plan.require_cases()?;
        if !problem.generated.is_empty() {
            let cases = count(problem.generated.len(), "generated case");
            self.report(Finding::Passed(format!("the hashes are right for {cases}")))?;
        }
        let jury = Jury::new(&plan, builder)?;

        self.audience.working("running the validator");
        self.report(checks::validator(&plan, &problem, builder)?)?;
        self.audience.working("running the solution");
        self.report(checks::solution(&plan, &jury, builder)?)?;
        self.audience.working("running the brute force");
        self.report(checks::brute_force(&plan, &jury, builder)?)?;

        // A hash vouches for an answer, so none is written while the answers are in doubt.
        if !new.is_empty() && self.has_passed {
            record::write(&problem, &new)?;
            let cases = count(new.len(), "new case");
            self.report(Finding::Passed(format!(
                "recorded the hashes of {cases} in problem.toml"
            )))?;
        } else if !new.is_empty() {
            self.report(Finding::Skipped("no hash is recorded, since a check has failed".into()))?;
        }

        let files = faulty::files(&plan, &problem)?;
        if files.is_empty() {
            self.report(Finding::Skipped("there is no program in faulty/".into()))?;
        }
        for file in files {
            self.audience.working(&format!("running {}", show_path(&file)));
            self.report(faulty::check(&file, &plan, &jury, builder)?)?;
        }
        Ok(())
    }

    fn report(&mut self, finding: Finding) -> Result<()> {
        self.has_passed &= !matches!(finding, Finding::Failed(_));
        self.audience.found(&finding)
    }
}
