//! A local judge for contest programs in any language. Only `grade` confines what it runs.
//!
//! The modules stand in layers, lowest first. A layer uses only those before it, and only the last
//! one prints. `tests/layers.rs` reads this list, and holds the code to it.

// Without the commands, much of the lower layers has no caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Layer: plumbing
mod draft;
mod environment;
mod interrupt;
mod shell;
mod style;
mod text;

// Layer: values
mod config;
mod confinement;
mod group;
mod limits;
mod problem;
mod program;
mod settings;
mod standard;
mod verdict;

// Layer: stages
mod cases;
mod check;
mod language;
mod run;

// Layer: judging
mod failure;
pub mod harness;
mod judging;
mod plan;

// Layer: workflows
#[cfg(feature = "cli")]
mod bless;
#[cfg(feature = "cli")]
mod bundle;
#[cfg(feature = "cli")]
mod contest;
#[cfg(feature = "cli")]
mod generated;
#[cfg(feature = "cli")]
mod grade;
#[cfg(feature = "cli")]
mod handout;
#[cfg(feature = "cli")]
mod progress;
#[cfg(feature = "cli")]
mod run_once;
#[cfg(feature = "cli")]
mod stress;
#[cfg(feature = "cli")]
mod submit;
#[cfg(feature = "cli")]
mod test;
#[cfg(feature = "cli")]
mod verify;

// Layer: commands
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
pub use cli::main;
