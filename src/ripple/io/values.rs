//! Words as numbers and other values.

use super::{quoted, Result, Scanner};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Scanner<'_> {
    /// The next word as a number, a `String`, a `char` or any other [`FromStr`] type.
    /// `what` names it in an error.
    ///
    /// ```
    /// let mut input = ripple::Scanner::new("-7 left".as_bytes());
    /// assert_eq!(input.read::<i64>("a height")?, -7);
    /// assert_eq!(input.read::<String>("a side")?, "left");
    /// # Ok::<(), ripple::Error>(())
    /// ```
    pub fn read<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.parse(|_| true, || what.to_string())
    }

    /// Like [`read`](Self::read), but a value outside `range` is an error too.
    ///
    /// ```
    /// let error = ripple::Scanner::new("9".as_bytes()).read_in(1..=5, "a node").unwrap_err();
    /// assert_eq!(error.to_string(), "line 1: expected a node from 1 to 5, found \"9\"");
    /// ```
    pub fn read_in<T>(&mut self, range: RangeInclusive<T>, what: &str) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let describe = || format!("{what} from {} to {}", range.start(), range.end());
        self.parse(|value| range.contains(value), describe)
    }

    fn parse<T: FromStr>(
        &mut self,
        fits: impl Fn(&T) -> bool,
        what: impl Fn() -> String,
    ) -> Result<T> {
        let place = self.next_word()?;
        let word = &self.buffer[place];
        match std::str::from_utf8(word).map(str::parse) {
            Ok(Ok(value)) if !word.is_empty() && fits(&value) => Ok(value),
            _ => Err(self.expected(&what(), &quoted(word))),
        }
    }
}
