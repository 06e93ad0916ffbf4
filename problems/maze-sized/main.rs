//! The article's maze at any size, with both ends given.

use ripple::notation::read_sized_maze;
use ripple::{shortest_path, Dense, Result, Scanner, FOUR};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let (maze, start, target) = read_sized_maze(input)?;

    let next = |cell| maze.neighbours(cell, &FOUR).filter(|&to| maze[to] != b'*');
    let Some(path) = shortest_path(Dense::new(maze.size()), [start], next, |&cell| cell == target)
    else {
        return Ok(writeln!(out, "-1")?);
    };

    writeln!(out, "{}", path.len() - 1)?;
    for (row, col) in path {
        writeln!(out, "({row},{col})")?;
    }
    Ok(())
}

fn main() {
    ripple::run(solve);
}
