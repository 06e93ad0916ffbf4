//! What the URL of a Kattis problem says.

use std::fmt;

use anyhow::{Context, Result};

use crate::bundle::judges::{Judge, split_url};

/// What a solution is submitted to.
pub(crate) struct Submission {
    pub(crate) problem: String,
    /// `contest` or `assignment`, and its ID.
    pub(crate) part_of: Option<(&'static str, String)>,
}

impl Submission {
    pub(crate) fn to(url: &str) -> Result<Self> {
        let may_be_kattis = Judge::of_url(url).is_none_or(|judge| judge.id == "kattis");
        let (_, path) = split_url(url);
        let after =
            |word| path.windows(2).find(|pair| pair[0] == word).map(|pair| pair[1].to_owned());
        let id = after("problems").filter(|_| may_be_kattis).context(
            "--url, or url in problem.toml, must name a Kattis problem, \
             as in https://open.kattis.com/problems/hello",
        )?;
        let contest = after("contests").map(|id| ("contest", id));
        let assignment = after("assignments").map(|id| ("assignment", id));
        Ok(Self { problem: id, part_of: contest.or(assignment) })
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "problem {}", self.problem)?;
        self.part_of.iter().try_for_each(|(kind, id)| write!(formatter, " of {kind} {id}"))
    }
}
