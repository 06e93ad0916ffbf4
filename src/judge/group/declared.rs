//! The subtasks that `problem.toml` declares.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Combine, Group, Member};
use crate::text::{self, count, escape};

/// One `[[subtasks]]` table.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Subtask {
    /// Its place from 1, unless it has one.
    pub(crate) name: Option<String>,
    pub(crate) points: Points,
    #[serde(default)]
    pub(crate) score: Rule,
    /// Names of cases or folders, patterns with `*`, and ranges such as `1..5`.
    pub(crate) cases: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) needs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a number, or a list with a number for each case")]
pub(crate) enum Points {
    Whole(f64),
    EachCase(Vec<f64>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rule {
    #[default]
    Min,
    Sum,
    Max,
    All,
}

impl Group {
    /// The root of a problem with these subtasks. `pick` gives the cases that a word stands for.
    pub(crate) fn declared(
        subtasks: &[Subtask],
        pick: impl Fn(&str) -> Vec<String>,
    ) -> Result<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for (place, subtask) in (1..).zip(subtasks) {
            let name = subtask.name.clone().unwrap_or(format!("{place}"));
            let shown = format!("subtask {}", escape(&name));
            let is_new = !name.is_empty() && groups.iter().all(|group| group.name != name);
            ensure!(is_new, "{shown} needs a name of its own");
            groups.push(subtask.group(name, &pick).context(shown)?);
        }
        let names = || groups.iter().map(|group| group.name.as_str());
        for need in groups.iter().flat_map(|group| &group.needs) {
            if !names().any(|name| name == need) {
                bail!("no subtask is named `{}`{}", escape(need), text::suggest(need, names()));
            }
        }
        Ok(Self::sum_of(groups))
    }

    /// The subtasks that say the same as this tree, as far as a flat list can. Graders and
    /// rounding are lost. There are none if groups of groups do anything but add up.
    pub(crate) fn to_subtasks(&self) -> Option<Vec<Subtask>> {
        let stakes: Vec<_> =
            self.members.iter().filter(|it| matches!(it, Member::Case(_))).collect();
        if stakes.len() < self.members.len() {
            if self.combine != Combine::Sum && self.members.len() > 1 {
                return None;
            }
            let loose = Self::new("other", Combine::Sum, stakes.into_iter().cloned().collect());
            let mut subtasks = Vec::new();
            for group in self.subgroups().chain([&loose]).filter(|it| !it.members.is_empty()) {
                subtasks.extend(group.to_subtasks()?);
            }
            subtasks.iter_mut().for_each(|subtask| subtask.needs.extend(self.needs.clone()));
            return Some(subtasks);
        }
        let each: Vec<_> = stakes.iter().map(|member| member.most()).collect();
        let share = if self.combine == Combine::Mean { each.len() as f64 } else { 1.0 };
        let has_repeats = HashSet::<&str>::from_iter(self.cases()).len() < each.len();
        let adds_up = matches!(self.combine, Combine::Sum | Combine::Mean);
        let is_even = each.iter().all(|points| *points == each[0]) && !(adds_up && has_repeats);
        let points = match is_even {
            true => Points::Whole(self.most),
            false => Points::EachCase(each.iter().map(|points| points / share).collect()),
        };
        let score = match self.combine {
            Combine::Sum | Combine::Mean => Rule::Sum,
            Combine::Min => Rule::Min,
            Combine::Max => Rule::Max,
            Combine::AllOrNothing => Rule::All,
        };
        self.most.is_finite().then(|| {
            vec![Subtask {
                name: Some(self.name.clone()).filter(|name| !name.is_empty()),
                points,
                score,
                cases: self.cases().into_iter().map(str::to_owned).collect(),
                needs: self.needs.clone(),
            }]
        })
    }
}

impl Subtask {
    fn group(&self, name: String, pick: impl Fn(&str) -> Vec<String>) -> Result<Group> {
        let mut cases = Vec::new();
        for word in &self.cases {
            let picked = pick(word);
            ensure!(!picked.is_empty(), "no case is named `{}`", escape(word));
            cases.extend(picked);
        }
        ensure!(!cases.is_empty(), "it lists no cases");
        let combine = match self.score {
            Rule::Min => Combine::Min,
            Rule::Sum => Combine::Sum,
            Rule::Max => Combine::Max,
            Rule::All => Combine::AllOrNothing,
        };
        let group = match &self.points {
            Points::Whole(points) => {
                // Two patterns may pick one case.
                let mut seen = HashSet::new();
                cases.retain(|case| seen.insert(case.clone()));
                Group::worth(name, *points, combine, &cases)
            }
            Points::EachCase(each) => {
                let (numbers, listed) = (count(each.len(), "number"), count(cases.len(), "case"));
                ensure!(each.len() == cases.len(), "it has {numbers} of points for {listed}");
                let members =
                    cases.iter().zip(each).map(|(case, points)| Member::case(case, *points));
                Group::new(name, combine, members.collect())
            }
        };
        let is_valid = |member: &Member| (0.0..=1e9).contains(&member.most());
        ensure!(group.members.iter().all(is_valid), "points must be from 0 to 1000000000");
        Ok(Group { needs: self.needs.clone(), ..group })
    }
}
