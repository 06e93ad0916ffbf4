//! Deletes a problem, its cases and its binaries in `Cargo.toml`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::binaries;
use super::manifest::{Binary, Manifest};
use crate::interrupt;
use crate::problem::{self, Workspace};
use crate::text::{count, show_path};

/// The folders that hold a subfolder for each problem.
const PARENTS: [&str; 3] = ["problems", "testdata", "tests/cases/snapshots"];

/// What there is to delete. The problem is not loaded, so one that is broken can go too.
pub(crate) struct Removal {
    root: PathBuf,
    name: String,
    folders: Vec<PathBuf>,
    binary_count: usize,
}

impl Removal {
    pub(crate) fn find(workspace: &Workspace, typed: &str) -> Result<Self> {
        let (root, name) = (workspace.root.clone(), workspace.name_in(typed));
        let holds_it =
            |parent: &PathBuf| problem::folder_names(parent).is_ok_and(|all| all.contains(&name));
        let parents = PARENTS.iter().map(|parent| root.join(parent)).filter(holds_it);
        let folders: Vec<_> = parents.map(|parent| parent.join(&name)).collect();
        let binary_count = listed(&Manifest::open(&root)?, &name).len();
        if folders.is_empty() && binary_count == 0 {
            return Err(workspace.unknown(&name));
        }
        Ok(Self { root, name, folders, binary_count })
    }

    /// `problems/a (2 files), testdata/a (4 files), 1 program in Cargo.toml`.
    pub(crate) fn describe(&self) -> String {
        let mut parts: Vec<_> = self.folders.iter().map(|folder| describe(folder)).collect();
        if self.binary_count > 0 {
            parts.push(format!("{} in Cargo.toml", count(self.binary_count, "program")));
        }
        parts.join(", ")
    }

    pub(crate) fn delete(&self) -> Result<()> {
        // Read anew: `judge listen` may have added to it while the user was asked.
        let mut manifest = Manifest::open(&self.root)?;
        for binary in listed(&manifest, &self.name) {
            manifest.remove(&binary.name)?;
        }
        let _postponed = interrupt::postpone();
        manifest.save()?;
        Ok(self.folders.iter().try_for_each(fs_err::remove_dir_all)?)
    }
}

/// The problem's binaries. An empty name or `.` must not stand for all of them.
fn listed(manifest: &Manifest, name: &str) -> Vec<Binary> {
    match Path::new(name).file_name() {
        Some(plain) if plain == name => {
            binaries::under(manifest, &Path::new("problems").join(name))
        }
        _ => Vec::new(),
    }
}

fn describe(folder: &Path) -> String {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| !entry.file_type().is_dir()).count();
    let size = if folder.is_symlink() { "a link".to_owned() } else { count(files, "file") };
    format!("{} ({size})", show_path(folder))
}
