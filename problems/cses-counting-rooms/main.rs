//! Counting Rooms: how many 4-connected regions of floor are there?
//!
//! The textbook answer floods each room in turn, as `flood-fill` does. When only the count is
//! wanted, it can be had while the rows stream by. O(cells) time and O(columns) memory.

use ripple::{Result, Scanner};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let (walls, floor) = ("#", ".");
    let rooms = input.count_regions(size, walls, floor)?;
    Ok(writeln!(out, "{rooms}")?)
}

fn main() {
    ripple::run(solve);
}
