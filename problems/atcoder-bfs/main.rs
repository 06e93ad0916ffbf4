//! The fewest steps between two cells of a maze.

use ripple::{distance, Cell, Dense, Result, Scanner, FOUR};
use std::io::Write;

fn read_cell(input: &mut Scanner, (rows, cols): Cell, name: &str) -> Result<Cell> {
    let row = input.read_in(1..=rows, &format!("the {name}'s row"))?;
    let col = input.read_in(1..=cols, &format!("the {name}'s column"))?;
    Ok((row - 1, col - 1))
}

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let start = read_cell(input, size, "start")?;
    let goal = read_cell(input, size, "goal")?;
    let map = input.grid(size, ".#")?;

    let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| map[to] != b'#');
    let steps = distance(Dense::new(size), [start], next, |&cell| cell == goal);
    Ok(writeln!(out, "{}", steps.ok_or("no route leads from the start to the goal")?)?)
}

fn main() {
    ripple::run(solve);
}
