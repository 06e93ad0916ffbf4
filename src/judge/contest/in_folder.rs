//! Makes a problem in a plain folder: `b.cpp`, and `tests/b/` for its cases and its `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::details::{Details, Made};
use super::name;
use super::starter::Starter;
use super::transaction::Transaction;
use crate::draft;
use crate::plan::{CASE_FOLDERS, Here};
use crate::problem::{Description, folder_names};
use crate::text::show_path;

pub(super) fn create(
    folder: &Path,
    name: &str,
    details: &Details,
    starter: &Starter,
) -> Result<Made> {
    let _lock = draft::lock(folder);
    name::validate(name)?;
    let source = folder.join(starter.file_named(name));
    ensure!(!exists(&source), "the name `{name}` is taken: {} exists", show_path(&source));
    let cases = cases_of(folder, name);
    let is_described = Description::file_in(&cases).exists();
    ensure!(
        !is_described
            || (details.title.is_none() && details.url.is_none())
            || details.is_in(&cases),
        "{} exists already; leave out --title and --url, or choose another name",
        show_path(&cases.join(Description::FILE_NAME))
    );
    complete(folder, name, details, starter)
}

pub(super) fn receive(here: &Here, details: &Details, starter: &Starter) -> Result<Made> {
    let folder = here.folder();
    let _lock = draft::lock(folder);
    let mut names = Vec::new();
    for parent in CASE_FOLDERS {
        names.extend(folder_names(&folder.join(parent)).unwrap_or_default());
    }
    if let Some(name) = names.iter().find(|name| details.is_in(&cases_of(folder, name))) {
        let stored = details.add_samples(&cases_of(folder, name))?;
        return Ok(Made { known: Some(stored), ..complete(folder, name, details, starter)? });
    }
    // Whatever is named like a solution may belong to another problem: a.py, a.in, or A.cpp. But
    // many people start an a.cpp from their template before the contest begins.
    let mut files = Vec::new();
    for entry in fs_err::read_dir(folder)? {
        files.push(entry?.path());
    }
    for solution in here.solutions()? {
        if solution.word == starter.file_named(&solution.name.to_lowercase())
            && !solution.is_edited()
        {
            files.retain(|file| Some(file) != solution.file.as_ref());
        }
    }
    names.extend(files.iter().filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned())));
    let is_free = |name: &str| !names.iter().any(|taken| taken.eq_ignore_ascii_case(name));
    complete(folder, &name::first_free(name::code(details), is_free)?, details, starter)
}

/// Makes those parts of the problem that are missing.
fn complete(folder: &Path, name: &str, details: &Details, starter: &Starter) -> Result<Made> {
    let description = details.description(name, None)?;
    let code = starter.code()?;
    let cases = cases_of(folder, name);
    let word = starter.file_named(name);

    let mut transaction = Transaction::begin();
    if !cases.is_dir() {
        transaction.whole_folder(&cases, |draft| {
            fs_err::write(draft.join(Description::FILE_NAME), &description)?;
            details.write_samples(draft)
        })?;
    }
    for (path, contents) in
        [(cases.join(Description::FILE_NAME), description.as_bytes()), (folder.join(&word), &code)]
    {
        if !exists(&path) {
            transaction.file(&path, contents)?;
        }
    }
    transaction.commit(|| Ok(()))?;
    Ok(Made { word, known: None })
}

/// `tests/NAME`, unless there is a `test/NAME`.
fn cases_of(folder: &Path, name: &str) -> PathBuf {
    let [test, tests] = CASE_FOLDERS.map(|parent| folder.join(parent).join(name));
    if test.is_dir() { test } else { tests }
}

/// A broken link counts, since writing to it would change another place.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
