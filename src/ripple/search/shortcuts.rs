//! The usual questions, each a few lines over [`Search`].

use super::{Paths, Search, Table};

/// The steps and a path to every state, from its nearest start. O(states + moves).
///
/// ```
/// use ripple::{distances, Dense};
/// let found = distances(Dense::new(6), [0, 4], |at: usize| (at < 5).then_some(at + 1));
/// assert_eq!((found.steps_to(3), found.path_to(5)), (Some(3), Some(vec![4, 5])));
/// ```
pub fn distances<S: Clone, T: Table<S>, I: IntoIterator<Item = S>>(
    table: T,
    starts: impl IntoIterator<Item = S>,
    next: impl FnMut(S) -> I,
) -> Paths<S, T> {
    let mut search = Search::new(table, starts);
    search.finish(next);
    search.seen
}

/// A shortest path from a start to a goal, both included. O(states + moves).
///
/// Of all shortest paths it is the one with the earliest start and then, step by step, the move
/// that `next` gives first.
///
/// ```
/// use ripple::{shortest_path, Hashed};
/// let path = shortest_path(Hashed::new(), [1], |n| [n + 1, n * 2], |&n| n == 6);
/// assert_eq!(path, Some(vec![1, 2, 3, 6]));
/// ```
pub fn shortest_path<S: Clone, I: IntoIterator<Item = S>>(
    table: impl Table<S>,
    starts: impl IntoIterator<Item = S>,
    next: impl FnMut(S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<S>> {
    let mut search = Search::new(table, starts);
    let goal = search.nearest(next, is_goal)?;
    search.path_to(goal)
}

/// The moves of [`shortest_path`], for moves given as `(state, name)`. Each comes back in that
/// form, with the state that it leads to. A name can be of any type.
///
/// The names are not stored: `next` is asked again along the path. Panics if it then leaves out
/// a move that it gave before.
///
/// ```
/// use ripple::{shortest_moves, Hashed};
/// let moves = shortest_moves(Hashed::new(), [2], |n| [(n + 1, "add"), (n * 2, "double")], |&n| n == 6);
/// assert_eq!(moves, Some(vec![(3, "add"), (6, "double")]));
/// ```
pub fn shortest_moves<S: Clone + PartialEq, M, I: IntoIterator<Item = (S, M)>>(
    table: impl Table<S>,
    starts: impl IntoIterator<Item = S>,
    next: impl Fn(S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<(S, M)>> {
    let without_names = |from| next(from).into_iter().map(|(to, _)| to);
    let path = shortest_path(table, starts, without_names, is_goal)?;
    let move_between = |pair: &[S]| {
        let found = next(pair[0].clone()).into_iter().find(|(to, _)| *to == pair[1]);
        found.expect("`next` must give the same moves each time")
    };
    Some(path.windows(2).map(move_between).collect())
}
