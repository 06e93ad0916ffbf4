//! The article's maze: 5 x 5, from (2,2) to (4,3), where only `*` is a wall.
//!
//! BFS reaches cells in order of distance, so its first route to the target is a shortest one.
//! Trying down, up, right, left decides which one. O(cells).

use ripple::notation::read_maze;
use ripple::{shortest_path, Cell, Dense, Grid, Result, FOUR};
use std::io::Write;

const START: Cell = (2, 2);
const TARGET: Cell = (4, 3);

pub fn solve(maze: &Grid<u8>, out: &mut dyn Write) -> Result<()> {
    let next = |cell| maze.neighbours(cell, &FOUR).filter(|&to| maze[to] != b'*');
    let path = shortest_path(Dense::new(maze.size()), [START], next, |&cell| cell == TARGET)
        .ok_or("no path leads from (2,2) to (4,3)")?;

    writeln!(out, "{}", path.len() - 1)?;
    for (row, col) in path {
        writeln!(out, "({row},{col})")?;
    }
    Ok(())
}

fn main() {
    ripple::run(|input, out| solve(&read_maze(input, (5, 5), START, TARGET)?, out));
}
