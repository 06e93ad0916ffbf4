//! Writes a file whole or not at all: first under a hidden name beside it, which then is renamed.
//!
//! Judges that add files to one folder take turns, so that they never choose the same names.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, TempDir};

use crate::interrupt;
use crate::text::show_path;

const FOLDER_PREFIX: &str = ".judge-draft-";

/// Makes the file, or replaces its contents. A link is followed, and permissions stay.
pub(crate) fn replace(path: &Path, contents: impl Read) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let draft = beside(&path, contents)?;
    if let Ok(old) = path.metadata() {
        fs::set_permissions(&draft, old.permissions())?;
    }
    Ok(draft.persist(path).map(drop)?)
}

/// Makes the file, and fails if there is one.
pub(crate) fn create(path: &Path, contents: impl Read) -> io::Result<()> {
    Ok(beside(path, contents)?.persist_noclobber(path).map(drop)?)
}

fn beside(path: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    // Opened by hand, because tempfile's own files are readable by their owner alone.
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    io::copy(&mut contents, draft.as_file_mut())?;
    Ok(draft)
}

/// While this lives, another judge that asks for the same folder waits. A kill releases it.
#[derive(Default)]
pub(crate) struct Lock {
    _file: Option<File>,
}

/// Where the file system has no locks, nothing waits.
pub(crate) fn lock(folder: &Path) -> Lock {
    let file = if cfg!(windows) { stand_in_for(folder) } else { File::open(folder) };
    Lock { _file: file.ok().filter(|file| file.lock().is_ok()) }
}

/// Windows can lock only a file.
fn stand_in_for(folder: &Path) -> io::Result<File> {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(folder.canonicalize()?);
    let path = std::env::temp_dir().join(format!("judge-{hash:x}.lock"));
    File::options().write(true).create(true).truncate(false).open(path)
}

/// A hidden folder for drafts. Those that a killed judge has left are removed, so the caller must
/// hold the [`lock`] under which `parent` is changed.
pub(crate) fn folder_in(parent: &Path) -> Result<TempDir> {
    for entry in fs_err::read_dir(parent)?.flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(FOLDER_PREFIX.as_bytes()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    interrupt::scratch_folder_in(parent, FOLDER_PREFIX)
        .with_context(|| format!("cannot write in {}", show_path(parent)))
}

/// Gives a finished file or folder its name in one step, and fails if the name is taken.
pub(crate) fn publish(draft: &Path, path: &Path) -> Result<()> {
    ensure!(path.symlink_metadata().is_err(), "{} is in the way", show_path(path));
    fs::rename(draft, path).with_context(|| format!("cannot write {}", show_path(path)))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn only_the_contents_change_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        create(&file, "old".as_bytes()).unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        replace(&link, "new".as_bytes()).unwrap();
        create(&file, "other".as_bytes()).unwrap_err();
        // A folder opens, but cannot be read.
        replace(&file, File::open(&folder).unwrap()).unwrap_err();
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
