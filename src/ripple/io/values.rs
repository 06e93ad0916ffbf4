//! Words as numbers and other values.

use super::{quoted, Result, Scanner};
use std::any::type_name;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Scanner<'_> {
    /// The next number, `char` or `String`, or a tuple of two to four of them.
    ///
    /// ```
    /// let mut input = ripple::Scanner::new("3\n-7 left".as_bytes());
    /// let count: usize = input.value()?;
    /// let (height, side): (i64, String) = input.value()?;
    /// assert_eq!((count, height, side.as_str()), (3, -7, "left"));
    /// # Ok::<(), ripple::Error>(())
    /// ```
    pub fn value<T: Value>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// The next `count` values. Memory grows only as they arrive.
    ///
    /// ```
    /// let points: Vec<(i32, i32)> = ripple::Scanner::new("1 2\n3 4".as_bytes()).values(2)?;
    /// assert_eq!(points, [(1, 2), (3, 4)]);
    /// # Ok::<(), ripple::Error>(())
    /// ```
    pub fn values<T: Value>(&mut self, count: usize) -> Result<Vec<T>> {
        (0..count).map(|_| self.value()).collect()
    }

    /// The next word: all up to white space.
    pub fn word(&mut self) -> Result<String> {
        self.read("a word")
    }

    /// Reads a number from 1 to `count`, as judges write them, and returns it counted from zero.
    /// `what` names it in an error.
    ///
    /// ```
    /// assert_eq!(ripple::Scanner::new("5".as_bytes()).index(5, "a city").unwrap(), 4);
    /// ```
    #[inline(always)]
    pub fn index(&mut self, count: usize, what: &str) -> Result<usize> {
        match self.tidy_number(1..=count) {
            Some(number) => Ok(number - 1),
            None => Ok(self.read_in(1..=count, what)? - 1),
        }
    }

    /// Reads `count` pairs of nodes from 1 to `nodes`, and returns them counted from zero.
    ///
    /// ```
    /// let edges = ripple::Scanner::new("1 2\n3 1\n".as_bytes()).edges(3, 2)?;
    /// assert_eq!(edges, [(0, 1), (2, 0)]);
    /// # Ok::<(), ripple::Error>(())
    /// ```
    pub fn edges(&mut self, nodes: usize, count: usize) -> Result<Vec<(usize, usize)>> {
        let mut edges = Vec::new();
        for _ in 0..count {
            edges.push((self.index(nodes, "a node")?, self.index(nodes, "a node")?));
        }
        Ok(edges)
    }

    /// Like [`edges`](Self::edges), where a weight from 0 up follows each pair.
    ///
    /// ```
    /// let edges = ripple::Scanner::new("1 2 40\n3 1 0\n".as_bytes()).weighted_edges(3, 2)?;
    /// assert_eq!(edges, [(0, 1, 40), (2, 0, 0)]);
    /// # Ok::<(), ripple::Error>(())
    /// ```
    pub fn weighted_edges(
        &mut self,
        nodes: usize,
        count: usize,
    ) -> Result<Vec<(usize, usize, u64)>> {
        let mut edges = Vec::new();
        for _ in 0..count {
            let from = self.index(nodes, "a node")?;
            let to = self.index(nodes, "a node")?;
            edges.push((from, to, self.read("a weight of 0 or more")?));
        }
        Ok(edges)
    }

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

    /// Uses up a number within `range` if it has arrived in the usual form: one space or line end,
    /// and a few digits. That is most of a large input, and takes one pass. All else is left to `parse`.
    #[inline(always)]
    fn tidy_number(&mut self, range: RangeInclusive<usize>) -> Option<usize> {
        let (is_new_line, gap) = match self.pending() {
            [b' ', ..] => (false, 1),
            [b'\n', ..] => (true, 1),
            [b'\r', b'\n', ..] => (true, 2),
            _ => return None,
        };
        // Nine digits cannot overflow, and the byte after them has to end the word.
        let text = self.pending().get(gap..gap + 10)?;
        let (mut number, mut digits) = (0, 0);
        while digits < 9 && text[digits].is_ascii_digit() {
            number = number * 10 + usize::from(text[digits] - b'0');
            digits += 1;
        }
        let is_tidy = digits > 0 && text[digits].is_ascii_whitespace() && range.contains(&number);
        is_tidy.then(|| {
            self.skip(gap + digits, is_new_line.into());
            number
        })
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

/// What [`Scanner::value`] can read. For any other [`FromStr`] type, use [`Scanner::read`].
pub trait Value: Sized {
    /// Reads one value.
    fn read_from(input: &mut Scanner) -> Result<Self>;
}

/// A value that is one word. Rust allows no `Value` for both every `FromStr` type and tuples.
pub trait Word: FromStr {}

impl Word for u8 {}
impl Word for u16 {}
impl Word for u32 {}
impl Word for u64 {}
impl Word for u128 {}
impl Word for usize {}
impl Word for i8 {}
impl Word for i16 {}
impl Word for i32 {}
impl Word for i64 {}
impl Word for i128 {}
impl Word for isize {}
impl Word for f32 {}
impl Word for f64 {}
impl Word for char {}
impl Word for String {}

impl<T: Word> Value for T {
    fn read_from(input: &mut Scanner) -> Result<T> {
        let name = || type_name::<T>().rsplit("::").next().unwrap_or_default();
        input.parse(|_| true, || format!("a value of type {}", name()))
    }
}

impl<A: Value, B: Value> Value for (A, B) {
    fn read_from(input: &mut Scanner) -> Result<Self> {
        Ok((input.value()?, input.value()?))
    }
}

impl<A: Value, B: Value, C: Value> Value for (A, B, C) {
    fn read_from(input: &mut Scanner) -> Result<Self> {
        Ok((input.value()?, input.value()?, input.value()?))
    }
}

impl<A: Value, B: Value, C: Value, D: Value> Value for (A, B, C, D) {
    fn read_from(input: &mut Scanner) -> Result<Self> {
        Ok((input.value()?, input.value()?, input.value()?, input.value()?))
    }
}
