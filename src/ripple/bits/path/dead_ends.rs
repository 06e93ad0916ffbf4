//! Fills in dead ends, one cell of each in a pass.
//!
//! A shortest path enters and leaves each inner cell by different neighbours. So a cell with fewer
//! than two is on none, and walling it up changes no answer. A pass handles hundreds of cells at a
//! time, and passes go on only while they save the queue more than they cost.

use crate::bits::simd::accelerated;
use crate::bits::{BitGrid, Shifted};

const CHUNK: usize = if cfg!(test) { 3 } else { 512 };
// A pass over this many words costs about what the queue spends on one cell.
const WORDS_A_CELL: usize = 10;

// Leaves the places in `ends` as they are.
pub fn fill(grid: &mut BitGrid, ends: [usize; 2]) {
    while WORDS_A_CELL
        * accelerated(
            #[inline(always)]
            || pass(grid, ends),
        )
        > grid.words.len()
    {}
}

// Returns how many cells it filled.
#[inline(always)]
fn pass(grid: &mut BitGrid, ends: [usize; 2]) -> usize {
    let (stride, words) = (grid.stride, &mut grid.words[..]);
    // The first and last row are left out, so that every neighbour exists.
    let margin = stride / 64 + 2;
    let (last, mut filled) = (words.len().saturating_sub(margin), 0);
    let mut dead = [0; CHUNK];
    for first in (margin..last).step_by(CHUNK) {
        let (at, count) = (64 * first, CHUNK.min(last - first));
        let (up, down) =
            (Shifted::new(words, at - stride, count), Shifted::new(words, at + stride, count));
        let (left, right) =
            (Shifted::new(words, at - 1, count), Shifted::new(words, at + 1, count));
        let dead = &mut dead[..count];
        for (i, dead) in (0..count).zip(&mut *dead) {
            let (up, down, left, right) = (up.word(i), down.word(i), left.word(i), right.word(i));
            *dead = !(up & down | left & right | (up | down) & (left | right));
        }
        for end in ends {
            if let Some(word) = dead.get_mut((end / 64).wrapping_sub(first)) {
                *word &= !(1 << (end % 64));
            }
        }
        for (word, dead) in words[first..].iter_mut().zip(dead) {
            filled += (*word & *dead).count_ones() as usize;
            *word &= !*dead;
        }
    }
    filled
}
