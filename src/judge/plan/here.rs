//! What kind of folder the user is in, and which solutions it has.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::beside::{self, CASE_FOLDERS};
use super::neighbours::{is_helper, sources_in};
use super::setup::Setup;
use super::subject::is_declared;
use crate::language::{self, Language};
use crate::problem::bundle_mark::is_untouched_bundle;
use crate::problem::{Role, TEMPLATE_FOLDER, Workspace};
use crate::text;

/// The current folder.
#[derive(Clone, Debug)]
pub(crate) enum Here {
    /// It lies in the folder of this problem, or in that of its cases.
    Problem(Workspace, String),
    /// It lies anywhere else in a workspace.
    Workspace(Workspace),
    /// A plain folder, where each solution is one source file.
    Folder(PathBuf),
}

/// A problem of a workspace, or a source file in a plain folder.
pub(crate) struct Solution {
    /// What names it on a command line: `d-castle`, or `d.cpp`.
    pub(crate) word: String,
    /// The same without an extension.
    pub(crate) name: String,
    /// A problem may have none.
    pub(crate) file: Option<PathBuf>,
    /// When its folder was made. A source has no such date, since editors make it anew at each save.
    pub(super) made: Option<SystemTime>,
    pub(crate) saved: Option<SystemTime>,
    /// The texts that it may have started from.
    templates: Vec<String>,
}

impl Here {
    pub(crate) fn find() -> Result<Self> {
        let folder = std::env::current_dir()?;
        let Some(workspace) = Workspace::around(&folder) else { return Ok(Self::Folder(folder)) };
        let languages = Setup::nearest(&[]).unwrap_or_default().languages;
        let path = folder.strip_prefix(&workspace.root)?;
        let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap_or_default()).collect();
        let is_problem = |name: &str| {
            let own = workspace.root.join("problems").join(name);
            let has_solution = !matches!(languages.program_in(&own, Role::Solution), Ok(None));
            own.is_dir() && (has_solution || is_declared(&workspace, name))
        };
        // The `tests/` of a cargo package is not for cases.
        let is_package = folder.join("Cargo.toml").is_file();
        let has_cases = |file: &PathBuf| !is_package && beside::has_cases_near(file, &languages);
        Ok(match parts[..] {
            [] | ["problems"] => Self::Workspace(workspace),
            ["problems" | "testdata", name, ..] if is_problem(name) => {
                Self::Problem(workspace, name.to_owned())
            }
            // People also keep their own folders in or beside one that is called `problems`.
            ["problems", ..] => Self::Folder(folder),
            _ if !workspace.root.join("testdata").is_dir() => Self::Folder(folder),
            _ if sources_in(&folder, &languages)?.iter().any(has_cases) => Self::Folder(folder),
            _ => Self::Workspace(workspace),
        })
    }

    pub(crate) fn workspace(&self) -> Option<&Workspace> {
        match self {
            Self::Problem(workspace, _) | Self::Workspace(workspace) => Some(workspace),
            Self::Folder(_) => None,
        }
    }

    /// The plain folder, or the workspace's root.
    pub(crate) fn folder(&self) -> &Path {
        match self {
            Self::Problem(workspace, _) | Self::Workspace(workspace) => &workspace.root,
            Self::Folder(folder) => folder,
        }
    }

    /// The `judge.toml` that holds for a new problem here.
    pub(crate) fn setup(&self) -> Result<Setup> {
        self.workspace().map_or_else(|| Setup::nearest(&[]), Setup::of)
    }

    /// In the order of their names.
    pub(crate) fn solutions(&self) -> Result<Vec<Solution>> {
        let setup = self.setup()?;
        match self {
            Self::Problem(workspace, _) | Self::Workspace(workspace) => problems(workspace, &setup),
            Self::Folder(folder) => loose_solutions(folder, &setup),
        }
    }
}

fn problems(workspace: &Workspace, setup: &Setup) -> Result<Vec<Solution>> {
    let main_in = |folder: &Path| setup.languages.program_in(folder, Role::Solution).ok()?;
    let mut templates = setup.templates.clone();
    templates.extend(main_in(&workspace.root.join(TEMPLATE_FOLDER)));
    let templates = texts_of(&templates);
    let solution = |name: String| {
        let folder = workspace.root.join("problems").join(&name);
        let file = main_in(&folder);
        let saved = file.as_deref().and_then(saved_at);
        let templates = templates.clone();
        Solution { word: name.clone(), name, file, made: made_at(&folder), saved, templates }
    };
    Ok(workspace.names()?.into_iter().map(solution).collect())
}

fn loose_solutions(folder: &Path, setup: &Setup) -> Result<Vec<Solution>> {
    let templates = texts_of(&setup.templates);
    let mut solutions = Vec::new();
    for file in sources_in(folder, &setup.languages)? {
        let word = file.file_name().unwrap_or_default().display().to_string();
        let name = file.file_stem().unwrap_or_default().display().to_string();
        let mut homes = CASE_FOLDERS.iter().map(|cases| folder.join(cases).join(&name));
        let cases = homes.find(|home| home.is_dir());
        let is_no_solution = cases.is_none() && (is_helper(&file) || is_untouched_bundle(&file));
        if is_no_solution || setup.templates.contains(&file) {
            continue;
        }
        solutions.push(Solution {
            word,
            name,
            made: cases.as_deref().and_then(made_at),
            saved: saved_at(&file),
            file: Some(file),
            templates: templates.clone(),
        });
    }
    Ok(solutions)
}

impl Solution {
    /// Whether it has no folder of cases, and one of `all` imports or includes it. A test of a
    /// solution does not count.
    pub(super) fn is_library_of(&self, all: &[Self]) -> bool {
        let Some(file) = self.file.as_ref().filter(|_| self.made.is_none()) else { return false };
        let mut others =
            all.iter().filter(|it| !it.name.starts_with("test")).flat_map(|it| &it.file);
        others.any(|other| other != file && language::own_files(other).contains(file))
    }

    /// Whether it has a source that is neither empty nor a template.
    pub(crate) fn is_edited(&self) -> bool {
        let Some(file) = &self.file else { return false };
        let Ok(code) = text::read_lossy(file) else { return true };
        let built_in = Language::of(file).map(|language| language.template.code);
        let mut templates = self.templates.iter().map(String::as_str).chain(built_in).chain([""]);
        !templates.any(|template| template.split_whitespace().eq(code.split_whitespace()))
    }
}

fn texts_of(files: &[PathBuf]) -> Vec<String> {
    files.iter().flat_map(|file| text::read_lossy(file)).collect()
}

fn saved_at(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// The earlier of its two dates: a copy is made late, and a save inside it changes the other date.
fn made_at(folder: &Path) -> Option<SystemTime> {
    let metadata = folder.metadata().ok()?;
    [metadata.created(), metadata.modified()].into_iter().flatten().min()
}
