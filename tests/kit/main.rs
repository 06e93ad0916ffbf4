//! Tests of the library and the problems, other than the cases in `testdata/`.

mod article;
mod blind_maze;
mod checkers;
mod digest;
mod generating;
mod large_grids;
mod picturing;
mod reading;
mod searching;

use proptest::test_runner::{Config, RngSeed};
use std::io::Read;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn program(name: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(assert_cmd::cargo::cargo_bin(name));
    command.timeout(std::time::Duration::from_secs(60));
    command
}

/// A pipe that delivers at most so many bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}
