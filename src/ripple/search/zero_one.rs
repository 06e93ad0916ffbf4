//! 0-1 BFS: a free move goes to the front of the queue, and a move that costs 1 to the back.
//!
//! That keeps the queue sorted by cost. A state may wait in it twice, first by a paid move and then
//! by a free one, so it is marked as it leaves, and not as it enters.

use super::Table;
use std::collections::VecDeque;

/// The least cost from any start to any goal, for moves given as `(state, cost)`.
///
/// O(states + moves). Panics on a cost above 1. For a path, use [`cheapest_path`](crate::cheapest_path).
///
/// ```
/// use ripple::{zero_one_distance, Dense};
/// // Doubling is free and adding one costs 1.
/// let next = |n: usize| [(n * 2, 0), (n + 1, 1)].into_iter().filter(|&(to, _)| to < 100);
/// assert_eq!(zero_one_distance(Dense::new(100), [0], next, |&n| n == 0b1011), Some(3));
/// ```
pub fn zero_one_distance<S: Clone, I: IntoIterator<Item = (S, usize)>>(
    mut table: impl Table<S>,
    starts: impl IntoIterator<Item = S>,
    mut next: impl FnMut(S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<usize> {
    let mut queue: VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
    while let Some((from, cost)) = queue.pop_front() {
        if !table.mark(&from, cost) {
            continue;
        }
        if is_goal(&from) {
            return Some(cost);
        }
        for (to, price) in next(from) {
            match price {
                0 => queue.push_front((to, cost)),
                1 => queue.push_back((to, cost + 1)),
                _ => panic!(
                    "0-1 BFS got a move that costs {price}: use `dijkstra` or `cheapest_path`"
                ),
            }
        }
    }
    None
}
