//! Decides whether an output is right: by comparing it with the answer, or by asking a program.

mod compare;
mod difference;
mod line_ends;
mod protocol;
mod score;
mod stream;
mod token;

pub(crate) use compare::Comparison;
pub(crate) use difference::{Difference, Excerpt};
pub(crate) use line_ends::{copy_with_lf, with_lf};
pub(crate) use protocol::Files;
pub(crate) use score::Scale;

#[cfg(test)]
mod tests;
