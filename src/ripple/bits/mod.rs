//! A grid of floor and wall at one bit a cell, so that one operation handles 64 cells.
//!
//! The bits lie like the text: row after row, each followed by a wall where its line ends. So the
//! cell to the left is always one bit back, and the cell above `stride` bits back, in any shape.

pub mod path;
mod read;
mod regions;
mod simd;
#[cfg(test)]
mod tests;

use crate::Cell;

/// Floor and wall, one bit a cell, for counting regions and finding paths with the four moves.
///
/// ```
/// let ring = ripple::BitGrid::from_fn((3, 3), |cell| cell != (1, 1));
/// assert_eq!((ring.size(), ring.is_floor((1, 1)), ring.count_regions()), ((3, 3), false, 1));
/// assert_eq!(ring.shortest_path((0, 1), (2, 1)).unwrap().to_string(), "RDDL");
/// ```
#[derive(Clone, Debug)]
pub struct BitGrid {
    size: Cell,
    stride: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// Asks `is_floor` about each cell. O(cells).
    pub fn from_fn((rows, cols): Cell, is_floor: impl Fn(Cell) -> bool) -> Self {
        let stride = cols + 1;
        let mut words = vec![0; rows * stride / 64 + 2];
        for row in 0..rows {
            for first in (0..cols).step_by(64) {
                let cells = (first..cols.min(first + 64)).rev();
                let bits = cells.fold(0, |bits, col| bits << 1 | u64::from(is_floor((row, col))));
                let at = row * stride + first;
                words[at / 64] |= bits << (at % 64);
                words[at / 64 + 1] |= bits >> 1 >> (63 - at % 64);
            }
        }
        BitGrid { size: (rows, cols), stride, words }
    }

    /// (rows, columns). O(1).
    pub fn size(&self) -> Cell {
        self.size
    }

    /// Whether `cell` is floor. All that is outside the grid is wall. O(1).
    pub fn is_floor(&self, (row, col): Cell) -> bool {
        row < self.size.0 && col < self.size.1 && self.is_open(self.place((row, col)))
    }

    fn place(&self, (row, col): Cell) -> usize {
        row * self.stride + col
    }

    /// A place may lie past either end, or have wrapped below zero. There is only wall there.
    #[inline]
    fn is_open(&self, at: usize) -> bool {
        self.words.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1)
    }

    #[inline]
    fn bits_from(&self, at: usize) -> u64 {
        let word = |at: usize| self.words.get(at / 64).copied().unwrap_or(0);
        word(at) >> (at % 64) | word(at.wrapping_add(64)) << 1 << (63 - at % 64)
    }

    #[inline]
    fn close(&mut self, at: usize) {
        self.words[at / 64] &= !(1 << (at % 64));
    }
}

/// Words that start at any bit. At the start of a word, `high` is `low` again.
struct Shifted<'a> {
    low: &'a [u64],
    high: &'a [u64],
    offset: usize,
}

impl<'a> Shifted<'a> {
    #[inline]
    fn new(words: &'a [u64], bit: usize, count: usize) -> Self {
        let (low, high) = (&words[bit / 64..], &words[(bit + 63) / 64..]);
        Shifted { low: &low[..count], high: &high[..count], offset: bit % 64 }
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.low[index] >> self.offset | self.high[index] << ((64 - self.offset) % 64)
    }
}
