//! Judges every problem on its cases: each input under `testdata/` is one named test.
//!
//! `cargo test maze` runs the tests whose names hold `maze`. To add a test, add a pair of files.

mod own_tests;
mod trials;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use libtest_mimic::{Arguments, Trial};

/// Runs the tests whose names hold any of the filters.
#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    arguments: Arguments,
    /// More filters, which libtest-mimic alone would refuse
    more_filters: Vec<String>,
}

impl CommandLine {
    fn choose(mut self, mut trials: Vec<Trial>) -> (Arguments, Vec<Trial>) {
        if !self.more_filters.is_empty() {
            self.more_filters.extend(self.arguments.filter.take());
            let fits = |name: &str, filter: &str| {
                name == filter || (!self.arguments.exact && name.contains(filter))
            };
            trials.retain(|it| self.more_filters.iter().any(|filter| fits(it.name(), filter)));
        }
        (self.arguments, trials)
    }
}

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let tests = trials::find(root).into_iter().chain(own_tests::all());
    let trials = tests.map(|test| Trial::test(test.name, test.run));
    let (arguments, trials) = CommandLine::parse().choose(trials.collect());
    libtest_mimic::run(&arguments, trials).exit_code()
}
