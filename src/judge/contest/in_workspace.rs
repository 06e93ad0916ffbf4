//! Makes `problems/NAME` from the files in `template/`, with `testdata/NAME` for its cases.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};
use fs_err as fs;

use super::details::{Details, Made};
use super::manifest::Manifest;
use super::starter::Starter;
use super::transaction::Transaction;
use super::{binaries, name};
use crate::cases;
use crate::plan::Setup;
use crate::problem::{Description, Role, TEMPLATE_FOLDER, Workspace};
use crate::text::{self, show_path};

pub(super) fn create(
    workspace: &Workspace,
    name: &str,
    details: &Details,
    starter: &Starter,
) -> Result<Made> {
    let mut manifest = Manifest::open(&workspace.root)?;
    name::validate(name)?;
    if workspace.problem(name).is_ok() {
        // An earlier try may have been killed before this last step.
        list_programs(workspace, name, &mut manifest)?;
        manifest.save()?;
    }
    check_name(workspace, &manifest, name)?;
    make(workspace, manifest, name, details, starter)
}

pub(super) fn receive(workspace: &Workspace, details: &Details, starter: &Starter) -> Result<Made> {
    let mut manifest = Manifest::open(&workspace.root)?;
    let [problems, testdata] = ["problems", "testdata"].map(|name| workspace.root.join(name));
    if let Some(name) = workspace.names()?.into_iter().find(|it| details.is_in(&problems.join(it)))
    {
        let stored = details.add_samples(&testdata.join(&name))?;
        if name::validate(&name).is_ok() {
            list_programs(workspace, &name, &mut manifest)?;
            manifest.save()?;
        }
        return Ok(Made { word: name, known: Some(stored) });
    }
    let is_free = |name: &str| {
        let cases = testdata.join(name);
        check_name(workspace, &manifest, name).is_ok()
            && (!cases.exists() || details.has_only_samples(&cases))
    };
    let name = name::first_free(name::from_title(details), is_free)?;
    make(workspace, manifest, &name, details, starter)
}

/// Refuses a name that is taken. Letter case is ignored, as some file systems do.
fn check_name(workspace: &Workspace, manifest: &Manifest, name: &str) -> Result<()> {
    for entry in fs::read_dir(workspace.root.join("problems"))? {
        let entry = entry?;
        if entry.file_name().eq_ignore_ascii_case(name) {
            bail!("the name `{name}` is taken: {} exists", show_path(&entry.path()));
        }
    }
    if let Some(binary) = manifest.binaries().find(|old| old.name.eq_ignore_ascii_case(name)) {
        let remedy = match workspace.root.join(&binary.path).exists() {
            true => "",
            false => ", which is gone; `judge sync` takes it off the list",
        };
        bail!("the name `{name}` is taken: Cargo.toml lists it for {}{remedy}", binary.path);
    }
    Ok(())
}

/// `manifest` holds the workspace's lock.
fn make(
    workspace: &Workspace,
    mut manifest: Manifest,
    name: &str,
    details: &Details,
    starter: &Starter,
) -> Result<Made> {
    let template = workspace.root.join(TEMPLATE_FOLDER);
    let usual = Some(template.join(Description::FILE_NAME)).filter(|file| file.exists());
    let description = details.description(name, usual.as_deref())?;
    let testdata = workspace.root.join("testdata").join(name);

    let mut transaction = Transaction::begin();
    if !testdata.is_dir() {
        transaction.whole_folder(&testdata, |draft| details.write_samples(draft))?;
    }
    transaction.whole_folder(&workspace.root.join("problems").join(name), |draft| {
        if template.is_dir() {
            copy_other_files(workspace, &template, draft)?;
        }
        fs::write(draft.join(Description::FILE_NAME), description)?;
        let solution = draft.join(starter.main_file());
        match &starter.template {
            Some(own) => copy(own, &solution),
            None => Ok(fs::write(solution, starter.code()?)?),
        }
    })?;
    list_programs(workspace, name, &mut manifest)?;
    transaction.commit(|| manifest.save())?;
    Ok(Made { word: name.to_owned(), known: None })
}

/// Adds those Rust programs of a problem to the manifest that it does not list.
fn list_programs(workspace: &Workspace, name: &str, manifest: &mut Manifest) -> Result<()> {
    if !manifest.is_package() {
        return Ok(());
    }
    for binary in binaries::of(&workspace.problem(name)?)? {
        if manifest.binaries().all(|old| old.name != binary.name) {
            manifest.add(&binary)?;
        }
    }
    Ok(())
}

/// Copies all of `template` but its solution and its `problem.toml`.
fn copy_other_files(workspace: &Workspace, template: &Path, folder: &Path) -> Result<()> {
    let solution = Setup::of(workspace)?.languages.program_in(template, Role::Solution)?;
    let left_out = [solution, Some(template.join(Description::FILE_NAME))];
    for file in cases::files_under(template, usize::MAX).with_context(|| show_path(template))? {
        if !left_out.iter().flatten().any(|other| *other == file) {
            copy(&file, &folder.join(file.strip_prefix(template)?))?;
        }
    }
    Ok(())
}

/// Not `fs::copy`, which keeps the date on some systems. Cargo would then take the binary of an
/// earlier problem of this name to be up to date.
fn copy(file: &Path, copy: &Path) -> Result<()> {
    fs::create_dir_all(copy.with_file_name(""))?;
    io::copy(&mut text::open(file)?, &mut fs::File::create(copy)?)?;
    if cfg!(unix) {
        fs::set_permissions(copy, fs::metadata(file)?.permissions())?;
    }
    Ok(())
}
