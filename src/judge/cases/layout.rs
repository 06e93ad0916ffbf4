//! Pairs inputs with answers by their names, in the layouts that judges and archives use.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::{Answer, Case, REJECTED, Suite};
use crate::check::Comparison;
use crate::text::{self, show_path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Input,
    Answer,
}

/// A file that is one half of a case.
struct Half {
    name: String,
    side: Side,
    path: PathBuf,
}

/// The cases under a folder, or the one case that a file belongs to.
pub(super) fn scan(path: &Path) -> Result<Suite> {
    scan_where(path, |_| true)
}

/// Like [`scan`], but sees only the files that `wanted` lets through.
pub(super) fn scan_where(path: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Suite> {
    let is_folder = path.is_dir();
    let folder = if is_folder { path } else { path.parent().unwrap_or(path) };
    // The other half of a file in `in/` lies in the folder beside it.
    let beside = folder.file_name().and_then(|name| side_of_word(&name.to_string_lossy()));
    let halves = |root: &Path, depth| -> Result<Vec<Half>> {
        let files = files_under(root, depth)?.into_iter().filter(|file| wanted(file));
        Ok(files.filter_map(|file| Half::new(root, file)).collect())
    };
    let mut found = halves(folder, if is_folder { usize::MAX } else { 1 })?;
    if let (Some(_), Some(parent)) = (beside, folder.parent()) {
        let has = |side| found.iter().any(|half| half.side == side);
        if !(has(Side::Input) && has(Side::Answer)) {
            found = halves(parent, 2)?;
        }
    }
    if !is_folder && !found.iter().any(|half| half.path == path) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        found.push(Half { name, side: Side::Input, path: path.to_owned() });
    }
    let mut suite = pair(found)?;
    suite.strays.retain(|stray| stray.starts_with(path));
    suite.cases.retain(|case| {
        case.input.starts_with(path) || case.answer_file().is_ok_and(|file| file.starts_with(path))
    });
    if let Some(case) = suite.cases.iter().find(|case| !case.input.is_file()) {
        bail!("{} is a broken link, or no regular file", show_path(&case.input));
    }
    Ok(suite)
}

/// Every file under `root`, through links, without litter and without `rejected/`.
pub(crate) fn files_under(root: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(root).follow_links(true).min_depth(1).max_depth(depth).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| {
        let rejected = entry.depth() == 1 && entry.file_name() == REJECTED;
        entry.depth() == 0 || !(rejected || is_litter(entry.file_name()))
    }) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // The folder that a loop leads back to is being read anyway.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                // A broken link is kept, so that a case cannot vanish unnoticed.
                Some(link) if link.file_name().is_some_and(is_litter) => {}
                Some(link) => files.push(link.to_owned()),
                None => return Err(error).context("cannot list the cases"),
            },
        }
    }
    Ok(files)
}

/// Whether an editor, an archiver or a file manager left this behind.
pub(super) fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with(['.', '#', '~'])
        || ["~", ".bak", ".swp", ".orig", ".tmp", ":zone.identifier"]
            .iter()
            .any(|end| name.ends_with(end))
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// Which half a word stands for, as an extension, a folder's name or the start of a file's name.
fn side_of_word(word: &str) -> Option<Side> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "inp" | "input" | "inputs" => Some(Side::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "expected" => {
            Some(Side::Answer)
        }
        _ => None,
    }
}

/// Splits a file's name into the case's name and the half that it tells of.
fn split_name(file: &str) -> (&str, Option<Side>) {
    let file = match file.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("txt") => stem,
        _ => file,
    };
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((stem, extension)) = file.rsplit_once('.') {
        if let Some(side) = side_of_word(extension) {
            return (stem, Some(side));
        }
        match (stem.to_ascii_lowercase().as_str(), extension) {
            (_, "a" | "A") => return (stem, Some(Side::Answer)),
            ("i", number) if is_number(number) => return (number, Some(Side::Input)),
            ("o", number) if is_number(number) => return (number, Some(Side::Answer)),
            _ => {}
        }
    }
    // input1.txt, out_2, and a plain input.txt
    let (word, rest) =
        file.split_at(file.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(file.len()));
    let number = rest.trim_start_matches(['_', '-', '.']);
    match side_of_word(word) {
        Some(side) if is_number(number) => (number, Some(side)),
        _ => (file, None),
    }
}

impl Half {
    fn new(root: &Path, path: PathBuf) -> Option<Self> {
        let relative = path.strip_prefix(root).ok()?;
        let mut parts: Vec<_> = relative.iter().map(OsStr::to_string_lossy).collect();
        let file = parts.pop()?;
        let (stem, by_name) = split_name(&file);
        let sided_folder = parts.iter().rposition(|folder| side_of_word(folder).is_some());
        let by_folder = sided_folder.and_then(|index| side_of_word(&parts.remove(index)));
        // Polygon's inputs are bare numbers.
        let by_number = file.bytes().all(|byte| byte.is_ascii_digit()).then_some(Side::Input);
        // A copy of `1.in` in `out/` would otherwise be an input.
        let side = match (by_folder, by_name) {
            (Some(Side::Answer), _) => Side::Answer,
            _ => by_name.or(by_folder).or(by_number)?,
        };
        if !stem.is_empty() || parts.is_empty() {
            parts.push(if stem.is_empty() { "input" } else { stem }.into());
        }
        Some(Self { name: parts.join("/"), side, path })
    }
}

fn pair(mut halves: Vec<Half>) -> Result<Suite> {
    halves.sort_by(|a, b| {
        alphanumeric_sort::compare_str(&a.name, &b.name).then_with(|| a.path.cmp(&b.path))
    });
    let mut by_name: HashMap<String, Vec<&Half>> = HashMap::new();
    for half in &halves {
        by_name.entry(half.name.to_lowercase()).or_default().push(half);
    }
    let mut suite = Suite::default();
    for half in &halves {
        let kin = &by_name[&half.name.to_lowercase()];
        let on = |side| kin.iter().copied().filter(move |other| other.side == side);
        if half.side == Side::Answer {
            if on(Side::Input).next().is_none() {
                suite.strays.push(half.path.clone());
            }
            continue;
        }
        // Letter case is ignored, unless it is all that tells two cases apart.
        let alone = on(Side::Input).count() == 1;
        let answers = on(Side::Answer).filter(|answer| alone || answer.name == half.name);
        let answer =
            choose_answer(&half.path, answers.map(|answer| answer.path.as_path()).collect())?;
        let mut name = half.name.clone();
        if on(Side::Input).filter(|input| input.name == name).count() > 1 {
            name = format!("{name}.{}", half.path.extension().unwrap_or_default().display());
        }
        suite.cases.push(Case::new(name, half.path.clone(), answer));
    }
    Ok(suite)
}

fn choose_answer(input: &Path, candidates: Vec<&Path>) -> Result<Answer> {
    let Some((&first, others)) = candidates.split_first() else {
        return Ok(Answer::Missing(usual_answer(input)));
    };
    if let Some(broken) = candidates.iter().find(|path| !path.is_file()) {
        return Ok(Answer::Missing(broken.to_path_buf()));
    }
    // With 1.out beside 1.ans, one is often the solution's own output, and would always match.
    for &other in others {
        if Comparison::new(None, None)
            .first_mismatch(text::open(first)?, text::open(other)?)?
            .is_some()
        {
            return Ok(Answer::Ambiguous(first.to_owned(), other.to_owned()));
        }
    }
    Ok(Answer::File(first.to_owned()))
}

/// A name under which an answer to `input` would be found.
fn usual_answer(input: &Path) -> PathBuf {
    let file = input.file_name().unwrap_or_default().to_string_lossy();
    let folder = input.parent().unwrap_or(input);
    match (split_name(&file), folder.file_name()) {
        (_, Some(name)) if name == "in" => folder.with_file_name("out").join(&*file),
        (("", _), _) => folder.join("output.txt"),
        ((stem, None), _) if stem == file => folder.join(format!("{stem}.a")),
        ((stem, _), _) => folder.join(format!("{stem}.out")),
    }
}
