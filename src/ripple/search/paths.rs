//! What a search has found: the states in the order in which it reached them. Each remembers its
//! parent, the state that it was reached from, so the parents lead back to a start.

use super::Table;
use std::borrow::Borrow;

/// What [`distances`](crate::distances) and [`dijkstra`](crate::dijkstra) return: how far each
/// state is from its nearest start, and a path to it.
///
/// [`Grid::bfs`](crate::Grid::bfs) and [`Search`](crate::Search) answer the same four questions.
/// A state may be given by value or by reference. Besides its table, this takes 16 bytes for each
/// reached state with [`Dense`](crate::Dense), and a copy of the state more with [`Hashed`](crate::Hashed).
///
/// ```
/// use ripple::{distances, Dense};
/// let from_3 = distances(Dense::new(4), [3], |at| [at / 2, at * 2 % 4]);
/// assert_eq!(from_3.steps_to(0), Some(2));
/// assert_eq!(from_3.path_to(0), Some(vec![3, 1, 0]));
/// assert_eq!(from_3.farthest(), Some((0, 2)));
/// assert!(from_3.reached().eq([(3, 0), (1, 1), (2, 1), (0, 2)]));
/// ```
pub struct Paths<S, T: Table<S>, D = usize> {
    /// Each state's number, which is its index in `visits`.
    numbers: T,
    visits: Vec<Visit<T::Packed, D>>,
}

struct Visit<P, D> {
    state: P,
    /// The parent's number. A start is its own parent.
    parent: u32,
    distance: D,
}

impl<S, T: Table<S>, D: Copy + Ord> Paths<S, T, D> {
    pub(super) fn new(table: T) -> Self {
        Paths { numbers: table, visits: Vec::new() }
    }

    #[inline]
    pub(super) fn number(&self, state: &S) -> Option<usize> {
        self.numbers.number(state)
    }

    #[inline]
    pub(super) fn contains(&self, state: &S) -> bool {
        self.number(state).is_some()
    }

    /// Marks a new state, which is no nearer than any before it, and returns its number.
    #[inline]
    pub(super) fn add(&mut self, state: &S, parent: Option<usize>, distance: D) -> usize {
        let number = self.visits.len();
        self.numbers.mark(state, number);
        let parent = parent.unwrap_or(number) as u32;
        self.visits.push(Visit { state: self.numbers.pack(state), parent, distance });
        number
    }

    /// The fewest steps to `state`, or `None` if it was not reached. O(1).
    ///
    /// After [`dijkstra`](crate::dijkstra), a move that costs 7 counts as 7 steps, here and below.
    pub fn steps_to(&self, state: impl Borrow<S>) -> Option<D> {
        Some(self.visits[self.number(state.borrow())?].distance)
    }

    /// A shortest path from a start to `state`, both included. O(length).
    pub fn path_to(&self, state: impl Borrow<S>) -> Option<Vec<S>> {
        let mut number = self.number(state.borrow())?;
        let mut path = Vec::new();
        loop {
            let visit = &self.visits[number];
            path.push(self.numbers.unpack(&visit.state));
            if visit.parent as usize == number {
                path.reverse();
                return Some(path);
            }
            number = visit.parent as usize;
        }
    }

    /// Every reached state with its steps, in the order in which they were reached, which is from
    /// near to far. O(1) each.
    pub fn reached(&self) -> impl DoubleEndedIterator<Item = (S, D)> + ExactSizeIterator + '_ {
        self.visits.iter().map(|visit| (self.numbers.unpack(&visit.state), visit.distance))
    }

    /// The state with the most steps, and those steps. Of several, it is the one reached first.
    /// `None` if there was no start. O(log(states)).
    pub fn farthest(&self) -> Option<(S, D)> {
        let most = self.visits.last()?.distance;
        let first = self.visits.partition_point(|visit| visit.distance < most);
        Some((self.numbers.unpack(&self.visits[first].state), most))
    }
}
