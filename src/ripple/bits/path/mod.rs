//! The queue search's shortest path, in a few bits a cell.
//!
//! While the wave is broad, `detours` handles up to 64 cells at a time. Where it is only a few
//! cells in narrow passages, `detours` gives up, `dead_ends` thins the passages out, and
//! `queue` takes the rest one by one.

mod corridor;
mod dead_ends;
mod detours;
mod queue;
pub mod route;

use super::BitGrid;
use crate::grid::Cell;
use detours::Outcome;
use route::Route;

// With fewer, rows of whole words would be mostly padding.
const FEWEST_COLUMNS: usize = 12;

impl BitGrid {
    /// A shortest path over floor, with the four moves. The start may be a wall.
    ///
    /// It is the path that [`shortest_path`](crate::shortest_path) finds with [`FOUR`](crate::FOUR): step by
    /// step, the first of down, up, right, left that keeps it shortest. O(cells) time, and about three
    /// bits a cell. It uses the grid up, so clone it to ask twice. Panics if an end is outside the grid.
    ///
    /// ```
    /// let map = ripple::BitGrid::from_fn((1, 5), |cell| cell != (0, 3));
    /// assert_eq!(map.clone().shortest_path((0, 2), (0, 0)).unwrap().to_string(), "LL");
    /// assert_eq!(map.shortest_path((0, 2), (0, 4)), None);
    /// ```
    pub fn shortest_path(self, start: Cell, goal: Cell) -> Option<Route> {
        let (rows, cols) = self.size;
        assert!(
            start.0.max(goal.0) < rows && start.1.max(goal.1) < cols,
            "an end is outside the grid"
        );
        // Trying detours in vain may cost a small part of what reading the grid did.
        self.search(start, goal, (cols >= FEWEST_COLUMNS).then_some(rows * cols / 128))
    }

    pub(super) fn search(
        mut self,
        start: Cell,
        goal: Cell,
        allowance: Option<usize>,
    ) -> Option<Route> {
        match allowance.map(|allowance| detours::search(&mut self, start, goal, allowance)) {
            Some(Outcome::Found(route)) => Some(route),
            Some(Outcome::NoPath) => None,
            Some(Outcome::GaveUp) => {
                let ends = [self.place(start), self.place(goal)];
                dead_ends::fill(&mut self, ends);
                queue::search(self, start, goal)
            }
            None => queue::search(self, start, goal),
        }
    }
}

// Indices into `FOUR`, so `direction ^ 1` is the opposite one.
const DOWN: usize = 0;
const UP: usize = 1;
const RIGHT: usize = 2;
const LEFT: usize = 3;

// What each direction adds, wrapping, to a place in rows of `width`.
#[inline(always)]
fn offsets(width: usize) -> [usize; 4] {
    [width, width.wrapping_neg(), 1, usize::MAX]
}
