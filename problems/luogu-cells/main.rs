//! Counting cells: how many 4-connected regions of non-zero digits are there?
//!
//! Which digit a place holds does not matter, so this is Counting Rooms with `0` for a wall.
//! O(places) time and O(columns) memory.

use ripple::{Result, Scanner};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let (walls, floor) = ("0", "123456789");
    let cells = input.count_regions(size, walls, floor)?;
    Ok(writeln!(out, "{cells}")?)
}

fn main() {
    ripple::run(solve);
}
