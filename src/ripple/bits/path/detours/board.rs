//! The grid in strips of 64 columns, one word a row, and a word of wall below each strip.
//!
//! So the cells below a word are the next word, and a wave stays within few lines of the cache.

use super::*;

/// A word's index, and some of its cells.
pub type Patch = (usize, u64);

pub struct Board<'a> {
    pub floor: &'a mut [u64],
    /// The floor that the search has not reached.
    pub free: &'a mut [u64],
    /// The cells that it reached with an odd detour.
    pub odd: &'a mut [u64],
    /// The words in a strip.
    pub height: usize,
    pub goal: Goal,
}

#[derive(Clone, Copy)]
pub struct Goal {
    /// `RIGHT` or `LEFT`.
    pub side: usize,
    pub row: u64,
    /// 2^64 over the height, rounded up. A word's index times this wraps around to its row in such
    /// units, and less than one more. That spares a slow division.
    pub unit: u64,
}

impl Goal {
    pub fn is_toward(self, word: usize, direction: usize) -> bool {
        let row = self.unit.wrapping_mul(word as u64);
        match direction {
            DOWN => row < self.row * self.unit,
            UP => row >= (self.row + 1) * self.unit,
            _ => direction == self.side,
        }
    }
}

impl Board<'_> {
    pub fn patch(&self, (row, col): Cell) -> Patch {
        (col / 64 * self.height + row, 1 << (col % 64))
    }

    /// The cells of `word` from which this move ends on one of `targets`.
    #[inline(always)]
    pub fn leading_to(&self, word: usize, direction: usize, targets: impl Fn(usize) -> u64) -> u64 {
        let next = beside(word, self.height, direction);
        let beyond = if next < self.free.len() { targets(next) } else { 0 };
        inside(targets(word), direction ^ 1) | across(beyond, direction ^ 1)
    }
}

/// The next word in strips of this `height`. It may not exist.
pub fn beside(word: usize, height: usize, direction: usize) -> usize {
    word.wrapping_add([1, usize::MAX, height, height.wrapping_neg()][direction])
}

/// Cuts the grid into strips. The last one ends in at least one column of wall.
pub fn strips(grid: &BitGrid) -> Vec<u64> {
    let (height, cols) = (grid.size.0 + 1, grid.size.1);
    let mut words = vec![0; height * (cols / 64 + 1)];
    for row in 0..height - 1 {
        for strip in 0..cols / 64 + 1 {
            words[strip * height + row] = grid.bits_from(row * grid.stride + 64 * strip);
        }
        words[cols / 64 * height + row] &= (1 << (cols % 64)) - 1;
    }
    words
}

/// Where `cells` get to without leaving their word.
pub fn inside(cells: u64, direction: usize) -> u64 {
    [0, 0, cells << 1, cells >> 1][direction]
}

/// Where `cells` get to in the next word.
pub fn across(cells: u64, direction: usize) -> u64 {
    [cells, cells, cells >> 63, cells << 63][direction]
}

/// `cells`, and all that they reach by going right or left through `open`. To the right, a carry
/// runs through the open cells; to the left, the reach doubles six times.
#[inline(always)]
pub fn slide(mut cells: u64, mut open: u64, direction: usize) -> u64 {
    if direction == RIGHT {
        open |= cells;
        return cells | (open.wrapping_add(cells) ^ open) & open;
    }
    for gap in [1, 2, 4, 8, 16, 32] {
        cells |= cells >> gap & open;
        open &= open >> gap;
    }
    cells
}
