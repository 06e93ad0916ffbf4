//! Tells which cases are still worth running, once some have their marks.

use super::{Accepts, Combine, Grader, Group, Mark, Marks, Member};

impl Group {
    /// Whether judging `case` may still change the score of the problem whose root this is.
    /// It is false for a case that has a mark. Where it is not sure, it says true.
    pub(crate) fn can_change(&self, case: &str, marks: &Marks) -> bool {
        !marks.contains_key(case) && self.waits_for(case, self, marks)
    }

    fn waits_for(&self, case: &str, root: &Self, marks: &Marks) -> bool {
        let needed = self.needed(root);
        if needed.iter().any(|group| group.has_fallen_short(marks)) || self.is_lost(marks) {
            return false;
        } else if needed.iter().any(|group| group.cases().contains(&case)) {
            return true;
        } else if self.combine == Combine::AllOrNothing {
            return self.cases().contains(&case);
        }
        // Nothing depends on the verdicts of the members of a root that only adds up.
        let only_adds = std::ptr::eq(self, root)
            && self.combine == Combine::Sum
            && self.grader == Grader::default();
        for member in &self.members {
            let waits = match member {
                Member::Case(stake) => stake.case == case,
                Member::Group(group) => group.waits_for(case, root, marks),
            };
            if waits && !(only_adds && member.is_worthless()) {
                return true;
            } else if self.grader.stops_at_rejection && member.is_rejected(marks) {
                break;
            }
        }
        false
    }

    /// Whether one of its cases is known not to be AC.
    fn has_fallen_short(&self, marks: &Marks) -> bool {
        self.cases().into_iter().any(|case| marks.get(case).is_some_and(|mark| !mark.is_full()))
    }

    /// Whether it will earn nothing, whatever its other cases get.
    fn is_lost(&self, marks: &Marks) -> bool {
        match self.combine {
            Combine::AllOrNothing => self.has_fallen_short(marks),
            Combine::Min if self.members.iter().all(Member::is_plain_case) => {
                self.is_rejected(marks)
            }
            _ => self.grader.rejection_voids && self.is_rejected(marks),
        }
    }

    /// Whether it is rejected, whatever its other cases get.
    fn is_rejected(&self, marks: &Marks) -> bool {
        self.grader.accepts == Accepts::IfAll
            && self.members.iter().any(|member| member.is_rejected(marks))
    }
}

impl Member {
    fn is_rejected(&self, marks: &Marks) -> bool {
        match self {
            Self::Case(stake) => marks.get(&stake.case) == Some(&Mark::Failed),
            Self::Group(group) => group.is_rejected(marks),
        }
    }

    /// Whether it is a case that earns 0 for a failure, and never less.
    fn is_plain_case(&self) -> bool {
        matches!(self, Self::Case(stake) if stake.if_failed == 0.0 && stake.points >= 0.0)
    }

    /// Whether it earns 0 in any event, as samples often do.
    fn is_worthless(&self) -> bool {
        match self {
            Self::Case(stake) => stake.points == 0.0 && stake.if_failed == 0.0,
            Self::Group(group) => group.most == 0.0 && group.members.iter().all(Self::is_worthless),
        }
    }
}
