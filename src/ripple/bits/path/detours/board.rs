//! The grid in rows of whole words, so that the cells below a word are one word too.

use super::{offsets, BitGrid, Cell, DOWN, RIGHT, UP};
use crate::bits::straddling;

/// A word's index, and some of its cells.
pub type Patch = (usize, u64);

pub struct Board<'a> {
    pub free: &'a mut [u64],
    /// The search moves a cell from `free` to one of these, by its detour.
    pub even: &'a mut [u64],
    pub odd: &'a mut [u64],
    pub width: usize,
    /// The first word of the goal's row, and the side where the goal is: `RIGHT` or `LEFT`.
    pub goal_row: usize,
    pub ahead: usize,
}

impl Board<'_> {
    pub fn patch(&self, (row, col): Cell) -> Patch {
        (row * self.width + col / 64, 1 << (col % 64))
    }

    pub fn seen(&self, word: usize) -> u64 {
        self.even[word] | self.odd[word]
    }

    /// Makes every seen cell free again.
    pub fn reopen(&mut self) {
        (0..self.free.len()).for_each(|word| self.free[word] |= self.seen(word));
    }

    pub fn is_toward(&self, word: usize, direction: usize) -> bool {
        match direction {
            DOWN => word < self.goal_row,
            UP => word >= self.goal_row + self.width,
            _ => direction == self.ahead,
        }
    }

    /// The next word, which may not exist.
    pub fn beside(&self, word: usize, direction: usize) -> usize {
        word.wrapping_add(offsets(self.width)[direction])
    }

    /// The cells of `word` from which this move ends on one of `targets`.
    #[inline(always)]
    pub fn leading_to(&self, word: usize, direction: usize, targets: impl Fn(usize) -> u64) -> u64 {
        let next = self.beside(word, direction);
        let beyond = if next < self.free.len() { targets(next) } else { 0 };
        inside(targets(word), direction ^ 1) | across(beyond, direction ^ 1)
    }
}

/// Pads each row to whole words, with at least one wall, and returns as many zero words.
/// They take the place of the old rows, if those are large enough, since new memory is slow.
pub fn pad_rows(grid: &mut BitGrid) -> Vec<u64> {
    let (rows, cols) = grid.size;
    let mut words = Vec::with_capacity(rows * (cols / 64 + 1));
    for start in (0..rows).map(|row| row * grid.stride) {
        let pairs = grid.words[start / 64..].windows(2).take(cols / 64);
        words.extend(pairs.map(|pair| straddling(pair[0], pair[1], start % 64)));
        words.push(grid.bits_from(start + cols / 64 * 64) & ((1 << (cols % 64)) - 1));
    }
    grid.stride = 64 * (cols / 64 + 1);
    let mut old = std::mem::replace(&mut grid.words, words);
    if old.len() < grid.words.len() / 2 {
        return vec![0; grid.words.len()];
    }
    old.clear();
    old.resize(grid.words.len(), 0);
    old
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
