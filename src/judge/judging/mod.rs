//! Carries out a plan: from a solution and its cases to verdicts.

mod case;
pub(crate) mod empty_folder;
mod finding;
mod jury;
mod place;
mod result;
mod streams;
mod suite;
mod totals;

pub(crate) use case::OUTPUT;
pub(crate) use finding::Diagnosis;
pub(crate) use jury::Jury;
pub(crate) use result::{Build, CaseResult, Evidence, ProblemResult};
pub(crate) use streams::{Streams, notes_on};
pub(crate) use suite::{Observer, Outdated};
