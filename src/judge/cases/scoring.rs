//! Gives a suite its points, where the package alone does not.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::layout::same_answer as same_text;
use super::{Case, Stored, Suite};
use crate::group::{Combine, Group, Subtask};
use crate::settings::{Settings, SubtaskScore};

impl Suite {
    /// The suite's groups. If it has no points, its cases share 100 equally. This fails where
    /// there are points, but they cannot be added up.
    pub(crate) fn scoring_or_equal_shares(&self) -> Result<Group> {
        if let Some(scoring) = &self.scoring {
            return Ok(scoring.clone());
        } else if let Some(reason) = &self.unscored {
            bail!("{reason}");
        }
        let names: Vec<_> = self.cases.iter().map(|case| case.name.clone()).collect();
        Ok(Group::worth("", 100.0, Combine::Sum, &names))
    }

    /// Applies what the user has said of points: a setting, and the subtasks of `problem.toml`.
    /// Those count only if the cases have no points of their own.
    pub(crate) fn settle_scoring(&mut self, settings: &Settings, subtasks: &[Subtask]) {
        let readings = self.package.as_ref().and_then(|package| package.readings.as_ref());
        let scoring = match (readings, settings.subtask_score) {
            (Some([as_sum, _]), Some(SubtaskScore::Sum)) => Ok(as_sum.clone()),
            (Some([_, as_min]), Some(SubtaskScore::Min)) => Ok(as_min.clone()),
            _ if self.scoring.is_some() || subtasks.is_empty() => return,
            _ => Group::declared(subtasks, |word| self.picked_by(word)),
        };
        self.unscored = scoring.as_ref().err().map(|error| format!("problem.toml: {error:#}"));
        self.scoring = scoring.ok();
    }

    /// The name that each of its cases has in `target`, into which they were `stored`.
    pub(crate) fn names_after(
        &self,
        stored: &Stored,
        target: &Self,
    ) -> Result<HashMap<String, String>> {
        let renamed: HashMap<_, _> = stored.renamed.iter().cloned().collect();
        let by_name: HashMap<_, _> = target.cases.iter().map(|case| (&case.name, case)).collect();
        let mut names = HashMap::new();
        for case in &self.cases {
            // A case that was there already may have any name.
            let likely = by_name.get(renamed.get(&case.name).unwrap_or(&case.name)).copied();
            for other in likely.into_iter().chain(&target.cases) {
                let answers = case.answer_file().ok().zip(other.answer_file().ok());
                if same_text(&case.input, &other.input)?
                    && answers.map_or(Ok(true), |(own, theirs)| same_text(own, theirs))?
                {
                    names.insert(case.name.clone(), other.name.clone());
                    break;
                }
            }
        }
        Ok(names)
    }

    /// What `--case` would pick, or else a range such as `1..5`, or else a pattern with `*`.
    fn picked_by(&self, word: &str) -> Vec<String> {
        let mut cases: Vec<&Case> = self.named(word);
        if cases.is_empty() {
            let place = |name: &str| self.cases.iter().position(|case| case.name == name);
            let ends =
                word.split_once("..").and_then(|(first, last)| place(first).zip(place(last)));
            cases = match ends {
                Some((first, last)) => self.cases.iter().take(last + 1).skip(first).collect(),
                None => self.cases.iter().filter(|case| matches(word, &case.name)).collect(),
            };
        }
        cases.into_iter().map(|case| case.name.clone()).collect()
    }
}

/// Whether `name` fits `pattern`, in which `*` stands for any text.
fn matches(pattern: &str, name: &str) -> bool {
    let parts: Vec<_> = pattern.split('*').collect();
    let [first, middle @ .., last] = &parts[..] else { return pattern == name };
    let between = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let rest = between.and_then(|between| {
        middle.iter().try_fold(between, |rest, part| Some(rest.split_once(part)?.1))
    });
    rest.is_some()
}
