//! Finds the package that a source file belongs to, and so the crates that it may use.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::crates::{Crate, Dependency, Outside, Registry};
use super::graph::Graph;
use crate::bundle::judges::library_of;
use crate::language::rust::metadata::{Metadata, Package, Target};
use crate::text::real_path;

pub(crate) struct Project {
    /// The solution, and then the libraries.
    pub crates: Vec<Crate>,
    /// The workspace's root and its target folder, unless the file belongs to no package.
    pub workspace: Option<(PathBuf, PathBuf)>,
}

impl Project {
    pub fn load(file: &Path, registry: &Registry) -> Result<Self> {
        let real = real_path(file)?;
        // A loose file, such as a second try at a problem, borrows the package that the user is in.
        let here = real_path(Path::new("."))?;
        let mut folders = real.ancestors().chain(here.ancestors());
        let folder = folders.find(|folder| folder.join("Cargo.toml").is_file());
        let metadata =
            folder.map(|folder| Metadata::read(folder, folder, "--no-deps")).transpose()?;
        let owner = (metadata.as_ref().zip(folder))
            .and_then(|(metadata, folder)| find_owner(&metadata.packages, &real, folder));
        let (Some(metadata), Some((package, target))) = (metadata, owner) else {
            return Ok(Self::standalone(file, registry));
        };
        let mut crates = Graph::new(&metadata, package, registry).crates(&target)?;
        crates[0].root = file.to_owned();
        Ok(Self { crates, workspace: Some((metadata.workspace_root, metadata.target_directory)) })
    }

    /// A file without a package may use the crates that the judge provides.
    fn standalone(file: &Path, registry: &Registry) -> Self {
        let mut solution = Crate { root: file.to_owned(), edition: 2021, ..Crate::default() };
        let named = registry.keep.iter().map(|package| (package.as_str(), ""));
        let provided = registry.judge.map_or(Vec::new(), |judge| judge.provided().collect());
        for (package, version) in named.chain(provided) {
            let library = library_of(package);
            let kept = Outside {
                package: package.to_owned(),
                library: library.clone(),
                is_kept: true,
                version: if version.is_empty() { "*" } else { version }.to_owned(),
                features: vec!["default".to_owned()],
                ..Outside::default()
            };
            solution.dependencies.insert(library, Dependency::Outside(kept));
        }
        Self { crates: vec![solution], workspace: None }
    }
}

/// The package and target that `file` is the root of, or else a new binary of the one in `folder`.
fn find_owner(packages: &[Package], file: &Path, folder: &Path) -> Option<(usize, Target)> {
    let real = |path: &Path| real_path(path).unwrap_or_else(|_| path.to_owned());
    let listed = packages.iter().enumerate().find_map(|(index, package)| {
        let mut targets = package.targets.iter();
        let is_it =
            |t: &&Target| t.src_path.file_name() == file.file_name() && real(&t.src_path) == file;
        Some((index, targets.find(is_it)?.clone()))
    });
    listed.or_else(|| {
        let index = packages.iter().position(|package| real(package.folder()) == folder)?;
        let package = &packages[index];
        let target = Target {
            name: package.name.clone(),
            kind: vec!["bin".to_owned()],
            src_path: file.to_owned(),
            edition: package.edition.clone(),
            required_features: Vec::new(),
        };
        Some((index, target))
    })
}
