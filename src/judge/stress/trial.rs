//! One trial: an input is generated, validated, answered by the brute force, and judged.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::Arguments;
use crate::cases::Case;
use crate::check::Difference;
use crate::judging::{Diagnosis, Jury, OUTPUT, Streams, empty_folder};
use crate::limits::Limits;
use crate::plan::Plan;
use crate::program::Program;
use crate::run::capture::both_ends;
use crate::run::{Exit, Job, Outcome, Pool, Runner};
use crate::text::{self, count};
use crate::verdict::{Ruling, Verdict};

// The runner's folder is shared with `judging`, which has names of its own.
const INPUT: &str = "stress-input";
pub(super) const ANSWER: &str = "stress-answer";

/// How long a search waits for the brute force on an input that is far larger than those so far.
const HURRIED_TIME: Duration = Duration::from_secs(2);

/// The programs of a stress test.
#[derive(Clone, Debug)]
pub(crate) struct Programs<'a> {
    pub(crate) plan: &'a Plan,
    /// An input that the user has can be shrunk without one.
    pub(crate) generator: Option<Program>,
    pub(crate) solution: Program,
    pub(crate) brute: Option<Program>,
    pub(crate) validator: Option<Program>,
    pub(crate) jury: Jury,
    pub(super) brute_limits: Limits,
    /// What the time limit is multiplied by, while a TLE is being shrunk.
    pub(super) time_factor: f64,
}

pub(super) struct Trial {
    /// The solution's CPU time.
    pub(super) time: Duration,
    /// Whether a brute force has given an answer to compare with.
    pub(super) is_answered: bool,
    pub(super) failure: Option<Failure>,
}

/// A trial that went wrong. The verdict is FAIL where the solution is not the one to blame.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) ruling: Ruling,
    pub(crate) input: Vec<u8>,
    /// What the brute force printed.
    pub(crate) answer: Option<Vec<u8>>,
    /// Whether anything has looked at the solution's output.
    pub(super) is_checked: bool,
    /// Whether the brute force has broken a limit or crashed, as its recursion or its arrays do on
    /// a large input.
    is_beyond_brute: bool,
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
            is_checked: false,
            is_beyond_brute: false,
            difference: None,
            output: String::new(),
            diagnosis,
            conversation: String::new(),
        })
    }

    /// The size of the input: `21 lines, 426 bytes`.
    pub(crate) fn extent(&self) -> String {
        let lines = self.input.split_inclusive(|&byte| byte == b'\n').count();
        format!("{}, {}", count(lines, "line"), count(self.input.len(), "byte"))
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

    /// The same with a short limit for the brute force, unless the user has set its limit.
    pub(super) fn hurried(&self) -> Self {
        let mut hurried = self.clone();
        if self.plan.rules.settings.checker_time_limit.is_none() && self.jury.interactor.is_none() {
            hurried.brute_limits.cpu = HURRIED_TIME;
        }
        hurried
    }

    /// The same, but only for crashes and broken limits.
    pub(super) fn without_brute(&self) -> Self {
        let mut unchecked = self.clone();
        unchecked.brute = None;
        unchecked.jury.checker = None;
        unchecked
    }

    pub(super) fn pool(&self) -> Result<Pool> {
        Pool::new(self.plan.jobs, usize::MAX)
    }

    /// The solution's limits.
    pub(crate) fn limits(&self) -> Limits {
        self.plan.rules.limits_for(&self.case(Path::new(""), None))
    }

    fn case(&self, input: &Path, answer: Option<&Path>) -> Case {
        let mut case = self.plan.new_case(input.to_owned(), answer.map(Path::to_owned));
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
        let generator = self.generator.as_ref().context("there is no generator")?;
        let job =
            Job::repeated(generator, self.plan.rules.tool_limits()).args(arguments).stdout(&input);
        let outcome = runner.run(job)?;
        if outcome.fault().is_none() && outcome.usage.output == 0 {
            let ruling = Verdict::Fail.because("the generator printed nothing");
            return Failure::new(ruling, &input, Diagnosis::of_plain(outcome.stderr.ends)).map(Err);
        }
        Ok(match Failure::of_tool("the generator failed", generator, outcome, &input)? {
            Some(failure) => Err(failure),
            None => Ok(text::without_mark(&input, &runner.file("stress-decoded"))?),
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
                && let Some(failure) =
                    Failure::of_tool("the validator refused the input", validator, outcome, input)?
            {
                return Ok(Err(failure));
            }
        }
        let answer = runner.file(ANSWER);
        let Some(brute) = &self.brute else {
            fs_err::File::create(&answer)?;
            return Ok(Ok(answer));
        };
        let job = Job::repeated(brute, self.brute_limits);
        let (outcome, remark) =
            Streams::of_brute(&self.plan.rules).run(runner, job, input, &answer)?;
        let failure = Failure::of_tool("the brute force failed", brute, outcome, input)?;
        Ok(match (failure, remark) {
            (Some(failure), _) => Err(Failure { is_beyond_brute: true, ..failure }),
            (None, Some(remark)) => {
                let ruling =
                    Verdict::Fail.because(format!("the brute force gave no answer: {remark}"));
                Err(Failure::new(ruling, input, Diagnosis::default())?)
            }
            (None, None) => Ok(answer),
        })
    }

    /// Runs the solution, and judges it as `judge test` would.
    pub(super) fn judge(&self, runner: &mut Runner, input: &Path, answer: &Path) -> Result<Trial> {
        let is_checked = self.checks_output();
        let case = self.case(input, is_checked.then_some(answer));
        let result = self.jury.judge(runner, &self.solution, &case)?;
        let mut trial =
            Trial { time: result.usage.cpu, is_answered: self.brute.is_some(), failure: None };
        // Without an answer, FAIL is the best verdict that there is.
        let has_passed = !is_checked && result.ruling.verdict == Verdict::Fail;
        if let Some(evidence) = result.evidence.filter(|_| !has_passed) {
            trial.failure = Some(Failure {
                answer: self.brute.as_ref().map(|_| fs_err::read(answer)).transpose()?,
                is_checked,
                difference: evidence.difference,
                output: both_ends(fs_err::File::open(runner.file(OUTPUT))?),
                conversation: evidence.conversation,
                ..Failure::new(result.ruling, input, result.diagnosis)?
            });
        }
        Ok(trial)
    }

    /// Everything after the generator.
    pub(super) fn examine(&self, runner: &mut Runner, input: &Path) -> Result<Trial> {
        match self.answer(runner, input)? {
            Ok(answer) => self.judge(runner, input, &answer),
            Err(failure) => {
                Ok(Trial { time: Duration::ZERO, is_answered: false, failure: Some(failure) })
            }
        }
    }

    /// Like [`Self::examine`], but an input that is too much for the brute force still goes to the
    /// solution. An interactor may need the answer, so with one that is still a failure.
    pub(super) fn examine_even_unanswered(
        &self,
        runner: &mut Runner,
        input: &Path,
    ) -> Result<Trial> {
        let trial = self.examine(runner, input)?;
        let is_beyond_brute = trial.failure.as_ref().is_some_and(|it| it.is_beyond_brute);
        if is_beyond_brute && self.jury.interactor.is_none() {
            return self.without_brute().examine(runner, input);
        }
        Ok(trial)
    }
}

/// Puts `text` where the programs can read it. The file is new: ext4 would flush a truncated one.
pub(super) fn write_input(runner: &Runner, text: &[u8]) -> Result<PathBuf> {
    let input = runner.file(INPUT);
    let _ = fs::remove_file(&input);
    fs_err::write(&input, text)?;
    Ok(input)
}
