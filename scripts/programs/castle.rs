//! The fewest steps from A to B.

use ripple::{Result, Scanner, FOUR};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let map = input.grid(size, ".#AB")?;
    let from_a = map.bfs([map.only(b'A')?], &FOUR, |&tile| tile != b'#');
    let steps = from_a.steps_to(map.only(b'B')?).ok_or("no path")?;
    Ok(writeln!(out, "{steps}")?)
}

fn main() {
    ripple::run(solve);
}
