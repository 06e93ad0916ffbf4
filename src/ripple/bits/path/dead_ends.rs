//! Fills in dead ends, one cell of each in a pass.
//!
//! A shortest path enters and leaves each inner cell by different neighbours. So a cell with fewer
//! than two is on none, and walling it up changes no answer. A pass handles hundreds of cells at a
//! time, and passes go on only while they save the search more than they cost.

use super::Shifted;

const CHUNK: usize = if cfg!(test) { 3 } else { 512 };
/// A pass over this many words costs about what a search spends on one cell.
const WORDS_A_CELL: usize = 10;

/// Works on rows of `width` words. It leaves the `ends` as they are, and also the first and last
/// row, so that every neighbour exists.
#[inline(always)]
pub fn fill(words: &mut [u64], width: usize, ends: [(usize, u64); 2]) {
    let (last, mut filled) = (words.len().saturating_sub(width + 1), words.len());
    let mut floor = [0; CHUNK];
    while filled * WORDS_A_CELL > words.len() {
        filled = 0;
        for first in (width..last).step_by(CHUNK) {
            let count = CHUNK.min(last - first);
            let (up, down) = (&words[first - width..][..count], &words[first + width..][..count]);
            let left = Shifted::new(words, 64 * first - 1, count);
            let right = Shifted::new(words, 64 * first + 1, count);
            for i in 0..count {
                let (a, b, c, d) = (up[i], down[i], left.word(i), right.word(i));
                floor[i] = a & b | c & d | (a | b) & (c | d);
            }
            for (word, cell) in ends {
                if (first..first + count).contains(&word) {
                    floor[word - first] |= cell;
                }
            }
            for (word, floor) in words[first..last].iter_mut().zip(&floor) {
                filled += (*word & !floor).count_ones() as usize;
                *word &= floor;
            }
        }
    }
}
