//! What is known of a new problem, and the files in which that is kept.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Value};

use crate::cases::{self, Stored, Suite};
use crate::problem::Description;
use crate::text::{self, show_path};

#[derive(Debug, Default)]
pub(crate) struct Details {
    pub(crate) title: Option<String>,
    pub(crate) url: Option<String>,
    /// Keys of `problem.toml`, with their values.
    pub(crate) settings: Vec<(&'static str, Value)>,
    /// The name and the text of each file for the folder of its cases.
    pub(crate) samples: Vec<(String, String)>,
}

/// What became of a problem that was asked for.
pub(crate) struct Made {
    /// What names it on a command line: `b-castle`, or `b.cpp`.
    pub(crate) word: String,
    /// If the problem was there already, what became of the samples.
    pub(crate) known: Option<Stored>,
}

impl Details {
    /// Whether the `problem.toml` in `folder` is that of this problem. Both the title and the
    /// address must match, because some judges have one address for a whole contest.
    pub(super) fn is_in(&self, folder: &Path) -> bool {
        Description::read(folder).is_ok_and(|old| old.title == self.title && old.url == self.url)
    }

    pub(super) fn write_samples(&self, folder: &Path) -> Result<()> {
        for (name, text) in &self.samples {
            fs_err::write(folder.join(name), text)?;
        }
        Ok(())
    }

    /// Whether `folder` holds these samples and nothing else.
    pub(super) fn has_only_samples(&self, folder: &Path) -> bool {
        let is_there = |(name, text): &(String, String)| {
            fs_err::read(folder.join(name)).is_ok_and(|old| old == text.as_bytes())
        };
        let files = cases::files_under(folder, usize::MAX);
        folder.is_dir()
            && files.is_ok_and(|files| files.len() == self.samples.len())
            && self.samples.iter().all(is_there)
    }

    /// Adds the samples that `folder` lacks.
    pub(super) fn add_samples(&self, folder: &Path) -> Result<Stored> {
        Suite::of_texts(&self.samples)?.store_in(folder)
    }

    /// The text of `problem.toml`: that of `template`, with these details in place of its values,
    /// or else above them.
    pub(super) fn description(&self, name: &str, template: Option<&Path>) -> Result<String> {
        let mut rest = DocumentMut::new();
        if let Some(template) = template {
            let source = text::read(template)?;
            Description::parse(&source).with_context(|| show_path(template))?;
            rest = source.parse()?;
        }
        let mut head = DocumentMut::new();
        let title = ("title", Value::from(self.title.as_deref().unwrap_or(name)));
        let url = self.url.as_ref().map(|url| ("url", Value::from(url)));
        for (key, mut value) in [title].into_iter().chain(url).chain(self.settings.clone()) {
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
}
