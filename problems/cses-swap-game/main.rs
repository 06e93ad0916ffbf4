//! Swap Game: sort a 3 x 3 board by swapping cells that share a side.
//!
//! A state is a whole board, and a move is one of 12 swaps. A swap undoes itself, so we can search
//! from the sorted board too, and stop where the two searches meet. At most 9! = 362,880 states.

use ripple::{distance_from_both_ends, Result, Scanner};
use std::io::Write;

/// One hexadecimal digit for each place, which is much quicker to hash than an array.
type Board = u64;

const SORTED: Board = 0x9_8765_4321;

fn swap(board: Board, a: u32, b: u32) -> Board {
    let difference = (board >> (4 * a) ^ board >> (4 * b)) & 0xf;
    board ^ difference << (4 * a) ^ difference << (4 * b)
}

fn swaps(board: Board) -> impl Iterator<Item = Board> {
    let sideways =
        (0..9).filter(|place| place % 3 < 2).map(move |place| swap(board, place, place + 1));
    sideways.chain((0..6).map(move |place| swap(board, place, place + 3)))
}

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let mut board = 0;
    for place in 0..9 {
        let tile: Board = input.read_in(1..=9, "a number")?;
        if (0..place).any(|earlier| board >> (4 * earlier) & 0xf == tile) {
            return Err(input.expected("each number once", &format!("a second {tile}")));
        }
        board |= tile << (4 * place);
    }

    let moves = distance_from_both_ends(board, SORTED, swaps, swaps);
    Ok(writeln!(out, "{}", moves.expect("swaps can sort any board"))?)
}

fn main() {
    ripple::run(solve);
}
