//! Seeded random numbers, for the generators of stress tests and of large cases.

pub mod shapes;
mod terrain;

use crate::io::{output::run, Result, Scanner};
use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::io::Write;
use std::ops::RangeInclusive;

/// SplitMix64. A seed gives the same values on every machine. Not for secrets.
///
/// ```
/// let mut random = ripple::Random::new(7);
/// let die = random.range(1..=6);
/// assert_eq!(die, ripple::Random::new(7).range(1..=6));
/// ```
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Neighbouring seeds give unrelated values. O(1).
    ///
    /// ```
    /// assert_ne!(ripple::Random::new(1).bits(), ripple::Random::new(2).bits());
    /// ```
    pub fn new(seed: u64) -> Self {
        Random(seed)
    }

    /// 64 random bits. O(1).
    ///
    /// ```
    /// assert_eq!(ripple::Random::new(0).bits(), 0xe220_a839_7b1d_cdaf);
    /// ```
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `range`, both ends included. O(1). Panics if the range is empty.
    ///
    /// ```
    /// assert!((3..=5).contains(&ripple::Random::new(1).range(3..=5)));
    /// ```
    #[track_caller]
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "the range {range:?} is empty");
        range.start() + self.up_to((range.end() - range.start()) as u64) as usize
    }

    /// Like [`range`](Self::range), for numbers that may be negative.
    ///
    /// ```
    /// assert!(ripple::Random::new(1).signed(-5..=5).abs() <= 5);
    /// ```
    #[track_caller]
    pub fn signed(&mut self, range: RangeInclusive<i64>) -> i64 {
        assert!(!range.is_empty(), "the range {range:?} is empty");
        range.start().wrapping_add_unsigned(self.up_to(range.end().abs_diff(*range.start())))
    }

    /// Scales 64 random bits down to `0..=most`.
    fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.bits()) * (u128::from(most) + 1)) >> 64) as u64
    }

    /// True in `percent` of 100 calls. O(1).
    ///
    /// ```
    /// let mut random = ripple::Random::new(1);
    /// assert!(random.chance(100) && !random.chance(0));
    /// ```
    pub fn chance(&mut self, percent: usize) -> bool {
        self.range(0..=99) < percent
    }

    /// One of `items`, each as likely as any other. O(1). Panics if there is none.
    ///
    /// ```
    /// assert!(ripple::Random::new(1).pick(&[2, 4, 6]) % 2 == 0);
    /// ```
    #[track_caller]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        assert!(!items.is_empty(), "there is nothing to pick");
        items[self.range(0..=items.len() - 1)]
    }

    /// Puts `items` in a random order, each order as likely as any other. O(items).
    ///
    /// ```
    /// let mut items = [1, 2, 3];
    /// ripple::Random::new(1).shuffle(&mut items);
    /// assert_eq!(items.iter().sum::<i32>(), 6);
    /// ```
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }
}

/// The `main` of a generator, which is called as `GENERATOR SEED SIZE`.
///
/// Calls `write` with a source of that seed, the size and buffered standard output. Unless given,
/// the seed is new each time and the size is 10, and it is never below 2. Errors end as in [`run`].
///
/// ```
/// ripple::generate(|random, size, out| Ok(writeln!(out, "{}", random.range(1..=size))?));
/// ```
pub fn generate(write: impl FnOnce(&mut Random, usize, &mut dyn Write) -> Result<()>) {
    run(|_, out| {
        let argument = |index: usize, default: u64| match std::env::args_os().nth(index) {
            Some(word) => word.to_string_lossy().parse().map_err(|_| "usage: GENERATOR SEED SIZE"),
            None => Ok(default),
        };
        let seed = argument(1, RandomState::new().build_hasher().finish())?;
        write(&mut Random::new(seed), argument(2, 10)?.max(2).try_into()?, out)
    });
}

/// Like [`generate`], for a generator that is also called as `GENERATOR SEED SIZE WORDS...` to make
/// a case of a certain shape.
///
/// `write` reads the further words from a scanner, and any that it leaves are an error. There are
/// none in a stress test.
///
/// ```
/// ripple::generate_shaped(|random, size, shape, out| {
///     let terrain = if shape.at_end()? { "random-30".to_string() } else { shape.word()? };
///     ripple::write_grid(out, &random.terrain((size, size), &terrain)?, "")
/// });
/// ```
pub fn generate_shaped(
    write: impl FnOnce(&mut Random, usize, &mut Scanner, &mut dyn Write) -> Result<()>,
) {
    let words: Vec<String> =
        std::env::args_os().skip(3).map(|word| word.to_string_lossy().into_owned()).collect();
    let words = words.join(" ");
    generate(|random, size, out| {
        let mut shape = Scanner::new(words.as_bytes());
        write(random, size, &mut shape, out)?;
        shape.expect_end()
    });
}
