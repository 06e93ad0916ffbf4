//! Swap Game: sort a 3 x 3 board by swapping cells that share a side.
//!
//! A state is a whole board, and a move is one of 12 swaps. A swap undoes itself, so we can search
//! from the sorted board too, and stop where the two searches meet. At most 9! = 362,880 states.

use ripple::{distance_from_both_ends, Result, Scanner};
use std::io::Write;

type Board = [u8; 9];

const SORTED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 9];

fn swaps(board: Board) -> impl Iterator<Item = Board> {
    let sideways = [0, 1, 3, 4, 6, 7].into_iter().map(|place| (place, place + 1));
    let downward = (0..6).map(|place| (place, place + 3));
    sideways.chain(downward).map(move |(a, b)| {
        let mut next = board;
        next.swap(a, b);
        next
    })
}

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let mut board = [0; 9];
    for place in 0..9 {
        let tile = input.read_in(1..=9, "a number")?;
        if board.contains(&tile) {
            return Err(input.expected("each number once", &format!("a second {tile}")));
        }
        board[place] = tile;
    }

    let moves = distance_from_both_ends(board, SORTED, swaps, swaps);
    Ok(writeln!(out, "{}", moves.expect("swaps can sort any board"))?)
}

fn main() {
    ripple::run(solve);
}
