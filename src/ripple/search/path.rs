//! A shortest path that keeps four bytes for each state, however large the states are.
//!
//! States are numbered as they enter the queue, and the table holds that number in place of the
//! steps. They leave the queue in the same order, so counting tells each one's parent. That gives
//! the numbers along the path, and asking `next` once more turns them back into states.

use super::{Search, Table};
use std::cell::Cell;

/// A shortest path from a start to a goal, both included. O(states + moves).
///
/// Of all shortest paths it is the one with the earliest start and then, step by step, the move
/// that `next` gives first. `table` must be empty. Panics if `next`, asked again about a state, leaves out a move.
///
/// ```
/// use ripple::{shortest_path, Hashed};
/// let path = shortest_path(Hashed::new(), [1], |n| [n + 1, n * 2], |&n| n == 6);
/// assert_eq!(path, Some(vec![1, 2, 3, 6]));
/// ```
pub fn shortest_path<S: Clone, I: IntoIterator<Item = S>>(
    table: impl Table<S>,
    starts: impl IntoIterator<Item = S>,
    next: impl Fn(S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<S>> {
    let expanded = &Cell::new(0);
    let mut search = Search::new(Numbered { table, expanded, parents: Vec::new() }, starts);
    let starts = search.level().to_vec();
    let counted = |state| {
        expanded.set(expanded.get() + 1);
        next(state)
    };
    let goal = search.nearest(counted, is_goal)?;

    let Numbered { table, parents, .. } = search.table;
    let parent = |&number: &usize| (parents[number] as usize).checked_sub(1);
    let mut numbers: Vec<_> = std::iter::successors(table.steps(&goal), parent).collect();
    let mut path = vec![starts[numbers.pop()?].clone()];
    while let Some(number) = numbers.pop() {
        let mut options = next(path.last()?.clone()).into_iter();
        let state = options.find(|state| table.steps(state) == Some(number));
        path.push(state.expect("`next` must give the same moves each time"));
    }
    Some(path)
}

struct Numbered<'a, T> {
    table: T,
    /// How many states have left the queue: the current parent's number plus one, or 0 for a start.
    expanded: &'a Cell<u32>,
    parents: Vec<u32>,
}

impl<S, T: Table<S>> Table<S> for Numbered<'_, T> {
    #[inline(always)]
    fn mark(&mut self, state: &S, _: usize) -> bool {
        let number = self.parents.len();
        let is_new = self.table.mark(state, number);
        self.parents.push(self.expanded.get());
        self.parents.truncate(number + usize::from(is_new));
        is_new
    }

    fn steps(&self, state: &S) -> Option<usize> {
        self.table.steps(state)
    }
}
