//! The one file, whatever its language, and what decides its contents.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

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
    /// Crates, folders of headers or Python modules that the user says the judge provides.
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
    /// The C++ standards that it compiles as, in words, once they have been tried.
    pub(super) standards: Option<String>,
    /// The source files that went into it.
    pub(super) files: Vec<PathBuf>,
}

/// A bundle of C, C++ or Python.
pub(super) struct Joined {
    pub bundle: Bundle,
    /// The user's copies of the folders and files that the judge provides.
    pub kept: BTreeSet<PathBuf>,
}

impl Joined {
    /// Copies what the judge provides into `folder`, and no other code of the user's. Returns that
    /// folder, if there is any such code.
    pub fn copy_kept(&self, folder: &Path) -> Result<Option<PathBuf>> {
        for kept in &self.kept {
            let files = WalkDir::new(kept).follow_links(true).into_iter().flatten();
            for file in files.map(|entry| entry.into_path()).filter(|path| path.is_file()) {
                let copy = folder.join(file.strip_prefix(kept.parent().unwrap_or(kept))?);
                write(&copy, fs_err::read(&file)?)?;
            }
        }
        Ok((!self.kept.is_empty()).then(|| folder.to_owned()))
    }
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
        Self { language, bytes, name, main_class: None, standards: None, files }
    }

    /// Whether it differs from `file` only in its mark and its line ends.
    pub(crate) fn is_copy_of(&self, file: &Path) -> bool {
        let Ok(source) = std::fs::read(file) else { return false };
        let copy = Self::new(self.language, source, Vec::new());
        let is_kept = |byte: &&u8| **byte != b'\r';
        copy.bytes.iter().filter(is_kept).eq(self.bytes.iter().filter(is_kept))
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
