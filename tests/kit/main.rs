//! Tests of the library and the problems, other than the cases in `testdata/`.

mod article;
mod blind_maze;
mod checkers;
mod course;
mod digest;
mod examples;
mod generating;
mod grids;
mod headers;
mod large_grids;
mod picturing;
mod reading;
mod reading_values;
mod searching;
mod validating;

use ripple::{Grid, Random};
use std::io::Read;
use std::panic::{catch_unwind, RefUnwindSafe};

/// Tries a property with the seeds `0..cases`, and names the first at which it fails.
fn for_seeds(cases: u64, property: &(dyn Fn(&mut Random) + RefUnwindSafe)) {
    for seed in 0..cases {
        assert!(catch_unwind(|| property(&mut Random::new(seed))).is_ok(), "failed at seed {seed}");
    }
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.range(0..=choices.len() - 1)]
}

/// Up to `most` things that `make` makes.
fn some<T>(random: &mut Random, most: usize, make: impl Fn(&mut Random) -> T) -> Vec<T> {
    (0..random.range(0..=most)).map(|_| make(random)).collect()
}

/// A grid of 1 to `side` rows and columns.
fn any_grid<T: Copy>(random: &mut Random, alphabet: &[T], side: usize) -> Grid<T> {
    let size = (random.range(1..=side), random.range(1..=side));
    Grid::new(size, (0..size.0 * size.1).map(|_| pick(random, alphabet)).collect())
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
