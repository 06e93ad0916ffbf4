//! Copies cases into a problem's test data, and changes no file that is there.
//!
//! After a kill, the same command adds what is missing: each file appears whole, and an input
//! appears before its answer.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::layout::same_answer;
use super::names::{Half, is_litter};
use super::{Answer, Case, REJECTED, Suite};
use crate::draft;
use crate::interrupt;
use crate::text::{self, show_path};

/// What became of the cases.
#[derive(Debug, Default)]
pub(crate) struct Stored {
    /// The names of the new cases.
    pub(crate) added: Vec<String>,
    /// Of those added, how many have no answer.
    pub(crate) unanswered: usize,
    /// Of those added, the names that were taken, each with the one given instead.
    pub(crate) renamed: Vec<(String, String)>,
    /// Of those added, the names of an old and a new case with one input and different answers.
    pub(crate) disputed: Vec<(String, String)>,
    /// Inputs that were there, and have now got their answers.
    pub(crate) answered: usize,
    pub(crate) known: usize,
}

impl Suite {
    /// The cases in files of these names and contents.
    pub(crate) fn of_texts(files: &[(String, impl AsRef<[u8]>)]) -> Result<Self> {
        let folder = interrupt::scratch_folder()?;
        for (name, text) in files {
            fs_err::write(folder.path().join(name), text)?;
        }
        let suite = Self::find_or_none(folder.path())?;
        Ok(Self { unpacked: Some(folder), ..suite })
    }

    /// Adds the cases that `folder` lacks, as `NAME.in` and `NAME.out`: all of them, or none.
    pub(crate) fn store_in(&self, folder: &Path) -> Result<Stored> {
        if self.cases.is_empty() {
            return Ok(Stored::default());
        }
        fs_err::create_dir_all(folder)?;
        let _lock = draft::lock(folder);
        let old = Self::find_or_none(folder)?;
        let mut by_input: HashMap<u64, Vec<&Case>> = HashMap::new();
        for case in &old.cases {
            by_input.entry(fingerprint(&case.input)?).or_default().push(case);
        }
        let mut taken = old.names_in(folder);
        let mut stored = Stored::default();
        // Each new file, with its source, in the order in which they are to appear.
        let mut copies: Vec<(PathBuf, &Path)> = Vec::new();
        let mut filled = HashSet::new();
        let mut repeated = Vec::new();
        for case in &self.cases {
            let answer = match case.answer {
                Answer::Missing(_) => None,
                _ => Some(case.answer_file()?),
            };
            let twins = by_input.get(&fingerprint(&case.input)?).map_or(&[][..], Vec::as_slice);
            if is_among(twins, answer)? {
                stored.known += 1;
                repeated.extend(answer.map(|answer| (twins, answer)));
            } else if let Some(answer) = answer
                && let Some(gap) = gaps(twins).find(|gap| filled.insert(*gap))
            {
                copies.push((gap.to_owned(), answer));
            } else {
                let name = claim(&case.name, &mut taken);
                copies.push((folder.join(format!("{name}.in")), &case.input));
                copies.extend(answer.map(|answer| (folder.join(format!("{name}.out")), answer)));
                stored.added.push(name.clone());
                stored.unanswered += usize::from(answer.is_none());
                if let Some(twin) = twins.iter().find(|twin| twin.answer_file().is_ok()) {
                    stored.disputed.push((twin.name.clone(), name.clone()));
                }
                if name != case.name {
                    stored.renamed.push((case.name.clone(), name));
                }
            }
        }
        // Of two equal cases, a kill may have left the second without its answer.
        for (twins, answer) in repeated {
            let gap = gaps(twins).find(|gap| filled.insert(*gap));
            copies.extend(gap.map(|gap| (gap.to_owned(), answer)));
        }
        stored.answered = filled.len();
        copy_all(&copies, folder)?;
        Ok(stored)
    }

    /// The names in use, in lower case. A stray answer holds one too: it would pair with an input.
    fn names_in(&self, folder: &Path) -> HashSet<String> {
        let strays = self.strays.iter().filter_map(|stray| Half::new(folder, stray.clone()));
        let cases = self.cases.iter().map(|case| case.name.clone());
        cases.chain(strays.map(|half| half.name)).map(|name| name.to_lowercase()).collect()
    }
}

/// A hash of an input as a program reads it, whatever its line ends.
fn fingerprint(input: &Path) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    let mut reader = BufReader::new(text::open(input)?);
    let mut line = Vec::new();
    while reader.by_ref().take(1 << 20).read_until(b'\n', &mut line)? > 0 {
        match line.strip_suffix(b"\r\n") {
            Some(text) => [text, b"\n"].iter().for_each(|part| hasher.write(part)),
            None => hasher.write(&line),
        }
        line.clear();
    }
    Ok(hasher.finish())
}

/// Whether one of the cases with this input says all that `answer` does.
fn is_among(twins: &[&Case], answer: Option<&Path>) -> Result<bool> {
    let Some(answer) = answer else { return Ok(!twins.is_empty()) };
    for old in twins.iter().filter_map(|twin| twin.answer_file().ok()) {
        if same_answer(old, answer)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Where these cases lack their answers.
fn gaps<'a>(twins: &[&'a Case]) -> impl Iterator<Item = &'a Path> {
    twins.iter().filter_map(|twin| match &twin.answer {
        Answer::Missing(path) => Some(path.as_path()),
        _ => None,
    })
}

/// A free name like `wish`, under which the case will be found again.
fn claim(wish: &str, taken: &mut HashSet<String>) -> String {
    let file = PathBuf::from(format!("{wish}.in"));
    let is_found = Half::new(Path::new(""), file.clone()).is_some_and(|half| half.name == wish)
        && !file.iter().any(is_litter)
        && !file.starts_with(REJECTED);
    let wish = match is_found {
        true => wish.to_owned(),
        false => format!("case-{}", wish.replace('/', "-")),
    };
    text::numbered(wish).find(|name| taken.insert(name.to_lowercase())).expect("it has no end")
}

/// Copies into a hidden folder first, so that a full disk or a bad source leaves no half case.
fn copy_all(copies: &[(PathBuf, &Path)], folder: &Path) -> Result<()> {
    if copies.is_empty() {
        return Ok(());
    }
    let hidden = draft::folder_in(folder)?;
    let mut staged = Vec::new();
    for (target, source) in copies {
        let copy = hidden.path().join(staged.len().to_string());
        let mut source = fs_err::File::open(source)?;
        File::create(&copy)
            .and_then(|mut file| io::copy(&mut source, &mut file))
            .with_context(|| format!("cannot write {}", show_path(target)))?;
        staged.push((copy, target));
    }
    let publish = |copy: &Path, target: &Path| {
        fs_err::create_dir_all(target.parent().unwrap_or(folder))?;
        draft::publish(copy, target)
    };
    let _postponed = interrupt::postpone();
    for (done, (copy, target)) in staged.iter().enumerate() {
        if let Err(error) = publish(copy, target) {
            staged[..done].iter().rev().for_each(|(_, target)| _ = fs::remove_file(target));
            return Err(error);
        }
    }
    Ok(())
}
