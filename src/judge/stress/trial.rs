//! One trial: an input is generated, validated, answered by the brute force, and judged.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cases::Case;
use crate::check::Difference;
use crate::judging::{Diagnosis, Evidence, Jury, OUTPUT, Streams, empty_folder};
use crate::limits::Limits;
use crate::plan::Plan;
use crate::program::Program;
use crate::run::capture::both_ends;
use crate::run::{Exit, Job, Outcome, Pool, Runner};
use crate::text;
use crate::verdict::{Ruling, Verdict};

// The runner's folder is shared with `judging`, which has names of its own.
const INPUT: &str = "stress-input";
pub(super) const ANSWER: &str = "stress-answer";

/// The programs of a stress test.
#[derive(Clone, Debug)]
pub(crate) struct Programs<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) generator: Program,
    pub(crate) solution: Program,
    pub(crate) brute: Option<Program>,
    pub(crate) validator: Option<Program>,
    pub(crate) jury: Jury,
    /// What the time limit is multiplied by, while a TLE is being shrunk.
    pub(super) time_factor: f64,
}

/// The generator's arguments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arguments {
    pub(crate) seed: u64,
    pub(crate) size: u64,
}

/// A trial that went wrong. The verdict is FAIL where the solution is not the one to blame.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) ruling: Ruling,
    pub(crate) input: Vec<u8>,
    /// What the brute force printed.
    pub(crate) answer: Option<Vec<u8>>,
    pub(crate) difference: Option<Difference>,
    /// The rest is escaped, and may be cut short.
    pub(crate) output: String,
    pub(crate) diagnosis: Diagnosis,
    pub(crate) conversation: String,
}

impl Failure {
    fn new(ruling: Ruling, input: &Path, diagnosis: Diagnosis) -> Result<Self> {
        Ok(Self {
            ruling,
            input: fs_err::read(input)?,
            answer: None,
            difference: None,
            output: String::new(),
            diagnosis,
            conversation: String::new(),
        })
    }

    /// Blames `who`, which is not the solution, if its run went wrong.
    fn of_tool(who: &str, tool: &Program, outcome: Outcome, input: &Path) -> Result<Option<Self>> {
        let Some(fault) = outcome.fault() else { return Ok(None) };
        let hint = match fault.verdict {
            Verdict::TimeLimit => "; lower --max-size, or raise --checker-time-limit",
            _ => "",
        };
        let mut ruling = Verdict::Fail.because(format!("{who}: {}{hint}", fault.message));
        ruling.add_line(empty_folder::hint(tool, &outcome));
        Self::new(ruling, input, Diagnosis::of_plain(outcome.stderr.ends)).map(Some)
    }
}

impl Programs<'_> {
    /// Whether anything looks at the solution's output.
    pub(crate) fn checks_output(&self) -> bool {
        self.brute.is_some() || self.jury.checker.is_some() || self.jury.interactor.is_some()
    }

    pub(crate) fn pool(&self) -> Result<Pool> {
        Pool::new(self.plan.jobs, usize::MAX)
    }

    /// The solution's limits.
    pub(crate) fn limits(&self) -> Limits {
        self.plan.rules.limits_for(&self.case(Path::new(""), Path::new("")))
    }

    fn case(&self, input: &Path, answer: &Path) -> Case {
        let mut case = self.plan.new_case(input.to_owned(), Some(answer.to_owned()));
        case.settings.time_limit = Some(case.settings.time_limit() * self.time_factor);
        case
    }

    /// Runs the generator, and returns the file that holds its input.
    pub(super) fn generate(
        &self,
        runner: &mut Runner,
        arguments: Arguments,
    ) -> Result<Result<PathBuf, Failure>> {
        let input = runner.file(INPUT);
        let arguments = [arguments.seed, arguments.size].map(|number| number.to_string());
        let job = Job::repeated(&self.generator, self.plan.rules.tool_limits())
            .args(arguments)
            .stdout(&input);
        let outcome = runner.run(job)?;
        if outcome.fault().is_none() && outcome.usage.output == 0 {
            let ruling = Verdict::Fail.because("the generator printed nothing");
            return Failure::new(ruling, &input, Diagnosis::of_plain(outcome.stderr.ends)).map(Err);
        }
        Ok(match Failure::of_tool("the generator failed", &self.generator, outcome, &input)? {
            Some(failure) => Err(failure),
            None => Ok(text::without_mark(&input, &runner.file("stress-decoded"))?),
        })
    }

    /// Whether the generator prints another input than `first` for the same arguments.
    pub(super) fn is_unrepeatable(
        &self,
        runner: &mut Runner,
        arguments: Arguments,
        first: &[u8],
    ) -> Result<bool> {
        Ok(match self.generate(runner, arguments)? {
            Ok(again) => fs_err::read(again)? != first,
            Err(_) => false,
        })
    }

    /// Runs the validator and the brute force, and returns the file that holds the answer.
    pub(super) fn answer(
        &self,
        runner: &mut Runner,
        input: &Path,
    ) -> Result<Result<PathBuf, Failure>> {
        let job = |program| Job::repeated(program, self.plan.rules.tool_limits());
        if let Some(validator) = &self.validator {
            let outcome = runner.run(Streams::default().feed(runner, job(validator), input)?)?;
            // Kattis's input validators accept with 42.
            if outcome.exit != Exit::Code(42)
                && let Some(failure) = Failure::of_tool(
                    "the validator refused the generator's input",
                    validator,
                    outcome,
                    input,
                )?
            {
                return Ok(Err(failure));
            }
        }
        let answer = runner.file(ANSWER);
        let Some(brute) = &self.brute else {
            fs_err::File::create(&answer)?;
            return Ok(Ok(answer));
        };
        let (outcome, _) =
            Streams::of_brute(&self.plan.rules).run(runner, job(brute), input, &answer)?;
        Ok(Failure::of_tool("the brute force failed", brute, outcome, input)?
            .map_or(Ok(answer), Err))
    }

    /// Runs the solution, and judges it as `judge test` would.
    pub(super) fn judge(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: &Path,
    ) -> Result<Option<Failure>> {
        let output = runner.file(OUTPUT);
        let case = self.case(input, answer);
        let (ruling, evidence, diagnosis) = if self.checks_output() {
            let result = self.jury.judge(runner, &self.solution, &case)?;
            let Some(evidence) = result.evidence else { return Ok(None) };
            (result.ruling, *evidence, result.diagnosis)
        } else {
            let (diagnosis, fault) = self.jury.run_unchecked(runner, &self.solution, &case)?;
            let Some(fault) = fault else { return Ok(None) };
            (fault, Evidence::default(), diagnosis)
        };
        Ok(Some(Failure {
            answer: self.brute.as_ref().map(|_| fs_err::read(answer)).transpose()?,
            difference: evidence.difference,
            output: both_ends(fs_err::File::open(output)?),
            conversation: evidence.conversation,
            ..Failure::new(ruling, input, diagnosis)?
        }))
    }

    /// Everything after the generator.
    pub(super) fn examine(&self, runner: &mut Runner, input: &Path) -> Result<Option<Failure>> {
        match self.answer(runner, input)? {
            Ok(answer) => self.judge(runner, input, &answer),
            Err(failure) => Ok(Some(failure)),
        }
    }
}

/// Puts `text` where the programs can read it. The file is new: ext4 would flush a truncated one.
pub(super) fn write_input(runner: &Runner, text: &[u8]) -> Result<PathBuf> {
    let input = runner.file(INPUT);
    let _ = fs::remove_file(&input);
    fs_err::write(&input, text)?;
    Ok(input)
}
