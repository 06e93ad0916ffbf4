//! Chooses the one `judge.toml` that holds for a plan.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::config::{Config, FILE_NAME};
use crate::language::Languages;
use crate::problem::Workspace;
use crate::settings::Settings;
use crate::text::{self, show_path};

#[derive(Default)]
pub(crate) struct Setup {
    pub(crate) file: Option<PathBuf>,
    /// Defaults for the keys of `problem.toml`.
    pub(crate) settings: Settings,
    pub(crate) languages: Languages,
    /// The language of a new solution.
    pub(crate) language: Option<String>,
    /// The files that new solutions start from.
    pub(crate) templates: Vec<PathBuf>,
}

impl Setup {
    /// Reads the nearest `judge.toml` in or above the first of `places` that has one. The current
    /// folder comes after them.
    pub(crate) fn nearest(places: &[PathBuf]) -> Result<Self> {
        let Some(file) = Self::file_nearest(places) else { return Ok(Self::default()) };
        let config = Config::read(&file)?;
        let languages = Languages::new(&config).with_context(|| show_path(&file))?;
        let Config { settings, language, templates, .. } = config;
        Ok(Self { file: Some(file), settings, languages, language, templates })
    }

    /// The one that holds for a workspace's problems, unless one has its own.
    pub(crate) fn of(workspace: &Workspace) -> Result<Self> {
        Self::nearest(&[workspace.root.join("problems")])
    }

    pub(crate) fn file_nearest(places: &[PathBuf]) -> Option<PathBuf> {
        let places = places.iter().map(PathBuf::as_path).chain([Path::new(".")]);
        places.flat_map(text::absolute).find_map(|place| {
            let mut files = place.ancestors().map(|folder| text::settings_file(folder, FILE_NAME));
            files.find(|file| file.is_file())
        })
    }
}
