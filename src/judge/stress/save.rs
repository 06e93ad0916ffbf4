//! Keeps a failure under a name that nothing has yet.
//!
//! A shrunk input may break a rule of the problem, and a right solution would then fail it. So only
//! an input that the generator made, or that a validator accepted, becomes a case.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::options::as_argument;
use super::{Failure, Options, Target};
use crate::draft;
use crate::plan::Plan;
use crate::problem::Role;
use crate::text::{numbered, real_path, show_path};

/// No layout of cases has this extension.
pub(crate) const SHRUNK: &str = "shrunk";

#[derive(Default)]
pub(crate) struct Saved {
    pub(crate) case: Option<SavedCase>,
    /// A shrunk input that is no case, with the arguments that make `judge` run it.
    pub(crate) shrunk: Option<(PathBuf, Vec<String>)>,
    /// Whether there was something to save, but no folder for it.
    pub(crate) lacks_folder: bool,
}

pub(crate) struct SavedCase {
    pub(crate) input: PathBuf,
    pub(crate) answer: Option<PathBuf>,
    /// False if an earlier run saved the very same case.
    pub(crate) is_new: bool,
    /// The arguments that make `judge` judge it, if `judge test` alone does not.
    pub(crate) judged_by: Option<Vec<String>>,
}

/// `small` is `original`, unless that could be shrunk.
pub(super) fn keep(
    options: &Options,
    target: &Target,
    original: &Failure,
    small: &Failure,
) -> Result<Saved> {
    let is_shrunk = small.input != original.input;
    let is_validated = is_shrunk && target.plan.has(Role::Validator);
    let generated = options.from.is_none().then_some(original);
    let case = if is_validated { Some(small) } else { generated };
    let given = options.save.as_deref().map(|folder| (folder, "out"));
    let Some((folder, answer_extension)) = given.or(own_folder(&target.plan)) else {
        return Ok(Saved { lacks_folder: case.is_some() || is_shrunk, ..Saved::default() });
    };
    let failed = || format!("cannot save in {}", show_path(folder));

    let mut saved = Saved::default();
    if let Some(failure) = case {
        // A checker or interactor that has judged without an answer will do so again.
        let answer = failure.answer.as_deref().or(failure.is_checked.then_some(b""));
        let mut case =
            write_pair(folder, answer_extension, &failure.input, answer).with_context(failed)?;
        case.judged_by = command_for(target, &case.input);
        saved.case = Some(case);
    }
    if is_shrunk && !is_validated {
        let given = options.from.as_ref().map(Path::new);
        let larger = saved.case.as_ref().map(|case| case.input.as_path()).or(given);
        let name = larger.and_then(Path::file_stem).unwrap_or("input".as_ref());
        let file = write_shrunk(folder, name.display().to_string(), &small.input);
        let file = file.with_context(failed)?;
        let arguments = options.run_once(&target.plan, &file);
        saved.shrunk = Some((file, arguments));
    }
    Ok(saved)
}

/// The folder of the solution's cases, unless they are in one file, and the extension of an answer there.
fn own_folder(plan: &Plan) -> Option<(&Path, &'static str)> {
    // Kattis takes any pair among its own. Where cases have points, a new one would change the scores.
    let is_kattis = plan.suite.package.as_ref().is_some_and(|package| package.format == "Kattis");
    if is_kattis && plan.suite.scoring.is_none() && !plan.suite.is_unpacked() {
        return Some((plan.suite.cases.last()?.input.parent()?, "ans"));
    }
    let folder = plan.cases_path.as_path();
    let is_own = plan.problem.is_some() || plan.file(Role::Solution).is_some();
    (is_own && !folder.is_file()).then_some((folder, "out"))
}

/// Looks for the cases as `judge test` does. A package, for one, takes only those that it lists.
fn command_for(target: &Target, input: &Path) -> Option<Vec<String>> {
    let plan = target.plan_of_test().ok();
    let real = real_path(input).ok();
    let mut cases = plan.iter().flat_map(|plan| &plan.suite.cases);
    if cases.any(|case| real_path(&case.input).ok() == real) {
        return None;
    }
    let mut words = vec!["test".to_owned()];
    words.extend(plan.into_iter().flat_map(|plan| plan.arguments));
    words.extend(["--cases".to_owned(), as_argument(input)]);
    Some(words)
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    fs::read(path).is_ok_and(|found| found == contents)
}

fn write_shrunk(folder: &Path, name: String, input: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut files = numbered(name).map(|name| folder.join(format!("{name}.{SHRUNK}")));
    let file = files.find(|file| !file.exists() || holds(file, input)).expect("names never end");
    if !file.exists() {
        draft::create(&file, input)?;
    }
    Ok(file)
}

/// Writes `stress-N.in` and, if there is an answer, a file for that beside it.
fn write_pair(
    folder: &Path,
    answer_extension: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> io::Result<SavedCase> {
    fs::create_dir_all(folder)?;
    let stem = |entry: fs::DirEntry| entry.path().file_stem().map(|stem| stem.to_ascii_lowercase());
    let taken: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(stem).collect();
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("stress-{number}");
        let [input_path, answer_path] =
            ["in", answer_extension].map(|end| folder.join(format!("{name}.{end}")));
        let is_new = !taken.contains(&name.into());
        if is_new {
            // The answer goes first, since an input without one is a broken case.
            answer.map(|answer| draft::create(&answer_path, answer)).transpose()?;
            draft::create(&input_path, input)?;
        } else if !holds(&input_path, input)
            || answer.is_some_and(|text| !holds(&answer_path, text))
        {
            continue;
        }
        let answer = answer.map(|_| answer_path);
        return Ok(SavedCase { input: input_path, answer, is_new, judged_by: None });
    }
}
