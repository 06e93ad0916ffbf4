//! Makes a problem from the files in `template/`, whole or not at all.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use toml_edit::{DocumentMut, Item, Value};

use super::manifest::Manifest;
use super::{binaries, name};
use crate::cases::{self, Suite};
use crate::problem::{Problem, Repository, Role};
use crate::text::{self, show_path};

const TEMPLATE: &str = "template";

/// The solution where the template has none.
const BARE_SOLUTION: &str = "fn main() {}\n";

/// What is known of a new problem. The template's `problem.toml` fills the gaps.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) title: Option<String>,
    pub(crate) url: Option<String>,
    pub(crate) time_limit: Option<f64>,
    pub(crate) memory_limit: Option<f64>,
    pub(crate) samples: Suite,
}

/// Refuses a name that is bad or taken. Letter case is ignored, as some file systems do.
pub(crate) fn check_name(repository: &Repository, manifest: &Manifest, name: &str) -> Result<()> {
    name::validate(name)?;
    for entry in fs::read_dir(repository.root.join("problems"))? {
        let entry = entry?;
        if entry.file_name().eq_ignore_ascii_case(name) {
            bail!("`{name}` is taken: {} exists", show_path(&entry.path()));
        }
    }
    if let Some(binary) = manifest.binaries().find(|old| old.name.eq_ignore_ascii_case(name)) {
        let remedy = match repository.root.join(&binary.path).exists() {
            true => "",
            false => ", which is gone; `judge sync` takes it off the list",
        };
        bail!("`{name}` is taken: Cargo.toml lists it for {}{remedy}", binary.path);
    }
    Ok(())
}

/// Makes `problems/NAME` and `testdata/NAME`, and lists the programs in the manifest.
pub(crate) fn create(
    repository: &Repository,
    mut manifest: Manifest,
    name: &str,
    draft: &Draft,
) -> Result<Problem> {
    check_name(repository, &manifest, name)?;
    let [folder, testdata] =
        ["problems", "testdata"].map(|top| repository.root.join(top).join(name));
    let had_testdata = testdata.symlink_metadata().is_ok();
    let cannot_make = |path: &Path| format!("cannot make {}", show_path(path));
    fs::create_dir(&folder).with_context(|| cannot_make(&folder))?;
    let mut fill = || -> Result<Problem> {
        let template = repository.root.join(TEMPLATE);
        copy_template(&template, &folder)?;
        fs::write(folder.join("problem.toml"), settings(&template, name, draft)?)?;
        let problem = repository.problem(name).context("template/ makes a faulty problem")?;
        if problem.source(Role::Solution)?.is_none() {
            fs::write(folder.join("main.rs"), BARE_SOLUTION)?;
        }
        fs::create_dir_all(&testdata).with_context(|| cannot_make(&testdata))?;
        draft.samples.store_in(&testdata)?;
        for binary in binaries::of(&problem)? {
            manifest.add(&binary)?;
        }
        manifest.save()?;
        Ok(problem)
    };
    fill().inspect_err(|_| {
        let _ = fs::remove_dir_all(&folder);
        if !had_testdata {
            let _ = fs::remove_dir_all(&testdata);
        }
    })
}

fn copy_template(template: &Path, folder: &Path) -> Result<()> {
    if !template.is_dir() {
        return Ok(());
    }
    for file in cases::files_under(template, usize::MAX)? {
        let copy = folder.join(file.strip_prefix(template)?);
        fs::create_dir_all(copy.parent().unwrap_or(folder))?;
        // Not `fs::copy`, which keeps the date on some systems: cargo would then take the binary
        // of an earlier problem of this name for up to date.
        let mut source = text::open(&file)?;
        std::io::copy(&mut source, &mut fs::File::create(&copy)?)?;
        if cfg!(unix) {
            fs::set_permissions(&copy, file.metadata()?.permissions())?;
        }
    }
    Ok(())
}

/// The title and the address, then the template's `problem.toml` with the draft's limits.
fn settings(template: &Path, name: &str, draft: &Draft) -> Result<String> {
    let path = template.join("problem.toml");
    let source = if path.exists() { text::read(&path)? } else { String::new() };
    let mut rest: DocumentMut = source.parse().with_context(|| show_path(&path))?;
    let mut head = DocumentMut::new();
    for (key, value) in [
        ("title", Some(Value::from(draft.title.as_deref().unwrap_or(name)))),
        ("url", draft.url.as_ref().map(Value::from)),
        ("time-limit", draft.time_limit.map(Value::from)),
        ("memory-limit", draft.memory_limit.map(|mebibytes| Value::from(mebibytes as i64))),
    ] {
        match (value, rest.get_mut(key).and_then(Item::as_value_mut)) {
            (Some(mut value), Some(usual)) => {
                *value.decor_mut() = usual.decor().clone();
                *usual = value;
            }
            (Some(value), None) => head[key] = value.into(),
            (None, _) => {}
        }
    }
    Ok(format!("{head}{rest}"))
}
