//! Knight Moves Grid: each square's distance to the top-left corner, in knight moves.
//!
//! A knight can always jump back, so one search from the corner gives every answer. O(n^2).

use ripple::{distances, neighbours, write_words, Dense, Result, Scanner, Table, KNIGHT};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    // On a smaller board some square is out of reach.
    let side = input.read_in(4..=10_000, "the board's side")?;

    let board = (side, side);
    let jumps = distances(Dense::new(board), [(0, 0)], |from| neighbours(board, from, &KNIGHT));

    for row in 0..side {
        write_words(out, (0..side).filter_map(|col| jumps.steps(&(row, col))))?;
    }
    Ok(())
}

fn main() {
    ripple::run(solve);
}
