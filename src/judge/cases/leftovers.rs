//! Notices the pairs of files that look like a case, under names that no pattern knows.
//!
//! Which file of such a pair is the input cannot be told. But passing the other cases must not look
//! like passing them all.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::names::side_of_word;
use super::{Answer, Case};
use crate::language::{Language, is_script};
use crate::text;

/// Extensions of text that is never test data.
const OTHER_TEXT: [&str; 25] = [
    "h",
    "hh",
    "hpp",
    "inc",
    "sh",
    "bat",
    "ps1",
    "md",
    "rst",
    "tex",
    "html",
    "css",
    "svg",
    "pdf",
    "toml",
    "yaml",
    "yml",
    "json",
    "xml",
    "ini",
    "conf",
    "log",
    "snap",
    "interaction",
    "shrunk",
];

/// The pairs among `files` that belong to none of `cases`. Two files are a pair if they differ only
/// in their extensions, or if their names have the same numbers.
pub(super) fn pairs(files: &[PathBuf], cases: &[Case]) -> Vec<[PathBuf; 2]> {
    let answered = cases.iter().filter(|case| matches!(case.answer, Answer::File(_))).count();
    if files.len() == cases.len() + answered {
        return Vec::new();
    }
    let mut used = HashSet::new();
    for case in cases {
        used.insert(case.input.with_extension(""));
        if let Answer::File(answer) | Answer::Ambiguous(answer, _) = &case.answer {
            used.insert(answer.with_extension(""));
        }
    }
    // With the same stem, `1.desc` or `1.err` is about the case `1`.
    let is_left = |file: &&PathBuf| !used.contains(&file.with_extension("")) && may_be_data(file);
    let mut alike: BTreeMap<_, Vec<&PathBuf>> = BTreeMap::new();
    for file in files.iter().filter(is_left) {
        alike.entry(mark_of(file)).or_default().push(file);
    }
    let pair = |mut files: Vec<&PathBuf>| {
        files.sort();
        Some([files.first()?.to_path_buf(), files.get(1)?.to_path_buf()])
    };
    alike.into_values().filter_map(pair).collect()
}

/// Whether it has a number in its name, and an ending such as `.txt` or `.in2`.
pub(super) fn is_named_like_data(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.rsplit_once('.').map_or("txt", |(_, extension)| extension);
    let extension = extension.trim_end_matches(|it: char| it.is_ascii_digit());
    let has_number = name.contains(|it: char| it.is_ascii_digit());
    has_number && (["txt", "dat"].contains(&extension) || side_of_word(extension).is_some())
}

/// `ain3` and `aout3` are, and so are `q2` and `r2`. `big1` and `small1` may well be two inputs.
pub(super) fn are_named_as_opposites(pair: &[PathBuf; 2]) -> bool {
    let names = pair.each_ref().map(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.trim_end_matches(".txt").replace(|it: char| !it.is_alphabetic(), "")
    });
    let has = |word: &str| names.iter().any(|name| name.contains(word));
    (has("in") && (has("out") || has("ans"))) || names.iter().all(|name| name.chars().count() == 1)
}

fn may_be_data(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Language::of(file).is_none()
        && !OTHER_TEXT.contains(&&*extension)
        && file.is_file()
        && !is_script(file)
        && text::is_text(file)
}

/// What the two files of a pair have in common. They lie in one folder, or in two that are siblings.
fn mark_of(file: &Path) -> (Option<&Path>, Vec<u8>) {
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    let runs = name.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty());
    match runs.collect::<Vec<_>>().join(&b'.') {
        numbers if !numbers.is_empty() => (file.ancestors().nth(2), numbers),
        _ => (
            file.parent(),
            file.file_stem().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase(),
        ),
    }
}
