//! The empty folder in which a program runs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err as fs;

use super::job::Job;

/// It lies alone in another folder, so that `../out.txt` too is the run's own.
const NAME: &str = "case";

/// A folder that one program after another runs in, and that is emptied in between.
pub(super) struct RunFolder {
    outer: PathBuf,
}

impl RunFolder {
    /// `outer` need not exist.
    pub(super) fn new(outer: PathBuf) -> Self {
        Self { outer }
    }

    pub(super) fn path(&self) -> PathBuf {
        self.outer.join(NAME)
    }

    /// Empties the folder, gives it the job's input file, and returns the job as it runs there.
    pub(super) fn admit(&mut self, job: Job) -> Result<Job> {
        // Most programs leave nothing, and looking is quicker than making the folder anew.
        let is_clean = names_in(&self.outer).is_some_and(|names| names == [NAME])
            && names_in(&self.path()).is_some_and(|names| names.is_empty());
        if !is_clean {
            // A program may have taken away the right to delete what it made.
            if self.outer.exists() && fs::remove_dir_all(&self.outer).is_err() {
                let parent = self.outer.parent().unwrap_or(&self.outer);
                self.outer = tempfile::tempdir_in(parent)?.keep();
            }
            fs::create_dir_all(self.path())?;
        }
        if let Some((name, input)) = &job.input_file {
            // Not `fs::copy`, which would hand on that the user's file is read-only.
            let mut copy = fs::File::create(self.path().join(name))?;
            std::io::copy(fs::File::open(input)?.file_mut(), copy.file_mut())?;
        }
        Ok(Job { folder: Some(self.path().into()), ..job })
    }
}

/// `None` if `folder` cannot be listed, or holds a link, which could lead to the files of the user.
fn names_in(folder: &Path) -> Option<Vec<OsString>> {
    let entries = std::fs::read_dir(folder).ok()?;
    entries.map(|entry| entry.ok().filter(is_no_link).map(|entry| entry.file_name())).collect()
}

fn is_no_link(entry: &std::fs::DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| !kind.is_symlink())
}
