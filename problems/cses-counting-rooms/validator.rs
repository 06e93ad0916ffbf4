//! Holds an input to the statement in README.md.

fn main() {
    ripple::validator::run(|lines| {
        let [rows, cols] = lines.numbers([(1..=1000, "the rows"), (1..=1000, "the columns")])?;
        lines.grid((rows, cols), ".#", "").map(drop)
    });
}
