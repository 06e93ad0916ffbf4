//! Holds an input to the statement in README.md.

fn main() {
    ripple::validator::run(|lines| lines.numbers([(4..=1000, "the board's side")]).map(drop));
}
