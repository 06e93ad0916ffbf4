//! Finds the crates that a solution may use, and reads each into one text.

mod cfg;
pub(super) mod crates;
mod features;
pub(super) mod flatten;
mod graph;
pub(super) mod include;
mod licence;
pub(super) mod project;
