//! For a validator, which holds an input to its problem's statement.
//!
//! A [`Scanner`](crate::Scanner) forgives odd spacing, but another solution's reader may not. So
//! here one space separates words, each line ends with `\n`, and nothing follows the last line.
//!
//! ```no_run
//! ripple::validator::run(|lines| {
//!     let [rows, cols] = lines.numbers([(1..=1000, "the rows"), (1..=1000, "the columns")])?;
//!     lines.grid((rows, cols), ".#A", "")?.only(b'A')?;
//!     Ok(())
//! });
//! ```

use crate::io::quoted;
use crate::{Cell, Error, Grid, Result};
use std::io::Read;
use std::ops::RangeInclusive;

/// The `main` of a validator. It exits 0 if `check` accepts all of standard input, and otherwise
/// prints the reason and exits 1.
pub fn run(check: impl FnOnce(&mut Lines) -> Result<()>) {
    let validate = || -> Result<()> {
        let mut text = Vec::new();
        std::io::stdin().read_to_end(&mut text)?;
        let mut lines = Lines::new(&text);
        check(&mut lines)?;
        lines.expect_end()
    };
    if let Err(error) = validate() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

/// An input, read strictly and one line at a time. Each method takes O(bytes read).
///
/// ```
/// use ripple::validator::Lines;
/// assert_eq!(Lines::new(b"7\n").numbers([(1..=9, "a digit")])?, [7]);
/// assert!(Lines::new(b"07\n").numbers([(1..=9, "a digit")]).is_err());
/// # Ok::<(), ripple::Error>(())
/// ```
#[derive(Debug)]
pub struct Lines<'a> {
    rest: &'a [u8],
    /// The number of the line that was read last.
    line: usize,
}

impl<'a> Lines<'a> {
    /// Starts at the first line of `text`.
    pub fn new(text: &'a [u8]) -> Self {
        Lines { rest: text, line: 0 }
    }

    /// Reads a line of `N` numbers. Each has a range, and a name for the error.
    pub fn numbers<const N: usize>(
        &mut self,
        wanted: [(RangeInclusive<usize>, &str); N],
    ) -> Result<[usize; N]> {
        let line = self.next_line()?;
        let words: Vec<&[u8]> = line.split(|&byte| byte == b' ').collect();
        if words.len() != N {
            return Err(self.expected(&format!("{N} numbers with single spaces"), line));
        }
        let mut numbers = [0; N];
        for (at, (range, what)) in wanted.into_iter().enumerate() {
            let Some(number) = plain_number(words[at]).filter(|it| range.contains(it)) else {
                let what = format!("{what} from {} to {}", range.start(), range.end());
                return Err(self.expected(&what, words[at]));
            };
            numbers[at] = number;
        }
        Ok(numbers)
    }

    /// Reads one row a line, with cells from `alphabet` and `separator` between them.
    pub fn grid(&mut self, size: Cell, alphabet: &str, separator: &str) -> Result<Grid<u8>> {
        let (rows, cols) = size;
        let mut cells = Vec::new();
        for _ in 0..rows {
            let line = self.next_line()?;
            let row: Vec<&[u8]> = line.chunks(1).step_by(1 + separator.len()).collect();
            if row.len() != cols || row.join(separator.as_bytes()) != line {
                let what = format!("a row of {cols} cells with {separator:?} between them");
                return Err(self.expected(&what, line));
            }
            if let Some(odd) = row.iter().find(|cell| !alphabet.as_bytes().contains(&cell[0])) {
                return Err(self.expected(&format!("one of {alphabet:?}"), odd));
            }
            cells.extend(row.concat());
        }
        Ok(Grid::new(size, cells))
    }

    /// Reads the next line if it is exactly `text`, and tells whether it was.
    pub fn skip(&mut self, text: &str) -> bool {
        let after = self.rest.strip_prefix(text.as_bytes()).and_then(|it| it.strip_prefix(b"\n"));
        if let Some(rest) = after {
            self.rest = rest;
            self.line += 1;
        }
        after.is_some()
    }

    /// Fails with `rule` and the last line's number, unless the rule `holds`.
    pub fn require(&self, holds: bool, rule: &str) -> Result<()> {
        match holds {
            true => Ok(()),
            false => Err(format!("line {}: {rule}", self.line).into()),
        }
    }

    /// Fails if anything is left, even an empty line.
    pub fn expect_end(&self) -> Result<()> {
        self.require(self.rest.is_empty(), "the input must end after this line")
    }

    fn next_line(&mut self) -> Result<&'a [u8]> {
        self.line += 1;
        self.require(!self.rest.is_empty(), "the input ends too early")?;
        let end = self.rest.iter().position(|&byte| byte == b'\n');
        let end = end.ok_or_else(|| format!("line {}: the line has no newline", self.line))?;
        let line = &self.rest[..end];
        self.rest = &self.rest[end + 1..];
        self.require(!line.ends_with(b"\r"), "the line ends with CRLF, and must end with LF")?;
        Ok(line)
    }

    fn expected(&self, what: &str, found: &[u8]) -> Error {
        let found = if found.is_empty() { "nothing".to_string() } else { quoted(found) };
        format!("line {}: expected {what}, found {found}", self.line).into()
    }
}

/// Digits alone, with no sign or leading zero.
fn plain_number(word: &[u8]) -> Option<usize> {
    let is_plain = matches!(word, [b'0'] | [b'1'..=b'9', ..]);
    std::str::from_utf8(word).ok().filter(|_| is_plain)?.parse().ok()
}
