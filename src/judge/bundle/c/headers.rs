//! Which headers are the user's own, and where they lie.

use std::path::{Path, PathBuf};

use crate::bundle::file::Options;

/// The AtCoder Library. It is often installed among the system's headers, but few judges have it.
pub(super) const AC_LIBRARY: &str = "atcoder";

/// The name in `"name"` or `<name>`.
#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub name: &'a str,
    is_quoted: bool,
}

impl<'a> Header<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let is_quoted = text.starts_with('"');
        let (name, _) = text.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        Some(Self { name, is_quoted })
    }

    /// The folder that its name starts with, if that has a name.
    pub fn folder(self) -> Option<&'a str> {
        Some(self.name.split_once('/')?.0).filter(|folder| !matches!(*folder, "" | "." | ".."))
    }
}

pub(super) struct IncludePath<'a> {
    /// The include folders.
    pub folders: &'a [PathBuf],
    /// The solution's folder.
    pub home: &'a Path,
    pub options: &'a Options<'a>,
}

impl IncludePath<'_> {
    /// Whether the judge has it.
    pub fn is_provided(&self, header: Header) -> bool {
        header.folder().is_some_and(|folder| {
            self.options.keep.iter().any(|kept| kept == folder)
                || folder == AC_LIBRARY && self.options.judge.is_some_and(|it| it.has_ac_library)
        })
    }

    /// Looks where the compiler would, and last in the solution's folder.
    pub fn find(&self, from: &Path, header: Header) -> Option<PathBuf> {
        // A user's `bits/stdc++.h` only stands in for gcc's, which judges have.
        if header.folder() == Some("bits") && !header.is_quoted || header.name == "bits/stdc++.h" {
            return None;
        }
        let beside = header.is_quoted.then(|| folder_of(from));
        // But `<queue>` is not the program that queue.cpp was compiled to.
        let home = header.folder().map(|_| self.home);
        let folders =
            beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path)).chain(home);
        folders.map(|folder| folder.join(header.name)).find(|file| file.is_file())
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
