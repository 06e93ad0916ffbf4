//! Hands over a checker or an interactor: built if its language allows that, and else as its source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cases::files_under;
use crate::judging::Observer;
use crate::language::{Builder, Source, System};
use crate::plan::Plan;
use crate::problem::{BUILT, Problem, Role};
use crate::text::show_path;

#[derive(Default)]
pub(super) struct Handed {
    /// Each original, by its path from the new problem's folder.
    pub(super) files: BTreeMap<PathBuf, PathBuf>,
    pub(super) is_built: bool,
}

pub(super) fn hand_over(
    problem: &Problem,
    plan: &Plan,
    role: Role,
    targets: &[System],
    observer: &mut dyn Observer,
) -> Result<Handed> {
    match plan.source(role)? {
        Some(Source::Packaged(_)) if problem.built.contains(&role) => {
            pass_on(problem, targets, role)
        }
        // A package's own programs go with its cases.
        None | Some(Source::Packaged(_)) => Ok(Handed::default()),
        Some(_) => {
            let file = plan.languages.program_in(&problem.folder, role)?.context("it is gone")?;
            if let Some(handed) = built(&file, plan, role, targets)? {
                return Ok(handed);
            }
            let shown = show_path(&file);
            observer
                .note(&format!("{shown} is copied as it is, so students must be able to run it"));
            as_source(problem, plan, role, file)
        }
    }
}

fn built(source: &Path, plan: &Plan, role: Role, targets: &[System]) -> Result<Option<Handed>> {
    let Some(language) = plan.languages.of(source) else { return Ok(None) };
    let here = System::here();
    let mut files = BTreeMap::new();
    for system in targets.iter().filter(|system| !system.is_like(&here)).chain([&here]) {
        let executable = Builder::new().portable(source, language, &plan.languages, system)?;
        let Some(executable) = executable else { return Ok(None) };
        files.insert(Path::new(BUILT).join(system.file_name(role)), executable);
    }
    Ok(Some(Handed { files, is_built: true }))
}

/// The file, with the modules that it needs.
fn as_source(problem: &Problem, plan: &Plan, role: Role, file: PathBuf) -> Result<Handed> {
    let builder = Builder::new();
    plan.build(role, &builder)?;
    let needed = builder.files_read().into_iter().filter(|file| file.is_file());
    let secrets = [Role::Solution, Role::Brute].map(|role| plan.file(role).map(|(file, _)| file));

    let mut files = BTreeMap::new();
    for file in needed.chain([file]) {
        let shown = show_path(&file);
        ensure!(!secrets.contains(&Some(&file)), "it needs {shown}, which students must not get");
        let outside = || format!("it needs {shown}; move that file into the problem's folder");
        files.insert(file.strip_prefix(&problem.folder).with_context(outside)?.to_owned(), file);
    }
    Ok(Handed { files, is_built: false })
}

/// The workspace is itself a practice folder, which has no source to build.
fn pass_on(problem: &Problem, targets: &[System], role: Role) -> Result<Handed> {
    let folder = problem.folder.join(BUILT);
    for system in targets {
        let is_there = folder.join(system.file_name(role)).is_file();
        ensure!(is_there, "it has no source here, so it cannot be built for {}", system.triple);
    }
    let mut files = BTreeMap::new();
    for file in files_under(&folder, 1)? {
        files.insert(file.strip_prefix(&problem.folder)?.to_owned(), file);
    }
    Ok(Handed { files, is_built: true })
}
