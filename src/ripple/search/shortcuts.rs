//! The usual questions, each a line or two over [`Search`].

use super::{Search, Table};

/// The fewest steps from any start to any goal. No path is stored. O(states + moves).
///
/// ```
/// use ripple::{distance, Hashed};
/// assert_eq!(distance(Hashed::new(), [5], |n| [n - 1, n + 1, n * 2], |&n| n == 17), Some(4));
/// ```
pub fn distance<S: Clone, I: IntoIterator<Item = S>>(
    table: impl Table<S>,
    starts: impl IntoIterator<Item = S>,
    next: impl FnMut(S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<usize> {
    let mut search = Search::new(table, starts);
    search.nearest(next, is_goal).map(|_| search.depth())
}

/// Fills `table` with every state's steps from its nearest start. O(states + moves).
///
/// ```
/// use ripple::{distances, Dense, Table};
/// let table = distances(Dense::new(6), [0, 4], |at: usize| (at < 5).then_some(at + 1));
/// assert_eq!((table.steps(&3), table.steps(&5)), (Some(3), Some(1)));
/// ```
pub fn distances<S: Clone, T: Table<S>, I: IntoIterator<Item = S>>(
    table: T,
    starts: impl IntoIterator<Item = S>,
    next: impl FnMut(S) -> I,
) -> T {
    let mut search = Search::new(table, starts);
    search.finish(next);
    search.table
}
