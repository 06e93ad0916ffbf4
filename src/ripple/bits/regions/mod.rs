//! Counts regions as the bits stream by, remembering about one row.
//!
//! Following outlines counts exactly, at a cost for each U-turn in them. Shrinking removes small
//! U-turns 64 cells at a time and keeps the count. So a shrinking pass is put in front of the
//! outlines whenever they meet many, and plain shapes never pay for one.

mod outlines;
mod shrink;
mod turns;

use super::read::BitReader;
use super::simd::accelerated;
use super::BitGrid;
use crate::grid::Cell;
use crate::io::{Result, Scanner};
use outlines::Outlines;
use turns::TurnFinder;

/// Small in tests, so that small grids meet new passes and the seams between batches.
const BATCH_WORDS: usize = if cfg!(test) { 1 } else { 320 };
/// A batch is at least a row. With rows this long, waiting to see the U-turns would cost too much.
const LONG_ROW: usize = if cfg!(test) { 100 } else { 1 << 20 };
const MOST_PASSES: usize = 16;
/// A pass costs about as much as one arc, from its cap to its cup, in this many words.
const WORDS_PER_ARC: usize = 12;

impl Scanner<'_> {
    /// Reads a grid as [`bit_grid`](Self::bit_grid) does, and counts its 4-connected regions of floor.
    ///
    /// O(cells) time, and O(columns) memory however many rows there are.
    ///
    /// ```
    /// let mut input = ripple::Scanner::new("120\n003\n".as_bytes());
    /// assert_eq!(input.count_regions((2, 3), "0", "123456789").unwrap(), 2);
    /// ```
    pub fn count_regions(&mut self, size: Cell, walls: &str, floor: &str) -> Result<usize> {
        let mut reader = BitReader::new(self, size, walls, floor, &[])?;
        let (mut counter, mut batch) = (Counter::new(reader.stride), Vec::new());
        while reader.fill(self, &mut batch, counter.batch_words())? {
            counter.feed(&batch);
            batch.clear();
            reader.skip_repeats(self)?;
        }
        Ok(counter.finish())
    }
}

impl BitGrid {
    /// The number of 4-connected regions of floor. O(cells).
    pub fn count_regions(&self) -> usize {
        let mut counter = Counter::new(self.stride);
        self.words.chunks(counter.batch_words()).for_each(|batch| counter.feed(batch));
        counter.finish()
    }
}

#[derive(Default)]
struct Counter {
    stride: usize,
    /// The last `history()` words of the grid after 0, 1, 2, ... passes.
    histories: Vec<Vec<u64>>,
    /// A history and the batch, before a pass and after it, and the pass's tips.
    buffers: [Vec<u64>; 3],
    vanished: usize,
    /// Whether the last batch began many arcs. One such batch may be just the edge of a plain shape.
    is_rough: bool,
    finder: TurnFinder,
    outlines: Outlines,
}

impl Counter {
    fn new(stride: usize) -> Self {
        let mut counter = Counter { stride, ..Counter::default() };
        let passes = if stride > LONG_ROW { MOST_PASSES / 4 } else { 0 };
        counter.histories = vec![vec![0; counter.history()]; passes + 1];
        counter
    }

    fn history(&self) -> usize {
        self.stride / 64 + 2
    }

    fn batch_words(&self) -> usize {
        BATCH_WORDS.max(self.history())
    }

    fn feed(&mut self, batch: &[u64]) {
        let (stride, history, passes) = (self.stride, self.history(), self.histories.len() - 1);
        let [words, shrunk, tips] = &mut self.buffers;
        words.resize(history, 0);
        words.extend_from_slice(batch);
        tips.clear();
        if passes > 0 {
            shrunk.resize(words.len(), 0);
            tips.resize(batch.len(), 0);
        }
        let arcs = accelerated(
            #[inline(always)]
            || {
                for (pass, old) in self.histories.iter_mut().enumerate() {
                    if pass > 0 {
                        self.vanished += shrink::pass(words, shrunk, tips, history, stride);
                        std::mem::swap(words, shrunk);
                    }
                    words[..history].copy_from_slice(old);
                    old.copy_from_slice(&words[batch.len()..]);
                }
                self.vanished += shrink::gone(tips, words, history, stride);
                // In pieces, so that a long row's list of turns stays short.
                let mut arcs = 0;
                for first in (0..batch.len()).step_by(BATCH_WORDS) {
                    let piece = &words[first..words.len().min(first + history + BATCH_WORDS)];
                    arcs += self.outlines.follow(self.finder.scan(piece, history, stride));
                }
                arcs
            },
        );
        let was_rough = std::mem::replace(&mut self.is_rough, arcs * WORDS_PER_ARC > batch.len());
        if was_rough && self.is_rough && passes < MOST_PASSES {
            self.histories.push(self.histories[passes].clone());
        }
    }

    fn finish(mut self) -> usize {
        // A row of wall closes every region.
        self.feed(&vec![0; self.history()]);
        self.vanished + self.outlines.regions
    }
}
