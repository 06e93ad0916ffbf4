//! Bounds whose states can be numbered, like the digits of a number whose places each have their
//! own base.

use std::fmt::Debug;
use std::ops::RangeInclusive;

/// The values that one part of a state can take. A tuple of them bounds a whole state.
///
/// | Bounds | States |
/// |---|---|
/// | A `usize`, such as `10` | Each `usize` below it |
/// | A range, such as `-5..=5` | Each integer in it, of any integer type |
/// | `true` | Both values of a `bool` |
/// | A tuple of two to four bounds | Each tuple of their states |
///
/// ```
/// use ripple::Coordinate;
/// let cell_and_heading = ((5, 10), 4);
/// assert_eq!(cell_and_heading.volume(), 200);
/// assert_eq!(cell_and_heading.place_of(((1, 2), 3)), Some(51));
/// assert_eq!((-5..=5, true).state_at(1), (-5, true));
/// ```
pub trait Coordinate: Debug {
    /// What lies within these bounds.
    type State: Copy + Debug;
    /// How many states lie within these bounds, or `usize::MAX` if that is too many to count. O(1).
    fn volume(&self) -> usize;
    /// The number of `state`, which is below the volume, or `None` if it is out of bounds. O(1).
    fn place_of(&self, state: Self::State) -> Option<usize>;
    /// Undoes [`place_of`](Self::place_of). O(1). It may panic unless `place` is below the volume.
    fn state_at(&self, place: usize) -> Self::State;
}

impl Coordinate for usize {
    type State = usize;

    #[inline]
    fn volume(&self) -> usize {
        *self
    }

    #[inline]
    fn place_of(&self, state: usize) -> Option<usize> {
        (state < *self).then_some(state)
    }

    #[inline]
    fn state_at(&self, place: usize) -> usize {
        place
    }
}

impl Coordinate for bool {
    type State = bool;

    #[inline]
    fn volume(&self) -> usize {
        2
    }

    #[inline]
    fn place_of(&self, state: bool) -> Option<usize> {
        Some(usize::from(state))
    }

    #[inline]
    fn state_at(&self, place: usize) -> bool {
        place == 1
    }
}

impl<N: Copy + Debug + TryInto<i128> + TryFrom<i128>> Coordinate for RangeInclusive<N> {
    type State = N;

    fn volume(&self) -> usize {
        let count = wide(*self.end()).saturating_sub(wide(*self.start())).saturating_add(1);
        usize::try_from(count.max(0)).unwrap_or(usize::MAX)
    }

    fn place_of(&self, state: N) -> Option<usize> {
        let offset = wide(state).checked_sub(wide(*self.start()))?;
        usize::try_from(offset).ok().filter(|_| wide(state) <= wide(*self.end()))
    }

    fn state_at(&self, place: usize) -> N {
        let state = N::try_from(wide(*self.start()) + place as i128);
        state.ok().expect("the place is below the volume")
    }
}

/// In an `i128`, the difference of two 64-bit integers cannot overflow.
fn wide(number: impl TryInto<i128>) -> i128 {
    number.try_into().ok().expect("a coordinate must be below 2^127")
}

impl<A: Coordinate, B: Coordinate> Coordinate for (A, B) {
    type State = (A::State, B::State);

    fn volume(&self) -> usize {
        self.0.volume().saturating_mul(self.1.volume())
    }

    #[inline]
    fn place_of(&self, (a, b): Self::State) -> Option<usize> {
        push_digit(self.0.place_of(a)?, &self.1, b)
    }

    fn state_at(&self, mut place: usize) -> Self::State {
        let b = pop_digit(&mut place, &self.1);
        (self.0.state_at(place), b)
    }
}

impl<A: Coordinate, B: Coordinate, C: Coordinate> Coordinate for (A, B, C) {
    type State = (A::State, B::State, C::State);

    fn volume(&self) -> usize {
        (self.0.volume(), self.1.volume()).volume().saturating_mul(self.2.volume())
    }

    #[inline]
    fn place_of(&self, (a, b, c): Self::State) -> Option<usize> {
        let place = push_digit(self.0.place_of(a)?, &self.1, b)?;
        push_digit(place, &self.2, c)
    }

    fn state_at(&self, mut place: usize) -> Self::State {
        let c = pop_digit(&mut place, &self.2);
        let b = pop_digit(&mut place, &self.1);
        (self.0.state_at(place), b, c)
    }
}

impl<A: Coordinate, B: Coordinate, C: Coordinate, D: Coordinate> Coordinate for (A, B, C, D) {
    type State = (A::State, B::State, C::State, D::State);

    fn volume(&self) -> usize {
        (self.0.volume(), self.1.volume(), self.2.volume()).volume().saturating_mul(self.3.volume())
    }

    #[inline]
    fn place_of(&self, (a, b, c, d): Self::State) -> Option<usize> {
        let place = push_digit(self.0.place_of(a)?, &self.1, b)?;
        let place = push_digit(place, &self.2, c)?;
        push_digit(place, &self.3, d)
    }

    fn state_at(&self, mut place: usize) -> Self::State {
        let d = pop_digit(&mut place, &self.3);
        let c = pop_digit(&mut place, &self.2);
        let b = pop_digit(&mut place, &self.1);
        (self.0.state_at(place), b, c, d)
    }
}

/// Appends `part` to `place` as its last digit.
#[inline]
fn push_digit<B: Coordinate>(place: usize, bounds: &B, part: B::State) -> Option<usize> {
    Some(place * bounds.volume() + bounds.place_of(part)?)
}

/// Takes the last digit off `place`.
fn pop_digit<B: Coordinate>(place: &mut usize, bounds: &B) -> B::State {
    let part = bounds.state_at(*place % bounds.volume());
    *place /= bounds.volume();
    part
}
