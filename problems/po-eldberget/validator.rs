//! Holds an input to the statement in README.md.

fn main() {
    ripple::validator::run(|lines| {
        let [rows, cols, _] =
            lines.numbers([(2..=100, "the rows"), (2..=100, "the columns"), (0..=200, "K")])?;
        let map = lines.grid((rows, cols), ".#", "")?;
        lines.require(map[(0, 0)] == b'.', "the top left cell must be empty")?;
        lines.require(map[(rows - 1, cols - 1)] == b'.', "the bottom right cell must be empty")
    });
}
