//! Counts regions as the bits stream by, remembering about one row.
//!
//! Following outlines counts exactly, at a cost for each U-turn in them. Shrinking removes small
//! U-turns 64 cells at a time and keeps the count. So a shrinking pass is put in front of the
//! outlines whenever they meet many, and plain shapes never pay for one.

mod outlines;
mod shrink;

use super::read::BitReader;
use super::simd::accelerated;
use super::BitGrid;
use crate::grid::Cell;
use crate::io::{Result, Scanner};
use outlines::Outlines;

/// Small in tests, so that small grids meet new passes and the seams between batches.
const BATCH_WORDS: usize = if cfg!(test) { 1 } else { 512 };
const MOST_PASSES: usize = 20;
/// A pass costs about as much as one U-turn in this many words.
const WORDS_PER_TURN: usize = 6;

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
        while reader.read(self, &mut batch, counter.batch_words())? {
            counter.feed(&batch);
            batch.clear();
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

struct Counter {
    stride: usize,
    /// The grid after 0, 1, 2, ... passes. Each holds `history()` old words, and then the batch.
    stages: Vec<Vec<u64>>,
    vanished: usize,
    /// Whether the last batch had many U-turns. One such batch may be just the edge of a plain shape.
    is_rough: bool,
    outlines: Outlines,
}

impl Counter {
    fn new(stride: usize) -> Self {
        Counter {
            stride,
            stages: vec![Vec::new()],
            vanished: 0,
            is_rough: false,
            outlines: Outlines::default(),
        }
    }

    fn history(&self) -> usize {
        self.stride / 64 + 2
    }

    fn batch_words(&self) -> usize {
        BATCH_WORDS.max(self.history())
    }

    fn feed(&mut self, batch: &[u64]) {
        let (stride, history) = (self.stride, self.history());
        for stage in &mut self.stages {
            let newest = stage.len().saturating_sub(history)..;
            stage.copy_within(newest, 0);
            stage.resize(history + batch.len(), 0);
        }
        self.stages[0][history..].copy_from_slice(batch);
        let last = self.stages.len() - 1;
        let turns = accelerated(
            #[inline(always)]
            || {
                let tips = &mut vec![0; if last > 0 { batch.len() } else { 0 }];
                for pass in 0..last {
                    let (before, after) = self.stages.split_at_mut(pass + 1);
                    self.vanished +=
                        shrink::pass(&before[pass], &mut after[0], tips, history, stride);
                }
                self.vanished += shrink::gone(tips, &self.stages[last], history, stride);
                self.outlines.follow(&self.stages[last], history, stride)
            },
        );
        let was_rough = std::mem::replace(&mut self.is_rough, turns * WORDS_PER_TURN > batch.len());
        if was_rough && self.is_rough && last < MOST_PASSES {
            self.stages.push(self.stages[last].clone());
        }
    }

    fn finish(mut self) -> usize {
        // A row of wall closes every region.
        self.feed(&vec![0; self.history()]);
        self.vanished + self.outlines.regions
    }
}
