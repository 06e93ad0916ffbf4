//! The article's flood fill: count the blocks in a 6 x 7 table.
//!
//! Each 1 that no wave has reached starts a block, and its wave spreads through every cell that
//! is not 0. Marks are kept from wave to wave, so each cell is visited once. O(cells).

use ripple::notation::read_numbers;
use ripple::{Dense, Result, Scanner, Search, FOUR};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let table = read_numbers(input, (6, 7))?;

    let mut search = Search::new(Dense::new(table.size()), []);
    let mut blocks = 0;
    for cell in table.cells() {
        if table[cell] == b'1' && search.add_start(cell) {
            search.finish(|from| table.neighbours(from, &FOUR).filter(|&to| table[to] != b'0'));
            blocks += 1;
        }
    }

    Ok(writeln!(out, "{blocks}")?)
}

fn main() {
    ripple::run(solve);
}
