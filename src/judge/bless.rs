//! What `judge bless` does: writes the answers that a problem's cases lack.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use fs_err::File;

use crate::cases::{Answer, Case};
use crate::check::Comparison;
use crate::draft;
use crate::judging::{OUTPUT, Streams, empty_folder};
use crate::language::Builder;
use crate::limits::Limits;
use crate::plan::Plan;
use crate::problem::Role;
use crate::program::Program;
use crate::run::{Job, Pool, Runner};
use crate::settings::Mode;
use crate::text::{self, escape, show_path};
use crate::verdict::{Ruling, Verdict};

/// A brute force is slow on purpose.
const BRUTE_TIME: Duration = Duration::from_secs(60);

/// What became of one answer.
pub(crate) enum Blessing {
    Written,
    Unchanged,
    Failed { fault: Ruling, stderr: String },
}

/// The cases that are to get an answer, each with the file for it.
pub(crate) fn wanted(plan: &Plan, overwrite: bool) -> Result<Vec<(Case, PathBuf)>> {
    let name = escape(&plan.name);
    ensure!(
        !plan.rules.is_interactive(),
        "{name} is interactive, so no program prints its answers"
    );
    plan.require_cases()?;
    plan.check_package()?;
    ensure!(
        !plan.suite.is_unpacked(),
        "the cases of {name} are inside a CPH file; `judge import` makes files of them"
    );
    let mut wanted = Vec::new();
    for case in &plan.suite.cases {
        match &case.answer {
            Answer::File(_) if !overwrite => {}
            Answer::File(path) | Answer::Missing(path) => wanted.push((case.clone(), path.clone())),
            Answer::OwnOutput(_) => return Err(case.answer_file().expect_err("it is distrusted")),
            Answer::Ambiguous(..) => {
                bail!("{}; remove one", case.answer_file().expect_err("it is ambiguous"))
            }
        }
    }
    Ok(wanted)
}

/// The program that prints the answers.
pub(crate) struct Author<'a> {
    plan: &'a Plan,
    pub(crate) role: Role,
    program: Program,
}

impl<'a> Author<'a> {
    /// A file that was named prints them. For a problem it is the brute force, or else the solution.
    pub(crate) fn build(plan: &'a Plan) -> Result<Self> {
        let builder = Builder::new();
        let is_problem = plan.problem.as_ref().is_some_and(|problem| problem.name == plan.name);
        if is_problem && let Some(program) = plan.build(Role::Brute, &builder)? {
            return Ok(Self { plan, role: Role::Brute, program });
        }
        Ok(Self { plan, role: Role::Solution, program: plan.build_solution(&builder)? })
    }

    /// `on_case` hears of each case in order, with the file of its answer.
    pub(crate) fn bless_all(
        &self,
        wanted: &[(Case, PathBuf)],
        mut on_case: impl FnMut(&Case, &Path, Blessing) -> Result<()>,
    ) -> Result<()> {
        Pool::new(self.plan.jobs, wanted.len())?.each(
            wanted.iter(),
            |runner, (case, answer)| Ok((case, answer, self.bless(runner, case, answer)?)),
            |(case, answer, blessing)| on_case(case, answer, blessing),
        )
    }

    fn bless(&self, runner: &mut Runner, case: &Case, answer: &Path) -> Result<Blessing> {
        let input = text::without_mark(&case.input, &runner.file("decoded-input"))?;
        let output = runner.file(OUTPUT);
        let rules = &self.plan.rules;
        let (streams, limits) = match self.role {
            Role::Brute => {
                let limits =
                    Limits { cpu: BRUTE_TIME, wall: 2 * BRUTE_TIME, ..rules.tool_limits() };
                (Streams::of_brute(rules), limits)
            }
            _ => (Streams::of_solution(rules, &self.program), rules.limits_for(case)),
        };
        let (outcome, remark) =
            streams.run(runner, Job::new(&self.program, limits), &input, &output)?;
        let mut fault = outcome.fault();
        if let Some(fault) = &mut fault {
            fault.add_line(empty_folder::hint(&self.program, &outcome));
        }
        let fault = fault.or(remark.map(|remark| Verdict::WrongAnswer.because(remark)));
        runner.check_space()?;
        // It has most likely not been finished, and an empty answer would make it pass.
        let is_silent = is_blank(&output)? && !is_blank(answer).unwrap_or(false);
        let silence = format!(
            "it printed nothing; if that is right, make {} an empty file",
            show_path(answer)
        );
        if let Some(fault) = fault.or(is_silent.then(|| Verdict::WrongAnswer.because(silence))) {
            return Ok(Blessing::Failed { fault, stderr: outcome.stderr.ends });
        }
        let exact = Comparison::new(Mode::Exact, None);
        if answer.is_file()
            && exact.first_mismatch(File::open(answer)?, File::open(&output)?)?.is_none()
        {
            return Ok(Blessing::Unchanged);
        }
        fs_err::create_dir_all(answer.parent().unwrap_or(answer))?;
        draft::replace(answer, File::open(&output)?)
            .with_context(|| format!("cannot write {}", show_path(answer)))?;
        Ok(Blessing::Written)
    }
}

/// Whether a file holds nothing but white space.
fn is_blank(file: &Path) -> Result<bool> {
    let tokens = Comparison::new(Mode::Tokens, None);
    Ok(tokens.first_mismatch(std::io::empty(), text::open(file)?)?.is_none())
}
