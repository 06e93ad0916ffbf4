//! Finds a student's source for each problem, also where it is misnamed or misplaced.
//!
//! No link is followed, and nothing but the source itself is ever read.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::workshop::Code;
use crate::language::{Language, Languages, c};
use crate::text::{self, escape};

const DEEPEST: usize = 10;
const MOST_FILES: usize = 10_000;
const LARGEST_SOURCE: u64 = 1 << 20;
/// How like the problem's name a mistyped one is, from 0 to 1.
const LIKE_ENOUGH: f64 = 0.6;

/// Where the rules want the source of one problem.
pub(super) struct Wanted {
    /// The file's name without its extension.
    pub(super) stem: String,
    pub(super) may_be_loose: bool,
    /// In a folder with the name `stem`.
    pub(super) may_be_in_folder: bool,
}

/// A file that may be a source. The path is from the student's folder.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) path: PathBuf,
    pub(super) language: &'static Language,
}

pub(super) enum Finding {
    /// `others` are in a right place too.
    InPlace { source: Candidate, others: Vec<Candidate> },
    NotInPlace {
        /// The sources with a name or a folder like the problem's, the most alike first.
        likely: Vec<Candidate>,
        /// Those whose names are like no problem's.
        unclaimed: Vec<Candidate>,
        /// What there is to say if none of them is the source.
        reason: Option<String>,
    },
}

/// The files of one student.
pub(super) struct HandedIn {
    pub(super) folder: PathBuf,
    files: Vec<PathBuf>,
    links: Vec<PathBuf>,
    /// Why part of the folder could not be listed.
    trouble: Option<String>,
}

impl HandedIn {
    pub(super) fn list(folder: &Path) -> Self {
        let mut handed_in =
            Self { folder: folder.to_owned(), files: Vec::new(), links: Vec::new(), trouble: None };
        if folder.is_symlink() {
            handed_in.trouble =
                Some("the student's folder is a link, which is not followed".into());
            return handed_in;
        }
        // Level by level, so that no heap of files in one subfolder hides the source.
        for depth in 1..=DEEPEST {
            let walk = WalkDir::new(folder).min_depth(depth).max_depth(depth).sort_by_file_name();
            for entry in walk.into_iter().take(MOST_FILES) {
                match entry {
                    Ok(entry) => handed_in.add(&entry),
                    Err(error) => handed_in.trouble = Some(escape(error.to_string())),
                }
            }
            if handed_in.files.len() >= MOST_FILES && depth >= 2 {
                break;
            }
        }
        handed_in
    }

    fn add(&mut self, entry: &walkdir::DirEntry) {
        let path = entry.path().strip_prefix(&self.folder).unwrap_or(entry.path()).to_owned();
        // Editors, version control and macOS leave such files.
        if path.iter().any(|name| name.as_encoded_bytes().starts_with(b".")) {
            return;
        }
        if entry.file_type().is_file() {
            self.files.push(path);
        } else if entry.file_type().is_symlink() {
            self.links.push(path);
        }
    }

    /// `all` are the problems of the contest, whose sources this one must not take.
    pub(super) fn find(&self, wanted: &Wanted, all: &[&Wanted], languages: &Languages) -> Finding {
        let as_named =
            |path: &PathBuf| Some(Candidate { path: path.clone(), language: languages.of(path)? });
        let placed = self.files.iter().filter(|path| wanted.is_at(path));
        let mut placed: Vec<_> = placed.filter_map(as_named).collect();
        // The contests' own layout and language come first.
        placed.sort_by_key(|it| (!wanted.is_in_folder(&it.path), it.language != &c::CPP));
        if !placed.is_empty() {
            return Finding::InPlace { source: placed.remove(0), others: placed };
        }

        let is_free = |path: &&PathBuf| {
            languages.of(path).is_none() || !all.iter().any(|problem| problem.is_at(path))
        };
        let strays = self.files.iter().filter(is_free).filter_map(|path| {
            Some(Candidate { path: path.clone(), language: language_meant(path, languages)? })
        });
        let (mut likely, mut unclaimed) = (Vec::new(), Vec::new());
        for stray in strays {
            let own = wanted.likeness(&stray.path);
            let best = all.iter().map(|problem| problem.likeness(&stray.path)).fold(own, f64::max);
            if best < LIKE_ENOUGH {
                unclaimed.push(stray);
            } else if own == best {
                likely.push((own, stray));
            }
        }
        // Of equals the first stays in front, which is the least deep.
        likely.sort_by(|(first, _), (second, _)| second.total_cmp(first));
        let likely = likely.into_iter().map(|(_, source)| source).collect();
        Finding::NotInPlace { likely, unclaimed, reason: self.why_missing(wanted) }
    }

    fn why_missing(&self, wanted: &Wanted) -> Option<String> {
        let is_named = |path: &&PathBuf| first_name(path).eq_ignore_ascii_case(&wanted.stem);
        if let Some(link) = self.links.iter().find(is_named) {
            return Some(format!("`{}` is a link, which is not followed", shown(link)));
        }
        let names: Vec<_> =
            self.files.iter().filter(is_named).take(3).map(|it| shown(it)).collect();
        let leftovers = (!names.is_empty())
            .then(|| format!("there is no source, only `{}`", names.join("`, `")));
        self.trouble.clone().or(leftovers)
    }
}

impl Wanted {
    /// In both places.
    pub(super) fn anywhere(stem: &str) -> Self {
        Self { stem: stem.to_owned(), may_be_loose: true, may_be_in_folder: true }
    }

    fn is_in_folder(&self, path: &Path) -> bool {
        path.parent() == Some(self.stem.as_ref())
    }

    fn is_in_a_right_folder(&self, path: &Path) -> bool {
        let is_loose = path.parent() == Some("".as_ref());
        (self.may_be_loose && is_loose) || (self.may_be_in_folder && self.is_in_folder(path))
    }

    fn is_at(&self, path: &Path) -> bool {
        self.is_in_a_right_folder(path) && path.file_stem() == Some(self.stem.as_ref())
    }

    /// How likely a file is meant for this problem. Its own name counts for more than its folder's.
    fn likeness(&self, path: &Path) -> f64 {
        let stem = self.stem.to_lowercase();
        let like = |name: &str| {
            let name = name.trim().to_lowercase();
            let is_word = name.split(|it: char| !it.is_alphanumeric()).any(|word| word == stem);
            let is_numbered = name.trim_end_matches(|it: char| it.is_ascii_digit()) == stem;
            let spelling = strsim::normalized_damerau_levenshtein(&name, &stem);
            if is_word || is_numbered { spelling.max(0.9) } else { spelling }
        };
        let folders = path.parent().into_iter().flatten();
        let of_folder = folders.map(|name| like(&name.to_string_lossy())).fold(0.0, f64::max);
        let of_name = like(&first_name(path));
        let of_folder = if of_folder >= LIKE_ENOUGH { of_folder } else { 0.0 };
        let of_name = if of_name >= LIKE_ENOUGH { of_name } else { 0.0 };
        2.0 * of_name + of_folder
    }

    pub(super) fn fault_of(&self, source: &Candidate) -> String {
        let name = format!("{}.{}", escape(&self.stem), source.language.extension());
        if self.is_in_a_right_folder(&source.path) {
            let found = source.path.file_name().unwrap_or_default();
            return format!("the source is named `{}`, not `{name}`", shown(found.as_ref()));
        }
        let is_nested =
            self.may_be_in_folder && (!self.may_be_loose || source.path.components().count() > 1);
        let right = if is_nested { format!("{}/{name}", escape(&self.stem)) } else { name };
        format!("the source is at `{}`, not at `{right}`", shown(&source.path))
    }
}

impl Candidate {
    /// The copy that is compiled gets the name that the file should have had.
    pub(super) fn read(&self, folder: &Path, wanted: &Wanted) -> Result<Code> {
        let file_name = format!("{}.{}", wanted.stem, self.language.extension());
        Ok(Code {
            file_name,
            language: self.language,
            text: read_source(&folder.join(&self.path))?,
        })
    }
}

pub(crate) fn read_source(file: &Path) -> Result<Vec<u8>> {
    let metadata = fs_err::symlink_metadata(file)?;
    ensure!(metadata.is_file(), "the source is no longer a plain file");
    ensure!(metadata.len() <= LARGEST_SOURCE, "the source is larger than 1 MiB");
    let mut code = Vec::new();
    text::open(file)?.take(2 * LARGEST_SOURCE).read_to_end(&mut code)?;
    Ok(code)
}

/// The language of `sum.cpp`, and also of `sum.cpp.txt`, which Windows shows as `sum.cpp`.
fn language_meant(path: &Path, languages: &Languages) -> Option<&'static Language> {
    let name = path.file_name()?.to_string_lossy();
    let name = Path::new(name.trim());
    let is_text = name.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt"));
    languages.of(if is_text { name.file_stem()?.as_ref() } else { name })
}

/// A file's name up to its first dot.
fn first_name(path: &Path) -> String {
    let name = path.file_name().map(OsStr::to_string_lossy).unwrap_or_default();
    name.split('.').next().unwrap_or_default().to_owned()
}

/// A path from a student's folder, safe to print, with `/` on every system.
pub(super) fn shown(path: &Path) -> String {
    let names = path.iter().map(|name| escape(as_utf8(name.as_encoded_bytes())));
    names.collect::<Vec<_>>().join("/")
}

/// What is not UTF-8 has mostly been saved on a Chinese Windows. Anything else stays as it is.
pub(crate) fn as_utf8(bytes: &[u8]) -> Vec<u8> {
    if str::from_utf8(bytes).is_ok() {
        return bytes.to_vec();
    }
    let decoded = encoding_rs::GB18030.decode_without_bom_handling_and_without_replacement(bytes);
    decoded.map_or(bytes.to_vec(), |text| text.into_owned().into_bytes())
}
