//! What `judge init --from` does: makes a practice folder of another workspace's problems.
//!
//! Only what is named here is copied, so that no solution can slip through under an unusual name.

mod contents;
mod programs;
mod statement;

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::contents::Contents;
use crate::contest::transaction::Transaction;
use crate::contest::{binaries, init};
use crate::judging::Observer;
use crate::language::{Builder, Language, System};
use crate::plan::{self, Plan, Setup};
use crate::problem::{Problem, Role, TEMPLATE_FOLDER, Workspace};
use crate::text::{self, count, escape, show_path};

const README: &str = include_str!("README.md.txt");

pub(crate) struct Order<'a> {
    pub(crate) from: &'a Path,
    pub(crate) to: &'a Path,
    pub(crate) language: &'static Language,
    pub(crate) library: Option<&'a str>,
    /// The systems, besides this one, on which checkers and interactors must run.
    pub(crate) targets: &'a [System],
}

pub(crate) struct Handed {
    pub(crate) workspace: init::Outcome,
    /// The problems that were added, in their order.
    pub(crate) added: Vec<String>,
    /// Those that the folder had already. They stay as they are.
    pub(crate) kept: Vec<String>,
}

pub(crate) fn hand_out(order: &Order, observer: &mut dyn Observer) -> Result<Handed> {
    let root = path::absolute(order.to).context("the name of the folder is empty")?;
    let mut problems = problems_in(order.from)?;
    ensure!(
        text::real_path(&root).ok() != Some(problems[0].root.clone()),
        "--from names the new folder itself; name another, as in `judge init ../learn --from .`"
    );
    let is_there = |problem: &mut Problem| {
        ["problems", "testdata"].iter().any(|home| root.join(home).join(&problem.name).exists())
    };
    let kept = problems.extract_if(.., is_there).map(|problem| problem.name).collect();

    // All that is slow or likely to fail comes before the first file is written.
    let contents = gather(&problems, order, observer)?;

    observer.working(&format!("writing {}", count(problems.len(), "problem")));
    let kit = order.from.to_str().filter(|_| init::can_take_library(&root, order.language));
    let kit = kit.filter(|_| init::is_kit(order.from));
    let workspace = init::init(order.to, order.language, order.library.or(kit))?;
    write(&root, &contents, order.language)?;
    Ok(Handed {
        workspace,
        added: problems.into_iter().map(|problem| problem.name).collect(),
        kept,
    })
}

/// In their order. There is at least one.
fn problems_in(folder: &Path) -> Result<Vec<Problem>> {
    let shown = show_path(folder);
    ensure!(
        folder.join("problems").is_dir(),
        "--from needs a folder that has problems/, and {shown} has none"
    );
    let workspace = Workspace { root: text::real_path(folder)? };
    let names = workspace.names()?;
    ensure!(!names.is_empty(), "there is no problem in {shown}");
    let mut problems =
        names.iter().map(|name| workspace.problem(name)).collect::<Result<Vec<_>>>()?;
    problems.sort_by_key(|problem| problem.order.unwrap_or(u32::MAX));
    Ok(problems)
}

fn gather(
    problems: &[Problem],
    order: &Order,
    observer: &mut dyn Observer,
) -> Result<Vec<Contents>> {
    let builder = Builder::new();
    let plans = problems.iter().map(Plan::of).collect::<Result<Vec<_>>>()?;
    let generating: Vec<&Plan> = plans.iter().filter(|plan| !plan.generated.is_empty()).collect();
    observer.working(&format!("building {}", count(generating.len(), "generator")));
    plan::prepare(&generating, &[Role::Generator, Role::Validator, Role::Solution], &builder);

    let mut all = Vec::new();
    for (problem, plan) in problems.iter().zip(plans) {
        let contents = Contents::gather(problem, plan, order, &builder, observer);
        all.push(contents.with_context(|| format!("cannot hand out {}", escape(&problem.name)))?);
    }
    Ok(all)
}

fn write(root: &Path, problems: &[Contents], language: &Language) -> Result<()> {
    let workspace = Workspace { root: root.to_owned() };
    let templates = root.join(TEMPLATE_FOLDER);
    let template: PathBuf = Setup::of(&workspace)?
        .languages
        .program_in(&templates, Role::Solution)?
        .with_context(|| format!("{} has no solution named main", show_path(&templates)))?;

    let mut transaction = Transaction::begin();
    for contents in problems {
        contents.write(root, &template, &mut transaction)?;
    }
    let readme = root.join("README.md");
    if readme.symlink_metadata().is_err() {
        transaction
            .file(&readme, README.replace("{solution}", language.template.file).as_bytes())?;
    }
    transaction.commit(|| binaries::sync(&workspace).map(drop))
}
