//! Finds the main place of a solution's cases, where no flag names it.

use std::path::{Path, PathBuf};

use super::neighbours::{Neighbours, Owner, sources_in};
use crate::cases;
use crate::language::Languages;

/// Where `oj download` and most people put the cases of a file that is in no problem's folder.
pub(crate) const CASE_FOLDERS: [&str; 2] = ["test", "tests"];

/// Where the cases of a solution without a problem are, or else where new ones would be found.
pub(super) fn cases_of(source: Option<&Path>, languages: &Languages) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let Some(source) = source else {
        let mut folders = CASE_FOLDERS.iter().map(|name| here.join(name));
        return folders.find(|folder| folder.is_dir()).unwrap_or(here.join(CASE_FOLDERS[1]));
    };
    // The current folder comes last, so that it cannot change which cases a file has.
    let from_here = || {
        let cases = own_folders(&here, source).next();
        cases.or_else(|| shared_folder(&here, source, languages))
    };
    let stem = source.file_stem().unwrap_or_default();
    cases_near(source, languages)
        .or_else(|| from_here().filter(|_| !has_pairs_beside(source, languages)))
        .unwrap_or(source.with_file_name(CASE_FOLDERS[1]).join(stem))
}

/// The folder or file of cases that lies beside a source file. One with its name comes first.
pub(super) fn cases_near(source: &Path, languages: &Languages) -> Option<PathBuf> {
    let folder = source.parent()?;
    (own_folders(folder, source).next())
        .or_else(|| cases::saved_by_cph(source).into_iter().next())
        .or_else(|| shared_folder(folder, source, languages))
}

/// Whether a source has cases in its own folder or near it.
pub(super) fn has_cases_near(source: &Path, languages: &Languages) -> bool {
    cases_near(source, languages).is_some() || has_pairs_beside(source, languages)
}

fn has_pairs_beside(source: &Path, languages: &Languages) -> bool {
    let pairs = cases::pairs_in(&source.with_file_name(""), 1);
    !pairs.is_empty() && {
        let neighbours = Neighbours::of(source, languages);
        pairs.iter().any(|case| neighbours.owner_of(&case.name) != Owner::Neighbour)
    }
}

/// `test/a/` and `tests/a/` in `folder`, for a.cpp, if they exist.
pub(super) fn own_folders(folder: &Path, source: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let stem = source.file_stem().unwrap_or_default();
    CASE_FOLDERS.map(|name| folder.join(name).join(stem)).into_iter().filter(|own| own.is_dir())
}

/// `tests/` in `folder`. With `tests/b/` for a b.cpp beside `source`, it is not for all.
fn shared_folder(folder: &Path, source: &Path, languages: &Languages) -> Option<PathBuf> {
    let sources = sources_in(source.parent()?, languages).ok()?;
    let is_for_all = |cases: &PathBuf| {
        let mut stems = sources.iter().filter_map(|file| file.file_stem());
        cases.is_dir() && !stems.any(|stem| cases.join(stem).is_dir())
    };
    CASE_FOLDERS.iter().map(|name| folder.join(name)).find(is_for_all)
}
