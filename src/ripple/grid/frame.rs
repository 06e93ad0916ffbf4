//! How the search on a grid numbers the cells.
//!
//! The cells are numbered row by row, so a move adds a fixed offset. A frame of walls, as thick as
//! the longest move, saves the test for the edge. One look at the table then tells whether a cell is
//! inside, open and new.
//!
//! ```text
//! A 2 x 3 grid, for the four moves.     # # # #     Down adds 4, and right adds 1.
//! The wall at the end of a row is       . . . #
//! also the one before the next row.     . . . #
//!                                       # # # #
//! ```

use super::moves::Move;
use super::Cell;

/// Where the cells of a grid lie in a table that has walls around them.
#[derive(Clone, Debug)]
pub struct Frame {
    pub size: Cell,
    /// The places in a row, with its walls, and in the whole table.
    width: usize,
    pub places: usize,
    /// The place of cell (0, 0).
    first: usize,
    /// What each move adds to a place.
    pub offsets: Vec<isize>,
}

impl Frame {
    pub fn new(size: Cell, moves: &[Move]) -> Self {
        // A move that is longer than the grid never lands in it, and would only thicken the frame.
        let fits = |step: &&Move| step.0.unsigned_abs() < size.0 && step.1.unsigned_abs() < size.1;
        let moves = moves.iter().filter(fits);
        let width = size.1 + moves.clone().map(|step| step.1.unsigned_abs()).max().unwrap_or(0);
        let offsets: Vec<_> = moves.map(|step| step.0 * width as isize + step.1).collect();
        let first = offsets.iter().map(|offset| offset.unsigned_abs()).max().unwrap_or(0);
        Frame { size, width, places: size.0 * width + 2 * first, first, offsets }
    }

    #[inline]
    pub fn holds(&self, (row, col): Cell) -> bool {
        row < self.size.0 && col < self.size.1
    }

    #[inline]
    pub fn place(&self, (row, col): Cell) -> usize {
        self.first + row * self.width + col
    }

    #[inline]
    pub fn cell(&self, place: usize) -> Cell {
        ((place - self.first) / self.width, (place - self.first) % self.width)
    }
}
