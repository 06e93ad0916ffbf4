//! Monsters: reach the border before any monster can reach you.
//!
//! One search from all monsters at once tells when each cell stops being safe. Then search from A,
//! level by level, entering only cells that are still safe. Arriving earlier never hurts, so the
//! first visit to a cell is the only one needed. O(cells).

use ripple::{distances, letters, Cell, Dense, Result, Scanner, Search, Table, FOUR};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let (rows, cols) = input.size()?;
    let map = input.grid((rows, cols), ".#AM")?;
    let start = map.only(b'A')?;

    let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| map[to] != b'#');
    let lairs = map.cells().filter(|&cell| map[cell] == b'M');
    let monsters = distances(Dense::new(map.size()), lairs, next);

    let on_border = |(row, col): Cell| row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
    let mut you = Search::with_paths(Dense::new(map.size()), [start]);
    let exit = loop {
        let (exit, now) = (you.level().iter().copied().find(|&cell| on_border(cell)), you.depth());
        let is_safe = |to: &Cell| monsters.steps(to).map_or(true, |steps| steps > now + 1);
        if exit.is_some() || !you.advance(|cell| next(cell).filter(is_safe)) {
            break exit;
        }
    };

    match exit.and_then(|cell| you.path_to(&cell)) {
        Some(path) => writeln!(out, "YES\n{}\n{}", path.len() - 1, letters(&path))?,
        None => writeln!(out, "NO")?,
    }
    Ok(())
}

fn main() {
    ripple::run(solve);
}
