//! Makes several files and folders: all of them, or after an error or Ctrl-C none.
//!
//! Each appears whole, so a kill leaves only some of them missing.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err::{self as fs, File};

use crate::draft;
use crate::interrupt::{self, Postponed};
use crate::text::show_path;

/// Removes what it made when it is dropped without a commit.
pub(crate) struct Transaction {
    made: Vec<PathBuf>,
    _postponed: Postponed,
}

impl Transaction {
    pub(crate) fn begin() -> Self {
        Self { made: Vec::new(), _postponed: interrupt::postpone() }
    }

    /// Makes the folder and those above it, where they are missing.
    pub(crate) fn folder(&mut self, path: &Path) -> Result<()> {
        ensure!(!interrupt::requested(), "interrupted");
        if !path.is_dir() {
            path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
            // `new/..` exists as soon as `new` does.
            if !path.is_dir() {
                let cannot_make = || format!("cannot make {}", show_path(path));
                std::fs::create_dir(path).with_context(cannot_make)?;
                self.made.push(path.to_owned());
            }
        }
        Ok(())
    }

    /// Makes the file and its folder. A file that exists is an error.
    pub(crate) fn file(&mut self, path: &Path, mut contents: impl Read) -> Result<()> {
        self.whole(path, |draft| {
            io::copy(&mut contents, &mut File::create_new(draft)?)?;
            Ok(())
        })
    }

    /// Makes a folder with the files that `fill` writes. A folder that exists is an error.
    pub(crate) fn whole_folder(
        &mut self,
        path: &Path,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        self.whole(path, |draft| {
            fs::create_dir(draft)?;
            fill(draft)
        })
    }

    fn whole(&mut self, path: &Path, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let path = &std::path::absolute(path)?;
        let parent = path.parent().unwrap_or(path);
        self.folder(parent)?;
        let hidden = draft::folder_in(parent)?;
        let draft = hidden.path().join("draft");
        make(&draft)?;
        draft::publish(&draft, path)?;
        self.made.push(path.to_owned());
        Ok(())
    }

    /// Keeps everything, if the `last_step`, which cannot be undone, succeeds.
    pub(crate) fn commit(mut self, last_step: impl FnOnce() -> Result<()>) -> Result<()> {
        ensure!(!interrupt::requested(), "interrupted");
        last_step()?;
        self.made.clear();
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        for path in self.made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        }
    }
}
