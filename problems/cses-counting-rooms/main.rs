//! Counting Rooms: how many 4-connected regions of floor are there?

use ripple::{Regions, Result, Scanner, FOUR};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let map = input.grid(size, ".#")?;
    let rooms = Regions::find(size, &FOUR, |cell| map[cell] == b'.');
    Ok(writeln!(out, "{}", rooms.count())?)
}

fn main() {
    ripple::run(solve);
}
