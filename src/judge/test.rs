//! What `judge test` does: makes a plan for each problem, builds its programs, and judges them.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail, ensure};

use crate::generated::{self, Cached};
use crate::group::Group;
use crate::interrupt;
use crate::judging::{Jury, Observer, Outdated, ProblemResult};
use crate::language::{Builder, CompileError, Language, Source};
use crate::plan::{self, Flags, Plan, Setup, Subject, Typed};
use crate::problem::{Problem, Role, Workspace};
use crate::progress;
use crate::text::{count, escape, is_closed_pipe, show_path};

/// What is to be tested, as the command line says it.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct Selection {
    /// The problems or source files to judge; the start of a name is enough
    #[arg(value_name = "PROBLEM|FILE")]
    pub(crate) problems: Vec<String>,
    /// A source file or a command, in place of the problem's own solution
    #[arg(long, value_name = "PROGRAM")]
    solution: Option<String>,
    /// A folder, zip, Kattis package or single input, in place of the problem's own
    #[arg(long, value_name = "FOLDER|ZIP|FILE")]
    cases: Option<PathBuf>,
    /// Only this case, or the cases in this group or subfolder; may be repeated
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

impl Selection {
    pub(crate) fn typed(&self) -> Typed {
        Typed {
            solution: self.solution.clone(),
            cases: self.cases.clone(),
            picks: self.case.clone(),
            flags: self.flags.clone(),
            ..Typed::default()
        }
    }

    pub(crate) fn names_nothing(&self) -> bool {
        self.problems.is_empty() && self.solution.is_none()
    }

    pub(crate) fn is_whole_workspace(&self) -> bool {
        self.names_nothing() && Subject::is_all_by_default()
    }

    /// The name and the plan of each problem. One that has no plan does not stop the others.
    pub(crate) fn plans(&self) -> Result<Vec<(String, Result<Plan>)>> {
        self.flags.settings.validate()?;
        let typed = self.typed();
        let plan = |subject: Subject| (subject.name(&typed), Plan::new(&subject, &typed));
        if self.problems.is_empty() && self.solution.is_some() {
            return Ok(vec![plan(Subject::default())]);
        } else if self.problems.is_empty() && !Subject::is_all_by_default() {
            return Ok(vec![plan(Subject::pick(None)?)]);
        } else if self.problems.is_empty() {
            let problems = self.all_problems()?.into_iter();
            let plan_of = |problem: Problem| plan(problem.into()).1;
            return Ok(problems.map(|(name, problem)| (name, problem.and_then(plan_of))).collect());
        }
        let subjects = plan::subjects(&self.problems, self.solution.as_deref())?;
        ensure!(
            subjects.len() == 1 || (self.cases.is_none() && self.solution.is_none()),
            "--solution and --cases go with one problem at most"
        );
        Ok(subjects.into_iter().map(plan).collect())
    }

    fn all_problems(&self) -> Result<Vec<(String, Result<Problem>)>> {
        ensure!(self.cases.is_none(), "--cases needs --solution PROGRAM, or the name of a problem");
        let workspace = Workspace::find()?;
        // A mistake in it is told once, and not for each problem.
        Setup::of(&workspace)?;
        let names = workspace.names()?;
        ensure!(
            !names.is_empty(),
            "there is no problem in {}",
            show_path(&workspace.root.join("problems"))
        );
        let load = |name: String| (name.clone(), workspace.problem(&name));
        let mut problems: Vec<_> = names.into_iter().map(load).collect();
        if !self.case.is_empty() {
            let picks = Typed { picks: self.case.clone(), ..Typed::default() };
            let has_cases = |problem: &Problem| {
                let plan = Plan::new(&problem.clone().into(), &picks);
                plan.is_ok_and(|plan| !plan.suite.cases.is_empty() || !plan.generated.is_empty())
            };
            problems.retain(|(_, problem)| problem.as_ref().map_or(true, has_cases));
            ensure!(
                !problems.is_empty(),
                "no problem has a case named `{}`",
                escape(self.case.join("` and `"))
            );
        }
        Ok(problems)
    }
}

/// `outdated` is as in [`Jury::judge_suite`].
pub(crate) fn run(
    selection: &Selection,
    builder: &Builder,
    outdated: &AtomicBool,
    observer: &mut dyn Observer,
) -> Result<()> {
    let plans = selection.plans()?;
    observer.working(&format!("building {}", count(plans.len(), "problem")));
    let sound: Vec<_> = plans.iter().flat_map(|(_, plan)| plan).collect();
    plan::prepare(&sound, &[Role::Solution, Role::Checker, Role::Interactor], builder);

    let is_one_of_many = plans.len() > 1;
    for (name, plan) in plans {
        let mut solved = None;
        let result = plan.and_then(|mut plan| {
            let result = judge(&mut plan, builder, outdated, observer)?;
            solved = progress::record(&plan, &selection.typed(), &result, observer);
            Ok(result)
        });
        let result = match result {
            Ok(result) => result,
            Err(error)
                if interrupt::requested() || is_closed_pipe(&error) || error.is::<Outdated>() =>
            {
                return Err(error);
            }
            // As a result, so that every format and the exit status show it.
            Err(error) if is_one_of_many => {
                ProblemResult::not_judged(&name, &error.context(escape(&name)))
            }
            Err(error) => ProblemResult::not_judged(&name, &error),
        };
        observer.problem_ended(result)?;
        if let Some(problem) = solved.filter(|_| !is_one_of_many) {
            observer.tell(&progress::what_is_next(&problem));
        }
    }
    Ok(())
}

fn judge(
    plan: &mut Plan,
    builder: &Builder,
    outdated: &AtomicBool,
    observer: &mut dyn Observer,
) -> Result<ProblemResult> {
    plan.remark.iter().for_each(|remark| observer.tell(remark));
    plan.solution()?;
    if let Some(missing) = plan.missing_interactor() {
        bail!("{missing}\nTo answer the solution's questions yourself, use `judge run`.");
    }
    generated::add(plan, Cached::Reuse, builder, observer)?;
    plan.require_cases()?;
    plan.suite.stray_note().inspect(|note| observer.note(note));

    observer.working(&format!("building {}", escape(&plan.name)));
    let jury = Jury::new(plan, builder)?;
    plan.check_package()?.iter().for_each(|note| observer.note(note));
    let solution = match plan.build_solution(builder) {
        Err(error) if error.is::<CompileError>() => {
            let score = plan.suite.scoring.as_ref().map(Group::no_score);
            return Ok(ProblemResult { score, ..ProblemResult::not_judged(&plan.name, &error) });
        }
        built => built?,
    };
    if let Some(newer) = newer_source(plan.solution()?) {
        observer.note(&format!(
            "{} is newer than the program; give it as --solution to have it built",
            show_path(&newer)
        ));
    }
    let result = jury.judge_suite(plan, &solution, outdated, observer)?;
    Ok(ProblemResult { arguments: [&["test".to_owned()], &plan.arguments[..]].concat(), ..result })
}

/// A source file beside an executable, of the same name, that was saved after it was built.
fn newer_source(solution: &Source) -> Option<PathBuf> {
    let Source::Command(words) = solution else { return None };
    let [binary] = &words[..] else { return None };
    let binary = Path::new(binary);
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let built = modified(binary)?;
    let mut neighbours = binary.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    neighbours.find(|file| {
        let is_its_source = file.file_stem() == binary.file_stem() && Language::of(file).is_some();
        is_its_source && modified(file) > Some(built)
    })
}
