//! 0-1 BFS: the same search, where each level first takes in all that its free moves reach.
//!
//! No paid move is made before the level is complete, so a state is still marked once, at its
//! least cost, and the queue never holds a stale entry.

use super::{Search, Table};

impl<S: Clone, T: Table<S>> Search<S, T> {
    /// [`nearest`](Self::nearest) for moves given as `(state, cost)`, with a cost of 0 or 1.
    ///
    /// [`depth`](Self::depth) and [`steps_to`](Self::steps_to) then count cost. O(states + moves).
    /// Of the cheapest goals it returns the first reached. Panics on a cost above 1.
    ///
    /// ```
    /// use ripple::{Hashed, Search};
    /// let mut search = Search::with_paths(Hashed::new(), [1]);
    /// let next = |n: u32| [(n * 2, 0), (n + 1, 1)].into_iter().filter(|&(to, _)| to < 9);
    /// assert_eq!(search.cheapest(next, |&n| n == 6), Some(6));
    /// assert_eq!((search.depth(), search.path_to(&6)), (1, Some(vec![1, 2, 3, 6])));
    /// ```
    pub fn cheapest<I: IntoIterator<Item = (S, usize)>>(
        &mut self,
        mut next: impl FnMut(S) -> I,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Option<S> {
        let mut paid = Vec::new();
        while !self.level().is_empty() {
            let mut from = self.head;
            while let Some(state) = self.queue.get(from).cloned() {
                if is_goal(&state) {
                    return Some(state);
                }
                for (to, cost) in next(state) {
                    match cost {
                        0 => _ = self.enter(to),
                        1 => paid.push((to, from)),
                        _ => panic!("0-1 BFS got a move that costs {cost}"),
                    }
                }
                self.set_parent(from);
                from += 1;
            }
            // Opens the next level, empty until the paid moves enter it.
            self.advance(|_| None);
            for (to, from) in paid.drain(..) {
                self.enter(to);
                self.set_parent(from);
            }
        }
        None
    }
}

/// The least cost from any start to any goal, for moves given as `(state, cost)`.
///
/// O(states + moves). Panics on a cost above 1.
///
/// ```
/// use ripple::{zero_one_distance, Dense};
/// // Doubling is free and adding one costs 1.
/// let next = |n: usize| [(n * 2, 0), (n + 1, 1)].into_iter().filter(|&(to, _)| to < 100);
/// assert_eq!(zero_one_distance(Dense::new(100), [0], next, |&n| n == 0b1011), Some(3));
/// ```
pub fn zero_one_distance<S: Clone, I: IntoIterator<Item = (S, usize)>>(
    table: impl Table<S>,
    starts: impl IntoIterator<Item = S>,
    next: impl FnMut(S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<usize> {
    let mut search = Search::new(table, starts);
    search.cheapest(next, is_goal).map(|_| search.depth())
}
