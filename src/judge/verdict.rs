//! The verdicts, and the exit status that each one leads to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::group::Mark;

/// What the judge says of one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The checker or the test data is at fault, so nothing is known of the solution.
    Fail,
}

impl Verdict {
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Fail => "FAIL",
        }
    }

    /// 0 when accepted, 1 when the solution is at fault, 2 otherwise.
    pub(crate) fn exit_status(self) -> u8 {
        match self {
            Self::Accepted => 0,
            Self::Fail => 2,
            _ => 1,
        }
    }

    pub(crate) fn because(self, message: impl Into<String>) -> Ruling {
        Ruling { verdict: self, message: message.into(), score: None, partial: None }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}

/// A verdict with its reason.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ruling {
    pub(crate) verdict: Verdict,
    /// Safe to print: whatever a program wrote has been escaped.
    pub(crate) message: String,
    /// What a checker gave for an output that it did not reject.
    pub(crate) score: Option<f64>,
    /// What that score earns, unless the verdict says it all.
    pub(crate) partial: Option<Mark>,
}

impl Ruling {
    pub(crate) fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// What the case has earned, for `Group::score`.
    pub(crate) fn mark(&self) -> Mark {
        self.partial.unwrap_or(if self.is_accepted() { Mark::Full } else { Mark::Failed })
    }

    /// Adds a line to the message, if there is one to add.
    pub(crate) fn add_line(&mut self, line: Option<String>) {
        if let Some(line) = line {
            self.message += &format!("\n{line}");
        }
    }
}
