//! Holds an input to the statement in README.md.

use ripple::FOUR;

fn main() {
    ripple::validator::run(|lines| {
        let maze = lines.grid((5, 5), ".*ST", " ")?;
        lines.require(maze.only(b'S')? == (2, 2), "S must be at (2,2)")?;
        lines.require(maze.only(b'T')? == (4, 3), "T must be at (4,3)")?;
        let from_start = maze.bfs([(2, 2)], &FOUR, |&tile| tile != b'*');
        lines.require(from_start.steps_to((4, 3)).is_some(), "a path must lead from S to T")
    });
}
