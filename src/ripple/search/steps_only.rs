//! Searches that only count steps. They keep the marks and one level, but no parents, so they need
//! much less memory than a [`Search`](super::Search).

use super::hashed::Hashed;
use super::Table;
use std::hash::Hash;

/// The fewest steps from any start to any goal. No path is stored. O(states + moves).
///
/// ```
/// use ripple::{distance, Hashed};
/// assert_eq!(distance(Hashed::new(), [5], |n| [n - 1, n + 1, n * 2], |&n| n == 17), Some(4));
/// ```
pub fn distance<S, I: IntoIterator<Item = S>>(
    table: impl Table<S>,
    starts: impl IntoIterator<Item = S>,
    mut next: impl FnMut(S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<usize> {
    let mut wave = Wave::new(table, starts);
    while !wave.level.iter().any(&mut is_goal) {
        if !wave.spread(&mut next) {
            return None;
        }
    }
    Some(wave.steps)
}

/// The fewest steps from `start` to `goal`, by two searches that run toward each other. `previous`
/// gives the states that lead to a state; where every move can be undone, pass `next` again.
///
/// With b moves from a state and an answer of d, it visits about b^(d/2) states, not b^d.
///
/// ```
/// use ripple::distance_from_both_ends;
/// let flips = |lamps: u32| (0..20).map(move |lamp| lamps ^ (1 << lamp));
/// assert_eq!(distance_from_both_ends(0, 0b111_1111, flips, flips), Some(7));
/// ```
pub fn distance_from_both_ends<S, I, J>(
    start: S,
    goal: S,
    mut next: impl FnMut(S) -> I,
    mut previous: impl FnMut(S) -> J,
) -> Option<usize>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
    J: IntoIterator<Item = S>,
{
    let mut have_met = start == goal;
    let mut forward = Wave::new(Hashed::new(), [start]);
    let mut backward = Wave::new(Hashed::new(), [goal]);
    // Until the waves meet, the distance exceeds the sum of their steps. One more level adds one to
    // that sum, so at the first meeting the sum is the distance.
    while !have_met {
        if forward.level.is_empty() || backward.level.is_empty() {
            return None;
        }
        if forward.level.len() <= backward.level.len() {
            forward.spread(&mut next);
            have_met = forward.touches(&backward);
        } else {
            backward.spread(&mut previous);
            have_met = backward.touches(&forward);
        }
    }
    Some(forward.steps + backward.steps)
}

struct Wave<S, T> {
    seen: T,
    /// The states that are `steps` from the starts.
    level: Vec<S>,
    /// Empty between calls. It is kept so that a level needs no new memory.
    next_level: Vec<S>,
    steps: usize,
}

impl<S, T: Table<S>> Wave<S, T> {
    fn new(mut seen: T, starts: impl IntoIterator<Item = S>) -> Self {
        let level = starts.into_iter().filter(|start| seen.mark(start, 0)).collect();
        Wave { seen, level, next_level: Vec::new(), steps: 0 }
    }

    /// Replaces the level by the new states one move from it. Returns whether there are any.
    fn spread<I: IntoIterator<Item = S>>(&mut self, mut next: impl FnMut(S) -> I) -> bool {
        self.steps += 1;
        for from in self.level.drain(..) {
            for to in next(from) {
                if self.seen.mark(&to, self.steps) {
                    self.next_level.push(to);
                }
            }
        }
        std::mem::swap(&mut self.level, &mut self.next_level);
        !self.level.is_empty()
    }

    fn touches(&self, other: &Self) -> bool {
        self.level.iter().any(|state| other.seen.number(state).is_some())
    }
}
