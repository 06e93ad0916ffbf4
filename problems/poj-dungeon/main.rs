//! Dungeon Master: the quickest way out of a maze with several levels.
//!
//! A state is (level, row, column), with six moves. The levels are read as one tall grid, so row r
//! of level l is its row l * rows + r. O(cells).

use ripple::{distance, neighbours_3d, Dense, Result, Scanner};
use std::io::Write;

const LONGEST_SIDE: usize = 1000;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    loop {
        let levels = input.read_in(0..=LONGEST_SIDE, "a level count (0 0 0 ends the input)")?;
        let sides = if levels == 0 { 0..=0 } else { 1..=LONGEST_SIDE };
        let rows = input.read_in(sides.clone(), "the number of rows")?;
        let cols = input.read_in(sides, "the number of columns")?;
        if levels == 0 {
            return Ok(());
        }
        let map = input.grid((levels * rows, cols), ".#SE")?;
        let find = |mark| map.only(mark).map(|(row, col)| (row / rows, row % rows, col));
        let (start, exit) = (find(b'S')?, find(b'E')?);

        let size = (levels, rows, cols);
        let is_open = |&(level, row, col): &_| map[(level * rows + row, col)] != b'#';
        let next = |from| neighbours_3d(size, from).filter(is_open);
        match distance(Dense::new(size), [start], next, |&point| point == exit) {
            Some(minutes) => writeln!(out, "Escaped in {minutes} minute(s).")?,
            None => writeln!(out, "Trapped!")?,
        }
    }
}

fn main() {
    ripple::run(solve);
}
