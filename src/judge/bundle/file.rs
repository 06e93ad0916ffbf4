//! The one file, whatever its language: what decides its contents, and how it is saved.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow, ensure};

use super::judges::Judge;
use crate::draft;
use crate::language::Language;
use crate::problem::{Role, Workspace};
use crate::text::{self, real_path, show_path};

#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    pub language: &'static Language,
    pub judge: Option<&'static Judge>,
    /// Crates, or folders of headers, that the user says the judge provides.
    pub keep: &'a [String],
    pub minify: bool,
    /// Whether to leave out what the solution does not seem to need on the judge.
    pub prune: bool,
}

pub(crate) struct Bundle {
    pub(crate) language: &'static Language,
    pub(crate) text: String,
    /// The name that it must be compiled under, and Java's class to start.
    pub(crate) name: String,
    pub(crate) main_class: Option<String>,
    /// The source files that went into it.
    pub(super) files: Vec<PathBuf>,
}

/// Why a bundle that compiles is not fit to submit. The solution is at fault.
#[derive(Debug)]
pub(crate) struct Rejected(pub(super) String);

impl fmt::Display for Rejected {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Bundle {
    pub(crate) fn new(language: &'static Language, text: String, files: Vec<PathBuf>) -> Self {
        let name = format!("main.{}", language.extension());
        Self { language, text, name, main_class: None, files }
    }

    /// Writes it whole or not at all, and never over what it was made from, a case or a solution.
    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        let real = real_path(path).or_else(|_| std::path::absolute(path))?;
        let shown = show_path(path);
        ensure!(
            !self.files.contains(&real),
            "{shown} is a source of this bundle; choose another file"
        );
        if real.is_file() {
            let advice = format!("choose a name like submission.{}", self.language.extension());
            ensure!(
                Language::of(&real) == Some(self.language)
                    || real.extension() == Some(self.language.extension().as_ref()),
                "{shown} exists and is not a {} file; {advice}",
                self.language.name
            );
            ensure!(
                !is_program_of_a_problem(&real),
                "{shown} is a problem's own program; {advice}"
            );
        }
        // A device or a pipe must not be replaced by a file.
        let written = match path.exists() && !path.is_file() {
            true => fs::write(path, &self.text),
            false => draft::replace(path, self.text.as_bytes()),
        };
        written.with_context(|| format!("cannot write {shown}"))
    }
}

fn is_program_of_a_problem(file: &Path) -> bool {
    Workspace::around(file).is_some_and(|it| file.starts_with(it.root.join("problems")))
        && Role::ALL.iter().any(|role| file.file_stem().is_some_and(|stem| stem == role.stem()))
}

/// A source as text. A guess at another encoding could change its strings, so there is none.
pub(super) fn read_source(file: &Path) -> Result<String> {
    let shown = show_path(file);
    let mut bytes = Vec::new();
    text::open(file)?.read_to_end(&mut bytes)?;
    String::from_utf8(bytes).map_err(|error| {
        let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = before.split(|&byte| byte == b'\n').count();
        anyhow!("{shown}:{line}: this is not UTF-8; save the file in that encoding")
    })
}

/// Writes a file in a folder of the judge's own.
pub(super) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs_err::create_dir_all(path.with_file_name(""))?;
    Ok(fs_err::write(path, contents)?)
}
