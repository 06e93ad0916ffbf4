//! The article's maze, where only `*` is a wall.
//!
//! BFS reaches near cells first, so its first route is a shortest one. Trying down, up, right,
//! left decides which. O(cells).

use ripple::notation::read_maze;
use ripple::{neighbours, Cell, Grid, Result, Search, FOUR};
use std::io::Write;

const SIZE: Cell = (5, 5);
const START: Cell = (2, 2);
const TARGET: Cell = (4, 3);

pub fn solve(maze: &Grid<u8>, out: &mut dyn Write) -> Result<()> {
    let next = |cell| neighbours(SIZE, cell, &FOUR).filter(|&to| maze[to] != b'*');
    let mut search = Search::with_paths(Grid::filled(SIZE, None), [START]);
    search.finish(next);
    let path = search.path_to(&TARGET).ok_or("no path from (2,2) to (4,3)")?;

    writeln!(out, "{}", path.len() - 1)?;
    for (row, col) in path {
        writeln!(out, "({row},{col})")?;
    }
    Ok(())
}

fn main() {
    ripple::run(|input, out| solve(&read_maze(input, SIZE, START, TARGET)?, out));
}
