//! Pairs inputs with answers by their names, in the layouts that judges and archives use.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::names::{Half, Side, is_litter, side_of_word, usual_answer};
use super::{Answer, Case, REJECTED, Suite, folder_of, leftovers};
use crate::check::Comparison;
use crate::language::is_script;
use crate::settings::Mode;
use crate::text::{self, show_path};

const MOST_LINKS: usize = 2000;

/// The cases under a folder, or the one case that a file belongs to.
pub(super) fn scan(path: &Path) -> Result<Suite> {
    scan_where(path, |_| true)
}

/// Like [`scan`], but sees only the files that `wanted` lets through.
pub(super) fn scan_where(path: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Suite> {
    let is_folder = path.is_dir();
    let folder = folder_of(path);
    // The other half of a file in `in/` lies in the folder beside it.
    let beside = folder.file_name().and_then(|name| side_of_word(&name.to_string_lossy()));
    let wanted_under = |root: &Path, depth| -> Result<Vec<PathBuf>> {
        Ok(files_under(root, depth)?.into_iter().filter(|file| wanted(file)).collect())
    };
    let files = wanted_under(folder, if is_folder { usize::MAX } else { 1 })?;
    let mut found = halves(folder, &files);
    if let (Some(_), Some(parent)) = (beside, folder.parent()) {
        let has = |side| found.iter().any(|half| half.side == side);
        if !(has(Side::Input) && has(Side::Answer)) {
            found = halves(parent, &wanted_under(parent, 2)?);
        }
    }
    if !is_folder && !found.iter().any(|half| half.path == path && half.side != Side::Unsure) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        found.retain(|half| half.path != path);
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
    if is_folder {
        for pair in leftovers::pairs(&files, &suite.cases) {
            suite.strays.retain(|stray| !pair.contains(stray));
            suite.note_unjudged_pair(&pair);
        }
    }
    Ok(suite)
}

/// The inputs that have an answer, in a folder that may hold anything else too, or may not exist.
pub(crate) fn pairs_in(folder: &Path, depth: usize) -> Vec<Case> {
    let files = files_under(folder, depth).unwrap_or_default();
    let mut cases = pair(halves(folder, &files)).unwrap_or_default().cases;
    // A program without an extension may have the name of a case.
    cases.retain(|case| {
        let is_data = case.input.is_file() && text::is_text(&case.input) && !is_script(&case.input);
        is_data && !matches!(case.answer, Answer::Missing(_))
    });
    cases
}

/// The pairs that look like a case under unknown names, in a folder that also holds sources and
/// whatever editors and compilers leave beside those.
pub(crate) fn unknown_pairs_in(folder: &Path) -> Vec<[PathBuf; 2]> {
    let mut files = files_under(folder, 1).unwrap_or_default();
    files.retain(|file| leftovers::is_named_like_data(file));
    let cases = pair(halves(folder, &files)).unwrap_or_default().cases;
    let mut pairs = leftovers::pairs(&files, &cases);
    pairs.retain(leftovers::are_named_as_opposites);
    pairs
}

fn halves(root: &Path, files: &[PathBuf]) -> Vec<Half> {
    // a.out may be what a C compiler wrote.
    let files = files.iter().filter(|file| !file.ends_with("a.out") || text::is_text(file));
    let mut halves: Vec<_> = files.filter_map(|file| Half::new(root, file.clone())).collect();
    place_lone_files(&mut halves);
    halves
}

/// Every file under `root`, through links, without litter and without `rejected/`.
pub(crate) fn files_under(root: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(root).follow_links(true).min_depth(1).max_depth(depth).into_iter();
    let (mut files, mut links) = (Vec::new(), 0);
    for entry in walk.filter_entry(|entry| {
        let rejected = entry.depth() == 1 && entry.file_name() == REJECTED;
        entry.depth() == 0 || !(rejected || is_litter(entry.file_name()))
    }) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                // Thirty folders, each with two links to the next, make a billion paths.
                links += usize::from(entry.path_is_symlink());
                ensure!(
                    links <= MOST_LINKS,
                    "{} leads through more than {MOST_LINKS} links to folders",
                    show_path(root)
                );
            }
            Ok(entry) => files.push(entry.into_path()),
            // The folder that a loop leads back to is being read anyway.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                // A broken link is kept, so that a case cannot vanish unnoticed.
                Some(link) if link.file_name().is_some_and(is_litter) => {}
                Some(link) => files.push(link.to_owned()),
                None => {
                    return Err(error).with_context(|| format!("cannot list {}", show_path(root)));
                }
            },
        }
    }
    Ok(files)
}

/// Looks harder at the files that pair with no other.
fn place_lone_files(halves: &mut [Half]) {
    let key = |half: &Half| (half.name.to_lowercase(), half.side == Side::Answer);
    let known: HashSet<_> = halves.iter().map(key).collect();
    let mut lone = Vec::new();
    for (index, half) in halves.iter().enumerate() {
        let (name, is_answer) = key(half);
        if !known.contains(&(name, !is_answer)) {
            lone.push(index);
        }
    }
    if lone.is_empty() {
        return;
    }
    let sure: HashSet<_> =
        halves.iter().filter(|half| half.side != Side::Unsure).map(key).collect();
    let mut guesses = Vec::new();
    for index in lone {
        let half = &halves[index];
        let is_extra = half.side == Side::Unsure && sure.contains(&key(half));
        if !is_extra {
            guesses.extend(half.by_inner_word().map(|guess| (index, guess)));
        }
    }
    let guessed: HashSet<_> = guesses.iter().map(|(_, guess)| key(guess)).collect();
    for (index, guess) in guesses {
        let (name, is_answer) = key(&guess);
        // `input1.in` keeps its name, unless another one finds it a partner such as `output1.out`.
        if halves[index].side == Side::Unsure || guessed.contains(&(name, !is_answer)) {
            halves[index] = guess;
        }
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
        let namesakes = &by_name[&half.name.to_lowercase()];
        let on = |side| namesakes.iter().copied().filter(move |other| other.side == side);
        let has = |side| on(side).next().is_some();
        let input_side = if has(Side::Input) { Side::Input } else { Side::Unsure };
        // a.out is what a C compiler writes.
        if half.side == Side::Answer && !has(input_side) && !half.path.ends_with("a.out") {
            suite.strays.push(half.path.clone());
        }
        if half.side != input_side || (half.side == Side::Unsure && !has(Side::Answer)) {
            continue;
        }
        // Letter case is ignored, unless it is all that tells two cases apart.
        let alone = on(input_side).count() == 1;
        let answers = on(Side::Answer).filter(|answer| alone || answer.name == half.name);
        let answer =
            choose_answer(&half.path, answers.map(|answer| answer.path.as_path()).collect())?;
        let mut name = half.name.clone();
        if on(input_side).filter(|input| input.name == name).count() > 1 {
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
        if !same_answer(first, other)? {
            return Ok(Answer::Ambiguous(first.to_owned(), other.to_owned()));
        }
    }
    Ok(Answer::File(first.to_owned()))
}

pub(super) fn same_answer(first: &Path, second: &Path) -> Result<bool> {
    let lines = Comparison::new(Mode::Lines, None);
    let mismatch = lines.first_mismatch(text::open(first)?, text::open(second)?);
    let failed = || format!("cannot compare {} with {}", show_path(first), show_path(second));
    Ok(mismatch.with_context(failed)?.is_none())
}
