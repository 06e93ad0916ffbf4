//! Two searches that run toward each other, for puzzles whose levels grow fast.
//!
//! Until they meet, the distance exceeds the sum of their depths. One more level adds one to that
//! sum, so at the first meeting the sum is the distance.

use super::hashed::Hashed;
use super::Search;
use std::hash::Hash;

/// The fewest steps from `start` to `goal`. `previous` gives the states that lead to a state;
/// where every move can be undone, pass `next` again.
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
    let mut met = start == goal;
    let mut forward = Search::new(Hashed::new(), [start]);
    let mut backward = Search::new(Hashed::new(), [goal]);
    while !met {
        let (grew, level, other) = if forward.level().len() <= backward.level().len() {
            (forward.advance(&mut next), forward.level(), &backward)
        } else {
            (backward.advance(&mut previous), backward.level(), &forward)
        };
        if !grew {
            return None;
        }
        met = level.iter().any(|state| other.steps_to(state).is_some());
    }
    Some(forward.depth() + backward.depth())
}
