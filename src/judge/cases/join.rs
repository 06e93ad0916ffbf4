//! Adds to a suite the cases from another place, or records that they are not judged.

use std::path::{Path, PathBuf};

use super::layout::same_answer;
use super::package::and_more;
use super::{Answer, Case, Suite};
use crate::text::show_path;

impl Suite {
    /// Adds `case`, unless it is there already. A package has its own list, to which nothing is added.
    pub(crate) fn join(&mut self, mut case: Case) {
        if self.package.is_some() {
            return self.note_unjudged(&case);
        } else if self.has_copy_of(&case) {
            return;
        }
        if self.cases.iter().any(|other| other.name == case.name) {
            case.name = show_path(&case.input).replace(std::path::MAIN_SEPARATOR, "/");
        }
        self.cases.push(case);
    }

    /// Records that `case` is not judged, unless a copy of it is.
    pub(crate) fn note_unjudged(&mut self, case: &Case) {
        if !self.has_copy_of(case) {
            self.unjudged.push(format!("the case {}", show_path(&case.input)));
        }
    }

    /// The same for two files of which it is not known which is the input.
    pub(crate) fn note_unjudged_pair(&mut self, pair: &[PathBuf; 2]) {
        let [first, second] = pair.each_ref().map(|file| show_path(file));
        self.unjudged.push(format!("{first} and {second}, which look like a case"));
    }

    /// The same for the cases in a file or a folder that holds several.
    pub(crate) fn note_unjudged_in(&mut self, file: &Path) {
        let others = Self::find(file).unwrap_or_default();
        if !others.cases.iter().all(|case| self.has_copy_of(case)) {
            self.unjudged.push(format!("the cases in {}", show_path(file)));
        }
    }

    /// Why passing all cases is no clean pass, if it is not.
    pub(crate) fn unjudged_message(&self) -> Option<String> {
        Some(format!(
            "left out: {}{}; put a case with the others, as 9.in and 9.out, or else move it away",
            self.unjudged.first()?,
            and_more(self.unjudged.len())
        ))
    }

    fn has_copy_of(&self, case: &Case) -> bool {
        let is_same = |first: &Path, second: &Path| same_answer(first, second).unwrap_or(false);
        self.cases.iter().any(|known| {
            let says_as_much = match (known.answer_file(), case.answer_file()) {
                (Ok(known), Ok(answer)) => is_same(known, answer),
                _ => matches!(case.answer, Answer::Missing(_)),
            };
            known.input == case.input || (says_as_much && is_same(&known.input, &case.input))
        })
    }
}
