//! The score model that serves every format: a tree of groups, whose leaves are cases.
//!
//! A reader builds the tree, and judging gives each case a [`Mark`]. Then [`Group::score`] adds up
//! the points, and [`Group::can_change`] tells which cases are still worth running. A group names
//! its cases, so a case that several groups share is in the suite once, and runs once.

mod declared;
mod open;
mod score;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

pub(crate) use declared::Subtask;
pub(crate) use score::{Score, show_points};

/// The marks of the cases that have been judged so far, by their names.
pub(crate) type Marks = HashMap<String, Mark>;

/// What an output has earned on one case. `Ruling::mark` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mark {
    Full,
    /// So much of the case's points, from 0 to 1.
    Share(f64),
    /// Kattis's validators name the points themselves.
    Points {
        earned: f64,
        is_full: bool,
    },
    Failed,
}

impl Mark {
    fn is_full(self) -> bool {
        matches!(self, Self::Full | Self::Points { is_full: true, .. })
    }
}

/// A subtask, or at the root of the tree a whole problem.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    /// Empty for the root.
    pub(crate) name: String,
    pub(crate) members: Vec<Member>,
    pub(crate) combine: Combine,
    /// Full marks. They are infinite if the package sets no bound.
    pub(crate) most: f64,
    /// It earns nothing unless all cases of these groups, and of those that they need, are AC.
    pub(crate) needs: Vec<String>,
    /// Whether a share of a case's points is cut to a whole number.
    pub(crate) rounds_down: bool,
    pub(crate) grader: Grader,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Member {
    Case(Stake),
    Group(Group),
}

/// What a case is worth to one group.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stake {
    pub(crate) case: String,
    pub(crate) points: f64,
    /// What a failure earns. Nearly always 0.
    pub(crate) if_failed: f64,
}

/// How the points of a group's members become its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Combine {
    Sum,
    Mean,
    Min,
    Max,
    /// Full marks if every case is AC, and otherwise nothing.
    AllOrNothing,
}

/// In Kattis's legacy format a group has a verdict too, which can cost points. The default costs none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grader {
    pub(crate) accepts: Accepts,
    /// Whether the members after the first rejected one are left out.
    pub(crate) stops_at_rejection: bool,
    /// Whether a rejected group earns nothing.
    pub(crate) rejection_voids: bool,
}

/// When a group counts as accepted, by the members that were not rejected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Accepts {
    #[default]
    IfAll,
    IfAny,
    Always,
}

impl Member {
    pub(crate) fn case(name: impl Into<String>, points: f64) -> Self {
        Self::Case(Stake { case: name.into(), points, if_failed: 0.0 })
    }

    pub(crate) fn most(&self) -> f64 {
        match self {
            Self::Case(stake) => stake.points,
            Self::Group(group) => group.most,
        }
    }
}

impl Combine {
    /// A group without members has no points.
    fn apply(self, points: &[f64]) -> f64 {
        let each = points.iter().copied();
        let combined = match self {
            Self::Sum => each.reduce(|sum, next| sum + next),
            Self::Mean => each.reduce(|sum, next| sum + next).map(|sum| sum / points.len() as f64),
            Self::Min | Self::AllOrNothing => each.reduce(f64::min),
            Self::Max => each.reduce(f64::max),
        };
        combined.unwrap_or(0.0)
    }
}

impl Group {
    /// A group whose full marks follow from those of its members.
    pub(crate) fn new(name: impl Into<String>, combine: Combine, members: Vec<Member>) -> Self {
        let each: Vec<_> = members.iter().map(Member::most).collect();
        Self {
            name: name.into(),
            most: combine.apply(&each),
            members,
            combine,
            needs: Vec::new(),
            rounds_down: false,
            grader: Grader::default(),
        }
    }

    /// A group that is worth `points`. Under [`Combine::Sum`], its cases share them equally.
    pub(crate) fn worth(
        name: impl Into<String>,
        points: f64,
        combine: Combine,
        cases: &[String],
    ) -> Self {
        let each = if combine == Combine::Sum { points / cases.len() as f64 } else { points };
        let members = cases.iter().map(|case| Member::case(case, each)).collect();
        Self { most: points, ..Self::new(name, combine, members) }
    }

    /// The root of a problem whose subtasks add up.
    pub(crate) fn sum_of(subtasks: Vec<Self>) -> Self {
        Self::new("", Combine::Sum, subtasks.into_iter().map(Member::Group).collect())
    }

    pub(crate) fn subgroups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(group),
            Member::Case(_) => None,
        })
    }

    /// This group and all below it, each before its subgroups.
    pub(crate) fn all_groups(&self) -> Vec<&Self> {
        let mut groups = vec![self];
        groups.extend(self.subgroups().flat_map(Self::all_groups));
        groups
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Self> {
        self.all_groups().into_iter().find(|group| group.name == name)
    }

    /// The names of the cases in this group and below it. A shared case comes more than once.
    pub(crate) fn cases(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for member in &self.members {
            match member {
                Member::Case(stake) => names.push(stake.case.as_str()),
                Member::Group(group) => names.extend(group.cases()),
            }
        }
        names
    }

    /// Gives each case that is a key of `new_names` its new name.
    pub(crate) fn rename_cases(&mut self, new_names: &HashMap<String, String>) {
        for member in &mut self.members {
            match member {
                Member::Case(stake) => {
                    if let Some(name) = new_names.get(&stake.case) {
                        stake.case.clone_from(name);
                    }
                }
                Member::Group(group) => group.rename_cases(new_names),
            }
        }
    }

    /// The groups under `root` that this one needs, directly or through others. A circle does no harm.
    fn needed<'a>(&self, root: &'a Self) -> Vec<&'a Self> {
        if self.needs.is_empty() {
            return Vec::new();
        }
        let groups = root.all_groups().into_iter();
        let mut unseen: HashMap<_, _> = groups.map(|group| (group.name.as_str(), group)).collect();
        let mut waiting: Vec<&str> = self.needs.iter().map(String::as_str).collect();
        let mut needed = Vec::new();
        while let Some(name) = waiting.pop() {
            if let Some(group) = unseen.remove(name) {
                waiting.extend(group.needs.iter().map(String::as_str));
                needed.push(group);
            }
        }
        needed
    }
}
