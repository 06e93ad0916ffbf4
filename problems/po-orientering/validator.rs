//! Holds an input to the statement in README.md.

use ripple::{distance, neighbours, Cell, Dense, FOUR};

// In the order of FOUR.
const ARROWS: &[u8] = b"v^><";

fn main() {
    ripple::validator::run(|lines| {
        let names = ["the rows", "the columns", "the goal's row", "the goal's column"];
        let [rows, cols, row, col] = lines.numbers(names.map(|name| (1..=800, name)))?;
        lines.require(row <= rows && col <= cols, "the goal must be on the map")?;
        let size = (rows, cols);
        let map = lines.grid(size, ".v^><", "")?;

        let next = |(cell, heading): (Cell, usize)| {
            let arrow = ARROWS.iter().position(|&arrow| arrow == map[cell]).unwrap_or(heading);
            let step = move |way| Some((neighbours(size, cell, &FOUR[way..=way]).next()?, way));
            [arrow, heading].into_iter().filter_map(step)
        };
        let is_goal = |&(cell, _): &(Cell, usize)| cell == (row - 1, col - 1);
        let steps = distance(Dense::new((size, 4)), [((0, 0), 2)], next, is_goal);
        lines.require(steps.is_some(), "some run must reach the goal")
    });
}
