//! Runs a solution on one case, and checks what it printed.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::checker::private_copy;
use super::{CaseResult, Diagnosis, Evidence, Jury, Streams, empty_folder};
use crate::cases::{Answer, Case};
use crate::check::Files;
use crate::program::Program;
use crate::run::capture::both_ends;
use crate::run::conversation::Speaker;
use crate::run::{Exit, Job, Outcome, Runner, Usage};
use crate::text;
use crate::verdict::{Ruling, Verdict};

/// The name under which [`Jury::judge`] leaves the solution's output in the runner's folder.
pub(crate) const OUTPUT: &str = "output";

impl Jury {
    /// Runs `solution` on one case. An error means that some program could not even be started.
    pub(crate) fn judge(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
    ) -> Result<CaseResult> {
        let input = text::without_mark(&case.input, &runner.file("decoded-input"))?;
        let input_has_cr = Streams::of_solution(&self.rules, solution).keeps_cr();
        let mut evidence = Evidence { input_has_cr, ..Evidence::default() };
        let (ruling, usage, diagnosis) = match &self.interactor {
            Some(interactor) => {
                self.interact(runner, solution, interactor, case, &input, &mut evidence)?
            }
            None => self.run_and_check(runner, solution, case, &input, &mut evidence)?,
        };
        if !ruling.is_accepted() {
            runner.check_space()?;
        }
        Ok(CaseResult { diagnosis, ..CaseResult::new(case, &input, ruling, usage, evidence)? })
    }

    /// Judges an output that the caller has put into the runner's file [`OUTPUT`].
    pub(crate) fn judge_output(&self, runner: &mut Runner, case: &Case) -> Result<CaseResult> {
        let input = text::without_mark(&case.input, &runner.file("decoded-input"))?;
        let mut evidence = Evidence::default();
        let ruling = self.decide(runner, case, &input, None, &mut evidence)?;
        CaseResult::new(case, &input, ruling, Usage::default(), evidence)
    }

    /// Leaves the output in the file [`OUTPUT`]. Also returns what explains an empty one.
    fn run(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
        input: &Path,
    ) -> Result<(Outcome, Option<String>)> {
        let job = Job::new(solution, self.rules.limits_for(case));
        Streams::of_solution(&self.rules, solution).run(runner, job, input, &runner.file(OUTPUT))
    }

    fn run_and_check(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
        input: &Path,
        evidence: &mut Evidence,
    ) -> Result<(Ruling, Usage, Diagnosis)> {
        let (outcome, remark) = self.run(runner, solution, case, input)?;
        let (diagnosis, fault) =
            Diagnosis::new(&outcome, outcome.fault(), solution, self.rules.is_debug);
        let mut ruling = self.decide(runner, case, input, fault, evidence)?;
        if ruling.verdict == Verdict::WrongAnswer && remark.is_none() {
            ruling.add_line(empty_folder::hint(solution, &outcome));
        }
        let ruling = diagnosis.explain(ruling, remark);
        Ok((ruling, outcome.usage, diagnosis))
    }

    /// After a `fault` the output does not count, and without an answer nothing can pass.
    fn decide(
        &self,
        runner: &mut Runner,
        case: &Case,
        input: &Path,
        fault: Option<Ruling>,
        evidence: &mut Evidence,
    ) -> Result<Ruling> {
        let ruling = match (case.untouched_answer(), fault) {
            (_, Some(fault)) => fault,
            (Err(missing), None) => Verdict::Fail.because(missing.to_string()),
            (Ok(answer), None) => self.check(runner, case, input, answer, evidence)?,
        };
        if !ruling.is_accepted() && evidence.difference.is_none() {
            evidence.output = both_ends(fs_err::File::open(runner.file(OUTPUT))?.take(1 << 20));
        }
        Ok(ruling)
    }

    /// Checks the file [`OUTPUT`].
    fn check(
        &self,
        runner: &mut Runner,
        case: &Case,
        input: &Path,
        answer: &Path,
        evidence: &mut Evidence,
    ) -> Result<Ruling> {
        let output = &runner.file(OUTPUT);
        let Some(checker) = &self.checker else {
            evidence.difference = self.rules.comparison_for(case)?.difference(answer, output)?;
            return Ok(match &evidence.difference {
                Some(difference) => Verdict::WrongAnswer.because(&difference.message),
                None => Verdict::Accepted.because(""),
            });
        };
        let ruling = self.ask(checker, runner, case, [input, output, answer])?.ruling;
        let Some(probe) = self.probe.as_ref().filter(|_| ruling.is_accepted()) else {
            return Ok(ruling);
        };
        let objection =
            probe.objection(case, &ruling, &runner.file("wrong-output"), |case, output| {
                let reply =
                    self.ask(checker, runner, case, [&case.input, output, case.answer_file()?])?;
                // The exit status counts, even if the checker's words say otherwise.
                Ok(match (reply.ruling.verdict, reply.exit) {
                    (Verdict::Fail, Exit::Code(0)) => Verdict::Accepted,
                    (verdict, _) => verdict,
                })
            })?;
        Ok(objection.unwrap_or(ruling))
    }

    fn interact(
        &self,
        runner: &mut Runner,
        solution: &Program,
        interactor: &Program,
        case: &Case,
        input: &Path,
        evidence: &mut Evidence,
    ) -> Result<(Ruling, Usage, Diagnosis)> {
        let answer = &match (&case.answer, case.answer_file()) {
            (_, Ok(answer)) => private_copy(answer, runner, "copy-of-answer")?,
            // The interactor is the judge here, and most need no answer.
            (Answer::Missing(_), _) if self.checker.is_none() => {
                fs_err::File::create(runner.file("no-answer"))?;
                runner.file("no-answer")
            }
            (_, Err(error)) => {
                let ruling = Verdict::Fail.because(error.to_string());
                return Ok((ruling, Usage::default(), Diagnosis::default()));
            }
        };
        let output = &runner.file(OUTPUT);
        let _ = fs::remove_file(output);
        fs_err::File::create(output)?;
        let scratch = &runner.file("");
        let input_copy = &private_copy(input, runner, "copy-of-input")?;
        let [input_copy, _, answer] = &self.for_checker([input_copy, output, answer], scratch)?;
        let files = Files {
            input: input_copy,
            output,
            answer,
            scratch,
            flags: &case.validator_flags,
            scale: self.scale_for(case),
        };
        let arguments = self.rules.protocol.arguments(&files)?;
        let interactor = Job::new(interactor, self.rules.tool_limits()).args(arguments);
        let job = Job::new(solution, self.rules.limits_for(case));
        let conversation = runner.converse(job, interactor)?;

        let ruling = self.rules.protocol.conversation_ruling(&conversation, &files);
        // If the solution just ended first, a thread that has died is the cause of what followed.
        let has_left = conversation.first_to_stop == Speaker::Solution
            && conversation.solution.fault().is_none();
        let fault = Some(ruling.clone()).filter(|ruling| !ruling.is_accepted() && !has_left);
        let (diagnosis, fault) =
            Diagnosis::new(&conversation.solution, fault, solution, self.rules.is_debug);
        let mut ruling = fault.unwrap_or_else(|| diagnosis.explain(ruling, None));
        if ruling.is_accepted() && self.checker.is_some() {
            let checked = self.check(runner, case, input, case.answer_file()?, evidence)?;
            let message = format!("{}\n{}", checked.message, ruling.message).trim().to_owned();
            ruling = Ruling { message, ..checked };
        } else if ruling.is_accepted()
            && !self.interactor_decides
            && fs_err::metadata(output)?.len() > 0
        {
            ruling = Verdict::Fail.because(
                "no checker has read the interactor's output file\n\
                 give --checker PROGRAM, or --interactor-decides if the interactor's verdict is final",
            );
        }
        evidence.conversation = conversation.ending;
        Ok((ruling, conversation.solution.usage, diagnosis))
    }
}
