//! Grades one student on one problem, and says where points were lost by a slip.
//!
//! A repair is tried for what it would earn. That figure never enters the real score.

use anyhow::Result;

use super::book::{CaseGrade, Cause, Failure, Grade, Remark, SourceFile};
use super::examiner::{Attempt, Examiner, Judgement};
use super::files_used::Files;
use super::handed_in::{Candidate, Finding, HandedIn, shown};
use super::memory::Run;
use super::workshop::errors_in;
use crate::settings::FileName;
use crate::text::{crop, escape, escape_lines};
use crate::verdict::Verdict;

/// How many files are judged in search of one misplaced source.
const MOST_TRIED: usize = 3;

/// Whatever goes wrong ends up in the grade.
pub(super) fn grade(examiner: &mut Examiner, handed_in: &HandedIn, finding: Finding) -> Grade {
    let mut grade = Grade::default();
    match finding {
        Finding::InPlace { source, others } => {
            for other in others {
                let text = format!(
                    "`{}` was graded, and `{}` was not",
                    shown(&source.path),
                    shown(&other.path)
                );
                grade.remark(Cause::Source, text);
            }
            if let Some(attempt) = read(&mut grade, examiner, handed_in, &source) {
                match examiner.judge(&attempt) {
                    Ok(judgement) => {
                        enter(&mut grade, &judgement, examiner);
                        explain(&mut grade, examiner, &attempt, &judgement);
                    }
                    Err(error) => {
                        let message = escape_lines(format!("{error:#}"));
                        grade.failure =
                            Some(Failure { case: None, verdict: Verdict::Fail, message });
                    }
                }
            }
        }
        Finding::NotInPlace { likely, unclaimed, reason } => {
            let likely = best_of(examiner, handed_in, likely);
            // Only its points show that a source such as `T1.cpp` is for this problem.
            let found = likely.or_else(|| {
                best_of(examiner, handed_in, unclaimed).filter(|(_, score)| *score > 0.0)
            });
            let Some((source, _)) = found else {
                grade.remarks.extend(reason.map(|text| Remark { cause: Cause::Source, text }));
                return grade;
            };
            grade.remark(Cause::Source, examiner.task.wanted.fault_of(&source));
            if let Some(attempt) = read(&mut grade, examiner, handed_in, &source)
                && let Ok(judgement) = examiner.judge(&attempt)
            {
                grade.could_earn(judgement.score);
                explain(&mut grade, examiner, &attempt, &judgement);
            }
        }
    }
    grade
}

/// The source that earns the most, with its score. Of equals the first wins.
fn best_of(
    examiner: &mut Examiner,
    handed_in: &HandedIn,
    sources: Vec<Candidate>,
) -> Option<(Candidate, f64)> {
    let scored = sources.into_iter().take(MOST_TRIED).map(|source| {
        let attempt = read(&mut Grade::default(), examiner, handed_in, &source);
        let judgement = attempt.and_then(|attempt| examiner.judge(&attempt).ok());
        (source, judgement.map_or(0.0, |judgement| judgement.score))
    });
    scored.min_by(|(_, first), (_, second)| second.total_cmp(first))
}

fn read(
    grade: &mut Grade,
    examiner: &Examiner,
    handed_in: &HandedIn,
    source: &Candidate,
) -> Option<Attempt> {
    match source.read(&handed_in.folder, &examiner.task.wanted) {
        Ok(code) => {
            let name = shown(&source.path);
            let package = examiner.task.plan.suite.package.as_ref();
            let bytes = code.text.len() as u64;
            let objection = package.and_then(|it| it.objection_to(code.language, bytes, &name));
            grade.source = Some(SourceFile { name, file: handed_in.folder.join(&source.path) });
            if let Some(objection) = objection {
                grade.remark(Cause::Source, objection);
                return None;
            }
            Some(Attempt { code, files: None })
        }
        Err(error) => {
            grade.remark(Cause::Source, escape(format!("{error:#}")));
            None
        }
    }
}

/// Writes the real result into the grade.
fn enter(grade: &mut Grade, judgement: &Judgement, examiner: &Examiner) {
    grade.score = judgement.score;
    if let Some(run) = &judgement.obstacle {
        let message = run.message.clone();
        grade.failure = Some(Failure { case: None, verdict: run.verdict, message });
        return;
    }
    let case = |run: &Run| CaseGrade { verdict: run.verdict, cpu: run.cpu, memory: run.memory };
    grade.cases = judgement.runs.iter().map(|run| run.as_ref().map(case)).collect();
    // A FAIL puts the score in doubt, so it is shown before any fault of the student's.
    let doubt = judgement.judged().find(|(_, run)| run.verdict == Verdict::Fail);
    grade.failure = doubt.or(judgement.first_failure()).map(|(index, run)| Failure {
        case: Some(escape(&examiner.task.plan.suite.cases[index].name)),
        verdict: run.verdict,
        message: run.message.clone(),
    });
}

/// An explanation that cannot be had is left out.
fn explain(grade: &mut Grade, examiner: &mut Examiner, attempt: &Attempt, judgement: &Judgement) {
    if let Some(refusal) = &judgement.obstacle {
        let line = first_error(&refusal.message);
        grade.remark(Cause::Compiler, format!("it does not compile: {line}"));
    } else if !explain_files(grade, examiner, attempt, judgement).unwrap_or(false) {
        explain_crash(grade, examiner, attempt, judgement);
    }
}

fn first_error(message: &str) -> String {
    let line = errors_in(message).next().or(message.lines().next());
    crop(line.unwrap_or_default().trim(), 200)
}

/// Returns whether the files are to blame.
fn explain_files(
    grade: &mut Grade,
    examiner: &mut Examiner,
    attempt: &Attempt,
    judgement: &Judgement,
) -> Result<bool> {
    let rules = &examiner.task.plan.rules;
    let Some((_, run)) = judgement.first_failure().filter(|_| !rules.is_interactive()) else {
        return Ok(false);
    };
    let right = Files::of_problem(&rules.settings);
    let has_passed = judgement.judged().any(|(_, run)| run.is_accepted());
    let mut used = match &run.opened {
        Some(opened) => Files::of_run(opened, &right),
        // Unwatched, only a repair that works can tell.
        None if has_passed => return Ok(false),
        None => Files::default(),
    };
    // A program that has printed may still have written a log.
    if right.output.is_none() && run.has_output {
        used.output = None;
    }
    if used == right {
        return Ok(false);
    }
    // One that has stopped at a missing input has not shown yet where it writes.
    if used.has_stray(&right) && used.output.is_none() && !run.has_output {
        used.output = output_once_fed(examiner, attempt, &used, &right)?;
    }
    // One that was stopped may not have come to open its files yet.
    let has_ended = matches!(run.verdict, Verdict::WrongAnswer | Verdict::OutputLimit);
    let is_evident = run.opened.is_some() && !has_passed && (has_ended || used.has_stray(&right));
    let has_its_input = right.input.is_some() && used.input == right.input;
    if !has_ended && has_its_input && !used.has_stray(&right) {
        return Ok(false);
    }
    let repaired = repair(attempt, &used).map(|attempt| examiner.judge(&attempt)).transpose()?;
    let score = repaired.map_or(0.0, |judgement| judgement.score);
    let is_to_blame = is_evident || score > judgement.score;
    if is_to_blame {
        grade.remark(Cause::Files, used.fault(&right));
        grade.could_earn(score);
    }
    Ok(is_to_blame)
}

/// The file that the program writes when the input that it opens is there.
fn output_once_fed(
    examiner: &mut Examiner,
    attempt: &Attempt,
    used: &Files,
    right: &Files,
) -> Result<Option<String>> {
    let files = Files { input: used.input.clone(), output: right.output.clone() };
    let Some(fed) = repair(attempt, &files) else { return Ok(None) };
    let judgement = examiner.judge(&fed)?;
    let opened = judgement.judged().find_map(|(_, run)| run.opened.as_ref());
    Ok(opened.and_then(|opened| Files::of_run(opened, right).output))
}

/// The same program with the files that it asks for. Only a name with a folder, which no run can be
/// given, is replaced in the source.
fn repair(attempt: &Attempt, used: &Files) -> Option<Attempt> {
    if used.input.is_some() && used.input == used.output {
        return None;
    }
    let mut code = attempt.code.clone();
    let mut files = used.clone();
    for (name, spare) in [(&mut files.input, "input.txt"), (&mut files.output, "output.txt")] {
        if let Some(path) = name.as_mut().filter(|path| path.parse::<FileName>().is_err()) {
            let text = String::from_utf8_lossy(&code.text);
            let spellings = [path.replace('\\', r"\\"), path.clone()];
            let spelling = spellings.iter().find(|it| !it.is_empty() && text.contains(*it))?;
            code.text = text.replace(spelling, spare).into_bytes();
            *path = spare.to_owned();
        }
    }
    Some(Attempt { code, files: Some(files) })
}

fn explain_crash(
    grade: &mut Grade,
    examiner: &mut Examiner,
    attempt: &Attempt,
    judgement: &Judgement,
) {
    let mut runs = judgement.judged();
    let Some((index, run)) = runs.find(|(_, run)| run.verdict == Verdict::RuntimeError) else {
        return;
    };
    let place = run.crash.clone().or_else(|| examiner.locate_crash(attempt, index).ok()?);
    let case = escape(&examiner.task.plan.suite.cases[index].name);
    let text = match place {
        Some(place) => format!("it crashes on case {case}, at {place}"),
        None => {
            let how = run.message.lines().next().unwrap_or_default();
            format!("it fails on case {case}: {how}")
        }
    };
    grade.remark(Cause::Crash, text);
}
