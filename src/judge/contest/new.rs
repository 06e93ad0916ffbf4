//! Makes a problem from the files in `template/`, whole or not at all.

use std::path::Path;

use anyhow::{Context, Result, bail};
use fs_err as fs;
use toml_edit::{DocumentMut, Item, Value};

use super::manifest::Manifest;
use super::transaction::Transaction;
use super::{binaries, name, template};
use crate::cases::{self, Suite};
use crate::language::rust::RUST;
use crate::plan::Setup;
use crate::problem::{Problem, Role, Workspace};
use crate::text::{self, show_path};

const SETTINGS: &str = "problem.toml";

/// What is known of a new problem. The template's `problem.toml` fills the gaps.
#[derive(Debug, Default)]
pub(crate) struct Details {
    pub(crate) title: Option<String>,
    pub(crate) url: Option<String>,
    /// Keys of `problem.toml`, with their values.
    pub(crate) settings: Vec<(&'static str, Value)>,
    pub(crate) samples: Suite,
}

/// Makes `problems/NAME` and `testdata/NAME`, and lists the Rust programs in the manifest.
pub(crate) fn create(workspace: &Workspace, name: &str, details: &Details) -> Result<Problem> {
    create_in(workspace, Manifest::open(&workspace.root)?, name, details)
}

/// Whether the user has a template, or a new problem starts from the judge's own.
pub(crate) fn has_template(workspace: &Workspace) -> bool {
    workspace.root.join(template::FOLDER).is_dir()
}

/// Refuses a name that is bad or taken. Letter case is ignored, as some file systems do.
pub(super) fn check_name(workspace: &Workspace, manifest: &Manifest, name: &str) -> Result<()> {
    name::validate(name)?;
    let problems = workspace.root.join("problems");
    for entry in fs::read_dir(problems)? {
        let entry = entry?;
        if entry.file_name().eq_ignore_ascii_case(name) {
            bail!("`{name}` is taken: {} exists", show_path(&entry.path()));
        }
    }
    if let Some(binary) = manifest.binaries().find(|old| old.name.eq_ignore_ascii_case(name)) {
        let remedy = match workspace.root.join(&binary.path).exists() {
            true => "",
            false => ", which is gone; `judge sync` takes it off the list",
        };
        bail!("`{name}` is taken: Cargo.toml lists it for {}{remedy}", binary.path);
    }
    Ok(())
}

/// Like [`create`], for a caller that has opened the manifest, and so holds the workspace's lock.
pub(super) fn create_in(
    workspace: &Workspace,
    mut manifest: Manifest,
    name: &str,
    details: &Details,
) -> Result<Problem> {
    // Read first, so that a mistake in it is not blamed on the template.
    let languages = Setup::of(workspace)?.languages;
    check_name(workspace, &manifest, name)?;
    let folder = workspace.root.join("problems").join(name);
    let template = workspace.root.join(template::FOLDER);
    let settings = settings(&template.join(SETTINGS), name, details)?;

    let mut transaction = Transaction::begin();
    transaction.file(&folder.join(SETTINGS), settings.as_bytes())?;
    if template.is_dir() {
        copy_template(&template, &folder, &mut transaction)?;
    }
    let problem = workspace.problem(name).context("template/ makes a faulty problem")?;
    if languages.program_in(&folder, Role::Solution)?.is_none() {
        transaction.file(&folder.join(RUST.template.file), RUST.template.code.as_bytes())?;
    }
    if manifest.is_package() {
        binaries::of(&problem)?.iter().try_for_each(|binary| manifest.add(binary))?;
    }
    transaction.folder(&problem.testdata)?;
    details.samples.store_in(&problem.testdata)?;
    transaction.commit(|| manifest.save())?;
    Ok(problem)
}

fn copy_template(template: &Path, folder: &Path, transaction: &mut Transaction) -> Result<()> {
    let files = cases::files_under(template, usize::MAX).with_context(|| show_path(template))?;
    for file in files.iter().filter(|file| **file != template.join(SETTINGS)) {
        let copy = folder.join(file.strip_prefix(template)?);
        // Not `fs::copy`, which keeps the date on some systems: cargo would then take the binary
        // of an earlier problem of this name for up to date.
        transaction.file(&copy, text::open(file)?)?;
        if cfg!(unix) {
            fs::set_permissions(&copy, fs::metadata(file)?.permissions())?;
        }
    }
    Ok(())
}

/// The template's `problem.toml`, with the details in place of its values, or else above them.
fn settings(template: &Path, name: &str, details: &Details) -> Result<String> {
    let source = if template.exists() { text::read(template)? } else { String::new() };
    let mut rest: DocumentMut = source.parse().with_context(|| show_path(template))?;
    let mut head = DocumentMut::new();
    let title = ("title", Value::from(details.title.as_deref().unwrap_or(name)));
    let url = details.url.as_ref().map(|url| ("url", Value::from(url)));
    for (key, mut value) in [title].into_iter().chain(url).chain(details.settings.clone()) {
        match rest.get_mut(key).and_then(Item::as_value_mut) {
            Some(usual) => {
                *value.decor_mut() = usual.decor().clone();
                *usual = value;
            }
            None => head[key] = value.into(),
        }
    }
    Ok(format!("{head}{rest}"))
}
