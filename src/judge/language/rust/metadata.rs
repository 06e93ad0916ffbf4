//! Asks cargo about packages, so that workspaces, renames and git checkouts follow its rules.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::language::compiler::{self, readable};
use crate::text::show_path;

/// The cargo that started this program, or else the one on `PATH`.
pub(crate) fn command() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

#[derive(Deserialize)]
pub(crate) struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    resolve: Option<Resolve>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Package {
    id: String,
    pub name: String,
    pub version: String,
    pub edition: String,
    source: Option<String>,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub features: BTreeMap<String, Vec<String>>,
    pub dependencies: Vec<Declaration>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
    #[serde(default, rename = "required-features")]
    pub required_features: Vec<String>,
}

/// A dependency as a manifest declares it.
#[derive(Clone, Deserialize)]
pub(crate) struct Declaration {
    pub name: String,
    pub rename: Option<String>,
    pub req: String,
    pub source: Option<String>,
    pub path: Option<PathBuf>,
    /// `dev` or `build`, unless it is an ordinary dependency.
    pub kind: Option<String>,
    pub target: Option<String>,
    pub optional: bool,
    pub uses_default_features: bool,
    pub features: Vec<String>,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Resolved>,
}

#[derive(Deserialize)]
struct Resolved {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    name: String,
    pkg: String,
}

impl Metadata {
    /// Reads the workspace around `folder`. `--no-deps` is quick, and needs no network.
    /// Cargo runs in `project`, whose toolchain and settings hold for its dependencies too.
    pub fn read(project: &Path, folder: &Path, flag: &str) -> Result<Self> {
        let mut cargo = command();
        cargo.current_dir(project).args(["metadata", "--format-version=1", "--color=never", flag]);
        let output = compiler::run(cargo.arg("--manifest-path").arg(folder.join("Cargo.toml")))?;
        ensure!(
            output.status.success(),
            "cargo cannot read the project in {}:\n{}",
            show_path(folder),
            readable(&output.stderr)
        );
        serde_json::from_slice(&output.stdout).context("cannot understand `cargo metadata`")
    }

    /// The package that cargo chose for a dependency of `user`.
    pub fn chosen(&self, user: &Package, wanted: &Declaration) -> Option<&Package> {
        let package = |id: &str| self.packages.iter().find(|package| package.id == id);
        let node = self.resolve.as_ref()?.nodes.iter().find(|node| node.id == user.id)?;
        node.deps.iter().find_map(|edge| {
            let found = package(&edge.pkg).filter(|found| found.name == wanted.name)?;
            (edge.name == wanted.name_in_code(Some(found))).then_some(found)
        })
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    pub fn library(&self) -> Option<&Target> {
        let is_library = |kind: &String| kind.ends_with("lib") || kind == "proc-macro";
        self.targets.iter().find(|target| target.kind.iter().any(is_library))
    }

    pub fn is_procedural_macro(&self) -> bool {
        self.library().is_some_and(|library| library.kind == ["proc-macro"])
    }

    pub fn is_from_registry(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.starts_with("git+"))
    }
}

impl Declaration {
    /// Its key in the manifest, by which features refer to it.
    pub fn key(&self) -> &str {
        self.rename.as_ref().unwrap_or(&self.name)
    }

    pub fn is_git(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.starts_with("git+"))
    }

    pub fn name_in_code(&self, package: Option<&Package>) -> String {
        let library = package.and_then(Package::library).map(|library| &library.name);
        self.rename.as_ref().or(library).unwrap_or(&self.name).replace('-', "_")
    }
}
