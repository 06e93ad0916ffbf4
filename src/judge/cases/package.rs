//! What a package of any format says beside its cases: who decides, and what we cannot apply.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::files_under;
use crate::group::Group;
use crate::language::{Language, Packaged};
use crate::settings::{Protocol, Settings};
use crate::text::{self, escape, show_path};

/// For a file of a program that must be read to know how to use it.
pub(super) const MOST_SOURCE_KIB: u64 = 16 << 10;

#[derive(Debug, Default)]
pub(crate) struct Package {
    /// The name of its format, for messages.
    pub(crate) format: &'static str,
    pub(crate) checker: Option<Tool>,
    pub(crate) interactor: Option<Tool>,
    /// How those two are called, unless it is testlib's way.
    pub(super) protocol: Option<Protocol>,
    /// Whether each case's validator flags say how to compare, as they do for Kattis.
    pub(crate) compares_by_flags: bool,
    /// What the format assumes where neither the package nor the user sets anything.
    pub(crate) defaults: Settings,
    /// The points if a subtask takes the sum of its cases, and if it takes the least, where the
    /// package does not say which.
    pub(super) readings: Option<[Group; 2]>,
    /// What would change verdicts, and is not supported. The cases can still be listed and imported.
    pub(crate) unsupported: Vec<String>,
    /// What the package holds that has no effect here.
    pub(crate) notes: Vec<String>,
    /// Says which cases the package lists, but does not hold.
    pub(crate) absent: Option<String>,
    /// Code that is added to a solution in this language, or in any, with its name for a message.
    pub(super) added_code: Vec<(Option<&'static Language>, String)>,
    /// The keys that are not supported, but only concern a solution in this language.
    pub(super) unsupported_in: Vec<(&'static Language, &'static str)>,
    /// The languages that a solution may be in, unless all are allowed.
    pub(super) languages: Option<Vec<&'static Language>>,
    /// For a format that lists the languages which are not allowed.
    pub(super) barred_languages: Vec<&'static Language>,
    pub(super) most_source_kib: Option<f64>,
}

/// A package's checker or interactor, or why we cannot run it.
pub(crate) type Tool = Result<Packaged, String>;

impl Package {
    /// Whether it brings a checker or an interactor that can be run.
    pub(crate) fn has_programs(&self) -> bool {
        [&self.checker, &self.interactor].into_iter().flatten().any(Result::is_ok)
    }

    pub(crate) fn protocol(&self) -> Protocol {
        self.protocol.unwrap_or(Protocol::Testlib)
    }

    /// Fails if the package does something to a solution with this source file that we do not.
    /// One without a source file may have been built as the package wants, and gets only a note.
    pub(crate) fn admit(
        &self,
        source: Option<(&Path, &'static Language)>,
    ) -> Result<Option<String>> {
        let Some((source, language)) = source else {
            let note = |(_, code): &(_, String)| format!("{code} is not added to the solution");
            return Ok(self.added_code.first().map(note));
        };
        let shown = show_path(source);
        self.require_support(Some(language), &shown)?;
        let bytes = source.metadata().map_or(0, |metadata| metadata.len());
        self.objection_to(language, bytes, &shown).map_or(Ok(None), |objection| bail!(objection))
    }

    /// Fails if we cannot judge the solution `shown` as the package wants. Without a `language`,
    /// this fails if we can judge none.
    pub(crate) fn require_support(
        &self,
        language: Option<&'static Language>,
        shown: &str,
    ) -> Result<()> {
        let applies = |(only, _): &&(Option<_>, _)| only.is_none() || *only == language;
        if let Some((_, code)) = self.added_code.iter().find(applies) {
            bail!(
                "the package adds {code} to a solution such as {shown}, which is not supported; \
                 only an executable that was built with it can be judged"
            );
        }
        if let Some((_, key)) = self.unsupported_in.iter().find(|(it, _)| Some(*it) == language) {
            bail!(
                "the package has a {key} for a solution such as {shown}, which is not supported; \
                 --bare-cases judges the cases without the package's rules"
            );
        }
        Ok(())
    }

    /// The rule that the source `shown` breaks by its language or its size, if any.
    pub(crate) fn objection_to(
        &self,
        language: &'static Language,
        bytes: u64,
        shown: &str,
    ) -> Option<String> {
        let is_listed = self.languages.as_ref().is_none_or(|allowed| allowed.contains(&language));
        if !is_listed || self.barred_languages.contains(&language) {
            return Some(format!("the package does not allow the language of {shown}"));
        }
        let most = self.most_source_kib.filter(|most| bytes as f64 > most * 1024.0)?;
        Some(format!(
            "the package's limits.code allows {most} KiB of source, and {shown} has {bytes} bytes"
        ))
    }
}

/// The program in the file `source`, with the headers and modules that lie beside it.
pub(super) fn single_source(role: &str, source: &Path) -> Result<Tool> {
    let name = escape(source.file_name().unwrap_or_default().as_encoded_bytes());
    if !source.is_file() {
        return Ok(Err(format!("the package names the {role} {name} but lacks it")));
    } else if Language::of(source).is_none() {
        return Ok(Err(format!("the package's {role} {name} is in no language that we build")));
    }
    let folder = source.parent().unwrap_or(source);
    let is_header = |file: &Path| {
        file.extension().is_some_and(|end| ["h", "hh", "hpp", "inc"].iter().any(|it| end == *it))
    };
    let mut files = files_under(folder, 1)?;
    files.retain(|file| file.is_file() && (is_header(file) || Language::of(file).is_some()));
    Ok(Ok(Packaged::new(folder, files, source.file_name().map(PathBuf::from))))
}

/// A file of settings, decoded. One that is far larger than any real one is refused.
pub(super) fn read_small(path: &Path, most_kib: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = text::open(path)?.take((most_kib << 10) + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= most_kib << 10, "{} is larger than {most_kib} KiB", show_path(path));
    Ok(bytes)
}

/// The end of a message about the first of `count` things.
pub(super) fn and_more(count: usize) -> String {
    if count > 1 { format!(" (and {} more)", count - 1) } else { String::new() }
}
