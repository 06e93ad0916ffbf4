//! Picks the solution that a short name stands for, or the one that is meant when there is no name.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::here::{Here, Solution};
use super::subject::Subject;
use crate::language::Language;
use crate::problem::Workspace;
use crate::text::{self, crop, escape};

impl Subject {
    /// Like [`Self::find`], but the start of a name is enough, and so is no name at all.
    /// The `remark` then says what was taken. A command that deletes or overwrites uses `find`.
    pub(crate) fn pick(word: Option<&str>) -> Result<Self> {
        match word {
            Some(word) => by_short_name(word),
            None => without_name(),
        }
    }

    /// Whether no name stands for all problems, in a command that can take several.
    pub(crate) fn is_all_by_default() -> bool {
        matches!(Here::find(), Ok(Here::Workspace(_)))
    }

    fn of_solution(solution: &Solution, here: &Here, reason: &str) -> Result<Self> {
        let subject = match here.workspace() {
            Some(workspace) => workspace.problem(&solution.word)?.into(),
            None => Self::of_file(&solution.word)?,
        };
        Ok(Self { remark: Some(format!("using {}{reason}", escape(&solution.word))), ..subject })
    }
}

fn without_name() -> Result<Subject> {
    let here = Here::find()?;
    if let Here::Problem(workspace, name) = &here {
        let remark = format!("using {}, the problem of this folder", escape(name));
        return Ok(Subject { remark: Some(remark), ..workspace.problem(name)?.into() });
    }
    let solutions = here.solutions()?;
    let mut edited: Vec<_> = solutions.iter().filter(|solution| solution.is_edited()).collect();
    edited.sort_by_key(|solution| solution.saved);
    let last = edited.into_iter().rfind(|solution| !solution.is_library_of(&solutions));
    let last = last.with_context(|| match &solutions[..] {
        [] => "there is no solution here; name a source file, as in `judge test a.cpp`, \
               or start one with `judge listen` or `judge new NAME`"
            .to_owned(),
        all => format!(
            "every solution here is still the template; save one, or name one of these: {}",
            list(all.iter())
        ),
    })?;
    Subject::of_solution(last, &here, ", the solution that was saved last")
}

fn by_short_name(word: &str) -> Result<Subject> {
    let is_problem = Workspace::find().is_ok_and(|workspace| workspace.known_name(word).is_ok());
    if word.is_empty() || is_problem {
        return Subject::find(word);
    }
    let here = Here::find()?;
    let solutions = here.solutions()?;
    let start = word.to_lowercase();
    let mut matches = Vec::new();
    for solution in &solutions {
        let name = solution.name.to_lowercase();
        matches.extend(name.strip_prefix(&start).map(|rest| Match { solution, rest: rest.into() }));
    }
    // A file of this name is meant, unless it was compiled from a source such as `a.cpp`.
    if Path::new(word).is_file() && !matches.iter().any(Match::is_exact) {
        return Subject::find(word);
    }
    let rivals = rivals(word, &matches);
    let all: Vec<_> = matches.iter().map(|found| found.solution).collect();
    match (&all[..], newest(&rivals)) {
        ([], _) if here.workspace().is_none() && is_bare_name(word) => {
            let hint = text::suggest(word, solutions.iter().map(|solution| &*solution.word));
            bail!("no problem or source file here is named `{}`{hint}", escape(word))
        }
        ([], _) => Subject::find(word),
        ([only], _) => Subject::of_solution(only, &here, ""),
        (_, Some(only)) if rivals.len() == 1 => Subject::of_solution(only, &here, ""),
        (_, Some(newest)) => {
            let others = rivals.iter().copied().filter(|other| other.word != newest.word);
            Subject::of_solution(newest, &here, &format!(", which is newer than {}", list(others)))
        }
        (_, None) => bail!(
            "`{}` is the start of several names: {}; type more of the one that you mean",
            escape(word),
            list(all.into_iter())
        ),
    }
}

fn is_bare_name(word: &str) -> bool {
    let path = Path::new(word);
    !word.contains(['/', '\\']) && !path.exists() && Language::of(path).is_none()
}

/// A solution whose name starts with the word that was typed.
struct Match<'a> {
    solution: &'a Solution,
    /// What follows that word in the name.
    rest: String,
}

impl Match<'_> {
    fn is_exact(&self) -> bool {
        self.rest.is_empty()
    }
}

/// The solutions that `word` names fully or as a contest's letter. The newest of them is meant.
fn rivals<'a>(word: &str, matches: &[Match<'a>]) -> Vec<&'a Solution> {
    let has_exact = matches.iter().any(Match::is_exact);
    let is_rival = |found: &&Match| {
        // Without a folder of cases, `d-old.cpp` is a copy of `d.cpp` and not another contest's D.
        let is_copy = has_exact && found.solution.made.is_none();
        found.is_exact() || (is_letter(word) && found.rest.starts_with('-') && !is_copy)
    };
    let rivals: Vec<_> = matches.iter().filter(is_rival).map(|found| found.solution).collect();

    // If the newest contest has D1 and D2, an older contest's D is not meant.
    let is_newer_part = |found: &Match| {
        let is_part = found.rest.starts_with(|next: char| next.is_ascii_digit());
        is_part && rivals.iter().all(|rival| rival.made < found.solution.made)
    };
    if !has_exact && matches.iter().any(is_newer_part) { Vec::new() } else { rivals }
}

/// Whether `word` is like `d`, `F2` or `3`, which every contest uses again.
fn is_letter(word: &str) -> bool {
    match word.as_bytes() {
        [only] => only.is_ascii_alphanumeric(),
        [letter, digit] => letter.is_ascii_alphabetic() && digit.is_ascii_digit(),
        _ => word.eq_ignore_ascii_case("ex"),
    }
}

/// The problem that came last, and of its edited sources the one that was saved last. A tie gives `None`.
fn newest<'a>(solutions: &[&'a Solution]) -> Option<&'a Solution> {
    let age = |solution: &Solution| (solution.made, solution.is_edited(), solution.saved);
    let newest = solutions.iter().copied().max_by_key(|solution| age(solution))?;
    let equals = solutions.iter().filter(|other| age(other) == age(newest));
    (equals.count() == 1).then_some(newest)
}

fn list<'a>(solutions: impl Iterator<Item = &'a Solution>) -> String {
    let words: Vec<_> = solutions.map(|solution| escape(&solution.word)).collect();
    crop(&words.join(", "), 200)
}
