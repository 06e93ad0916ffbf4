//! Holds an input to the statement in README.md.

use std::collections::HashSet;

fn main() {
    ripple::validator::run(|lines| {
        let [nodes, edges] =
            lines.numbers([(2..=100_000, "the computers"), (1..=200_000, "the connections")])?;
        let mut pairs = HashSet::new();
        for _ in 0..edges {
            let [a, b] = lines.numbers([(1..=nodes, "a computer"), (1..=nodes, "a computer")])?;
            lines.require(a != b, "a connection must join two different computers")?;
            lines.require(pairs.insert((a.min(b), a.max(b))), "no pair may be connected twice")?;
        }
        Ok(())
    });
}
