//! Reads a problem that the CPH editor plug-in has saved, by writing its tests to a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::package::{Package, read_small};
use super::{Suite, layout};
use crate::interrupt::scratch_folder;
use crate::settings::Settings;
use crate::text::{escape, show_path};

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
