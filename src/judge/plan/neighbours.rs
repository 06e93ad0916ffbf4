//! The other sources in the folder of a solution, and which of them a case is named for.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cases;
use crate::language::{self, Languages};
use crate::problem::bundle_mark::is_untouched_bundle;
use crate::text::{self, is_among};

/// A source with one of these words in its name helps to solve a problem, and is no solution.
const HELPERS: &str = "gen generator randgen brute bruteforce bf naive slow chk checker spj \
    validator interactor stress template submission bundle bundled";

/// Cases have such names whatever they are for, so a scratch `test.py` does not own `test2.in`.
const NAMES_OF_ANY_CASE: &str = "test tests sample samples example case data in input";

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

/// A source for which CPH has saved cases is a solution, even if its title has such a word.
pub(super) fn is_helper(source: &Path) -> bool {
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    has_a_helpers_name(&name) && cases::saved_by_cph(source).is_empty()
}

/// A word ends at anything but a letter, and before a capital as in `genA`.
fn has_a_helpers_name(name: &str) -> bool {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    let words = words.to_lowercase();
    // Many titles have the word "check".
    words == "check"
        || words.split(|it: char| !it.is_alphabetic()).any(|word| is_among(word, HELPERS))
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
    other_files: Vec<PathBuf>,
}

impl Neighbours {
    pub(super) fn of(source: &Path, languages: &Languages) -> Self {
        let stem =
            |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let own = stem(source);
        let mut sources = sources_in(&source.with_file_name(""), languages).unwrap_or_default();
        let libraries = language::own_files(source);
        sources.retain(|file| {
            let is_other = stem(file) != own && !is_among(&stem(file), NAMES_OF_ANY_CASE);
            is_other && !libraries.contains(file) && !is_helper(file) && !is_untouched_bundle(file)
        });
        Self { others: sources.iter().map(|file| stem(file)).collect(), own, other_files: sources }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.others.is_empty()
    }

    pub(super) fn starts_like_own(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with(&self.own) && self.owner_of(&name) != Owner::Neighbour
    }

    /// Whether one of the others spells the name of `file`.
    pub(super) fn any_names(&self, file: &Path) -> bool {
        self.other_files.iter().any(|source| is_named_in(source, file))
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

/// Whether `source`, or a header or module beside it that it uses, spells the name of `file`.
pub(super) fn is_named_in(source: &Path, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut parts = [source.to_owned()].into_iter().chain(language::own_files(source));
    parts.any(|part| spells(&text::read_lossy(&part).unwrap_or_default(), &name))
}

/// Whether `code` has the file's `name` whole, or in two parts as in `"cow" + ".out"`,
/// `f"{name}.out"` and `file(cow)` with a macro that has `#name ".out"`.
fn spells(code: &str, name: &str) -> bool {
    let in_two = name.rfind('.').map(|dot| name.split_at(dot));
    ends_a_string(code, name)
        || in_two.is_some_and(|(stem, extension)| {
            let is_called = |name: &str| code.contains(&format!("{name}({stem})"));
            let mut macros = code.split("#define").skip(1).filter_map(|it| it.split_once('('));
            (ends_a_string(code, extension) && ends_a_string(code, stem))
                || macros.any(|(name, body)| is_called(name.trim()) && adds_ending(body, extension))
        })
}

fn ends_a_string(code: &str, ending: &str) -> bool {
    code.match_indices(ending).any(|(at, _)| {
        code[..at].ends_with(['"', '\'', '/', '\\', '}'])
            && code[at + ending.len()..].starts_with(['"', '\''])
    })
}

/// `rest` is all the code after a macro's name.
fn adds_ending(rest: &str, extension: &str) -> bool {
    let joined = rest.replace("\\\r\n", "").replace("\\\n", "");
    joined.lines().next().is_some_and(|body| ends_a_string(body, extension))
}
