//! Chooses the language of a new solution, and the text that it starts from.

use std::env;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

use crate::language::c::CPP;
use crate::language::rust::RUST;
use crate::language::{Language, Languages};
use crate::plan::{Here, Setup};
use crate::problem::{Role, TEMPLATE_FOLDER};
use crate::text::{self, escape, show_path};

pub(crate) struct Starter {
    pub(crate) language: &'static Language,
    /// The user's own template. Without one, the language's is used.
    pub(crate) template: Option<PathBuf>,
    /// Whether nothing told which language the user wants.
    pub(crate) is_default: bool,
}

impl Starter {
    /// `asked` is the value of `--language`. `setup` is the `judge.toml` that holds `here`.
    pub(crate) fn choose(asked: Option<&str>, here: &Here, setup: &Setup) -> Result<Self> {
        let in_setup = || setup.file.as_deref().map(show_path).unwrap_or_default();
        let languages = &setup.languages;
        let mut templates = configured_templates(setup).with_context(in_setup)?;
        let folder = here.workspace().map(|workspace| workspace.root.join(TEMPLATE_FOLDER));
        if let Some(folder) = folder.filter(|folder| folder.is_dir()) {
            templates.extend(languages.program_in(&folder, Role::Solution)?);
        }

        let known = match (asked, &setup.language, templates.first()) {
            (Some(word), ..) => Some(named(word, languages)?),
            (None, Some(word), _) => Some(named(word, languages).with_context(in_setup)?),
            // A script may be in a language that only its first line names.
            (None, None, Some(first)) if languages.of(first).is_none() => {
                return Ok(Self {
                    language: &CPP,
                    template: Some(first.clone()),
                    is_default: false,
                });
            }
            (None, None, Some(first)) => languages.of(first),
            (None, None, None) => used_last(here, languages),
        };
        let language = known.unwrap_or_else(|| match here.workspace() {
            Some(_) if has_rust() => &RUST,
            _ => &CPP,
        });
        let template = templates.into_iter().find(|file| languages.of(file) == Some(language));
        Ok(Self { language, template, is_default: known.is_none() })
    }

    /// The name of a solution in a plain folder: `b.cpp`.
    pub(super) fn file_named(&self, stem: &str) -> String {
        match self.template.as_deref().map(Path::extension) {
            None => format!("{stem}.{}", self.language.extension()),
            Some(Some(extension)) => format!("{stem}.{}", extension.display()),
            Some(None) => stem.to_owned(),
        }
    }

    /// The name of a solution in a problem's folder: `main.cpp`, or `Main.java`.
    pub(crate) fn main_file(&self) -> String {
        let usual = self.language.template.file.split_once('.');
        self.file_named(usual.map_or(Role::Solution.stem(), |(stem, _)| stem))
    }

    pub(crate) fn code(&self) -> Result<Vec<u8>> {
        let Some(template) = &self.template else { return Ok(self.language.template.code.into()) };
        let mut code = Vec::new();
        text::open(template)?.read_to_end(&mut code)?;
        Ok(code)
    }
}

fn configured_templates(setup: &Setup) -> Result<Vec<PathBuf>> {
    for file in &setup.templates {
        let shown = show_path(file);
        ensure!(file.is_file(), "the template {shown} does not exist");
        ensure!(setup.languages.of(file).is_some(), "the template {shown} is in no known language");
    }
    Ok(setup.templates.clone())
}

fn named(word: &str, languages: &Languages) -> Result<&'static Language> {
    languages.named(word).ok_or_else(|| {
        let keys: Vec<_> = languages.all().map(|language| language.key).collect();
        anyhow!(
            "`{}` is not a known language; use one of {}",
            escape(word),
            escape(keys.join(", "))
        )
    })
}

/// The language of the solution that was saved last.
fn used_last(here: &Here, languages: &Languages) -> Option<&'static Language> {
    let last = here.solutions().ok()?.into_iter().max_by_key(|solution| solution.saved)?;
    languages.of(&last.file?)
}

/// It runs the compiler, because rustup leaves a `rustc` on the PATH even without a toolchain.
fn has_rust() -> bool {
    let rustc = env::var_os("RUSTC").filter(|name| !name.is_empty()).unwrap_or("rustc".into());
    Command::new(rustc).arg("--version").output().is_ok_and(|output| output.status.success())
}
