//! Holds an input to the statement in README.md.

fn main() {
    ripple::validator::run(|lines| lines.grid((6, 7), "01", " ").map(drop));
}
