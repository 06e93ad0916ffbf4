//! The article's flood fill at any size.

use ripple::notation::read_sized_numbers;
use ripple::{Regions, Result, Scanner, FOUR};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let table = read_sized_numbers(input)?;

    let regions = Regions::find(table.size(), &FOUR, |cell| table[cell] != b'0');
    let mut has_a_one = vec![false; regions.count()];
    let ones = table.cells().filter(|&cell| table[cell] == b'1');
    for label in ones.filter_map(|cell| regions.label(cell)) {
        has_a_one[label] = true;
    }

    Ok(writeln!(out, "{}", has_a_one.iter().filter(|&&has| has).count())?)
}

fn main() {
    ripple::run(solve);
}
