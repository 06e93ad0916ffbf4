//! The other sources in the folder of a solution, and which of them a case is named for.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::language::Languages;
use crate::problem::bundle_mark::is_untouched_bundle;
use crate::text;

/// A source with one of these words in its name helps to solve a problem, and is no solution.
const HELPERS: [&str; 14] = [
    "gen",
    "generator",
    "brute",
    "bruteforce",
    "naive",
    "slow",
    "checker",
    "validator",
    "interactor",
    "stress",
    "template",
    "submission",
    "bundle",
    "bundled",
];

pub(super) fn sources_in(folder: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for entry in fs_err::read_dir(folder)? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let path = entry.path();
        if !is_hidden && languages.of(&path).is_some() && path.is_file() {
            sources.push(path);
        }
    }
    alphanumeric_sort::sort_path_slice(&mut sources);
    Ok(sources)
}

pub(super) fn is_helper(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split(|it: char| !it.is_alphabetic()).any(|word| HELPERS.contains(&word))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Own,
    Neighbour,
    Nobody,
}

/// A solution among the others in its folder. All names are in lower case, without an extension.
pub(super) struct Neighbours {
    own: String,
    others: Vec<String>,
}

impl Neighbours {
    pub(super) fn of(source: &Path, languages: &Languages) -> Self {
        let stem =
            |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let own = stem(source);
        let mut sources = sources_in(&source.with_file_name(""), languages).unwrap_or_default();
        sources.retain(|file| {
            stem(file) != own && !is_helper(&stem(file)) && !is_untouched_bundle(file)
        });
        Self { others: sources.iter().map(|file| stem(file)).collect(), own }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.others.is_empty()
    }

    /// The source whose name the case's starts with. Of `a` and `a1`, the case `a1_2` is the second's.
    pub(super) fn owner_of(&self, case: &str) -> Owner {
        let case = case.to_lowercase();
        let fitting =
            self.others.iter().chain([&self.own]).filter(|stem| is_named_for(&case, stem));
        match fitting.max_by_key(|stem| stem.len()) {
            Some(stem) if *stem == self.own => Owner::Own,
            Some(_) => Owner::Neighbour,
            None => Owner::Nobody,
        }
    }
}

/// `b`, `b1`, `b_1` and `b/1` are named for `b`, but `big` is not, and `10` is not named for `1`.
fn is_named_for(case: &str, stem: &str) -> bool {
    let Some(rest) = case.strip_prefix(stem) else { return false };
    let goes_on =
        if stem.ends_with(char::is_numeric) { char::is_numeric } else { char::is_alphabetic };
    // A bare number is far more often the number of a case than the name of a problem.
    let is_number = stem.len() < 3 && stem.chars().all(char::is_numeric);
    if rest.is_empty() { !is_number } else { !rest.starts_with(goes_on) }
}

/// Whether the code of `source` spells the name of `file`, whole or as `"cow" + ".out"`.
pub(super) fn is_named_in(source: &Path, file: &Path) -> bool {
    let code = text::read_lossy(source).unwrap_or_default();
    let has = |string: &str| {
        ['"', '\''].iter().any(|quote| {
            [quote.to_string(), "/".to_owned()]
                .iter()
                .any(|start| code.contains(&format!("{start}{string}{quote}")))
        })
    };
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let in_two = name.rfind('.').map(|dot| name.split_at(dot));
    has(&name) || in_two.is_some_and(|(stem, extension)| has(stem) && has(extension))
}
