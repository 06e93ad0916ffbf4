//! Breadth-first search for contests, small enough to go into a submission.
//!
//! A solution reads with a [`Scanner`], searches, and prints, all inside [`run`]:
//!
//! ```
//! use ripple::{Result, Scanner, FOUR};
//! use std::io::Write;
//!
//! fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
//!     let size = input.size()?;
//!     let map = input.grid(size, ".#AB")?;
//!     let from_a = map.bfs([map.only(b'A')?], &FOUR, |&tile| tile != b'#');
//!     match from_a.steps_to(map.only(b'B')?) {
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
//! | To search | Use |
//! |---|---|
//! | The open cells of a grid | [`Grid::bfs`], [`Regions`]; [`BitGrid`] if it is very large |
//! | Any states, such as a [`Graph`]'s nodes | [`distance`], [`distances`], [`shortest_path`], [`shortest_moves`]; [`Search`] to go level by level |
//! | Moves that have costs | [`zero_one_distance`], [`dijkstra`], [`cheapest_path`] |
//!
//! `Grid::bfs`, `distances`, `dijkstra` and `Search` all answer the same [four questions](Paths):
//! `steps_to`, `path_to`, `farthest` and `reached`.
//!
//! [`generate`], [`validator`], [`brute_force`] and [`checker`] are for the programs that test a solution.
//!
//! Coordinates are (row, column) from zero. An item panics only where it says so.

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod bits;
pub mod brute_force;
pub mod checker;
mod graph;
mod grid;
mod io;
mod picture;
mod random;
mod search;
pub mod validator;

pub use bits::{path::route::Route, BitGrid};
pub use graph::Graph;
pub use grid::bfs::Distances;
pub use grid::moves::{letters, neighbours, neighbours_3d, Move, EIGHT, FOUR, KNIGHT};
pub use grid::regions::Regions;
pub use grid::{Cell, Grid};
pub use io::output::{run, write_numbers, write_words};
pub use io::rows::MAX_CELLS;
pub use io::values::Value;
pub use io::{notation, Error, Result, Scanner};
pub use picture::picture;
pub use random::shapes::write_grid;
pub use random::{generate, generate_shaped, Random};
pub use search::coordinate::Coordinate;
pub use search::dense::Dense;
pub use search::dijkstra::{cheapest_path, dijkstra, Costs};
pub use search::hashed::Hashed;
pub use search::paths::Paths;
pub use search::shortcuts::{distances, shortest_moves, shortest_path};
pub use search::steps_only::{distance, distance_from_both_ends};
pub use search::table::Table;
pub use search::zero_one::zero_one_distance;
pub use search::Search;
