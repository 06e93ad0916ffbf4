//! Grids of one character a cell and one row a line, with or without spaces between the cells.

use super::{quoted, Error, Result, Scanner};
use crate::grid::{Cell, Grid};

/// The most cells that [`Scanner::size`] accepts: a billion.
pub const MAX_CELLS: usize = 1_000_000_000;

impl Scanner<'_> {
    /// Reads `ROWS COLS`: each at least 1, and at most [`MAX_CELLS`] cells in all.
    ///
    /// ```
    /// assert_eq!(ripple::Scanner::new("5 8".as_bytes()).size().unwrap(), (5, 8));
    /// assert!(ripple::Scanner::new("99999 99999".as_bytes()).size().is_err());
    /// ```
    pub fn size(&mut self) -> Result<Cell> {
        let rows = self.read_in(1..=MAX_CELLS, "the number of rows")?;
        let cols = self.read_in(1..=MAX_CELLS, "the number of columns")?;
        if cols > MAX_CELLS / rows {
            return Err(self.expected("at most a billion cells", &format!("{rows} x {cols}")));
        }
        Ok((rows, cols))
    }

    /// Reads a grid whose cells are among the ASCII characters of `alphabet`. O(cells).
    ///
    /// Blank lines are skipped. A row that is too short or too long is an error. Memory grows only
    /// as rows arrive, whatever `size` promises.
    ///
    /// ```
    /// use ripple::Scanner;
    /// let read = |text: &'static str| Scanner::new(text.as_bytes()).grid((2, 2), ".#");
    /// assert_eq!(read("#.\n.#\n")?, read("# .\r\n. # ")?);
    /// assert_eq!(read("#\n..#").unwrap_err().to_string(), "line 1: expected a row of 2 cells, found 1");
    /// # Ok::<(), ripple::Error>(())
    /// ```
    pub fn grid(&mut self, (rows, cols): Cell, alphabet: &str) -> Result<Grid<u8>> {
        let mut values = Vec::new();
        let alphabet = Alphabet::new(alphabet);
        for _ in 0..rows {
            for col in 0..cols {
                values.push(self.next_cell(col, cols, &alphabet)?);
            }
        }
        Ok(Grid::new((rows, cols), values))
    }

    /// Reads column `col` of a row. After the last column it makes sure that the line ends.
    #[inline]
    pub(crate) fn next_cell(&mut self, col: usize, cols: usize, alphabet: &Alphabet) -> Result<u8> {
        if !self.peek(0)?.is_some_and(|byte| alphabet.holds(byte)) {
            if col == 0 && self.at_end()? {
                return Err(self.wrong_row(cols, &quoted(&[])));
            } else if self.at_line_end()? {
                return Err(self.wrong_row(cols, &col.to_string()));
            } else if !alphabet.holds(self.buffer[self.at]) {
                let word = self.next_word()?;
                let text = String::from_utf8_lossy(&self.buffer[word]);
                let found: String = text.chars().take(1).collect();
                let what = format!("one of {:?} as cell {} of the row", alphabet.text, col + 1);
                return Err(self.expected(&what, &quoted(found.as_bytes())));
            }
        }
        let cell = self.buffer[self.at];
        self.at += 1;
        if col + 1 == cols {
            self.end_row(cols)?;
        }
        Ok(cell)
    }

    /// After a row's last cell, makes sure that the line ends.
    pub(crate) fn end_row(&mut self, cols: usize) -> Result<()> {
        self.at_line_end()?.then_some(()).ok_or_else(|| self.wrong_row(cols, "more"))
    }

    /// Whether the current line ends here, with a CR.
    pub(crate) fn at_cr(&mut self) -> Result<bool> {
        Ok(self.at_line_end()? && self.peek(0)? == Some(b'\r'))
    }

    /// The bytes that have arrived and are not yet used.
    pub(crate) fn pending(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// Waits until more is pending, or the input has ended.
    pub(crate) fn wait_for_more(&mut self) -> Result<()> {
        self.peek(self.end - self.at).map(drop)
    }

    pub(crate) fn skip(&mut self, bytes: usize, lines: usize) {
        (self.at, self.line) = (self.at + bytes, self.line + lines);
    }

    fn wrong_row(&self, cols: usize, found: &str) -> Error {
        self.expected(&format!("a row of {cols} cell{}", if cols == 1 { "" } else { "s" }), found)
    }
}

pub struct Alphabet {
    text: String,
    holds: [bool; 256],
}

impl Alphabet {
    pub fn new(text: &str) -> Self {
        let mut holds = [false; 256];
        text.bytes().for_each(|byte| holds[byte as usize] = true);
        Alphabet { text: text.into(), holds }
    }

    #[inline]
    pub fn holds(&self, byte: u8) -> bool {
        self.holds[byte as usize]
    }
}
