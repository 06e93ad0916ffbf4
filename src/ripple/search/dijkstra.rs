//! Dijkstra's algorithm: BFS with a heap in place of the queue, for moves of any cost from 0 up.
//!
//! The cheapest route so far always leaves the heap first. So a state's cost is final when it first
//! leaves, and that is when it is marked. Any later route to it is skipped.

use super::{Paths, Table};
use std::borrow::Borrow;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// The least cost from any start to every state, for moves given as `(state, cost)`.
///
/// O(moves x log(moves)). Panics if a route costs 2^64 or more.
///
/// ```
/// use ripple::{dijkstra, Dense};
/// let roads = [vec![(1, 7), (2, 2)], vec![], vec![(1, 3)]];
/// let costs = dijkstra(Dense::new(3), [0], |town: usize| roads[town].iter().copied());
/// assert_eq!((costs.steps_to(1), costs.path_to(1)), (Some(5), Some(vec![0, 2, 1])));
/// assert!(costs.reached().eq([(0, 0), (2, 2), (1, 5)]));
/// ```
pub fn dijkstra<S: Clone, T: Table<S>, I: IntoIterator<Item = (S, u64)>>(
    table: T,
    starts: impl IntoIterator<Item = S>,
    next: impl FnMut(S) -> I,
) -> Costs<S, T> {
    let mut costs = Paths::new(table);
    costs.search(starts, next, |_| false);
    costs
}

/// The least cost from any start to any goal, and a path with that cost, both ends included.
/// It stops at the goal, and is otherwise like [`dijkstra`].
///
/// ```
/// use ripple::{cheapest_path, Hashed};
/// let next = |n: u32| [(n + 1, 2), (n * 2, 3)];
/// assert_eq!(cheapest_path(Hashed::new(), [1], next, |&n| n == 6), Some((7, vec![1, 2, 3, 6])));
/// ```
pub fn cheapest_path<S: Clone, I: IntoIterator<Item = (S, u64)>>(
    table: impl Table<S>,
    starts: impl IntoIterator<Item = S>,
    next: impl FnMut(S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Option<(u64, Vec<S>)> {
    let mut costs = Paths::new(table);
    let goal = costs.search(starts, next, is_goal)?;
    costs.steps_to(&goal).zip(costs.path_to(&goal))
}

/// What [`dijkstra`] found: [`Paths`] that are measured in cost.
pub type Costs<S, T> = Paths<S, T, u64>;

impl<S, T: Table<S>> Paths<S, T, u64> {
    /// Returns the goal at which it stopped.
    fn search<I: IntoIterator<Item = (S, u64)>>(
        &mut self,
        starts: impl IntoIterator<Item = S>,
        mut next: impl FnMut(S) -> I,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Option<S> {
        let mut heap: BinaryHeap<_> =
            starts.into_iter().map(|state| Candidate { cost: 0, state, parent: None }).collect();
        while let Some(Candidate { cost, state, parent }) = heap.pop() {
            if self.contains(&state) {
                continue;
            }
            let number = self.add(&state, parent, cost);
            if is_goal(&state) {
                return Some(state);
            }
            for (to, price) in next(state) {
                if !self.contains(&to) {
                    let cost = cost.checked_add(price).expect("a route costs 2^64 or more");
                    heap.push(Candidate { cost, state: to, parent: Some(number) });
                }
            }
        }
        None
    }

    /// The least cost of `state`: [`steps_to`](Self::steps_to), under the name that fits costs.
    pub fn cost_to(&self, state: impl Borrow<S>) -> Option<u64> {
        self.steps_to(state)
    }
}

/// A route that waits in the heap. Only its cost is compared, so states need no order.
struct Candidate<S> {
    cost: u64,
    state: S,
    parent: Option<usize>,
}

impl<S> Ord for Candidate<S> {
    /// Reversed, because a `BinaryHeap` gives its greatest item first.
    fn cmp(&self, other: &Self) -> Ordering {
        other.cost.cmp(&self.cost)
    }
}

impl<S> PartialOrd for Candidate<S> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S> PartialEq for Candidate<S> {
    fn eq(&self, other: &Self) -> bool {
        self.cost == other.cost
    }
}

impl<S> Eq for Candidate<S> {}
