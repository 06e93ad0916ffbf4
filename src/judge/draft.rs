//! Writes a file whole or not at all: first under a hidden name beside it, which then is renamed.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use tempfile::NamedTempFile;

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
