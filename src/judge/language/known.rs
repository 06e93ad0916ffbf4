//! The languages that one `judge.toml` knows: the built-in ones as it sets them up, and its own.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::tool::{Mode, Tool};
use super::{BUILT_IN, Language, Method};
use crate::config::{Config, Toolchain};
use crate::problem::Role;
use crate::text::{self, escape, show_path};

#[derive(Clone, Debug, Default)]
pub(crate) struct Languages {
    /// Those that the user has added. They win over a built-in one with the same extension.
    own: Vec<&'static Language>,
    toolchains: BTreeMap<String, Toolchain>,
}

impl Languages {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        let mut own = Vec::new();
        for (key, toolchain) in &config.toolchains {
            let language = language_of_table(key, toolchain);
            own.extend(language.with_context(|| toolchain.place.clone())?);
        }
        Ok(Self { own, toolchains: config.toolchains.clone() })
    }

    pub(crate) fn of(&self, path: &Path) -> Option<&'static Language> {
        Language::among(&self.own, path).or_else(|| Language::of(path))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &'static Language> {
        BUILT_IN.iter().chain(&self.own).copied()
    }

    /// The language with this key, name or extension.
    pub(crate) fn named(&self, word: &str) -> Option<&'static Language> {
        let own = self.own.iter().copied().find(|language| language.key.eq_ignore_ascii_case(word));
        own.or_else(|| Language::named(word)).or_else(|| self.of(format!("a.{word}").as_ref()))
    }

    pub(crate) fn tool(&self, language: &'static Language, mode: Mode) -> Result<Tool> {
        let toolchain = self.toolchains.get(language.key).cloned().unwrap_or_default();
        Tool::new(language, toolchain, mode)
    }

    /// The file in `folder` that plays `role`, if any. Two candidates are an error, since either
    /// may be stale.
    pub(crate) fn program_in(&self, folder: &Path, role: Role) -> Result<Option<PathBuf>> {
        let mut found = Vec::new();
        for entry in fs_err::read_dir(folder)? {
            let path = entry?.path();
            let stem = path.file_stem().unwrap_or_default();
            let is_named = stem.eq_ignore_ascii_case(role.stem());
            if is_named && (self.of(&path).is_some() || is_script(&path)) {
                found.push(path);
            }
        }
        found.sort();
        if let [first, second, ..] = &found[..] {
            bail!("both {} and {} exist; keep one", show_path(first), show_path(second));
        }
        Ok(found.pop())
    }
}

/// Checks a table of `judge.toml`, and returns the language that it adds, if it adds one.
fn language_of_table(key: &str, table: &Toolchain) -> Result<Option<&'static Language>> {
    let built_in = BUILT_IN.iter().find(|language| language.key == key);
    let has_commands = table.build.is_some() || table.run.is_some() || !table.extensions.is_empty();
    let has_flags = !table.compiler.is_empty()
        || !table.flags.is_empty()
        || !table.include.is_empty()
        || table.debug_flags.is_some();
    let shown = escape(key);
    match built_in.map(|language| &language.method) {
        Some(Method::Driver(_)) => {
            ensure!(!has_commands, "[{shown}] takes compiler, flags, debug-flags and include");
            return Ok(None);
        }
        None if !has_commands => {
            let hint = text::suggest(key, BUILT_IN.iter().map(|language| language.key));
            bail!("unknown key `{shown}`{hint}\nto add a language, give it `extensions` and `run`");
        }
        _ => ensure!(!has_flags, "[{shown}] takes whole commands, in `build` and `run`"),
    }
    if built_in.is_some() {
        ensure!(table.extensions.is_empty(), "[{shown}] is built in, and has its `extensions`");
        return Ok(None);
    }
    ensure!(
        !table.extensions.is_empty() && table.run.is_some(),
        "[{shown}] needs both `extensions` and `run`"
    );
    // These few bytes are never freed, so that the user's languages are used like the built-in ones.
    let lasting = |text: &str| &*text.to_owned().leak();
    let extensions = table.extensions.iter().map(|end| lasting(end.trim_start_matches('.')));
    Ok(Some(Box::leak(Box::new(Language {
        key: lasting(key),
        name: lasting(&shown),
        extensions: extensions.collect::<Vec<_>>().leak(),
        ..Language::BLANK
    }))))
}

/// Whether a file starts with `#!`, which lets a program be in a language that we do not build.
pub(crate) fn is_script(path: &Path) -> bool {
    let is_backup = path.to_string_lossy().ends_with('~');
    let mut start = [0; 2];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    !is_backup && read.is_ok() && start == *b"#!"
}
