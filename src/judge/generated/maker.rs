//! Runs a problem's generator, validator and solution to make one case.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::store::hash;
use crate::check::with_lf;
use crate::judging::{OUTPUT, Streams};
use crate::language::Builder;
use crate::limits::Limits;
use crate::plan::{self, Plan};
use crate::problem::{GeneratedCase, Hashes, Role};
use crate::program::Program;
use crate::run::{Exit, Job, Outcome, Runner};
use crate::text::{self, escape, show_path};

pub(super) struct Maker<'a> {
    plan: &'a Plan,
    generator: Program,
    validator: Option<Program>,
    /// An interactive problem has none, and its answers are empty.
    solution: Option<Program>,
}

pub(super) struct Made {
    /// The input and the answer, in the runner's folder.
    pub(super) files: [PathBuf; 2],
    pub(super) hashes: Hashes,
}

impl<'a> Maker<'a> {
    pub(super) fn new(plan: &'a Plan, builder: &Builder) -> Result<Self> {
        plan::prepare(&[plan], &[Role::Generator, Role::Validator, Role::Solution], builder);
        let generator = plan.build(Role::Generator, builder)?;
        Ok(Self {
            plan,
            generator: generator.context("the problem has no program named generator")?,
            validator: plan.build(Role::Validator, builder)?,
            solution: match plan.rules.is_interactive() {
                true => None,
                false => plan
                    .build(Role::Solution, builder)
                    .map_err(|error| anyhow!("{error:#}\n{}", advice(plan)))?,
            },
        })
    }

    /// Fails if the case has hashes, and what is made has others.
    pub(super) fn make(&self, runner: &mut Runner, case: &GeneratedCase) -> Result<Made> {
        let input = self.generate(runner, case)?;
        if let Some(validator) = &self.validator
            && let Some(reason) = refusal(runner, validator, self.plan, &input)?
        {
            bail!("the validator refuses the generator's input: {reason}");
        }
        let input_hash = hash(&input)?;
        if let Some(recorded) = case.hashes.filter(|recorded| recorded.input != input_hash) {
            bail!(
                "its input has the hash {input_hash:016x}, and problem.toml says {:016x}\n\
                 The generator or its arguments have changed, or its output differs from run to run.\n\
                 If the change is meant, delete both hashes and run `judge verify {} --record`.",
                recorded.input,
                escape(&self.plan.name)
            );
        }

        let answer = self.solve(runner, &input)?;
        let answer_hash = hash(&answer)?;
        if let Some(recorded) = case.hashes.filter(|recorded| recorded.answer != answer_hash) {
            bail!(
                "its answer has the hash {answer_hash:016x}, and problem.toml says {:016x}\n{}",
                recorded.answer,
                advice(self.plan)
            );
        }
        let hashes = Hashes { input: input_hash, answer: answer_hash };
        Ok(Made { files: [input, answer], hashes })
    }

    fn generate(&self, runner: &mut Runner, case: &GeneratedCase) -> Result<PathBuf> {
        let printed = runner.file("generated-input");
        let job = Job::repeated(&self.generator, self.plan.rules.tool_limits());
        let outcome = runner.run(job.args(&case.arguments).stdout(&printed))?;
        if let Some(reason) = failure(&outcome) {
            bail!("the generator failed: {reason}");
        }
        ensure!(outcome.usage.output > 0, "the generator printed nothing");
        normalised(&printed)
    }

    fn solve(&self, runner: &mut Runner, input: &Path) -> Result<PathBuf> {
        let printed = runner.file(OUTPUT);
        let Some(solution) = &self.solution else {
            fs_err::write(&printed, "")?;
            return Ok(printed);
        };
        // Its speed is not being judged here, and a slow computer must get the cases too.
        let rules = &self.plan.rules;
        let tools = rules.tool_limits();
        let cpu = tools.cpu.max(3 * rules.limits().cpu);
        let job = Job::new(solution, Limits { cpu, wall: 3 * cpu, ..tools });
        let (outcome, _) =
            Streams::of_solution(rules, solution).run(runner, job, input, &printed)?;
        if let Some(reason) = failure(&outcome) {
            bail!("the problem's own solution failed: {reason}\n{}", advice(self.plan));
        }
        normalised(&printed)
    }
}

/// Why `validator` refuses `input`, if it does.
pub(crate) fn refusal(
    runner: &mut Runner,
    validator: &Program,
    plan: &Plan,
    input: &Path,
) -> Result<Option<String>> {
    let job = Job::repeated(validator, plan.rules.tool_limits());
    let job = Streams::default().feed(runner, job, input)?;
    let outcome = runner.run(job)?;
    // Kattis's input validators accept with 42.
    let is_accepted = outcome.exit == Exit::Code(42) && outcome.broken_limit().is_none();
    Ok(failure(&outcome).filter(|_| !is_accepted))
}

/// How the run failed, with the program's own words.
fn failure(outcome: &Outcome) -> Option<String> {
    let fault = outcome.fault()?.message;
    Some(format!("{fault}\n{}", outcome.stderr.ends).trim_end().to_owned())
}

/// A copy with LF and without a byte-order mark, so that the hash is the same on every system.
fn normalised(file: &Path) -> Result<PathBuf> {
    let decoded = text::without_mark(file, &file.with_extension("decoded"))?;
    with_lf(&decoded, &file.with_extension("lf"))
}

/// For when the problem's own solution does not give an answer. Most likely a student has edited it.
fn advice(plan: &Plan) -> String {
    let solution = plan.file(Role::Solution).map(|(file, _)| show_path(file));
    format!(
        "The answers come from the author's {}.\n\
         If you have edited that file, restore it, and judge your own with `--solution FILE`.",
        solution.as_deref().unwrap_or("solution")
    )
}
