//! `judge grade`, run as a teacher runs it. Tests that need more than Rust are `#[ignore]`d.

#![cfg(target_os = "linux")]

mod class;
mod confinement;
mod explaining;
mod reports;
mod resuming;
mod scoring;
#[allow(dead_code)] // It serves the other commands' tests too.
#[path = "../judge/support.rs"]
mod support;
