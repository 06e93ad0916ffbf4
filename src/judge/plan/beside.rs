//! Finds the cases of a solution, where no flag names them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::language::Languages;
use crate::text;

/// Where `oj download` and most people put the cases of a file that is in no problem's folder.
pub(crate) const CASE_FOLDERS: [&str; 2] = ["test", "tests"];

/// Where the cases of a solution without a problem are, or else where they would be found.
pub(super) fn cases_of(source: Option<&Path>, languages: &Languages) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let Some(source) = source else {
        let mut folders = CASE_FOLDERS.iter().map(|name| here.join(name));
        return folders.find(|folder| folder.is_dir()).unwrap_or(here.join(CASE_FOLDERS[1]));
    };
    // The current folder comes last, so that it cannot change which cases a file has.
    cases_near(source, languages)
        .or_else(|| own_folder(&here, source))
        .or_else(|| shared_folder(&here, source, languages))
        .or_else(|| Some(source.with_extension("in")).filter(|input| input.is_file()))
        .unwrap_or(
            source.with_file_name(CASE_FOLDERS[1]).join(source.file_stem().unwrap_or_default()),
        )
}

/// The cases that lie beside a source file. Those with its name come first.
pub(super) fn cases_near(source: &Path, languages: &Languages) -> Option<PathBuf> {
    let folder = source.parent()?;
    own_folder(folder, source)
        .or_else(|| saved_by_cph(source))
        .or_else(|| single_pair(source))
        .or_else(|| shared_folder(folder, source, languages))
}

/// `tests/a/` in `folder`, for a.cpp.
fn own_folder(folder: &Path, source: &Path) -> Option<PathBuf> {
    let stem = source.file_stem()?;
    CASE_FOLDERS.iter().map(|name| folder.join(name).join(stem)).find(|cases| cases.is_dir())
}

fn saved_by_cph(source: &Path) -> Option<PathBuf> {
    let start = format!(".{}_", source.file_name()?.display());
    let mut entries = fs::read_dir(source.with_file_name(".cph")).ok()?.flatten();
    Some(entries.find(|entry| entry.file_name().to_string_lossy().starts_with(&start))?.path())
}

/// `a.in`, if it has an answer.
fn single_pair(source: &Path) -> Option<PathBuf> {
    let has_answer = ["ans", "out"].iter().any(|end| text::is_text(&source.with_extension(end)));
    Some(source.with_extension("in")).filter(|input| input.is_file() && has_answer)
}

/// `tests/` in `folder`. With `tests/b/` for a b.cpp beside `source`, it is not for all.
fn shared_folder(folder: &Path, source: &Path, languages: &Languages) -> Option<PathBuf> {
    let neighbours = fs::read_dir(source.parent()?).ok()?.flatten().map(|entry| entry.path());
    let sources: Vec<_> = neighbours.filter(|file| languages.of(file).is_some()).collect();
    let is_for_all = |cases: &PathBuf| {
        let mut stems = sources.iter().filter_map(|file| file.file_stem());
        cases.is_dir() && !stems.any(|stem| cases.join(stem).is_dir())
    };
    CASE_FOLDERS.iter().map(|name| folder.join(name)).find(is_for_all)
}
