//! The fewest steps through the article's maze. The judge counts from 1. O(cells).

use ripple::{Result, Scanner};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let size = input.size()?;
    let mut read = |most, what| input.read_in(1..=most, what).map(|at: usize| at - 1);
    let start = (read(size.0, "the start's row")?, read(size.1, "the start's column")?);
    let goal = (read(size.0, "the goal's row")?, read(size.1, "the goal's column")?);
    let (map, []) = input.bit_grid(size, "#", ".", [])?;

    let route = map.shortest_path(start, goal).ok_or("no route leads to the goal")?;
    Ok(writeln!(out, "{}", route.steps())?)
}

fn main() {
    ripple::run(solve);
}
