//! Reads a `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{GeneratedCase, OWN_KEYS, Role, generated};
use crate::group::Subtask;
use crate::settings::Settings;
use crate::text::{self, show_path};

#[derive(Default, Deserialize)]
pub(crate) struct Description {
    pub(crate) title: Option<String>,
    pub(crate) url: Option<String>,
    #[serde(default)]
    pub(crate) subtasks: Vec<Subtask>,
    pub(crate) order: Option<u32>,
    #[serde(default)]
    pub(crate) built: Vec<Role>,
    #[serde(skip)]
    pub(crate) generated: Vec<GeneratedCase>,
    #[serde(skip)]
    pub(crate) settings: Settings,
}

impl Description {
    pub(crate) const FILE_NAME: &str = "problem.toml";

    /// The one in `folder`, or else where it would be.
    pub(crate) fn file_in(folder: &Path) -> PathBuf {
        text::settings_file(folder, Self::FILE_NAME)
    }

    /// Reads the one in `folder`. Without such a file, nothing is set.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let path = Self::file_in(folder);
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(&text::read(&path)?).with_context(|| show_path(&path))
    }

    pub(crate) fn parse(source: &str) -> Result<Self> {
        // Two passes, because serde's `flatten` would lose the line of an error.
        let settings = Settings::parse(source, &OWN_KEYS)?;
        let generated = generated::parse(source)?;
        Ok(Self { settings, generated, ..toml_edit::de::from_str(source)? })
    }
}
