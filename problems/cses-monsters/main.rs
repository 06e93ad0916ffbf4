//! Monsters: reach the border before any monster can reach you.
//!
//! One search from all monsters at once tells when each cell stops being safe. A border cell that
//! you reach sooner is an exit, and a shortest path to it is safe all the way: a monster that could
//! meet you on it could also walk on with you, and be at the exit no later. O(cells).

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
        let in_time = |cell| monsters.steps(&cell).map_or(true, |steps| steps > you.depth());
        let exit = you.level().iter().copied().find(|&cell| on_border(cell) && in_time(cell));
        if exit.is_some() || !you.advance(next) {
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
