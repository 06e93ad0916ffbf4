//! Holds an input to the statement in README.md.

fn main() {
    ripple::validator::run(|lines| {
        let mut maps = 0;
        while !lines.skip("0 0") {
            let [width, height] = lines.numbers([(1..=50, "a width"), (1..=50, "a height")])?;
            lines.grid((height, width), "01", " ")?;
            maps += 1;
        }
        lines.require((1..=200).contains(&maps), "there must be from 1 to 200 maps")
    });
}
