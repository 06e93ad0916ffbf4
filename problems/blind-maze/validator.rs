//! Holds a maze to the statement in README.md.

use ripple::FOUR;

fn main() {
    ripple::validator::run(|lines| {
        let [rows, cols] = lines.numbers([(1..=100, "the rows"), (1..=100, "the columns")])?;
        let map = lines.grid((rows, cols), ".#AB", "")?;
        let from_start = map.bfs([map.only(b'A')?], &FOUR, |&tile| tile != b'#');
        let has_route = from_start.steps_to(map.only(b'B')?).is_some();
        lines.require(has_route, "a route must lead to the exit")
    });
}
