//! Sums up each problem of a workspace.

use anyhow::Result;

use super::binaries::Difference;
use super::manifest::Manifest;
use crate::bundle::judges::{Judge, split_url};
use crate::limits::Limits;
use crate::plan::{Plan, Setup};
use crate::problem::Workspace;
use crate::progress;

pub(crate) struct Listing {
    /// Each problem's name, with its summary or why it has none.
    pub(crate) problems: Vec<(String, Result<Summary>)>,
    /// A program about which `Cargo.toml` is out of date.
    pub(crate) unsynced: Option<String>,
}

pub(crate) struct Summary {
    pub(crate) title: String,
    /// Its place in a course, and whether it is solved.
    pub(crate) order: Option<u32>,
    pub(crate) is_solved: bool,
    /// The online judge's name, or else its host.
    pub(crate) judge: Option<String>,
    pub(crate) limits: Limits,
    pub(crate) cases: usize,
    pub(crate) unanswered: usize,
}

pub(crate) fn list(workspace: &Workspace) -> Result<Listing> {
    // A mistake in it is told once, and not for each problem.
    Setup::of(workspace)?;
    let names = workspace.names()?.into_iter();
    let mut problems: Vec<_> =
        names.map(|name| (name.clone(), summary(workspace, &name))).collect();
    problems.sort_by_key(|(_, summary)| {
        summary.as_ref().ok().and_then(|it| it.order).unwrap_or(u32::MAX)
    });
    let manifest = Manifest::open(&workspace.root);
    let difference = manifest.and_then(|it| Difference::find(workspace, &it)).unwrap_or_default();
    let unsynced = difference.unlisted.into_iter().chain(difference.gone).next();
    Ok(Listing { problems, unsynced: unsynced.map(|binary| binary.path) })
}

fn summary(workspace: &Workspace, name: &str) -> Result<Summary> {
    let problem = workspace.problem(name)?;
    let Plan { suite, generated, rules, .. } = Plan::of(&problem)?;
    Ok(Summary {
        order: problem.order,
        is_solved: progress::is_solved(&problem),
        title: problem.title,
        judge: problem.url.as_deref().map(judge_at),
        limits: rules.limits(),
        cases: suite.cases.len() + generated.len(),
        unanswered: suite.cases.iter().filter(|case| case.answer_file().is_err()).count(),
    })
}

fn judge_at(url: &str) -> String {
    let host = split_url(url).0.trim_start_matches("www.");
    Judge::of_url(url).map_or(host, |judge| judge.name).to_owned()
}
