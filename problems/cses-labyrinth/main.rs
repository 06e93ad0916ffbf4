//! Labyrinth: a shortest route from A to B, as move letters.

use ripple::{letters, shortest_path, Dense, Result, Scanner, FOUR};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let map = input.grid(size, ".#AB")?;
    let (start, goal) = (map.only(b'A')?, map.only(b'B')?);

    let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| map[to] != b'#');
    match shortest_path(Dense::new(size), [start], next, |&cell| cell == goal) {
        Some(path) => writeln!(out, "YES\n{}\n{}", path.len() - 1, letters(&path))?,
        None => writeln!(out, "NO")?,
    }
    Ok(())
}

fn main() {
    ripple::run(solve);
}
