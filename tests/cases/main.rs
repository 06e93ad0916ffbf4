//! Judges every problem on its cases: each input under `testdata/` is one named test.
//!
//! `cargo test maze` runs the tests whose names hold `maze`. To add a test, add a pair of files.

mod own_tests;
mod trials;

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let tests = trials::find(root).into_iter().chain(own_tests::all());
    let trials = tests.map(|test| Trial::test(test.name, test.run));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
