//! Gathers all the cases of a solution, and notices those that would be passed over.
//!
//! People keep cases in several places at once, and those of several problems in one place. Whatever
//! looks like a case is therefore judged, or is another source's, or keeps the run from a clean pass.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::beside::{self, CASE_FOLDERS};
use super::course;
use super::neighbours::{Neighbours, Owner, is_named_in};
use super::subject::Subject;
use super::typed::Typed;
use crate::cases::{self, Answer, Case, Suite};
use crate::language::Languages;
use crate::problem::Role;
use crate::text;

/// Folders beside a source in which people keep its cases, and in which the judge does not look.
const OTHER_CASE_FOLDERS: [&str; 7] =
    ["sample", "samples", "examples", "cases", "testcases", "in", "input"];

/// `path` is the main place of the cases.
pub(super) fn suite(
    path: &Path,
    subject: &Subject,
    typed: &Typed,
    languages: &Languages,
) -> Result<Suite> {
    let is_given = typed.cases.is_some();
    let mut suite = if is_given { Suite::find(path)? } else { Suite::find_or_none(path)? };
    let path = text::absolute(path)?;
    let problem = subject.problem.as_ref();
    match (problem, subject.source(typed, languages)) {
        (Some(problem), source) if source.is_none() || problem.testdata.exists() => {
            let solution = languages.program_in(&problem.folder, Role::Solution).ok().flatten();
            // In a class, the problem's folder is that of its cases.
            if !is_given && problem.folder != problem.testdata {
                note_cases_in(&problem.folder, source.or(solution).as_deref(), &mut suite);
            }
        }
        (_, Some(source)) => {
            let lone = Lone { neighbours: Neighbours::of(&source, languages), source: &source };
            if suite.package.is_none() && path.is_dir() {
                lone.narrow(&mut suite, &path, typed);
            }
            if !is_given {
                lone.add_others(&mut suite, &path);
            }
            lone.distrust_own_outputs(&mut suite);
        }
        _ => {}
    }
    if let Some(problem) = problem.filter(|_| !is_given) {
        course::announce_generated(problem, &mut suite)?;
    }
    if typed.flags.bare_cases {
        suite.drop_rules();
    }
    Ok(suite)
}

/// A problem's cases belong in `testdata/`, and not in its own `folder`.
fn note_cases_in(folder: &Path, solution: Option<&Path>, suite: &mut Suite) {
    let mut found = cases::pairs_in(folder, usize::MAX);
    found.retain(|case| !solution.is_some_and(|solution| is_scratch(solution, case)));
    found.iter().for_each(|case| suite.note_unjudged(case));
    cases::unknown_pairs_in(folder).iter().for_each(|pair| suite.note_unjudged_pair(pair));
    for saved in solution.map(cases::saved_by_cph).unwrap_or_default() {
        suite.note_unjudged_in(&saved);
    }
}

/// Whether `case` is the pair of files that `source` opens when it is run by hand.
fn is_scratch(source: &Path, case: &Case) -> bool {
    case.answer_file().is_ok_and(|answer| is_named_in(source, answer))
}

/// A source file that belongs to no problem with test data.
struct Lone<'a> {
    source: &'a Path,
    neighbours: Neighbours,
}

impl Lone<'_> {
    fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    fn is_beside(&self, file: &Path) -> bool {
        file.parent() == Some(self.folder())
    }

    /// Drops what is not the source's own from the cases in the folder `path`.
    fn narrow(&self, suite: &mut Suite, path: &Path, typed: &Typed) {
        // An input beside a source is what the user has typed to try it, unless an interactor reads it.
        if typed.flags.interactor.is_none() {
            let is_lone = |case: &Case| matches!(case.answer, Answer::Missing(_));
            suite.cases.retain(|case| !(is_lone(case) && self.is_beside(&case.input)));
        }
        let owner_of = |case: &Case| self.neighbours.owner_of(&case.name);
        let has_own = suite.cases.iter().any(|case| owner_of(case) == Owner::Own);
        let is_shared = path.file_name() != self.source.file_stem();
        // Cases that the user has named are meant, even if they all have another source's name.
        if is_shared && (has_own || typed.cases.is_none()) {
            suite.cases.retain(|case| owner_of(case) != Owner::Neighbour);
        }
    }

    /// Looks in the places other than `main`.
    fn add_others(&self, suite: &mut Suite, main: &Path) {
        for own in beside::own_folders(self.folder(), self.source).filter(|own| own != main) {
            cases::pairs_in(&own, usize::MAX).into_iter().for_each(|case| suite.join(case));
        }
        for name in CASE_FOLDERS {
            let shared = self.folder().join(name);
            for case in if shared == main { Vec::new() } else { cases::pairs_in(&shared, 1) } {
                match self.neighbours.owner_of(&case.name) {
                    Owner::Neighbour => {}
                    Owner::Nobody if !self.neighbours.is_empty() => suite.note_unjudged(&case),
                    Owner::Own | Owner::Nobody => suite.join(case),
                }
            }
        }
        self.add_pairs_beside(suite);
        self.note_others_beside(suite);
        let saved: Vec<PathBuf> = cases::saved_by_cph(self.source);
        saved.iter().filter(|file| *file != main).for_each(|file| suite.note_unjudged_in(file));
    }

    fn add_pairs_beside(&self, suite: &mut Suite) {
        let owned = |owner: Owner| {
            let mut pairs = cases::pairs_in(self.folder(), 1);
            pairs.retain(|case| self.neighbours.owner_of(&case.name) == owner);
            pairs
        };
        let has_cases_elsewhere = !suite.cases.is_empty();
        let is_wanted = |case: &Case| !(has_cases_elsewhere && self.is_scratch(case));
        owned(Owner::Own).into_iter().filter(is_wanted).for_each(|case| suite.join(case));

        let has_own = !suite.cases.is_empty();
        for case in owned(Owner::Nobody) {
            if has_own && self.is_scratch(&case) {
                continue;
            } else if has_own && !self.neighbours.is_empty() {
                // It may be for any of the sources here.
                suite.note_unjudged(&case);
            } else {
                suite.join(case);
            }
        }
    }

    /// Among several problems, a file under an unknown name is this one's only if it starts like
    /// the source's, as `ain3.txt` does.
    fn note_others_beside(&self, suite: &mut Suite) {
        let is_alone = self.neighbours.is_empty();
        for pair in cases::unknown_pairs_in(self.folder()) {
            if is_alone || pair.iter().all(|file| self.neighbours.starts_like_own(file)) {
                suite.note_unjudged_pair(&pair);
            }
        }
        let folders = OTHER_CASE_FOLDERS.iter().map(|name| self.folder().join(name));
        for folder in folders.filter(|folder| is_alone && folder.is_dir()) {
            let found = Suite::find(&folder).unwrap_or_default().cases;
            let answered = found.iter().filter(|case| case.answer_file().is_ok());
            answered.for_each(|case| suite.note_unjudged(case));
        }
    }

    /// Whether a program here writes `file`. All sources of a folder may share one `output.txt`.
    fn is_written(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_shared = name.starts_with("out") && !name.contains(char::is_numeric);
        is_named_in(self.source, file) || (is_shared && self.neighbours.any_names(file))
    }

    fn is_scratch(&self, case: &Case) -> bool {
        case.answer_file().is_ok_and(|answer| self.is_written(answer))
    }

    /// A file that a source writes is probably its last output, which proves nothing.
    fn distrust_own_outputs(&self, suite: &mut Suite) {
        let is_output = |file: &Path| self.is_beside(file) && self.is_written(file);
        for case in &mut suite.cases {
            let answer = match &case.answer {
                Answer::Ambiguous(output, answer) | Answer::Ambiguous(answer, output)
                    if is_output(output) && !is_output(answer) =>
                {
                    Answer::File(answer.clone())
                }
                Answer::File(answer) if is_output(answer) => Answer::OwnOutput(answer.clone()),
                _ => continue,
            };
            case.set_answer(answer);
        }
    }
}
