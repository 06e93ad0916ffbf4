//! The fewest steps, by relaxing edges.

use ripple::brute_force::{grid_edges, relax};

fn main() {
    ripple::run(|input, out| {
        let size = input.size()?;
        let start = (input.index(size.0, "a row")?, input.index(size.1, "a column")?);
        let goal = (input.index(size.0, "a row")?, input.index(size.1, "a column")?);
        let steps = relax(&[start], &grid_edges(&input.grid(size, ".#")?, b'#'));
        Ok(writeln!(out, "{}", steps.get(&goal).ok_or("no route leads to the goal")?)?)
    });
}
