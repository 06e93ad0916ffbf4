//! Labyrinth: a shortest route from A to B, as move letters.
//!
//! This is the article's maze. With only floor, wall and the four moves, the grid fits into bits,
//! and the search handles many cells at a time. O(cells).

use ripple::{Result, Scanner};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let (map, [start, goal]) = input.bit_grid(size, "#", ".", *b"AB")?;

    match map.shortest_path(start, goal) {
        Some(route) => writeln!(out, "YES\n{}\n{route}", route.steps())?,
        None => writeln!(out, "NO")?,
    }
    Ok(())
}

fn main() {
    ripple::run(solve);
}
