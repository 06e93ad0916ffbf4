//! What a word of the command line stands for: a problem, a solution's file, or both.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::beside;
use super::setup::Setup;
use super::typed::Typed;
use crate::language::{Language, Languages, is_script};
use crate::problem::{Description, Problem, Role, Workspace};
use crate::shell;
use crate::text::{self, show_path};

/// The default is no word at all, which leaves everything to the flags.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subject {
    /// The word that names it on a command line.
    pub(crate) word: Option<String>,
    pub(crate) problem: Option<Problem>,
    /// The solution, if it was named by its file. The path is absolute.
    pub(crate) file: Option<PathBuf>,
    /// Tells the user what was taken, if it was not named in full.
    pub(crate) remark: Option<String>,
}

impl From<Problem> for Subject {
    fn from(problem: Problem) -> Self {
        Self { word: Some(problem.name.clone()), problem: Some(problem), ..Self::default() }
    }
}

impl Subject {
    /// `word` is a problem's name, its folder, or a solution's file.
    pub(crate) fn find(word: &str) -> Result<Self> {
        let path = Path::new(word);
        let is_source = Language::of(path).is_some();
        if is_source && path.is_file() {
            return Self::of_file(word);
        }
        let named =
            Workspace::find().and_then(|workspace| Ok((workspace.known_name(word)?, workspace)));
        let error = match named {
            Ok((name, workspace)) => return workspace.problem(&name).map(Self::from),
            Err(error) => error,
        };
        if path.is_file() {
            Self::of_file(word)
        } else if let Some((workspace, name)) =
            workspace_of(&text::real_path(path).unwrap_or_default())
        {
            Ok(Self { word: Some(word.to_owned()), ..workspace.problem(&name)?.into() })
        } else if is_source && Workspace::find().is_ok() {
            bail!("{} does not exist, and {error}", show_path(path))
        } else if is_source {
            bail!("{} does not exist", show_path(path))
        } else {
            Err(error)
        }
    }

    pub(super) fn of_file(word: &str) -> Result<Self> {
        let file = text::absolute(word.as_ref())?;
        // Or a command line would take it for a flag.
        let word = if word.starts_with('-') { format!("./{word}") } else { word.to_owned() };
        Ok(Self { word: Some(word), file: Some(file), ..Self::default() })
    }

    /// Where `judge.toml` is looked for: at the problem, and then at the solution.
    pub(crate) fn places(&self, typed: &Typed) -> Vec<PathBuf> {
        let mut places = Vec::from_iter(typed.class.clone());
        places.extend(self.problem.iter().map(|problem| problem.folder.clone()));
        places.extend(self.file.clone());
        places.extend(typed.solution.as_deref().map(shell::files_in).unwrap_or_default());
        places
    }

    /// Takes the file of `--solution` as if it stood alone, and finds the problem that a file is for.
    pub(super) fn completed(mut self, typed: &Typed, languages: &Languages) -> Result<Self> {
        if self.word.is_none()
            && let Some(file) = typed.solution.as_deref().and_then(shell::file)
        {
            self.file = Some(text::absolute(&file)?);
        }
        let Some(file) = &self.file else { return Ok(self) };
        self.problem = owner_of(file, languages)?;
        // A problem's own solution goes by the problem's name, where that name finds it.
        if let Some(problem) = &self.problem
            && self.word.is_some()
            && Workspace::find().is_ok_and(|here| here.root == problem.root)
            && languages
                .program_in(&problem.folder, Role::Solution)
                .is_ok_and(|own| own == self.file)
        {
            return Ok(Self { remark: self.remark.clone(), ..problem.clone().into() });
        }
        Ok(self)
    }

    /// Whether its file is a source or a script, and so no case.
    pub(super) fn is_program(&self) -> bool {
        let languages =
            Setup::nearest(&Vec::from_iter(self.file.clone())).unwrap_or_default().languages;
        self.file.as_ref().is_some_and(|file| languages.of(file).is_some() || is_script(file))
    }

    /// Where the cases are, or else where they would be found.
    pub(super) fn cases_path(&self, typed: &Typed, languages: &Languages) -> PathBuf {
        if let Some(problem) = &self.problem {
            let file = self.file.as_ref().filter(|_| !problem.testdata.exists());
            let near = file.and_then(|file| beside::cases_near(file, languages));
            return near.unwrap_or(problem.testdata.clone());
        }
        beside::cases_of(self.source(typed, languages).as_deref(), languages)
    }

    /// The source file that was named. In a command such as `node a.js`, it is one of the words.
    pub(super) fn source(&self, typed: &Typed, languages: &Languages) -> Option<PathBuf> {
        let in_command = typed.solution.as_deref().filter(|_| self.word.is_none());
        let mut files = self
            .file
            .clone()
            .into_iter()
            .chain(in_command.map(shell::files_in).unwrap_or_default());
        text::absolute(&files.find(|file| languages.of(file).is_some())?).ok()
    }

    /// The folder with its `problem.toml`, checker and interactor. A solution that belongs to no
    /// problem of a workspace may have those in the `folder` of its cases.
    pub(super) fn home(
        &self,
        folder: &Path,
        typed: &Typed,
        languages: &Languages,
    ) -> Option<PathBuf> {
        if let Some(problem) = &self.problem {
            return Some(problem.folder.clone());
        }
        let source = self.file.clone().or_else(|| self.source(typed, languages));
        let stem = source.as_deref().and_then(Path::file_stem);
        let is_in_tests = folder
            .parent()
            .is_some_and(|parent| beside::CASE_FOLDERS.iter().any(|name| parent.ends_with(name)));
        let is_own = is_in_tests && folder.file_name() == stem;
        let has_settings = Description::file_in(folder).is_file();
        // Each folder of cases in a class is one problem's.
        let is_home = folder.is_dir() && (is_own || has_settings || typed.class.is_some());
        text::absolute(folder).ok().filter(|_| is_home)
    }

    /// The problem's name, or else that of the solution's file without its extension.
    pub(super) fn stem(&self) -> String {
        let of_problem = self.problem.as_ref().map(|problem| problem.name.clone());
        let of_file = self.file.as_deref().and_then(Path::file_stem);
        let of_file = of_file.map(|stem| stem.to_string_lossy().into_owned());
        of_problem.or(of_file).or(self.word.clone()).unwrap_or_default()
    }

    /// What reports call it.
    pub(crate) fn name(&self, typed: &Typed) -> String {
        self.word.clone().or(typed.solution.clone()).unwrap_or_default()
    }
}

/// The workspace and the name of `folder`, if it lies where a problem's folder does.
fn workspace_of(folder: &Path) -> Option<(Workspace, String)> {
    let problems = folder.parent().filter(|parent| parent.ends_with("problems"))?;
    let workspace = Workspace { root: problems.parent()?.to_owned() };
    Some((workspace, folder.file_name()?.to_str()?.to_owned()))
}

/// The problem in whose folder `file` lies.
///
/// People also keep whole contests in a folder that happens to be called `problems`, and what lies
/// there may be any problem's. So a folder counts only if something shows that it is one problem.
fn owner_of(file: &Path, languages: &Languages) -> Result<Option<Problem>> {
    let mut folders = file.ancestors().skip(1).enumerate();
    let found = folders.find_map(|(depth, folder)| Some((depth, folder, workspace_of(folder)?)));
    let Some((depth, folder, (workspace, name))) = found else { return Ok(None) };
    let is_declared = is_declared(&workspace, &name);
    let is_owner = match depth {
        0 => is_declared || !matches!(languages.program_in(folder, Role::Solution), Ok(None)),
        _ => is_declared && !beside::has_cases_near(file, languages),
    };
    is_owner.then(|| workspace.problem(&name)).transpose()
}

/// Whether a folder in `problems/` has the settings or the cases of one problem.
pub(super) fn is_declared(workspace: &Workspace, name: &str) -> bool {
    Description::file_in(&workspace.root.join("problems").join(name)).is_file()
        || workspace.root.join("testdata").join(name).is_dir()
}
