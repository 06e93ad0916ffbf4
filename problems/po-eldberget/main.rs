//! Eldberget: cross the grid from corner to corner, through at most K flames.
//!
//! Arriving with fewer flames used is a different situation, so a state is (cell, flames used),
//! and the search is the ordinary one. Arriving later is only worth it with fewer flames used. A
//! direct route has under rows + cols cells, so a larger K changes nothing. O(cells x K).

use ripple::{distance, Cell, Coordinate, Dense, Grid, Result, Scanner, FOUR, MAX_CELLS};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let (rows, cols) = input.size()?;
    let budget = input.read::<usize>("the number of flames")?.min(rows + cols);
    let bounds = ((rows, cols), budget + 1);
    if bounds.volume() > MAX_CELLS {
        return Err(input.expected("at most a billion states (cells x flames)", "more"));
    }
    let map = &input.grid((rows, cols), ".#")?;

    let mut fewest_used = Grid::filled((rows, cols), usize::MAX);
    let next = |(cell, used): (Cell, usize)| {
        let moves: &[_] = if used < fewest_used[cell] { &FOUR } else { &[] };
        fewest_used[cell] = fewest_used[cell].min(used);
        map.neighbours(cell, moves)
            .map(move |to| (to, used + usize::from(map[to] == b'#')))
            .filter(|&(_, used)| used <= budget)
    };
    let is_goal = |&(cell, _): &(Cell, usize)| cell == (rows - 1, cols - 1);
    match distance(Dense::new(bounds), [((0, 0), 0)], next, is_goal) {
        Some(steps) => writeln!(out, "{steps}")?,
        None => writeln!(out, "nej")?,
    }
    Ok(())
}

fn main() {
    ripple::run(solve);
}
