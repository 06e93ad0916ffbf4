//! Makes several files and folders: all of them, or after an error or Ctrl-C none.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fs_err::{self as fs, File};

use crate::interrupt::{self, Postponed};

/// Removes what it made when it is dropped without a commit.
pub(super) struct Transaction {
    made: Vec<PathBuf>,
    _postponed: Postponed,
}

impl Transaction {
    pub(super) fn begin() -> Self {
        Self { made: Vec::new(), _postponed: interrupt::postpone() }
    }

    /// Makes the folder and those above it, where they are missing.
    pub(super) fn folder(&mut self, path: &Path) -> Result<()> {
        ensure!(!interrupt::requested(), "interrupted");
        if !path.is_dir() {
            path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
            // `new/..` exists as soon as `new` does.
            if !path.is_dir() {
                fs::create_dir(path)?;
                self.made.push(path.to_owned());
            }
        }
        Ok(())
    }

    /// Makes the file and its folder. A file that exists is an error.
    pub(super) fn file(&mut self, path: &Path, mut contents: impl Read) -> Result<()> {
        path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
        let mut file = File::create_new(path)?;
        self.made.push(path.to_owned());
        io::copy(&mut contents, &mut file)?;
        Ok(())
    }

    /// Keeps everything, if the `last_step`, which cannot be undone, succeeds.
    pub(super) fn commit(mut self, last_step: impl FnOnce() -> Result<()>) -> Result<()> {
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
