//! Runs one student's code on one problem's cases. It builds only once a run is not remembered.

use std::collections::HashMap;

use anyhow::Result;

use super::files_used::Files;
use super::memory::{Memory, Run, hash};
use super::order::Manner;
use super::task::Task;
use super::workshop::{Built, Code, Workshop};
use crate::group::Marks;
use crate::judging::Jury;
use crate::language::CompileError;
use crate::run::Runner;
use crate::text::{escape, escape_lines};
use crate::verdict::Verdict;

/// A source under the problem's rules, or under changed ones.
#[derive(Clone)]
pub(super) struct Attempt {
    pub(super) code: Code,
    /// In place of the problem's own. Their names have no folders.
    pub(super) files: Option<Files>,
}

/// What an attempt has earned.
pub(super) struct Judgement {
    pub(super) score: f64,
    /// For each case, unless it was skipped or nothing could run.
    pub(super) runs: Vec<Option<Run>>,
    /// Why nothing could run.
    pub(super) obstacle: Option<Run>,
}

impl Judgement {
    /// The first case that was not accepted, with its index.
    pub(super) fn first_failure(&self) -> Option<(usize, &Run)> {
        self.judged().find(|(_, run)| !run.is_accepted())
    }

    pub(super) fn judged(&self) -> impl Iterator<Item = (usize, &Run)> {
        self.runs.iter().enumerate().filter_map(|(index, run)| Some((index, run.as_ref()?)))
    }
}

pub(super) struct Examiner<'a> {
    pub(super) task: &'a Task,
    pub(super) memory: Memory,
    workshop: &'a Workshop,
    runner: &'a mut Runner,
    /// By the hash of their code.
    programs: HashMap<u64, Built>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(
        task: &'a Task,
        memory: Memory,
        workshop: &'a Workshop,
        runner: &'a mut Runner,
    ) -> Self {
        Self { task, memory, workshop, runner, programs: HashMap::new() }
    }

    /// Skips each case that can no longer change the score.
    pub(super) fn judge(&mut self, attempt: &Attempt) -> Result<Judgement> {
        let task = self.task;
        if let Some(package) = &task.plan.suite.package {
            package
                .require_support(Some(attempt.code.language), &escape(&attempt.code.file_name))?;
        }
        let code_key = task.key_of(&attempt.code)?;
        let mut runs = vec![None; task.plan.suite.cases.len()];
        if let Some(refusal) = self.memory.recall(code_key) {
            return Ok(Judgement { score: 0.0, runs, obstacle: Some(refusal) });
        }
        let jury = jury_for(task, attempt)?;
        let mut marks = Marks::new();
        for (index, case) in task.plan.suite.cases.iter().enumerate() {
            if !task.points.can_change(&case.name, &marks) {
                continue;
            }
            let key = hash((code_key, &attempt.files, task.case_keys[index]));
            let run = match self.memory.recall(key) {
                Some(run) => run,
                None => {
                    if let Err(error) = self.build(&attempt.code, code_key) {
                        let refusal = Run::not_started(
                            Verdict::CompileError.because(error.downcast::<CompileError>()?.0),
                        );
                        self.memory.keep(code_key, &refusal);
                        runs.fill(None);
                        return Ok(Judgement { score: 0.0, runs, obstacle: Some(refusal) });
                    }
                    let run = run(self.runner, &jury, &self.programs[&code_key], task, index);
                    self.memory.keep(key, &run);
                    run
                }
            };
            marks.insert(case.name.clone(), run.mark);
            runs[index] = Some(run);
        }
        Ok(Judgement { score: task.points.score(&marks).points, runs, obstacle: None })
    }

    /// Runs a case again in a build with checks, and returns where that stops, if it does.
    pub(super) fn locate_crash(
        &mut self,
        attempt: &Attempt,
        index: usize,
    ) -> Result<Option<String>> {
        let task = self.task;
        let code_key = task.key_of(&attempt.code)?;
        let key = hash((code_key, &attempt.files, task.case_keys[index], "with checks"));
        if let Some(run) = self.memory.recall(key) {
            return Ok(run.crash);
        }
        self.build(&attempt.code, code_key)?;
        let manner = Manner { has_crash_checks: true, ..self.programs[&code_key].manner };
        let run = match self.workshop.build_in(self.runner, &task.plan, &attempt.code, manner) {
            Ok(built) => {
                let mut jury = jury_for(task, attempt)?;
                jury.rules.is_debug = true;
                run(self.runner, &jury, &built, task, index)
            }
            // The language has no such checks, or this compiler lacks them.
            Err(_) => Run::not_started(Verdict::CompileError.because("")),
        };
        self.memory.keep(key, &run);
        Ok(run.crash)
    }

    fn build(&mut self, code: &Code, key: u64) -> Result<()> {
        if !self.programs.contains_key(&key) {
            self.programs.insert(key, self.workshop.build(self.runner, &self.task.plan, code)?);
        }
        Ok(())
    }
}

/// Whatever goes wrong here is the FAIL of one case, and stops nothing.
fn run(runner: &mut Runner, jury: &Jury, built: &Built, task: &Task, index: usize) -> Run {
    match jury.judge(runner, &built.program, &task.plan.suite.cases[index]) {
        Ok(result) => Run::of(result, built.program.confinement.is_some()),
        Err(error) => Run::not_started(Verdict::Fail.because(escape_lines(format!("{error:#}")))),
    }
}

fn jury_for(task: &Task, attempt: &Attempt) -> Result<Jury> {
    let mut jury = task.jury.clone();
    if let Some(files) = &attempt.files {
        let parsed = |name: &Option<String>| {
            name.as_deref().map(str::parse).transpose().map_err(anyhow::Error::msg)
        };
        jury.rules.settings.input_file = parsed(&files.input)?;
        jury.rules.settings.output_file = parsed(&files.output)?;
    }
    Ok(jury)
}
