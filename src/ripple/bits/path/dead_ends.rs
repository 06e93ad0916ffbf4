//! Fills in dead ends, one cell of each in a pass.
//!
//! A shortest path enters and leaves each inner cell by different neighbours. So a cell with fewer
//! than two is on none, and walling it up changes no answer. A pass handles hundreds of cells at a
//! time, and passes go on only while they save the search more than they cost.

const CHUNK: usize = if cfg!(test) { 3 } else { 512 };
/// In a round, each chunk gets this many passes while it is in the cache. For each word, that costs
/// about what a search spends on one cell. A round fills about half as much as the one before, and a
/// search would have seen only part of that. So another pays only after three cells a word.
const PASSES: usize = if cfg!(test) { 2 } else { 8 };

/// Works on strips of `height` words, and keeps the `ends`, which are floor. Neighbours outside `words`
/// count as floor, which can only keep a cell.
#[inline(always)]
pub fn fill(words: &mut [u64], height: usize, ends: [(usize, u64); 2]) {
    let (last, mut before, mut floor) = (words.len() - 1, usize::MAX, [0; CHUNK]);
    loop {
        let cells: usize = words.iter().map(|word| word.count_ones() as usize).sum();
        if std::mem::replace(&mut before, cells) - cells < 3 * words.len() {
            return;
        }
        for first in (1..last).step_by(CHUNK) {
            let count = CHUNK.min(last - first);
            for _ in 0..PASSES {
                let from =
                    |at| &words.get(at..count.wrapping_add(at)).unwrap_or(&[!0; CHUNK])[..count];
                let (up, here, down) = (from(first - 1), from(first), from(first + 1));
                let (left, right) = (from(first.wrapping_sub(height)), from(first + height));
                for i in 0..count {
                    let (a, b) = (up[i], down[i]);
                    let (c, d) = (here[i] << 1 | left[i] >> 63, here[i] >> 1 | right[i] << 63);
                    floor[i] = here[i] & (a & b | c & d | (a | b) & (c | d));
                }
                if here == &floor[..count] {
                    break;
                }
                words[first..][..count].copy_from_slice(&floor[..count]);
                ends.iter().for_each(|&(word, cell)| words[word] |= cell);
            }
        }
    }
}
