//! A shortest path that keeps four bytes for each state, however large the states are.
//!
//! States are numbered as they enter the queue, and the table holds that number in place of the
//! steps. A state's children get consecutive numbers, so knowing where each family begins tells
//! every parent. That gives the numbers along the path, and asking `next` again gives the states.

use super::{Search, Table};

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
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<S>> {
    let mut search = Search::new(Numbered { table, count: 0 }, starts);
    let starts = search.level().to_vec();
    // The children of state n have the numbers from firsts[n] up to firsts[n + 1].
    let mut firsts = vec![search.table.count];
    let goal = loop {
        if let Some(goal) = search.level().iter().find(|state| is_goal(state)) {
            break search.steps_to(goal)?;
        }
        if !search.expand(&next, |search, _| firsts.push(search.table.count)) {
            return None;
        }
    };

    let table = search.table;
    // A parent precedes its child, so all these scans add up to one pass.
    let parent = |&child: &usize| firsts.iter().take(child).rposition(|&at| at as usize <= child);
    let mut numbers: Vec<_> = std::iter::successors(Some(goal), parent).collect();
    let mut path = vec![starts[numbers.pop()?].clone()];
    while let Some(number) = numbers.pop() {
        let mut options = next(path.last()?.clone()).into_iter();
        let state = options.find(|state| table.steps(state) == Some(number));
        path.push(state.expect("`next` must give the same moves each time"));
    }
    Some(path)
}

struct Numbered<T> {
    table: T,
    count: u32,
}

impl<S, T: Table<S>> Table<S> for Numbered<T> {
    #[inline(always)]
    fn mark(&mut self, state: &S, _: usize) -> bool {
        let is_new = self.table.mark(state, self.count as usize);
        self.count += u32::from(is_new);
        is_new
    }

    fn steps(&self, state: &S) -> Option<usize> {
        self.table.steps(state)
    }
}
