//! The idea, and what it costs.

use ripple::{Result, Scanner};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    // For a grid: `let size = input.size()?;`, then `let map = input.grid(size, ".#")?;`.
    let n: usize = input.read("n")?;

    writeln!(out, "not solved yet for n = {n}")?;
    Ok(())
}

fn main() {
    ripple::run(solve);
}
