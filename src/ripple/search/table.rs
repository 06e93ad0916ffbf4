//! Where a search keeps its marks.

/// Remembers which states a search has reached, and a number for each.
///
/// Use [`Dense`](crate::Dense) where states are coordinates, and [`Hashed`](crate::Hashed) for the
/// rest. Give each search a new table, and ask the search's result about steps and paths.
///
/// ```
/// use ripple::{Dense, Table};
/// let mut table = Dense::new(10);
/// assert!(table.mark(&3, 7));
/// assert!(!table.mark(&3, 8));
/// assert_eq!((table.number(&3), table.number(&4)), (Some(7), None));
/// ```
pub trait Table<S> {
    /// A state in the form that takes the least memory, for the list of reached states.
    type Packed;
    /// Records `number` and returns true, unless `state` is marked already.
    fn mark(&mut self, state: &S, number: usize) -> bool;
    /// What was recorded for `state`.
    fn number(&self, state: &S) -> Option<usize>;
    /// Packs a state that is marked.
    fn pack(&self, state: &S) -> Self::Packed;
    /// Undoes [`pack`](Self::pack).
    fn unpack(&self, packed: &Self::Packed) -> S;
}
