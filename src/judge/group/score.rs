//! Adds up the points of a tree of groups.

use super::{Accepts, Combine, Group, Mark, Marks, Member, Stake};

/// Keeps 0.29 * 100 from being cut to 28.
const ROUNDING_ERROR: f64 = 1e-9;

/// What a group has earned.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Score {
    pub(crate) name: String,
    pub(crate) points: f64,
    /// Full marks. They are infinite if the package sets no bound.
    pub(crate) most: f64,
    /// Why it has none of the points that its cases have earned.
    pub(crate) reason: Option<String>,
    pub(crate) groups: Vec<Score>,
    is_rejected: bool,
}

impl Group {
    /// The score of the problem whose root this is. A case without a mark counts as failed, so
    /// leaving out those that [cannot change](Self::can_change) the score gives the same points.
    pub(crate) fn score(&self, marks: &Marks) -> Score {
        self.score_under(self, marks)
    }

    /// The score of a solution that does not compile.
    pub(crate) fn no_score(&self) -> Score {
        Score {
            name: self.name.clone(),
            points: 0.0,
            most: tidy(self.most),
            reason: None,
            groups: self.subgroups().map(Self::no_score).collect(),
            is_rejected: true,
        }
    }

    fn score_under(&self, root: &Self, marks: &Marks) -> Score {
        let mut groups = Vec::new();
        let mut earned = Vec::new();
        let mut rejections = 0;
        for member in &self.members {
            let (points, is_rejected) = match member {
                Member::Case(stake) => {
                    let mark = marks.get(&stake.case).copied().unwrap_or(Mark::Failed);
                    (self.points_for(stake, mark), mark == Mark::Failed)
                }
                Member::Group(group) => {
                    let score = group.score_under(root, marks);
                    let outcome = (score.points, score.is_rejected);
                    groups.push(score);
                    outcome
                }
            };
            if self.grader.stops_at_rejection && rejections > 0 {
                if let (Member::Group(_), Some(score)) = (member, groups.last_mut()) {
                    score.void("the package stops at the first group that fails");
                }
                continue;
            }
            earned.push(points);
            rejections += usize::from(is_rejected);
        }
        let is_rejected = match self.grader.accepts {
            Accepts::IfAll => rejections > 0,
            Accepts::IfAny => rejections > 0 && rejections == earned.len(),
            Accepts::Always => false,
        };
        let points = match self.combine {
            Combine::AllOrNothing if self.has_passed(marks) => self.most,
            Combine::AllOrNothing => 0.0,
            combine => combine.apply(&earned),
        };
        let mut score = Score {
            name: self.name.clone(),
            points: tidy(points),
            most: tidy(self.most),
            reason: None,
            groups,
            is_rejected,
        };
        if let Some(unmet) = self.needed(root).iter().find(|group| !group.has_passed(marks)) {
            score.void(&format!("it needs {}", unmet.name));
        } else if is_rejected && self.grader.rejection_voids {
            score.void("the package's grader_flags give no points to a rejected solution");
        }
        score
    }

    fn points_for(&self, stake: &Stake, mark: Mark) -> f64 {
        match mark {
            Mark::Full => stake.points,
            Mark::Share(share) if self.rounds_down => {
                (share * stake.points + ROUNDING_ERROR).floor()
            }
            Mark::Share(share) => share * stake.points,
            Mark::Points { earned, .. } => earned,
            Mark::Failed => stake.if_failed,
        }
    }

    fn has_passed(&self, marks: &Marks) -> bool {
        self.cases().into_iter().all(|case| marks.get(case).is_some_and(|mark| mark.is_full()))
    }
}

impl Score {
    fn void(&mut self, reason: &str) {
        if self.points != 0.0 {
            self.points = 0.0;
            self.reason = Some(reason.to_owned());
        }
    }

    /// The scores of all groups below this one, each before those of its subgroups.
    pub(crate) fn all_groups(&self) -> Vec<&Self> {
        let with_subgroups = |group| [vec![group], Self::all_groups(group)].concat();
        self.groups.iter().flat_map(with_subgroups).collect()
    }
}

/// Makes seven shares of 100 / 7 add up to 100, so that equal scores compare equal.
fn tidy(points: f64) -> f64 {
    if points.abs() < 1e6 { (points * 1e9).round() / 1e9 } else { points }
}

/// Points for a person to read: `20`, `33.33`.
pub(crate) fn show_points(points: f64) -> String {
    format!("{points:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
