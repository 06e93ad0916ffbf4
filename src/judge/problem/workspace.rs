//! Finds the workspace, and loads its problems by name.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{Problem, Role};
use crate::text::{self, escape};

/// The folder of a workspace whose files each new problem starts from.
pub(crate) const TEMPLATE_FOLDER: &str = "template";

/// A workspace: any folder with `problems/`.
#[derive(Clone, Debug)]
pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub(crate) fn find() -> Result<Self> {
        Self::around(Path::new("."))
            .context("no problems/ folder here or above; `judge init` makes one")
    }

    /// The workspace that holds `path`, if any.
    pub(crate) fn around(path: &Path) -> Option<Self> {
        let path = std::path::absolute(path).ok()?;
        let root = path.ancestors().find(|at| at.join("problems").is_dir())?.to_owned();
        Some(Self { root })
    }

    /// The names of all problems, sorted.
    pub(crate) fn names(&self) -> Result<Vec<String>> {
        folder_names(&self.root.join("problems"))
    }

    /// The name that `typed` stands for. A path to a problem's folder names it too: a shell's
    /// completion such as `problems/maze/`, or `.` inside it.
    pub(crate) fn name_in(&self, typed: &str) -> String {
        let name = typed.trim_end_matches('/');
        let name = name.strip_prefix("problems/").unwrap_or(name);
        let folder_name = || {
            let folder = Path::new(typed).canonicalize().ok()?;
            let homes = ["problems", "testdata"].map(|home| self.root.join(home).canonicalize());
            homes.iter().flatten().find(|&home| folder.parent() == Some(home))?;
            Some(folder.file_name()?.to_str()?.to_owned())
        };
        // A plain name is never taken for a path, which a link could lead to another problem.
        let is_path = name.contains(['/', '\\']) || name == "." || name == "..";
        is_path.then(folder_name).flatten().unwrap_or_else(|| name.to_owned())
    }

    /// The error for a name that no problem has.
    pub(crate) fn unknown(&self, name: &str) -> anyhow::Error {
        let names = self.names().unwrap_or_default();
        let hint = text::suggest(name, names.iter().map(String::as_str));
        anyhow!("no problem is named `{}`{hint}", escape(name))
    }

    /// Like [`Self::name_in`], but the problem must exist, and the path of its solution names it too.
    pub(crate) fn known_name(&self, name: &str) -> Result<String> {
        let path = Path::new(name);
        let is_solution =
            path.is_file() && path.file_stem() == Some(Role::Solution.stem().as_ref());
        let folder = path.with_file_name(".");
        let owner = folder.to_str().filter(|_| is_solution).map(|folder| self.name_in(folder));
        let names = self.names()?;
        let name = owner.filter(|owner| names.contains(owner)).unwrap_or(self.name_in(name));
        if names.contains(&name) { Ok(name) } else { Err(self.unknown(&name)) }
    }

    /// Loads a problem.
    pub(crate) fn problem(&self, name: &str) -> Result<Problem> {
        let name = &self.known_name(name)?;
        let folder = self.root.join("problems").join(name);
        Problem::read(name, &self.root, folder, self.root.join("testdata").join(name))
    }
}

/// The visible folders in `parent`, sorted.
pub(crate) fn folder_names(parent: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs_err::read_dir(parent)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() && !name.starts_with('.') {
            names.push(name);
        }
    }
    alphanumeric_sort::sort_str_slice(&mut names);
    Ok(names)
}
