//! The fewest steps through a maze, as in the article. The judge counts from 1. O(cells).

use ripple::{Cell, Result, Scanner};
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
    let (map, []) = input.bit_grid(size, "#", ".", [])?;

    let route = map.shortest_path(start, goal).ok_or("no route leads to the goal")?;
    Ok(writeln!(out, "{}", route.steps())?)
}

fn main() {
    ripple::run(solve);
}
