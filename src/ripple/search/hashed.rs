//! The table for any other state: a hash map with a fast, keyed hash.
//!
//! A fixed multiplier lets a test's author pick states that all collide. Here two keys are drawn
//! for each table, and the high half of a product is folded into the low half, so every bit of a
//! state reaches the bits that choose its bucket in a way that cannot be known beforehand.

use super::Table;
use std::collections::hash_map::{Entry, HashMap, RandomState};
use std::hash::{BuildHasher, Hash, Hasher};

/// A [`Table`] for any state that can be hashed. Each use is O(1) on average, whatever the states.
///
/// ```
/// use ripple::{distance, Hashed};
/// let grow = |word: String| [word.clone() + "a", word + "b"];
/// assert_eq!(distance(Hashed::new(), [String::new()], grow, |word| word == "abba"), Some(4));
/// ```
pub struct Hashed<S>(HashMap<S, u32, FoldHash>);

impl<S> Hashed<S> {
    /// An empty table.
    pub fn new() -> Self {
        Hashed(HashMap::with_hasher(FoldHash::random()))
    }
}

impl<S> Default for Hashed<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone + Eq + Hash> Table<S> for Hashed<S> {
    type Packed = S;

    #[inline]
    fn mark(&mut self, state: &S, number: usize) -> bool {
        let Entry::Vacant(place) = self.0.entry(state.clone()) else {
            return false;
        };
        place.insert(number as u32);
        true
    }

    #[inline]
    fn number(&self, state: &S) -> Option<usize> {
        self.0.get(state).map(|&number| number as usize)
    }

    fn pack(&self, state: &S) -> S {
        state.clone()
    }

    fn unpack(&self, state: &S) -> S {
        state.clone()
    }
}

#[derive(Clone, Copy)]
struct FoldHash {
    hash: u64,
    key: u64,
}

impl FoldHash {
    fn random() -> Self {
        let draw = || RandomState::new().build_hasher().finish();
        FoldHash { hash: draw(), key: draw() | 1 }
    }
}

#[inline]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

impl BuildHasher for FoldHash {
    type Hasher = FoldHash;

    #[inline]
    fn build_hasher(&self) -> FoldHash {
        *self
    }
}

impl Hasher for FoldHash {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            // Padding with ones keeps "a" apart from "a\0".
            let mut word = [0xff; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.hash = fold(self.hash ^ u64::from_le_bytes(word), self.key);
        }
    }

    /// The last fold spreads the states even when the key that was drawn is a poor multiplier.
    #[inline]
    fn finish(&self) -> u64 {
        fold(self.hash, 0x9e37_79b9_7f4a_7c15)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    fn hash(keys: FoldHash, state: impl Hash) -> u64 {
        let mut hasher = keys.build_hasher();
        state.hash(&mut hasher);
        hasher.finish()
    }

    #[test]
    fn states_that_differ_in_a_few_bits_spread_over_the_buckets() {
        // 4096 random hashes fill about 2589 of 4096 buckets; a plain multiplier fills 1 at shift 12.
        for shift in 0..=52 {
            let keys = FoldHash::random();
            let buckets: HashSet<_> = (0..4096u64).map(|n| hash(keys, n << shift) % 4096).collect();
            assert!(buckets.len() > 2000, "shift {shift}: {} buckets", buckets.len());
        }
    }

    #[test]
    fn states_that_collide_in_one_table_spread_in_the_next() {
        let (first, second) = (FoldHash::random(), FoldHash::random());
        let chosen = (0u64..).filter(|&n| hash(first, n) % 256 == 0).take(256);
        let buckets: HashSet<_> = chosen.map(|n| hash(second, n) % 256).collect();
        assert!(buckets.len() > 100, "{} buckets", buckets.len());
    }
}
