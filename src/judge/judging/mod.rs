//! Carries out a plan: from a solution and its cases to verdicts.

mod case;
mod checker;
pub(crate) mod empty_folder;
mod finding;
mod jury;
mod place;
mod probe;
mod result;
mod streams;
mod suite;

pub(crate) use case::OUTPUT;
pub(crate) use finding::Diagnosis;
pub(crate) use jury::Jury;
pub(crate) use result::{Build, CaseResult, Evidence, ProblemResult};
pub(crate) use streams::{Streams, notes_on};
pub(crate) use suite::{Observer, Outdated};
