//! The queue search's shortest path, in a few bits a cell.
//!
//! While the wave is broad, `detours` handles up to 64 cells at a time. Where it is only a few
//! cells in narrow passages, `detours` gives up, and `queue` takes them one by one.

mod corridor;
mod dead_ends;
mod detours;
mod queue;
pub mod route;

use super::simd::{accelerated, prefetch};
use super::{BitGrid, Cell};
use route::{Route, LONGEST_PUSH};

/// With fewer, a strip would be mostly padding, and cost more than a short search does.
const FEWEST_COLUMNS: usize = 32;

impl BitGrid {
    /// A shortest path over floor, with the four moves. The start may be a wall.
    ///
    /// It is the path that [`shortest_path`](crate::shortest_path) finds with [`FOUR`](crate::FOUR): step by
    /// step, the first of down, up, right, left that keeps it shortest. O(cells) time, and a few bits
    /// a cell. It uses the grid up, so clone it to ask twice. Panics if an end is outside the grid. It may
    /// also panic past [`MAX_CELLS`](crate::MAX_CELLS), as places must fit in 32 bits.
    ///
    /// ```
    /// let map = ripple::BitGrid::from_fn((1, 5), |cell| cell != (0, 3));
    /// assert_eq!(map.clone().shortest_path((0, 2), (0, 0)).unwrap().to_string(), "LL");
    /// assert_eq!(map.shortest_path((0, 2), (0, 4)), None);
    /// ```
    pub fn shortest_path(self, start: Cell, goal: Cell) -> Option<Route> {
        let (rows, cols) = self.size;
        assert!(start.0.max(goal.0) < rows && start.1.max(goal.1) < cols, "outside the grid");
        assert!(self.words.len() <= 1 << 26, "too many cells");
        self.search(start, goal, if cols < FEWEST_COLUMNS { 0 } else { rows * cols / 128 })
    }

    /// `allowance` is what trying detours in vain may cost: a small part of reading the grid.
    pub(super) fn search(mut self, start: Cell, goal: Cell, allowance: usize) -> Option<Route> {
        if start != goal && !self.is_floor(goal) {
            return None;
        }
        accelerated(
            #[inline(always)]
            || match detours::search(&mut self, start, goal, allowance) {
                Ok(answer) => answer,
                Err(detours::GaveUp) => queue::search(self, start, goal),
            },
        )
    }
}

/// Directions are indices into `FOUR`, so `direction ^ 1` is the opposite one.
const DOWN: usize = 0;
const UP: usize = 1;
const RIGHT: usize = 2;
const LEFT: usize = 3;

/// What each direction adds, wrapping, to a place in rows of `width`.
fn offsets(width: usize) -> [usize; 4] {
    [width, width.wrapping_neg(), 1, usize::MAX]
}
