//! A local judge for contest programs in any language.
//!
//! Data runs one way: find the `problem` and its `cases`, `build`, `run`, `check`, `report`.
//! `judging` strings the stages together, and only `cli` and `report` print.
//! The judge runs trusted code and is no sandbox.

mod build;
mod bundle;
mod cases;
mod check;
mod cli;
mod contest;
mod draft;
pub mod harness;
mod interrupt;
mod judging;
mod problem;
mod report;
mod run;
mod settings;
mod stress;
mod submit;
mod text;
mod verdict;

pub use cli::main;
