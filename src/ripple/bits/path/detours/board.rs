//! The grid in strips of 64 columns, one word a row, and a word of wall below each strip.
//!
//! So the cells below a word are the next word, and a wave stays within few lines of the cache.

use super::*;

/// A word's index, and some of its cells.
pub type Patch = (usize, u64);

pub struct Board<'a> {
    pub free: &'a mut [u64],
    /// The search moves a cell from `free` to one of these, by its detour.
    pub even: &'a mut [u64],
    pub odd: &'a mut [u64],
    /// The words in a strip.
    pub height: usize,
    /// The goal's row, and the side where the goal is: `RIGHT` or `LEFT`.
    pub goal_row: usize,
    pub ahead: usize,
}

impl Board<'_> {
    pub fn patch(&self, (row, col): Cell) -> Patch {
        (col / 64 * self.height + row, 1 << (col % 64))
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
            DOWN => word % self.height < self.goal_row,
            UP => word % self.height > self.goal_row,
            _ => direction == self.ahead,
        }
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
