//! A digest of what a solver prints for 5 x 5 mazes, to compare with the Java program's.
//!
//! It is FNV-1a 64 over the output for mazes 0, stride, 2 * stride, ... below 2^25, each followed
//! by a zero byte. Bit 5 * row + column of a maze's number is set where that cell is a wall.

use ripple::Grid;
use std::io::Write;

#[allow(dead_code)]
#[path = "../../problems/maze/main.rs"]
pub mod maze;

/// The number of solvable mazes, and the digest.
pub fn digest(
    stride: usize,
    solve: impl Fn(&Grid<u8>, &mut dyn Write) -> ripple::Result<()>,
) -> (usize, u64) {
    let (mut solvable, mut hash, mut printed) = (0, 0xcbf2_9ce4_8422_2325_u64, Vec::new());
    for walls in (0..1 << 25).step_by(stride) {
        let cells = (0..25).map(|bit| if walls >> bit & 1 == 1 { b'*' } else { b'.' });
        solvable += usize::from(solve(&Grid::new((5, 5), cells.collect()), &mut printed).is_ok());
        for byte in printed.drain(..).chain([0]) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    (solvable, hash)
}
