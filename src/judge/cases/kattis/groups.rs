//! Reads what the YAML files of a Kattis case and its groups say: flags and arguments.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};

use super::layer::{GROUP_FILES, Layer};
use super::manifest::Manifest;
use crate::cases::package::Package;
use crate::cases::{Case, yaml};
use crate::text::show_path;

pub(super) struct Groups<'a> {
    root: &'a Path,
    manifest: &'a Manifest,
    layers: HashMap<PathBuf, Option<Rc<Layer>>>,
}

impl<'a> Groups<'a> {
    pub(super) fn new(root: &'a Path, manifest: &'a Manifest) -> Self {
        Self { root, manifest, layers: HashMap::new() }
    }

    pub(super) fn apply(&mut self, case: &mut Case, package: &mut Package) -> Result<()> {
        let mut files = vec![case.input.with_extension("yaml")];
        for group in case.input.ancestors().skip(1).take_while(|folder| *folder != self.root) {
            files.extend(GROUP_FILES.map(|name| group.join(name)));
        }
        let mut layers = Vec::new();
        for file in files {
            layers.extend(self.layer(file)?);
        }
        let flags = layers.iter().find_map(|layer| layer.validator_flags.as_deref());
        case.validator_flags = [&self.manifest.validator_flags, flags.unwrap_or_default()].concat();
        for (is_used, feature) in [
            (layers.iter().find_map(|layer| layer.has_arguments), "`args` for the solution"),
            (layers.iter().find_map(|layer| layer.has_grader), "a custom grader (`grading`)"),
            (Some(case.input.with_extension("files").is_dir()), "a case's folder NAME.files"),
        ] {
            if is_used == Some(true) && !package.unsupported.iter().any(|it| it == feature) {
                package.unsupported.push(feature.to_owned());
            }
        }
        Ok(())
    }

    /// What the group in `folder` says itself.
    pub(super) fn of_folder(&mut self, folder: &Path) -> Result<Layer> {
        for name in GROUP_FILES {
            if let Some(layer) = self.layer(folder.join(name))? {
                return Ok(Layer::clone(&layer));
            }
        }
        Ok(Layer::default())
    }

    fn layer(&mut self, file: PathBuf) -> Result<Option<Rc<Layer>>> {
        if !self.layers.contains_key(&file) {
            let layer = file.is_file().then(|| self.read(&file)).transpose()?;
            self.layers.insert(file.clone(), layer.map(Rc::new));
        }
        Ok(self.layers[&file].clone())
    }

    fn read(&self, file: &Path) -> Result<Layer> {
        let text = yaml::read(file)?;
        if let Some(constant) = self.manifest.constant_in(&text, file) {
            bail!("{}: {constant} is not supported", show_path(file));
        }
        let layer = yaml::parse(&text).and_then(|it| Layer::of(&it));
        layer.with_context(|| show_path(file))
    }
}
