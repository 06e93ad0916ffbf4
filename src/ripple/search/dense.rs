//! The table for states that are coordinates: one array, and no hashing.

use super::coordinate::Coordinate;
use super::Table;

/// A [`Table`] in one array, with four bytes for each state within the [bounds](Coordinate).
///
/// Each use is O(1). A search panics when it moves to a state that is out of bounds.
///
/// ```
/// use ripple::{distance, distances, neighbours, Dense, KNIGHT};
/// let board = (8, 8);
/// let jumps = distances(Dense::new(board), [(0, 0)], |cell| neighbours(board, cell, &KNIGHT));
/// assert_eq!(jumps.steps_to((7, 7)), Some(6));
///
/// let next = |at: i32| [at + 3, at - 5].into_iter().filter(|to| to.abs() <= 10);
/// assert_eq!(distance(Dense::new(-10..=10), [0], next, |&at| at == -4), Some(4));
/// ```
pub struct Dense<B> {
    bounds: B,
    /// Each state's number plus one, so that zero means "not reached".
    marks: Vec<u32>,
}

impl<B: Coordinate> Dense<B> {
    /// An empty table for the states within `bounds`. Panics if there are 2^32 of them, or more.
    #[track_caller]
    pub fn new(bounds: B) -> Self {
        let is_small = u32::try_from(bounds.volume()).is_ok();
        assert!(is_small, "the bounds {bounds:?} hold too many states for `Dense`: use `Hashed`");
        Dense { marks: vec![0; bounds.volume()], bounds }
    }

    #[inline]
    fn place_of(&self, state: B::State) -> usize {
        self.bounds.place_of(state).unwrap_or_else(|| self.out_of_bounds(state))
    }

    #[cold]
    fn out_of_bounds(&self, state: B::State) -> ! {
        panic!("the state {state:?} is out of bounds: the table's bounds are {:?}", self.bounds)
    }
}

impl<B: Coordinate> Table<B::State> for Dense<B> {
    /// The state's place in the array.
    type Packed = u32;

    #[inline]
    fn mark(&mut self, &state: &B::State, number: usize) -> bool {
        let place = self.place_of(state);
        let is_new = self.marks[place] == 0;
        if is_new {
            self.marks[place] = number as u32 + 1;
        }
        is_new
    }

    #[inline]
    fn number(&self, &state: &B::State) -> Option<usize> {
        (self.marks[self.bounds.place_of(state)?] as usize).checked_sub(1)
    }

    #[inline]
    fn pack(&self, &state: &B::State) -> u32 {
        self.place_of(state) as u32
    }

    fn unpack(&self, &place: &u32) -> B::State {
        self.bounds.state_at(place as usize)
    }
}
