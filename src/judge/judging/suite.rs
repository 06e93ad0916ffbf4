//! Judges all cases of a suite, and tells an observer how that goes.

use std::fmt;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::{Result, ensure};

use super::{Build, CaseResult, Jury, ProblemResult, notes_on};
use crate::cases::Case;
use crate::plan::Plan;
use crate::program::Program;
use crate::run::{Pool, Runner, Usage};
use crate::verdict::Verdict;

/// Hears how a workflow is going, so that only the top layer prints.
pub(crate) trait Observer {
    /// A remark that changes no verdict.
    fn note(&mut self, text: &str);
    /// A step's outcome, such as the size of a bundle.
    fn tell(&mut self, text: &str);
    /// Something slow has begun, and lasts until the next call that is no note.
    fn working(&mut self, what: &str);
    fn suite_started(&mut self, plan: &Plan, solution: &Program) -> Result<()>;
    fn case_judged(&mut self, case: &CaseResult) -> Result<()>;
    /// Comes without the two above for a problem that could not be judged.
    fn problem_ended(&mut self, problem: ProblemResult) -> Result<()>;
}

/// Judging was given up, since a save has made its verdicts pointless.
#[derive(Debug)]
pub(crate) struct Outdated;

impl fmt::Display for Outdated {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the files have changed")
    }
}

impl Jury {
    /// Only Linux tells whether a program sleeps or waits for a core. Elsewhere, a case that runs
    /// out of the wall clock is run again while it has the `machine` to itself.
    fn judge_fairly(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: &Case,
        machine: &RwLock<()>,
    ) -> Result<CaseResult> {
        let shared = machine.read();
        let result = self.judge(runner, solution, case)?;
        drop(shared);
        if cfg!(target_os = "linux") || result.usage.wall <= self.rules.limits_for(case).wall {
            return Ok(result);
        }
        let _alone = machine.write();
        self.judge(runner, solution, case)
    }

    /// Once `outdated` is set, no further case starts, and this fails with [`Outdated`].
    pub(crate) fn judge_suite(
        &self,
        plan: &Plan,
        solution: &Program,
        outdated: &AtomicBool,
        observer: &mut dyn Observer,
    ) -> Result<ProblemResult> {
        let suite = &plan.suite;
        notes_on(solution, &self.rules).iter().for_each(|note| observer.note(note));
        if let Some(reason) = &suite.unscored {
            observer.note(&format!("there is no score: {reason}"));
        }
        observer.suite_started(plan, solution)?;
        let mut cases = Vec::new();
        let mut report = |result: CaseResult| -> Result<()> {
            observer.case_judged(&result)?;
            cases.push(result);
            Ok(())
        };
        let machine = RwLock::new(());
        Pool::new(plan.jobs, suite.cases.len())?.each(
            suite.cases.iter(),
            |runner, case| {
                ensure!(!outdated.load(SeqCst), Outdated);
                self.judge_fairly(runner, solution, case, &machine)
            },
            |mut result| {
                if let Some(evidence) = result.evidence.as_mut().filter(|_| suite.is_unpacked()) {
                    evidence.files.clear();
                }
                report(result)
            },
        )?;
        // Passing the cases that are left must not look like passing them all.
        let absent = suite.package.as_ref().and_then(|package| package.absent.clone());
        let absent = absent.or(plan.unmade.clone());
        for (name, message) in [("(missing)", absent), ("(not judged)", suite.unjudged_message())] {
            let Some(message) = message else { continue };
            report(CaseResult {
                name: name.to_owned(),
                ruling: Verdict::Fail.because(message),
                usage: Usage::default(),
                diagnosis: Default::default(),
                evidence: None,
            })?;
        }
        let marks = cases.iter().map(|case| (case.name.clone(), case.ruling.mark())).collect();
        Ok(ProblemResult {
            name: plan.name.clone(),
            score: suite.scoring.as_ref().map(|scoring| scoring.score(&marks)),
            cases,
            arguments: Vec::new(),
            build: Build::of(solution, self.rules.is_debug),
        })
    }
}
