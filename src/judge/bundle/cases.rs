//! Runs a bundle on the problem's cases.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail};

use super::compare::Comparison;
use super::file::Rejected;
use super::task::Task;
use crate::cases::{Answer, REJECTED};
use crate::judging::{CaseResult, Jury, Observer, ProblemResult};
use crate::language::Language;
use crate::plan::Plan;
use crate::problem::Description;
use crate::program::Program;
use crate::run::Pool;
use crate::stress::SHRUNK;
use crate::text::{count, escape, escape_lines};
use crate::verdict::Verdict;

/// A reason not to submit that the user may overrule, since the solution may still be right.
pub(super) struct Objection {
    pub reason: String,
    pub blames_solution: bool,
}

impl Task<'_> {
    /// Fails with [`Rejected`] if the bundle does not do what the source does.
    pub(super) fn run_cases(
        &self,
        bundle: &Program,
        observer: &mut dyn Observer,
    ) -> Result<Option<Objection>> {
        let plan = &self.plan;
        if let Some(reason) = why_nothing_runs(plan) {
            let name = escape(&plan.name);
            observer.note(&format!("{name} {reason}, so the bundle was compiled but not run"));
            return Ok(None);
        }
        let jury = match plan.require_cases().and_then(|()| Jury::new(plan, &self.builder)) {
            Ok(jury) => jury,
            Err(error) => {
                let cause = escape_lines(format!("{error:#}"));
                let reason = format!("the bundle cannot be judged: {cause}");
                return Ok(Some(Objection { reason, blames_solution: false }));
            }
        };
        let mut filter = Unanswered::new(plan, observer);
        let result = jury.judge_suite(plan, bundle, &AtomicBool::new(false), &mut filter)?;
        let failed = filter.end(result)?;
        if failed.is_empty() {
            return Ok(None);
        }
        let reason = match self.plan.build_solution(&self.builder) {
            Ok(source) => {
                observer.working("comparing the bundle with the source");
                compare(plan, &Comparison { jury: &jury, bundle, source: &source }, &failed)?;
                "the bundle fails its cases, and the source fails them too"
            }
            Err(_) => "the bundle fails its cases",
        };
        let blames_solution = failed.iter().all(|case| case.ruling.verdict != Verdict::Fail);
        Ok(Some(Objection { reason: reason.to_owned(), blames_solution }))
    }
}

fn why_nothing_runs(plan: &Plan) -> Option<&'static str> {
    if plan.missing_interactor().is_some() {
        Some("is interactive and has no interactor to run")
    } else if plan.suite.cases.is_empty()
        && plan.suite.unjudged_message().is_none()
        && !is_meant_for_cases(&plan.cases_path)
    {
        Some("has no cases")
    } else {
        None
    }
}

fn compare(plan: &Plan, comparison: &Comparison, failed: &[CaseResult]) -> Result<()> {
    let pairs = plan.suite.cases.iter().filter_map(|case| {
        Some((case, failed.iter().find(|result| result.name == case.name)?.ruling.verdict))
    });
    let differing =
        Pool::new(plan.jobs, failed.len())?.first(pairs, |runner, (case, verdict)| {
            Ok(comparison.differs(runner, case, verdict)?.then_some(&case.name))
        })?;
    let Some(name) = differing else { return Ok(()) };
    bail!(Rejected(format!(
        "the bundle and the source behave differently on case {}, so the bundle is not safe to \
         submit; `judge bundle --no-verify` prints it",
        escape(name)
    )))
}

/// Whether `folder` is, or holds, anything that is meant as a case.
fn is_meant_for_cases(folder: &Path) -> bool {
    // It may be a cargo project's `tests`, with anything in it.
    if folder.with_file_name("Cargo.toml").is_file() {
        return false;
    }
    let counts = |name: std::ffi::OsString| {
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        let file = Path::new(&name);
        let is_helper = Language::of(file).is_some() || file.extension() == Some(SHRUNK.as_ref());
        name != REJECTED && name != Description::FILE_NAME && !is_hidden && !is_helper
    };
    match folder.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| counts(entry.file_name())),
        Err(error) => error.kind() != std::io::ErrorKind::NotFound,
    }
}

/// Keeps an input that has no answer out of the report, unless it brings a crash or a broken limit.
struct Unanswered<'a> {
    names: HashSet<&'a str>,
    observer: &'a mut dyn Observer,
}

impl<'a> Unanswered<'a> {
    fn new(plan: &'a Plan, observer: &'a mut dyn Observer) -> Self {
        // An interactor judges without an answer.
        let cases = plan.suite.cases.iter().filter(|_| !plan.rules.is_interactive());
        let missing = cases.filter(|case| matches!(case.answer, Answer::Missing(_)));
        Self { names: missing.map(|case| case.name.as_str()).collect(), observer }
    }

    fn hides(&self, case: &CaseResult) -> bool {
        case.ruling.verdict == Verdict::Fail && self.names.contains(case.name.as_str())
    }

    /// Ends the report, and returns the cases that have failed.
    fn end(self, mut result: ProblemResult) -> Result<Vec<CaseResult>> {
        let all = result.cases.len();
        result.cases.retain(|case| !self.hides(case));
        let hidden = all - result.cases.len();
        let failed = result.cases.iter().filter(|case| !case.ruling.is_accepted());
        let failed = failed.cloned().collect();
        if !result.cases.is_empty() {
            self.observer.problem_ended(result)?;
        }
        if hidden > 0 {
            let inputs = count(hidden, "input");
            self.observer.tell(&format!("no crash or broken limit on {inputs} without an answer"));
        }
        Ok(failed)
    }
}

impl Observer for Unanswered<'_> {
    fn note(&mut self, text: &str) {
        self.observer.note(text);
    }

    fn tell(&mut self, text: &str) {
        self.observer.tell(text);
    }

    fn working(&mut self, what: &str) {
        self.observer.working(what);
    }

    fn suite_started(&mut self, plan: &Plan, solution: &Program) -> Result<()> {
        self.observer.suite_started(plan, solution)
    }

    fn case_judged(&mut self, case: &CaseResult) -> Result<()> {
        if self.hides(case) { Ok(()) } else { self.observer.case_judged(case) }
    }

    fn problem_ended(&mut self, problem: ProblemResult) -> Result<()> {
        self.observer.problem_ended(problem)
    }
}
