//! The one file, whatever its language, and what decides its contents.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::bytes;
use super::judges::Judge;
use crate::language::Language;
use crate::language::c::lines::lines;
use crate::language::c::{C, CPP};
use crate::language::python::PYTHON;
use crate::problem::bundle_mark::{Comment, marked};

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
    /// In the encoding of its sources.
    pub(crate) bytes: Vec<u8>,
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
    pub(crate) fn new(language: &'static Language, code: Vec<u8>, files: Vec<PathBuf>) -> Self {
        let name = format!("main.{}", language.extension());
        let bytes = match comment_in(language) {
            Some(comment) => marked(code, comment),
            None => code,
        };
        Self { language, bytes, name, main_class: None, files }
    }

    /// The same program as Unicode text, if there is one. In C and C++, comments may lose their words.
    pub(crate) fn as_text(&self) -> Option<Cow<'_, str>> {
        if let Ok(text) = str::from_utf8(&self.bytes) {
            return Some(text.into());
        } else if self.language != &CPP && self.language != &C {
            return None;
        }
        let text = bytes::to_text(&self.bytes);
        let is_in_code = lines(&text).iter().any(|line| line.code.contains(bytes::is_stand_in));
        (!is_in_code).then(|| String::from_utf8_lossy(&self.bytes))
    }
}

/// Nothing is known of the comments in a language that the user has added.
fn comment_in(language: &Language) -> Option<Comment> {
    let built_in = Language::named(language.key)?;
    Some(if built_in == &PYTHON { Comment::Hash } else { Comment::Block })
}

/// Writes a file in a folder of the judge's own.
pub(super) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs_err::create_dir_all(path.with_file_name(""))?;
    Ok(fs_err::write(path, contents)?)
}
