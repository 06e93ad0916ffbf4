//! Reads a problem that the CPH editor plug-in has saved, by writing its tests to a temporary folder.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::package::{Package, read_small};
use super::{Suite, layout};
use crate::interrupt::scratch_folder;
use crate::settings::Settings;
use crate::text::{escape, real_path, show_path};

const MOST_KIB: u64 = 32 << 10;
const MOST_TESTS: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    tests: Vec<Test>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: Box<str>,
    output: Box<str>,
}

/// The one `.prob` file in `folder` or in its `.cph/`.
pub(super) fn file_in(folder: &Path) -> Result<Option<PathBuf>> {
    let entries = [folder.to_owned(), folder.join(".cph")].into_iter().flat_map(fs::read_dir);
    let mut files: Vec<_> = entries.flatten().flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "prob"));
    if let [first, _, ..] = &files[..] {
        bail!(
            "{} holds several CPH problems; name one, such as {}",
            show_path(folder),
            show_path(first)
        );
    }
    Ok(files.pop())
}

/// The files in which CPH has saved the tests of `source`, the newest first.
///
/// It names a file by a hash of the source's path, so each move of the folder leaves one behind. If
/// one file has the present path in it, that one is alone.
pub(crate) fn saved_by_cph(source: &Path) -> Vec<PathBuf> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Origin {
        src_path: PathBuf,
    }
    let start = format!(".{}_", source.file_name().unwrap_or_default().display());
    let is_named = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let hash = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.chars().all(char::is_alphanumeric))
    };
    let is_for_this_path = |file: &&PathBuf| {
        let origin =
            read_small(file, MOST_KIB).ok().and_then(|text| serde_json::from_slice(&text).ok());
        origin
            .is_some_and(|Origin { src_path }| real_path(&src_path).ok() == real_path(source).ok())
    };
    let entries = fs::read_dir(source.with_file_name(".cph")).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(is_named).collect();
    files.sort_by_key(|file| {
        (Reverse(file.metadata().and_then(|it| it.modified()).ok()), file.clone())
    });
    match files.iter().find(is_for_this_path) {
        Some(file) => vec![file.clone()],
        None => files,
    }
}

pub(super) fn read(path: &Path) -> Result<Suite> {
    let shown = show_path(path);
    let saved: Saved =
        serde_json::from_slice(&read_small(path, MOST_KIB)?).with_context(|| shown.clone())?;
    ensure!(saved.tests.len() <= MOST_TESTS, "{shown} holds more than {MOST_TESTS} tests");
    let folder = scratch_folder()?;
    let write = |name: String, text: &str| fs_err::write(folder.path().join(name), text);
    for (number, test) in (1..).zip(saved.tests) {
        write(format!("{number}.in"), &test.input)?;
        // CPH saves an answer that was never filled in as an empty one.
        if !test.output.is_empty() {
            write(format!("{number}.out"), &test.output)?;
        }
    }
    // CPH applies no limits itself, so a zero means that none is known.
    let known = |limit: Option<f64>| limit.filter(|limit| *limit > 0.0);
    let settings = Settings {
        time_limit: known(saved.time_limit).map(|milliseconds| milliseconds / 1000.0),
        memory_limit: known(saved.memory_limit),
        ..Settings::default()
    };
    let checker = saved.custom_checker_path.filter(|checker| !checker.trim().is_empty());
    let package = Package {
        checker: checker.map(|it| {
            Err(format!("the problem has the checker {}, in CPH's own convention", escape(it)))
        }),
        interactor: (saved.interactive == Some(true))
            .then(|| Err("the problem is interactive, so its tests are transcripts".to_owned())),
        ..Package::default()
    };
    let suite = layout::scan(folder.path())?;
    Ok(Suite { settings, package: Some(package), unpacked: Some(folder), ..suite })
}
