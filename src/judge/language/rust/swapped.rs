//! Catches the sources that cargo takes for unchanged.
//!
//! Cargo goes by the date of the last edit, so after `mv old.rs main.rs` it keeps the binary of the
//! file that is gone. A moved file betrays itself by another date. A moved folder or a changed link
//! does not, so beside each executable lies a record of the contents that it was built from.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::language::cache::{hash, modified};
use crate::language::compiler::read_dependencies;
use crate::text::show_path;

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Record {
    built: Option<SystemTime>,
    contents: HashMap<PathBuf, u64>,
}

/// Dates anew each source that `executable` was not built from, and returns whether there was one.
/// `libraries` has the folder of each library's sources, and the file that it was built into.
pub(super) fn redate(executable: &Path, libraries: &[(PathBuf, PathBuf)]) -> Result<bool> {
    let sources = read_dependencies(&executable.with_extension("d")).unwrap_or_default();
    let contents = sources.iter().flat_map(|file| Some((file.clone(), hash(fs::read(file).ok()?))));
    let now = Record { built: modified(executable), contents: contents.collect() };
    let record = executable.with_extension("sources.json");
    let before: Record =
        serde_json::from_slice(&fs::read(&record).unwrap_or_default()).unwrap_or_default();

    let mut redated = false;
    for (source, contents) in &now.contents {
        let library = libraries.iter().find(|(folder, _)| source.starts_with(folder));
        let built = library.map_or(executable, |(_, built)| built);
        let differs = before.built == now.built && before.contents.get(source) != Some(contents);
        if differs || placed(source) > modified(built) {
            // Only on Windows does setting a date take the right to write.
            let file = File::options().read(true).append(cfg!(windows)).open(source);
            let result = file.and_then(|file| file.set_modified(SystemTime::now()));
            redated |= result.is_ok();
            if differs {
                let shown = show_path(source);
                result
                    .with_context(|| format!("cargo misses that {shown} changed; save it anew"))?;
            }
        }
    }
    if !redated && now != before {
        let _ = serde_json::to_vec(&now).map(|json| fs::write(record, json));
    }
    Ok(redated)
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
