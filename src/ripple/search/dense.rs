//! The table for states that are coordinates: one array, and no hashing.

use super::Table;

/// A state with a place in an array: a `usize`, or a pair or triple of coordinates.
///
/// Bounds have the state's own type, and each part of a state is below that part of the bounds.
///
/// ```
/// use ripple::Coordinate;
/// let (cell_and_heading, bounds) = (((1, 2), 3), ((5, 10), 4));
/// assert_eq!((cell_and_heading.place(bounds), bounds.volume()), (51, 200));
/// ```
pub trait Coordinate: Copy {
    /// How many states lie within these bounds, or `usize::MAX` if that is too many to count. O(1).
    fn volume(self) -> usize;
    /// This state's number, below `bounds.volume()`. O(1). Panics if it is out of bounds.
    fn place(self, bounds: Self) -> usize;
}

impl Coordinate for usize {
    #[inline]
    fn volume(self) -> usize {
        self
    }

    #[inline]
    fn place(self, bound: usize) -> usize {
        assert!(self < bound, "a coordinate is out of bounds");
        self
    }
}

impl<A: Coordinate, B: Coordinate> Coordinate for (A, B) {
    fn volume(self) -> usize {
        self.0.volume().saturating_mul(self.1.volume())
    }

    fn place(self, bounds: Self) -> usize {
        self.0.place(bounds.0) * bounds.1.volume() + self.1.place(bounds.1)
    }
}

impl<A: Coordinate, B: Coordinate, C: Coordinate> Coordinate for (A, B, C) {
    fn volume(self) -> usize {
        ((self.0, self.1), self.2).volume()
    }

    fn place(self, (a, b, c): Self) -> usize {
        ((self.0, self.1), self.2).place(((a, b), c))
    }
}

/// A [`Table`] in one array, four bytes for each state within the bounds.
///
/// Each use is O(1), and panics on a state out of bounds. Steps must stay below 2^32 - 1.
///
/// ```
/// use ripple::{distances, neighbours, Dense, Table, KNIGHT};
/// let board = (8, 8);
/// let table = distances(Dense::new(board), [(0, 0)], |cell| neighbours(board, cell, &KNIGHT));
/// assert_eq!(table.steps(&(7, 7)), Some(6));
/// ```
pub struct Dense<S> {
    bounds: S,
    /// Steps plus one, so that zero means "not reached".
    marks: Vec<u32>,
}

impl<S: Coordinate> Dense<S> {
    /// An empty table for the states below `bounds`. Panics if their number overflows.
    pub fn new(bounds: S) -> Self {
        Dense { bounds, marks: vec![0; bounds.volume()] }
    }
}

impl<S: Coordinate> Table<S> for Dense<S> {
    #[inline]
    fn mark(&mut self, state: &S, steps: usize) -> bool {
        let mark = &mut self.marks[state.place(self.bounds)];
        let is_new = *mark == 0;
        // No branch: the mask is all ones for a new state, and zero otherwise.
        *mark |= (steps as u32 + 1) & u32::from(is_new).wrapping_neg();
        is_new
    }

    fn steps(&self, state: &S) -> Option<usize> {
        (self.marks[state.place(self.bounds)] as usize).checked_sub(1)
    }
}
