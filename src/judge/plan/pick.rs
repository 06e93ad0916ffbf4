//! Picks the solution that a short name stands for, or the one that is meant when there is no name.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::here::{Here, Solution};
use super::subject::Subject;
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
    let edited = solutions.iter().filter(|solution| solution.is_edited());
    let last =
        edited.max_by_key(|solution| solution.saved).with_context(|| match &solutions[..] {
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
    let rest =
        |solution: &Solution| Some(solution.name.to_lowercase().strip_prefix(&start)?.to_owned());
    let having = |wanted: &dyn Fn(&str) -> bool| -> Vec<&Solution> {
        solutions.iter().filter(|it| rest(it).is_some_and(|rest| wanted(&rest))).collect()
    };
    let exact = having(&str::is_empty);
    // A file of this name is meant, unless it was compiled from a source such as `a.cpp`.
    if exact.is_empty() && Path::new(word).is_file() {
        return Subject::find(word);
    }
    let lettered = having(&|rest| is_letter(word) && (rest.is_empty() || rest.starts_with('-')));
    let (matches, may_choose) = match (lettered.is_empty(), exact.is_empty()) {
        (false, _) => (lettered, true),
        (true, false) => (exact, true),
        (true, true) => (having(&|_| true), false),
    };
    match (&matches[..], newest(&matches).filter(|_| may_choose)) {
        ([], _) if here.workspace().is_none() && !word.contains(['.', '/', '\\']) => {
            let hint = text::suggest(word, solutions.iter().map(|solution| &*solution.word));
            bail!("no problem or source file here is named `{}`{hint}", escape(word))
        }
        ([], _) => Subject::find(word),
        ([only], _) => Subject::of_solution(only, &here, ""),
        (_, Some(newest)) => {
            let others = matches.iter().copied().filter(|other| other.word != newest.word);
            Subject::of_solution(newest, &here, &format!(", which is newer than {}", list(others)))
        }
        (_, None) => bail!(
            "`{}` is the start of several names: {}; type more of the one that you mean",
            escape(word),
            list(matches.into_iter())
        ),
    }
}

/// Whether `word` is like `d`, `F2` or `3`, which every contest uses again.
fn is_letter(word: &str) -> bool {
    match word.as_bytes() {
        [only] => only.is_ascii_alphanumeric(),
        [letter, digit] => letter.is_ascii_alphabetic() && digit.is_ascii_digit(),
        _ => word.eq_ignore_ascii_case("ex"),
    }
}

/// The problem that came last, and of its sources the one that was saved last. A tie gives `None`.
fn newest<'a>(solutions: &[&'a Solution]) -> Option<&'a Solution> {
    let age = |solution: &Solution| -> [Option<SystemTime>; 2] { [solution.made, solution.saved] };
    let newest = solutions.iter().copied().max_by_key(|solution| age(solution))?;
    let equals = solutions.iter().filter(|other| age(other) == age(newest));
    (equals.count() == 1).then_some(newest)
}

fn list<'a>(solutions: impl Iterator<Item = &'a Solution>) -> String {
    let words: Vec<_> = solutions.map(|solution| escape(&solution.word)).collect();
    crop(&words.join(", "), 200)
}
