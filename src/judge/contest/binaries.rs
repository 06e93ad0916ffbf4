//! Keeps the binaries of `Cargo.toml` in step with the Rust programs in `problems/`.

use std::path::Path;

use anyhow::{Context, Result};

use super::manifest::{Binary, Manifest};
use super::name;
use crate::interrupt;
use crate::language::rust::RUST;
use crate::language::{Language, Languages};
use crate::problem::{Problem, Role, TEMPLATE_FOLDER, Workspace};

/// The Rust programs of `problem`, as the manifest should list them.
pub(super) fn of(problem: &Problem) -> Result<Vec<Binary>> {
    let mut binaries = Vec::new();
    for role in Role::ALL {
        let source = Languages::default().program_in(&problem.folder, role)?;
        let source = source.filter(|source| Language::of(source) == Some(&RUST));
        if let Some(file) = source.as_deref().and_then(Path::file_name) {
            binaries.push(Binary {
                name: problem.binary_name(role),
                path: format!("problems/{}/{}", problem.name, file.display()),
                // `cargo test` runs the others, so they must always be built.
                is_tool: matches!(role, Role::Generator | Role::Brute | Role::Validator),
            });
        }
    }
    Ok(binaries)
}

/// The listed programs whose files lie under `folder`, a path from the workspace's root.
pub(super) fn under(manifest: &Manifest, folder: &Path) -> Vec<Binary> {
    let is_under = |binary: &&Binary| Path::new(&binary.path).starts_with(folder);
    manifest.binaries().filter(is_under).cloned().collect()
}

/// How the manifest differs from `problems/`.
#[derive(Default)]
pub(crate) struct Difference {
    /// Listed, but their files are gone.
    pub(crate) gone: Vec<Binary>,
    pub(crate) unlisted: Vec<Binary>,
    /// Why some problems' programs cannot be listed.
    pub(crate) errors: Vec<anyhow::Error>,
}

impl Difference {
    pub(super) fn find(workspace: &Workspace, manifest: &Manifest) -> Result<Self> {
        if !manifest.is_package() {
            return Ok(Self::default());
        }
        let mut gone =
            ["problems", TEMPLATE_FOLDER].map(|it| under(manifest, it.as_ref())).concat();
        gone.retain(|binary| !workspace.root.join(&binary.path).exists());
        let kept: Vec<_> = manifest.binaries().filter(|old| !gone.contains(old)).collect();
        let unlisted = |name: &str| -> Result<Vec<Binary>> {
            let mut binaries = of(&workspace.problem(name)?)?;
            binaries.retain(|new| kept.iter().all(|old| old.name != new.name));
            if !binaries.is_empty() {
                // One bad name in the list would stop cargo altogether, `cargo judge` included.
                name::validate(name).context("rename a folder in problems/")?;
            }
            Ok(binaries)
        };
        let mut difference = Self { gone, ..Self::default() };
        for name in workspace.names()? {
            match unlisted(&name) {
                Ok(binaries) => difference.unlisted.extend(binaries),
                Err(error) => difference.errors.push(error),
            }
        }
        Ok(difference)
    }
}

/// Brings the manifest up to date, and returns what it changed, or `None` without a cargo package.
pub(crate) fn sync(workspace: &Workspace) -> Result<Option<Difference>> {
    let mut manifest = Manifest::open(&workspace.root)?;
    let difference = Difference::find(workspace, &manifest)?;
    difference.gone.iter().try_for_each(|binary| manifest.remove(&binary.name))?;
    difference.unlisted.iter().try_for_each(|binary| manifest.add(binary))?;
    let _postponed = interrupt::postpone();
    manifest.save()?;
    Ok(manifest.is_package().then_some(difference))
}
