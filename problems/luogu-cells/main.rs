//! Counting cells: how many 4-connected regions of non-zero digits are there?

use ripple::{Regions, Result, Scanner, FOUR};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let map = input.grid(size, "0123456789")?;
    let cells = Regions::find(size, &FOUR, |cell| map[cell] != b'0');
    Ok(writeln!(out, "{}", cells.count())?)
}

fn main() {
    ripple::run(solve);
}
