//! The order of a workspace's problems, and which of them are solved.

use std::path::PathBuf;

use anyhow::Result;

use crate::judging::{Observer, ProblemResult};
use crate::plan::{Plan, Typed};
use crate::problem::{Problem, Role, Workspace};
use crate::text::{count, escape, show_path};

/// In the workspace's root. It has an empty file for each solved problem.
const FOLDER: &str = ".solved";

fn mark_of(problem: &Problem) -> PathBuf {
    problem.root.join(FOLDER).join(&problem.name)
}

pub(crate) fn is_solved(problem: &Problem) -> bool {
    mark_of(problem).exists()
}

/// Marks the plan's problem as solved if `result` shows that, and returns the problem.
pub(crate) fn record(
    plan: &Plan,
    typed: &Typed,
    result: &ProblemResult,
    observer: &mut dyn Observer,
) -> Option<Problem> {
    let problem = plan.problem.as_ref().filter(|problem| problem.order.is_some())?;
    if result.exit_status() != 0 || !is_full_test(typed) {
        return None;
    }
    if let Err(error) = mark(problem) {
        observer.note(&format!("cannot record that it is solved: {}", escape(error.to_string())));
    }
    Some(problem.clone())
}

/// Whether all of the problem's own cases ran under its own rules.
fn is_full_test(typed: &Typed) -> bool {
    let has_own_cases = typed.cases.is_none() && typed.picks.is_empty();
    let has_own_jury =
        [Role::Checker, Role::Interactor].map(|role| typed.program(role)) == [None; 2];
    let flags = &typed.flags;
    let has_own_settings =
        flags.settings.to_flags().is_empty() && !flags.debug && !flags.bare_cases;
    has_own_cases && has_own_jury && has_own_settings
}

fn mark(problem: &Problem) -> Result<()> {
    let folder = problem.root.join(FOLDER);
    fs_err::create_dir_all(&folder)?;
    fs_err::write(folder.join(".gitignore"), "*\n")?;
    Ok(fs_err::write(mark_of(problem), "")?)
}

/// Names the first unsolved problem after `solved`, or else the first of all.
pub(crate) fn what_is_next(solved: &Problem) -> String {
    let workspace = Workspace { root: solved.root.clone() };
    let names = workspace.names().unwrap_or_default();
    let mut course: Vec<Problem> = names.iter().flat_map(|name| workspace.problem(name)).collect();
    course.retain(|problem| problem.order.is_some());
    course.sort_by_key(|problem| problem.order);
    let place = course.iter().position(|problem| problem.name == solved.name).unwrap_or(0);
    course.rotate_left(place);

    let total = count(course.len(), "problem");
    course.retain(|problem| problem.name != solved.name && !is_solved(problem));
    let Some(next) = course.first() else { return format!("you have solved all of the {total}") };
    let statement = next.folder.join("README.md");
    let place = if statement.is_file() { &statement } else { &next.folder };
    format!(
        "next: {}, in {} ({} of {total} left)",
        escape(&next.name),
        show_path(place),
        course.len()
    )
}
