//! Decides what `judge test --watch` looks at, and what it judges again after a save.

use std::path::{self, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::Result;

use super::changes::{Changes, Place};
use crate::language::{Builder, Source};
use crate::plan::{CASE_FOLDERS, Here, Plan, Setup, Subject};
use crate::problem::{Role, Workspace};
use crate::test::Selection;

pub(crate) struct Watch {
    selection: Selection,
    workspace: Option<Workspace>,
    /// Where no solution was named or is implied, the folder in which any that is saved is judged.
    anywhere_in: Option<Here>,
    changes: Arc<Changes>,
    saves: Receiver<Vec<PathBuf>>,
    /// Set by a save that makes the running round pointless.
    pub(crate) outdated: Arc<AtomicBool>,
}

impl Watch {
    pub(crate) fn start(selection: &Selection) -> Result<Self> {
        let here = Here::find()?;
        here.setup()?;
        let is_open = selection.names_nothing() && !matches!(here, Here::Problem(..));
        let (sender, saves) = mpsc::channel();
        let watch = Self {
            selection: selection.clone(),
            workspace: Workspace::find().ok(),
            anywhere_in: is_open.then_some(here),
            changes: Arc::new(Changes::new()),
            saves,
            outdated: Arc::default(),
        };
        watch.look_at_plans(selection);
        // Among several problems, the save may be of another one.
        let is_about_one = !is_about_several(selection);
        let changes = Arc::clone(&watch.changes);
        let outdated = Arc::clone(&watch.outdated);
        thread::spawn(move || {
            loop {
                let changed = changes.wait();
                outdated.store(is_about_one, SeqCst);
                if sender.send(changed).is_err() {
                    break;
                }
            }
        });
        Ok(watch)
    }

    /// What is judged before any save, if anything is.
    pub(crate) fn first(&self) -> Option<Selection> {
        let is_ready = match &self.anywhere_in {
            None => true,
            Some(here @ Here::Folder(_)) => !edited(here).is_empty(),
            Some(_) => false,
        };
        is_ready.then(|| self.selection.clone())
    }

    /// Also watches the files that a round's compilers have read. Those of earlier rounds stay,
    /// since a build that fails may not get as far.
    pub(crate) fn look_at_files_of(&self, builder: &Builder) {
        self.changes.add(builder.files_read().into_iter().map(Place::File), builder.started);
    }

    /// Waits for a save. Returns the files that changed, and what to judge for them.
    pub(crate) fn next(&self) -> Result<(Vec<PathBuf>, Selection)> {
        loop {
            let mut changed = self.saves.recv()?;
            changed.extend(self.saves.try_iter().flatten());
            self.outdated.store(false, SeqCst);
            let mut round = self.selection.clone();
            if let Some(workspace) = self.workspace.as_ref().filter(|_| is_about_several(&round)) {
                round.problems =
                    owners(workspace, &whole_names(&round), &changed).unwrap_or(round.problems);
            }
            // The save may have changed the plan itself.
            self.look_at_plans(&round);
            if let Some(round) = self.without_templates(round) {
                return Ok((changed, round));
            }
        }
    }

    /// Leaves out the solutions that the user has neither named nor begun to write.
    fn without_templates(&self, mut round: Selection) -> Option<Selection> {
        // A mistake in judge.toml is for the round to report.
        let Some(here) = self.anywhere_in.as_ref().filter(|here| here.setup().is_ok()) else {
            return Some(round);
        };
        let mut names = edited(here);
        names.retain(|name| round.problems.is_empty() || round.problems.contains(name));
        if names.is_empty() {
            return None;
        } else if here.workspace().is_some() {
            round.problems = names;
        }
        Some(round)
    }

    fn look_at_plans(&self, selection: &Selection) {
        let mut places = places_as_typed(selection, self.workspace.as_ref());
        places.extend(self.anywhere_in.iter().flat_map(places_in));
        for (_, plan) in selection.plans().unwrap_or_default() {
            places.extend(plan.iter().flat_map(places_of));
        }
        self.changes.add(places, std::time::SystemTime::now());
    }
}

/// The words that name the solutions which are no longer templates.
fn edited(here: &Here) -> Vec<String> {
    let solutions = here.solutions().unwrap_or_default().into_iter();
    solutions.filter(|solution| solution.is_edited()).map(|solution| solution.word).collect()
}

/// Whether several problems are judged, each by its own files alone.
fn is_about_several(selection: &Selection) -> bool {
    let typed = selection.typed();
    (selection.problems.len() > 1 || selection.is_whole_workspace())
        && Role::ALL.iter().all(|&role| typed.program(role).is_none())
}

/// Where any solution may be saved, or a new one may arrive.
fn places_in(here: &Here) -> Vec<Place> {
    let folder = here.folder();
    if here.workspace().is_some() {
        let testdata = Place::CasesOfEach(folder.join("testdata"));
        return vec![Place::Code(folder.join("problems")), testdata];
    }
    let mut places = vec![Place::Shallow(folder.to_owned())];
    // That place misses the sources of a language that judge.toml adds.
    let solutions = here.solutions().unwrap_or_default().into_iter();
    places.extend(solutions.filter_map(|solution| solution.file).map(Place::File));
    places.extend(CASE_FOLDERS.map(|name| Place::CasesOfEach(folder.join(name))));
    places
}

/// All that can change a verdict of `plan`, besides what its programs include.
fn places_of(plan: &Plan) -> Vec<Place> {
    let mut places = Vec::from_iter(path::absolute(&plan.cases_path).map(Place::Cases));
    places.extend(plan.setup_file.clone().map(Place::File));
    places.extend(plan.problem.iter().map(|problem| Place::Code(problem.folder.clone())));
    if plan.problem.is_none() && !plan.cases_path.is_file() {
        // A problem.toml, a checker or an interactor may lie with the cases.
        places.extend(path::absolute(&plan.cases_path).map(Place::Shallow));
    }
    if let (None, Some((source, _))) = (&plan.problem, plan.file(Role::Solution)) {
        places.push(Place::Pairs(source.with_file_name("")));
    }
    for role in [Role::Solution, Role::Checker, Role::Interactor] {
        match plan.source(role) {
            Ok(Some(Source::File { path, language, .. })) => {
                places.push(Place::File(path.clone()));
                // Nothing tells which of its neighbours such a program reads.
                if language.is_simple() {
                    places.push(Place::Shallow(path.with_file_name("")));
                }
            }
            Ok(Some(Source::Command(words))) => {
                for file in words.iter().map(PathBuf::from).filter(|word| word.is_file()) {
                    places.extend([Place::Shallow(file.with_file_name("")), Place::File(file)]);
                }
            }
            Ok(Some(Source::Packaged(packaged))) => {
                places.extend(packaged.files.values().cloned().map(Place::File));
            }
            Ok(None) | Err(_) => {}
        }
    }
    places
}

/// Where a save may fix a problem that has no plan now, or bring a new one.
fn places_as_typed(selection: &Selection, workspace: Option<&Workspace>) -> Vec<Place> {
    let typed = selection.typed();
    let mut places = Vec::from_iter(typed.cases.iter().flat_map(path::absolute).map(Place::Cases));
    let words = whole_names(selection);
    let paths = words.iter().chain(&typed.solution).flat_map(path::absolute);
    let files: Vec<_> = paths.filter(|path| path.is_file()).collect();
    places.extend(Setup::file_nearest(&files).map(Place::File));
    for file in files {
        places.push(Place::File(file.with_file_name("problem.toml")));
        let folders = CASE_FOLDERS.map(|name| file.with_file_name(name));
        places.extend(folders.into_iter().filter(|folder| !folder.exists()).map(Place::Cases));
        places.push(Place::File(file));
    }
    let Some(workspace) = workspace else { return places };
    let problems = workspace.root.join("problems");
    let testdata = workspace.root.join("testdata");
    for name in words.iter().flat_map(|word| workspace.known_name(word)) {
        places.push(Place::Code(problems.join(&name)));
        places.extend(typed.cases.is_none().then(|| Place::Cases(testdata.join(&name))));
    }
    places
}

/// The words of `selection`, with the whole name for each one that is short or left out.
fn whole_names(selection: &Selection) -> Vec<String> {
    let whole = |word: Option<&str>| Subject::pick(word).ok()?.word;
    if selection.names_nothing() && !selection.is_whole_workspace() {
        return Vec::from_iter(whole(None));
    }
    selection.problems.iter().map(|word| whole(Some(word)).unwrap_or(word.clone())).collect()
}

/// The problems that the files belong to, or `None` if one of the files may matter to any problem.
/// Only those that were `asked` for count, or all if none was.
fn owners(workspace: &Workspace, asked: &[String], files: &[PathBuf]) -> Option<Vec<String>> {
    let is_asked =
        |name: &str| asked.is_empty() || asked.iter().any(|word| workspace.name_in(word) == name);
    let mut names = Vec::new();
    for file in files {
        let parts: Vec<_> = file.strip_prefix(&workspace.root).ok()?.iter().collect();
        match parts[..] {
            [top, name, _, ..] if top == "problems" || top == "testdata" => {
                names.push(name.to_str().filter(|name| is_asked(name))?);
            }
            _ => return None,
        }
    }
    let mut owners = workspace.names().ok()?;
    owners.retain(|known| names.contains(&known.as_str()));
    Some(owners).filter(|owners| !owners.is_empty())
}
