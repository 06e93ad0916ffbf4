//! The environment that a judged program gets, so that the user's shell changes no verdict.
//!
//! Countless variables change what a program does: `PYTHONUNBUFFERED` hides a missing flush,
//! `FORCE_COLOR` makes Node colour its numbers, and templates ask for `LOCAL`. No list of them could
//! be complete. So a program gets only the variables that tell where things are installed.

use std::env::{self, JoinPathsError};
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// How the names of other such variables end. A version manager's `PYENV_VERSION` chooses a folder.
const ENDINGS: [&str; 5] = ["PATH", "_VERSION", "_TOOLCHAIN", "USER", "USERNAME"];
/// What the system's own programs count on.
const SYSTEM: [&str; 5] =
    ["LOGNAME", "PATHEXT", "SYSTEMDRIVE", "HOMEDRIVE", "PROCESSOR_ARCHITECTURE"];
/// These name a place too, but load a file into every program, or lead it to the user's own folder.
const INTRUDERS: [&str; 4] = ["LD_PRELOAD", "DYLD_INSERT_LIBRARIES", "PWD", "OLDPWD"];

static KEPT: LazyLock<Vec<(OsString, OsString)>> = LazyLock::new(|| {
    let mut kept: Vec<_> = env::vars_os().filter(|(name, value)| is_kept(name, value)).collect();
    if cfg!(unix) {
        kept.push(("LANG".into(), "C.UTF-8".into()));
    }
    kept
});

fn is_kept(name: &OsStr, value: &OsStr) -> bool {
    let name = name.to_string_lossy().to_uppercase();
    let is_place = Path::new(value).is_absolute() && !INTRUDERS.contains(&&*name);
    // Python's other variables are all switches, even `PYTHONSAFEPATH`.
    let is_named = ENDINGS.iter().any(|end| name.ends_with(end)) && !name.starts_with("PYTHON");
    is_place || is_named || SYSTEM.contains(&&*name)
}

/// Keeps from `command` every other variable of the judge's environment.
pub(crate) fn restrict(command: &mut Command) -> &mut Command {
    command.env_clear().envs(KEPT.iter().map(|(name, value)| (name, value)))
}

/// The folders that the variable `name` lists, as absolute paths, and then `more`.
pub(crate) fn search_path(name: &str, more: &[PathBuf]) -> Result<OsString, JoinPathsError> {
    let list = env::var_os(name).unwrap_or_default();
    let listed = env::split_paths(&list).flat_map(path::absolute);
    env::join_paths(listed.chain(more.iter().cloned()).filter(|folder| can_be_listed(folder)))
}

/// No search path can hold a folder such as `Round 1: Div 2`, which has the separator in its name.
pub(crate) fn can_be_listed(folder: &Path) -> bool {
    env::join_paths([folder]).is_ok()
}
