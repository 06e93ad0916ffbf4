//! Finds the places where a compiler looked for a header, and found none.
//!
//! A compiler lists only the files that it has read. A new header could hide one of those, or
//! turn an `__has_include` true, and a cached build would be stale.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::lines;
use crate::language::cache::Compiled;
use crate::language::dependencies::path_from;

/// The folders in which a compiler looks for headers, in its order.
#[derive(Debug, Default, PartialEq)]
pub(super) struct SearchPath {
    /// These are only for `#include "name"`, and come first.
    quoted: Vec<PathBuf>,
    angled: Vec<PathBuf>,
    /// Those that it was given, and that do not exist.
    missing: Vec<PathBuf>,
}

/// One way to ask for a header.
#[derive(PartialEq, Eq, Hash)]
struct Lookup {
    name: PathBuf,
    /// For a name in quotes, the folder of the file that asks.
    beside: Option<PathBuf>,
    /// False for `#include_next`, and for anything else that is not a plain `#include`.
    ends_at_first: bool,
}

impl SearchPath {
    /// Reads what a compiler says under `-v`. It is `None` if that cannot be understood.
    pub(super) fn parse(said: &[u8], true_path: impl Fn(&Path) -> PathBuf) -> Option<Self> {
        let folder = |name: &[u8]| true_path(&path_from(name));
        let mut path = Self::default();
        let mut lines = said.split(|&byte| byte == b'\n').map(|line| line.trim_ascii_end());
        for line in lines.by_ref().take_while(|line| !line.starts_with(b"#include \"...\"")) {
            if let Some(name) = line.strip_prefix(b"ignoring nonexistent directory \"") {
                path.missing.push(folder(name.strip_suffix(b"\"")?));
            }
        }
        let mut list = &mut path.quoted;
        for line in lines {
            match line {
                b"End of search list." => return Some(path),
                b"#include <...> search starts here:" => list = &mut path.angled,
                _ if line.ends_with(b" (framework directory)") => {}
                _ => list.push(Some(folder(line.strip_prefix(b" ")?)).filter(|it| it.is_dir())?),
            }
        }
        None
    }

    /// Adds each place that the compiler may have tried to the files that it has read.
    pub(super) fn add_places_tried(&self, build: &mut Compiled, source: &Path, flags: &[OsString]) {
        let mut lookups = HashSet::new();
        for file in &build.files_read {
            lookups.extend(self.lookups_in(file, &build.files_read));
        }
        for pair in flags.windows(2).filter(|pair| pair[0] == "-include" || pair[0] == "-imacros") {
            let name = PathBuf::from(&pair[1]);
            lookups.insert(Lookup { name, beside: Some(".".into()), ends_at_first: true });
        }
        // What went into a header that the user has precompiled is not listed.
        let first_places = self.lookups_in(source, &[]).into_iter().flat_map(|it| self.places(&it));
        build.is_incomplete |= first_places.map(precompiled_beside).any(|file| file.exists());

        let mut places: BTreeSet<_> = build.files_read.drain(..).collect();
        places.extend(self.missing.iter().cloned());
        places.extend(lookups.iter().flat_map(|lookup| self.places(lookup)).map(first_missing));
        build.files_read.extend(places);
    }

    /// Finds too many, also those in comments, which does no harm. A full scan of the standard
    /// library's headers would be slow.
    fn lookups_in(&self, file: &Path, files_read: &[PathBuf]) -> Vec<Lookup> {
        let folder = file.with_file_name("");
        let mut lookups = Vec::new();
        for line in lines::read(file).lines().filter(|line| line.contains("include")) {
            for (at, word) in line.match_indices("include") {
                let is_directive = line[..at].trim_end().ends_with('#');
                let rest = &line[at + word.len()..];
                let after_next = rest.strip_prefix("_next");
                if let Some((name, is_quoted)) = name_at(after_next.unwrap_or(rest)) {
                    let beside = is_quoted.then(|| folder.clone());
                    let ends_at_first = is_directive && after_next.is_none();
                    lookups.push(Lookup { name: name.into(), beside, ends_at_first });
                } else if line[..at].trim() == "#" {
                    // A macro gives the name, so it may be that of any file that was read.
                    for name in self.names_of(files_read) {
                        let beside = Some(folder.clone());
                        lookups.push(Lookup { name, beside, ends_at_first: false });
                    }
                }
            }
        }
        lookups
    }

    fn names_of(&self, files: &[PathBuf]) -> Vec<PathBuf> {
        let mut names = Vec::new();
        for folder in self.quoted.iter().chain(&self.angled) {
            names.extend(
                files.iter().filter_map(|file| Some(file.strip_prefix(folder).ok()?.into())),
            );
        }
        names
    }

    fn places(&self, lookup: &Lookup) -> Vec<PathBuf> {
        let first =
            lookup.beside.iter().flat_map(|beside| [beside].into_iter().chain(&self.quoted));
        let mut places = Vec::new();
        for place in first.chain(&self.angled).map(|folder| folder.join(&lookup.name)) {
            let is_last = lookup.ends_at_first && place.is_file();
            places.push(place);
            if is_last {
                break;
            }
        }
        places
    }
}

/// The name in the text after `#include` or `__has_include`, and whether it is in quotes.
fn name_at(text: &str) -> Option<(&str, bool)> {
    let text = text.trim_start_matches([' ', '\t', '(']);
    let (name, _) = text.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    (!name.is_empty()).then_some((name, text.starts_with('"')))
}

fn precompiled_beside(header: PathBuf) -> PathBuf {
    let mut name = header.into_os_string();
    name.push(".gch");
    name.into()
}

/// One missing folder stands for all the headers that could be in it, which keeps the list short.
fn first_missing(place: PathBuf) -> PathBuf {
    let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
    place.ancestors().take_while(is_missing).last().unwrap_or(&place).to_owned()
}
