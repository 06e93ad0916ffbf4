//! Catches the sources that cargo takes for unchanged.
//!
//! Cargo goes by the date of the last edit, so after `mv old.rs main.rs` it keeps the binary of the
//! file that is gone. So beside each executable lies a record of the contents that it was built
//! from. Where there is no record yet, a moved file still shows by the date of the move.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::language::cache::{hash, modified};
use crate::language::dependencies::Dependencies;

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Record {
    built: Option<SystemTime>,
    contents: HashMap<PathBuf, u64>,
}

/// The files of cargo's that went into `executable` and were not built from today's sources.
/// `libraries` has the folder of each library's sources, and the file that it was built into.
pub(super) fn outdated(executable: &Path, libraries: &[(PathBuf, PathBuf)]) -> BTreeSet<PathBuf> {
    let sources = Dependencies::read(&executable.with_extension("d")).files;
    let contents = sources.iter().flat_map(|file| Some((file.clone(), hash(fs::read(file).ok()?))));
    let now = Record { built: modified(executable), contents: contents.collect() };
    let record = executable.with_extension("sources.json");
    let before: Record =
        serde_json::from_slice(&fs::read(&record).unwrap_or_default()).unwrap_or_default();
    if now == before {
        return BTreeSet::new();
    }

    let mut outdated = BTreeSet::new();
    for (source, contents) in &now.contents {
        // A library and a program may share a folder, and then the source may be part of either.
        let near = libraries.iter().filter(|(folder, _)| source.starts_with(folder));
        let old_contents = before.contents.get(source);
        let has_changed = old_contents != Some(contents);
        for built in near.map(|(_, built)| built.as_path()).chain([executable]) {
            let is_kept = modified(built) <= before.built;
            let is_moved_in = placed(source) > modified(built);
            let is_missed = is_kept && old_contents.is_some();
            if has_changed && (is_missed || is_moved_in) && modified(source) <= modified(built) {
                outdated.insert(built.to_owned());
            }
        }
    }
    if outdated.is_empty() {
        let _ = serde_json::to_vec(&now).map(|json| fs::write(record, json));
    }
    outdated
}

/// Removes a file that cargo has built, so that it builds that again.
pub(super) fn discard(built: &Path) {
    let name = crate_name(built);
    // Cargo keeps the real file under a name with a hash, and would only link to that again.
    for folder in [built.with_file_name(""), built.with_file_name("deps")] {
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        for file in files.filter(|file| file.extension() == built.extension()) {
            if crate_name(&file) == name {
                let _ = fs::remove_file(file);
            }
        }
    }
}

/// `a_b` for both `a-b.exe` and `a_b-0123456789abcdef.exe`.
fn crate_name(built: &Path) -> String {
    let stem = built.file_stem().unwrap_or_default().to_string_lossy();
    let is_hash = |end: &str| end.len() == 16 && end.bytes().all(|byte| byte.is_ascii_hexdigit());
    let name =
        stem.rsplit_once('-').filter(|(_, end)| is_hash(end)).map_or(&*stem, |(name, _)| name);
    name.replace('-', "_")
}

/// When a file was last moved, copied or written: unlike the date of its last edit, this never goes back.
#[cfg(unix)]
fn placed(path: &Path) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let metadata = path.metadata().ok()?;
    let since_epoch =
        std::time::Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH.checked_add(since_epoch)
}

#[cfg(not(unix))]
fn placed(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.created().ok()
}
