//! The one search loop: a queue, a mark on entry, and one level after another.
//!
//! A state enters the queue once, from the earliest state that reaches it. So the queue is sorted
//! by distance, and the first route to a state is a shortest one.

pub mod both_ends;
pub mod dense;
pub mod hashed;
pub mod path;
pub mod shortcuts;
pub mod zero_one;

use crate::{Cell, Grid};

/// Remembers which states were reached, and in how many steps.
///
/// Use [`Dense`](crate::Dense) where states are coordinates, and [`Hashed`](crate::Hashed) for the rest.
///
/// ```
/// use ripple::{Dense, Table};
/// let mut table = Dense::new(10);
/// assert!(table.mark(&3, 7));
/// assert!(!table.mark(&3, 8));
/// assert_eq!(table.steps(&3), Some(7));
/// ```
pub trait Table<S> {
    /// Records `steps` and returns true, unless `state` is marked already.
    fn mark(&mut self, state: &S, steps: usize) -> bool;
    /// What was recorded for `state`.
    fn steps(&self, state: &S) -> Option<usize>;
}

/// A grid of `None` is the plainest table: it ends up holding each cell's steps.
///
/// ```
/// use ripple::{distances, neighbours, Grid, FOUR};
/// let steps = distances(Grid::filled((1, 3), None), [(0, 2)], |cell| neighbours((1, 3), cell, &FOUR));
/// assert_eq!(steps.row(0), [Some(2), Some(1), Some(0)]);
/// ```
impl Table<Cell> for Grid<Option<usize>> {
    fn mark(&mut self, &cell: &Cell, steps: usize) -> bool {
        self[cell].is_none().then(|| self[cell] = Some(steps)).is_some()
    }

    fn steps(&self, &cell: &Cell) -> Option<usize> {
        self[cell]
    }
}

/// A breadth-first search that can be driven one level at a time.
///
/// A whole search costs O(states + moves). Ties go to the earlier start, then to the move that
/// `next` gives first. It panics only if its [`Table`] or a closure does.
///
/// `next` is called once for each state, in order, but the iterator that it returns may be read only
/// after the following call. That matters only if the two share something in a `Cell` or `RefCell`.
///
/// ```
/// use ripple::{Dense, Search};
/// let mut search = Search::new(Dense::new(7), [3]);
/// let next = |at: usize| [(at + 1) % 7, (at + 6) % 7];
/// search.advance(next);
/// search.advance(next);
/// assert_eq!((search.depth(), search.level()), (2, &[5, 1][..]));
/// ```
pub struct Search<S, T> {
    pub(crate) table: T,
    queue: Vec<S>,
    /// Where in the queue the current level begins.
    head: usize,
    depth: usize,
    /// Where in the queue each state came from, if paths are wanted. A start names itself.
    parents: Option<Vec<usize>>,
}

impl<S: Clone, T: Table<S>> Search<S, T> {
    /// A search whose level 0 is `starts`. It keeps steps but no paths, so the queue stays short.
    pub fn new(table: T, starts: impl IntoIterator<Item = S>) -> Self {
        let mut search = Search { table, queue: Vec::new(), head: 0, depth: 0, parents: None };
        starts.into_iter().for_each(|start| _ = search.enter(start));
        search
    }

    /// Like [`new`](Self::new), but keeps every state and its parent for [`path_to`](Self::path_to).
    pub fn with_paths(table: T, starts: impl IntoIterator<Item = S>) -> Self {
        let search = Self::new(table, starts);
        Search { parents: Some((0..search.queue.len()).collect()), ..search }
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
        let place = self.queue.len();
        let is_new = self.enter(state);
        self.set_parent(place);
        is_new
    }

    /// Pushes, and takes it back unless it is new: a branch would be mispredicted half the time.
    #[inline(always)]
    fn enter(&mut self, state: S) -> bool {
        let is_new = self.table.mark(&state, self.depth);
        let kept = self.queue.len() + is_new as usize;
        self.queue.push(state);
        self.queue.truncate(kept);
        is_new
    }

    /// Names the parent of the states that just entered.
    fn set_parent(&mut self, parent: usize) {
        self.parents.iter_mut().for_each(|all| all.resize(self.queue.len(), parent));
    }

    /// Replaces the level by the new states one move from it. Returns whether there are any.
    pub fn advance<I: IntoIterator<Item = S>>(&mut self, next: impl FnMut(S) -> I) -> bool {
        self.expand(next, Self::set_parent)
    }

    /// Calls `done` with each state's place in the queue, once its moves have entered.
    fn expand<I: IntoIterator<Item = S>>(
        &mut self,
        mut next: impl FnMut(S) -> I,
        mut done: impl FnMut(&mut Self, usize),
    ) -> bool {
        let (tail, mut asked) = (self.queue.len(), None);
        self.depth += 1;
        for at in self.head..=tail {
            // Asking one state ahead lets the wait for memory overlap with work.
            let ahead = self.queue[..tail].get(at).cloned().map(&mut next);
            if let Some(moves) = std::mem::replace(&mut asked, ahead) {
                for to in moves {
                    self.enter(to);
                }
                done(self, at - 1);
            }
        }
        match self.parents {
            Some(_) => self.head = tail,
            None => drop(self.queue.drain(..tail)),
        }
        self.head < self.queue.len()
    }

    /// The states of the current level, in the order they were reached. O(1).
    pub fn level(&self) -> &[S] {
        &self.queue[self.head..]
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
            let goal = self.level().iter().find(|state| is_goal(state)).cloned();
            if goal.is_some() || !self.advance(&mut next) {
                return goal;
            }
        }
    }

    /// Advances until nothing new can be reached.
    pub fn finish<I: IntoIterator<Item = S>>(&mut self, mut next: impl FnMut(S) -> I) {
        while self.advance(&mut next) {}
    }

    /// The fewest steps to `state`, if it has been reached. O(1).
    pub fn steps_to(&self, state: &S) -> Option<usize> {
        self.table.steps(state)
    }

    /// A shortest path from a start to `state`, both included, if it has been reached.
    ///
    /// Costs O(length + states reached after it). Panics unless made by [`with_paths`](Self::with_paths).
    ///
    /// ```
    /// use ripple::{Dense, Search};
    /// let mut search = Search::with_paths(Dense::new(5), [0]);
    /// search.finish(|at: usize| [(at + 2) % 5]);
    /// assert_eq!(search.steps_to(&1), Some(3));
    /// assert_eq!(search.path_to(&1), Some(vec![0, 2, 4, 1]));
    /// ```
    pub fn path_to(&self, state: &S) -> Option<Vec<S>>
    where
        S: PartialEq,
    {
        let parents = self.parents.as_ref().expect("needs with_paths");
        let mut at = self.queue.iter().rposition(|queued| queued == state)?;
        let mut path = vec![state.clone()];
        while parents[at] != at {
            at = parents[at];
            path.push(self.queue[at].clone());
        }
        path.reverse();
        Some(path)
    }
}
