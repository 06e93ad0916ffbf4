//! Holds an input to the statement in README.md.

fn main() {
    ripple::validator::run(|lines| {
        let [rows, cols] = lines.numbers([(1..=1000, "the rows"), (1..=1000, "the columns")])?;
        let maze = lines.grid((rows, cols), ".*", " ")?;
        let row = || (0..=rows - 1, "a row");
        let col = || (0..=cols - 1, "a column");
        let [start_row, start_col, target_row, target_col] =
            lines.numbers([row(), col(), row(), col()])?;
        lines.require(maze[(start_row, start_col)] == b'.', "the start must be floor")?;
        lines.require(maze[(target_row, target_col)] == b'.', "the target must be floor")
    });
}
