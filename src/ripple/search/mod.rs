//! Breadth-first search over any states. [`Search::advance`] is the loop.
//!
//! A state enters the queue once, from the earliest state that reaches it. So the queue is sorted
//! by distance, and the first route to a state is a shortest one.

pub mod coordinate;
pub mod dense;
pub mod dijkstra;
pub mod hashed;
pub mod paths;
pub mod shortcuts;
pub mod steps_only;
pub mod table;
pub mod zero_one;

use paths::Paths;
use std::borrow::Borrow;
use std::collections::VecDeque;
use table::Table;

/// A breadth-first search that can be driven one level at a time.
///
/// A whole search costs O(states + moves). Ties go to the earlier start, then to the move that
/// `next` gives first. It panics only if its [`Table`] or a closure does.
///
/// ```
/// use ripple::{Dense, Search};
/// let mut search = Search::new(Dense::new(7), [3]);
/// let next = |at: usize| [(at + 1) % 7, (at + 6) % 7];
/// search.advance(next);
/// search.advance(next);
/// assert_eq!((search.depth(), search.level()), (2, &[5, 1][..]));
/// assert_eq!(search.path_to(1), Some(vec![3, 2, 1]));
/// ```
pub struct Search<S, T: Table<S>> {
    /// Between calls, this holds one level: the states that are `depth` steps from the starts.
    queue: VecDeque<S>,
    depth: usize,
    /// Every state that has entered the queue, with its parent and its steps.
    seen: Paths<S, T>,
}

impl<S: Clone, T: Table<S>> Search<S, T> {
    /// Replaces the level by the new states one move from it. Returns whether there are any.
    pub fn advance<I: IntoIterator<Item = S>>(&mut self, mut next: impl FnMut(S) -> I) -> bool {
        self.depth += 1;
        for _ in 0..self.queue.len() {
            let from = self.queue.pop_front().expect("the whole level is in the queue");
            let parent = self.seen.number(&from);
            for to in next(from) {
                if !self.seen.contains(&to) {
                    self.seen.add(&to, parent, self.depth);
                    self.queue.push_back(to);
                }
            }
        }
        // `level` hands the queue out as one slice.
        self.queue.make_contiguous();
        !self.queue.is_empty()
    }

    /// A search whose level 0 is `starts`.
    pub fn new(table: T, starts: impl IntoIterator<Item = S>) -> Self {
        let mut search = Search { queue: VecDeque::new(), depth: 0, seen: Paths::new(table) };
        for start in starts {
            search.add_start(start);
        }
        search
    }

    /// Puts `state` into the current level, unless it was reached before. Returns whether it did. O(1).
    ///
    /// After [`finish`](Self::finish) this begins a new wave, whose steps count on from [`depth`](Self::depth).
    ///
    /// ```
    /// use ripple::{Dense, Search};
    /// let mut search = Search::new(Dense::new(4), [0]);
    /// search.finish(|at: usize| [at ^ 1]);
    /// assert!(!search.add_start(1));
    /// assert!(search.add_start(2));
    /// ```
    pub fn add_start(&mut self, state: S) -> bool {
        if self.seen.contains(&state) {
            return false;
        }
        self.seen.add(&state, None, self.depth);
        self.queue.push_back(state);
        self.queue.make_contiguous();
        true
    }

    /// The states of the current level, in the order in which they were reached. O(1).
    pub fn level(&self) -> &[S] {
        self.queue.as_slices().0
    }

    /// The steps from the starts to the current level. O(1).
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Advances to the first level that holds a goal, and returns its first goal.
    ///
    /// ```
    /// use ripple::{Hashed, Search};
    /// let mut search = Search::new(Hashed::new(), [1]);
    /// assert_eq!(search.nearest(|n| [n + 1, n * 3], |n| n % 5 == 0), Some(5));
    /// assert_eq!(search.depth(), 3);
    /// ```
    pub fn nearest<I: IntoIterator<Item = S>>(
        &mut self,
        mut next: impl FnMut(S) -> I,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Option<S> {
        loop {
            if let Some(goal) = self.level().iter().find(|state| is_goal(state)) {
                return Some(goal.clone());
            }
            if !self.advance(&mut next) {
                return None;
            }
        }
    }

    /// Advances until nothing new can be reached.
    pub fn finish<I: IntoIterator<Item = S>>(&mut self, mut next: impl FnMut(S) -> I) {
        while self.advance(&mut next) {}
    }

    /// [`Paths::steps_to`], for what has been reached so far.
    pub fn steps_to(&self, state: impl Borrow<S>) -> Option<usize> {
        self.seen.steps_to(state)
    }

    /// [`Paths::path_to`], for what has been reached so far.
    pub fn path_to(&self, state: impl Borrow<S>) -> Option<Vec<S>> {
        self.seen.path_to(state)
    }

    /// [`Paths::reached`], for what has been reached so far.
    pub fn reached(&self) -> impl DoubleEndedIterator<Item = (S, usize)> + ExactSizeIterator + '_ {
        self.seen.reached()
    }

    /// [`Paths::farthest`], for what has been reached so far.
    pub fn farthest(&self) -> Option<(S, usize)> {
        self.seen.farthest()
    }
}
