//! Breadth-first search for contests, small enough to go into a submission.
//!
//! A solution reads with a [`Scanner`], searches, and prints, all inside [`run`]:
//!
//! ```
//! use ripple::{distance, Dense, Result, Scanner, FOUR};
//! use std::io::Write;
//!
//! fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
//!     let size = input.size()?;
//!     let map = input.grid(size, ".#AB")?;
//!     let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| map[to] != b'#');
//!     match distance(Dense::new(size), [map.only(b'A')?], next, |&cell| map[cell] == b'B') {
//!         Some(steps) => writeln!(out, "{steps}")?,
//!         None => writeln!(out, "-1")?,
//!     }
//!     Ok(())
//! }
//!
//! // In a program: fn main() { ripple::run(solve) }
//! let mut out = Vec::new();
//! solve(&mut Scanner::new("2 3\nA#B\n...\n".as_bytes()), &mut out)?;
//! assert_eq!(out, b"4\n");
//! # Ok::<(), ripple::Error>(())
//! ```
//!
//! Coordinates are (row, column) from zero. An item panics only where it says so.

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod bits;
mod graph;
mod grid;
mod io;
mod picture;
mod random;
mod search;

pub use bits::{path::route::Route, BitGrid};
pub use graph::Graph;
pub use grid::moves::{letters, neighbours, neighbours_3d, Move, EIGHT, FOUR, KNIGHT};
pub use grid::regions::Regions;
pub use grid::{Cell, Grid};
pub use io::output::{run, write_words};
pub use io::rows::MAX_CELLS;
pub use io::{notation, Error, Result, Scanner};
pub use picture::picture;
pub use random::shapes::write_grid;
pub use random::{generate, Random};
pub use search::both_ends::distance_from_both_ends;
pub use search::dense::{Coordinate, Dense};
pub use search::hashed::Hashed;
pub use search::path::shortest_path;
pub use search::shortcuts::{distance, distances};
pub use search::zero_one::zero_one_distance;
pub use search::{Search, Table};
