//! Ctrl-C: temporary folders are removed before the judge exits.
//!
//! Running programs need no care here: each supervisor kills its own once the judge is gone.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// What a shell reports for a command that Ctrl-C ended.
pub(crate) const EXIT_STATUS: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static DEFERRED: AtomicBool = AtomicBool::new(false);
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// How many [`Postponed`] values are alive, and the signal that one was dropped.
static POSTPONED: (Mutex<usize>, Condvar) = (Mutex::new(0), Condvar::new());

/// Takes over Ctrl-C and SIGTERM. Called once, before any subcommand. `farewell` runs last of all.
#[cfg(feature = "cli")]
pub(crate) fn install(farewell: fn()) -> Result<()> {
    ctrlc::set_handler(move || {
        REQUESTED.store(true, SeqCst);
        if DEFERRED.swap(false, SeqCst) {
            return;
        }
        // Both locks are held until the exit, so that no new step starts and no new folder appears.
        let steps = POSTPONED.0.lock().unwrap_or_else(PoisonError::into_inner);
        let _steps = POSTPONED.1.wait_while(steps, |steps| *steps > 0);
        let folders = FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
        for folder in folders.iter() {
            // A worker may add a file while its folder is being emptied.
            let _ = (0..5).any(|_| std::fs::remove_dir_all(folder).is_ok());
        }
        farewell();
        std::process::exit(EXIT_STATUS.into());
    })
    .context("cannot handle Ctrl-C")
}

/// Makes the next Ctrl-C only set [`requested`], for a command that wants to sum up first.
pub(crate) fn defer() {
    DEFERRED.store(true, SeqCst);
}

pub(crate) fn requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// While this lives, Ctrl-C does not exit: for a short step that must be finished or undone.
pub(crate) struct Postponed(());

pub(crate) fn postpone() -> Postponed {
    *POSTPONED.0.lock().unwrap_or_else(PoisonError::into_inner) += 1;
    Postponed(())
}

impl Drop for Postponed {
    fn drop(&mut self) {
        *POSTPONED.0.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        POSTPONED.1.notify_all();
    }
}

/// A temporary folder that is removed when dropped, and on Ctrl-C.
pub(crate) fn scratch_folder() -> Result<TempDir> {
    scratch_folder_in(&std::env::temp_dir(), "judge-")
}

/// Like [`scratch_folder`], but in `parent`.
pub(crate) fn scratch_folder_in(parent: &Path, prefix: &str) -> Result<TempDir> {
    let mut folders = FOLDERS.lock().unwrap_or_else(PoisonError::into_inner);
    let folder =
        TempDir::with_prefix_in(prefix, parent).context("cannot make a temporary folder")?;
    folders.retain(|folder| folder.exists());
    folders.push(folder.path().to_owned());
    Ok(folder)
}
