//! Holds an input to the statement in README.md.

use ripple::FOUR;

fn main() {
    ripple::validator::run(|lines| {
        let [rows, cols] = lines.numbers([(1..=50, "the rows"), (1..=50, "the columns")])?;
        let mut read_cell = || -> ripple::Result<_> {
            let [row, col] = lines.numbers([(1..=rows, "a row"), (1..=cols, "a column")])?;
            Ok((row - 1, col - 1))
        };
        let start = read_cell()?;
        let goal = read_cell()?;
        lines.require(start != goal, "the start and the goal must differ")?;

        let map = lines.grid((rows, cols), ".#", "")?;
        let is_closed = map.find_all(b'.').all(|cell| !map.is_on_edge(cell));
        lines.require(is_closed, "the border must be all wall")?;
        lines.require(map[start] == b'.', "the start must be floor")?;
        let from_start = map.bfs([start], &FOUR, |&tile| tile == b'.');
        lines.require(from_start.steps_to(goal).is_some(), "a route must lead to the goal")
    });
}
