//! Fills in dead ends, one cell of each in a pass.
//!
//! A shortest path enters and leaves each inner cell by different neighbours. So a cell with fewer
//! than two is on none, and walling it up changes no answer. A pass handles hundreds of cells at a
//! time, and passes go on only while they save the search more than they cost.

const CHUNK: usize = if cfg!(test) { 3 } else { 512 };
/// A pass over this many words costs about what a search spends on one cell.
const WORDS_A_CELL: usize = 10;

/// Works on strips of `height` words, and leaves the `ends` as they are. Neighbours past either end
/// count as floor, which can only keep a cell.
#[inline(always)]
pub fn fill(words: &mut [u64], height: usize, ends: [(usize, u64); 2]) {
    let (last, mut filled) = (words.len() - 1, words.len());
    let mut floor = [0; CHUNK];
    while filled * WORDS_A_CELL > words.len() {
        filled = 0;
        for first in (1..last).step_by(CHUNK) {
            let count = CHUNK.min(last - first);
            let from = |at| &words.get(at..count.wrapping_add(at)).unwrap_or(&[!0; CHUNK])[..count];
            let (up, here, down) = (from(first - 1), from(first), from(first + 1));
            let (left, right) = (from(first.wrapping_sub(height)), from(first + height));
            for i in 0..count {
                let (a, b) = (up[i], down[i]);
                let (c, d) = (here[i] << 1 | left[i] >> 63, here[i] >> 1 | right[i] << 63);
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
