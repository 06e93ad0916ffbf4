//! The article's maze at any size, with both ends given.
//!
//! The search over packed bits finds the very path that the article's queue does, trying down, up,
//! right, left. O(cells).

use ripple::notation::read_sized_maze;
use ripple::{BitGrid, Result, Scanner};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let (maze, start, target) = read_sized_maze(input)?;

    let floor = BitGrid::from_fn(maze.size(), |cell| maze[cell] != b'*');
    let Some(route) = floor.shortest_path(start, target) else {
        return Ok(writeln!(out, "-1")?);
    };

    writeln!(out, "{}", route.steps())?;
    for (row, col) in route.cells() {
        writeln!(out, "({row},{col})")?;
    }
    Ok(())
}

fn main() {
    ripple::run(solve);
}
