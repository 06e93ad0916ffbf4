//! Walks from a package through its dependencies, and sorts them into bundled and outside ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::crates::{Crate, Dependency, Outside, Registry};
use super::features::Features;
use super::licence;
use crate::language::rust::metadata::{Declaration, Metadata, Package, Target};

/// A package that takes part in the build. Member `n` has the library crate `n + 1`.
#[derive(Default)]
struct Member {
    package: usize,
    features: Features,
    dependencies: BTreeMap<String, Dependency>,
}

pub(super) struct Graph<'a> {
    root: PathBuf,
    known: Vec<Package>,
    resolved: Option<Result<Metadata>>,
    registry: &'a Registry<'a>,
    members: Vec<Member>,
}

impl<'a> Graph<'a> {
    pub fn new(workspace: &Metadata, package: usize, registry: &'a Registry<'a>) -> Self {
        Self {
            root: workspace.workspace_root.clone(),
            known: workspace.packages.clone(),
            resolved: None,
            registry,
            members: vec![Member { package, ..Member::default() }],
        }
    }

    pub fn crates(mut self, solution: &Target) -> Result<Vec<Crate>> {
        let own = self.known[self.members[0].package].clone();
        for feature in solution.required_features.iter().map(String::as_str).chain(["default"]) {
            self.members[0].features.enable(&own, feature);
        }
        let mut pending = vec![0];
        while let Some(member) = pending.pop() {
            let package = self.known[self.members[member].package].clone();
            for declared in &package.dependencies {
                let applies = match declared.kind.as_deref() {
                    Some("dev") => member == 0 && solution.kind != ["bin"],
                    kind => kind.is_none(),
                };
                if applies && let Some(asked) = self.members[member].features.asked_of(declared) {
                    pending.extend(self.link(member, &package, declared, asked)?);
                }
            }
        }
        let mut crates = vec![self.describe(0, Some(solution))];
        for (index, member) in self.members.iter().enumerate() {
            crates.push(self.describe(index, self.known[member.package].library()));
        }
        if own.library().is_some() {
            let name = crates[1].name.clone();
            crates[0].dependencies.insert(name, Dependency::Bundled(1));
        }
        Ok(crates)
    }

    /// Records one dependency, and returns the member that has to be looked at (again).
    fn link(
        &mut self,
        member: usize,
        user: &Package,
        declared: &Declaration,
        features: Vec<String>,
    ) -> Result<Option<usize>> {
        let found = self.locate(user, declared)?;
        let package = found.map(|found| &self.known[found]);
        let name = declared.name_in_code(package);
        let library = package.and_then(Package::library).map_or(&declared.name, |l| &l.name);
        let library = library.replace('-', "_");
        let names = [&name, &library, &declared.name.replace('-', "_")];
        let is_from_registry = package.is_none_or(Package::is_from_registry);
        let Registry { keep, judge, reached, .. } = self.registry;
        let is_kept = keep.iter().any(|kept| names.contains(&&kept.replace('-', "_")))
            || is_from_registry && judge.is_some_and(|it| it.provides(&declared.name).is_some());
        let is_procedural_macro = package.is_some_and(Package::is_procedural_macro);
        let is_wanted = !is_from_registry || reached.contains(&declared.name);

        let (Some(found), Some(package), true) =
            (found, package, is_wanted && !is_kept && !is_procedural_macro)
        else {
            let outside = Outside {
                package: declared.name.clone(),
                library,
                is_kept,
                is_procedural_macro,
                version: declared.req.clone(),
                locked: package.map(|package| package.version.clone()),
                folder: package.filter(|_| !is_from_registry).map(|it| it.folder().to_owned()),
                features,
            };
            // Code for one platform stands under a `cfg`, which only the compiler can decide.
            if is_kept || declared.target.is_none() {
                self.members[member].dependencies.insert(name, Dependency::Outside(outside));
            }
            return Ok(None);
        };
        let existing = self.members.iter().position(|member| member.package == found);
        let index = existing.unwrap_or(self.members.len());
        if existing.is_none() {
            self.members.push(Member { package: found, ..Member::default() });
        }
        self.members[member].dependencies.insert(name, Dependency::Bundled(index + 1));
        let enabled = &mut self.members[index].features;
        let before = enabled.clone();
        features.iter().for_each(|feature| enabled.enable(package, feature));
        Ok((existing.is_none() || *enabled != before).then_some(index))
    }

    /// Finds a dependency's package with the least work that cargo can be asked for.
    fn locate(&mut self, user: &Package, declared: &Declaration) -> Result<Option<usize>> {
        let index_of =
            |known: &[Package], folder: &Path| known.iter().position(|p| p.folder() == folder);
        if let Some(folder) = &declared.path {
            // A copied crate may not be readable by itself, and is then found as a git one is.
            if index_of(&self.known, folder).is_none()
                && let Ok(metadata) = Metadata::read(&self.root, folder, "--no-deps")
            {
                self.known.extend(metadata.packages);
            }
            if let Some(index) = index_of(&self.known, folder) {
                return Ok(Some(index));
            }
        }
        let is_from_registry = declared.path.is_none() && !declared.is_git();
        if is_from_registry && !self.registry.resolve {
            return Ok(None);
        }
        let is_needed = !is_from_registry || self.registry.reached.contains(&declared.name);
        let root = &self.root;
        let chosen =
            match self.resolved.get_or_insert_with(|| Metadata::read(root, root, "--all-features"))
            {
                Ok(metadata) => metadata.chosen(user, declared),
                Err(error) if is_needed => anyhow::bail!("{error:#}"),
                // Without a network, a registry crate is still known by the name in the manifest.
                Err(_) => None,
            };
        Ok(chosen.map(|chosen| {
            index_of(&self.known, chosen.folder()).unwrap_or_else(|| {
                self.known.push(chosen.clone());
                self.known.len() - 1
            })
        }))
    }

    fn describe(&self, member: usize, target: Option<&Target>) -> Crate {
        let Member { package, features, dependencies } = &self.members[member];
        let (package, Some(target)) = (&self.known[*package], target) else {
            return Crate::default();
        };
        Crate {
            name: target.name.replace('-', "_"),
            root: target.src_path.clone(),
            edition: target.edition.parse().unwrap_or(u16::MAX),
            features: package
                .features
                .keys()
                .map(|name| (name.clone(), features.has(name)))
                .collect(),
            environment: BTreeMap::from([
                ("CARGO_MANIFEST_DIR", package.folder().display().to_string()),
                ("CARGO_PKG_NAME", package.name.clone()),
                ("CARGO_PKG_VERSION", package.version.clone()),
            ]),
            licence: licence::comment(package),
            dependencies: dependencies.clone(),
        }
    }
}
