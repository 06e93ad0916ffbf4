//! Leaves out rows that repeat, which changes no count of regions.
//!
//! A copy of a row joins nothing that the row did not. If the text ahead repeats every `stride` bytes,
//! and the first period is tidy, then each period is a valid row, though it may begin in the middle.
//! Any two of them hold one whole copy, so all before the last two can go unread.

use super::{accelerated, BitReader, Result, Scanner};

/// The bytes compared at once. Small in tests, so that small grids meet repeats.
const STEP: usize = if cfg!(test) { 2 } else { 1024 };

impl BitReader<'_> {
    /// Skips the repeats that come next, if there are any.
    pub fn skip_repeats(&mut self, input: &mut Scanner) -> Result<()> {
        while let rows @ 1.. = self.spare_rows(input.pending()) {
            self.at += rows * self.stride;
            input.skip(rows * self.stride, rows);
            // At least one bit in three is a cell, so this waits only for text that has to come.
            if input.pending().len() < (self.total - self.at) / 4 {
                input.wait_for_more()?;
            }
        }
        Ok(())
    }

    fn spare_rows(&self, text: &[u8]) -> usize {
        let text = &text[..text.len().min(self.total - self.at)];
        let below = text.get(self.stride..).unwrap_or_default();
        let pairs = text.chunks_exact(STEP).zip(below.chunks_exact(STEP));
        let copies = STEP * pairs.take_while(|(above, below)| above == below).count() / self.stride;
        let first_period = &text[..text.len().min(self.stride + 63)];
        let is_tidy = copies > 1
            && accelerated(
                #[inline(always)]
                || self.tidy_blocks(first_period, &mut Vec::new()) >= self.stride,
            );
        if is_tidy {
            copies - 1
        } else {
            0
        }
    }
}
