//! How Many Islands? Count the regions of land on each map, where corners connect too.
//!
//! A flood fill with eight moves in place of four. O(cells).

use ripple::{Regions, Result, Scanner, EIGHT};
use std::io::Write;

const LONGEST_SIDE: usize = 30_000;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    loop {
        // This judge gives the width first.
        let cols = input.read_in(0..=LONGEST_SIDE, "a width (0 0 ends the input)")?;
        if cols == 0 {
            return input.read_in(0..=0, "a closing height").map(drop);
        }
        let rows = input.read_in(1..=LONGEST_SIDE, "a height")?;
        let map = input.grid((rows, cols), "01")?;

        let islands = Regions::find(map.size(), &EIGHT, |cell| map[cell] == b'1');
        writeln!(out, "{}", islands.count())?;
    }
}

fn main() {
    ripple::run(solve);
}
