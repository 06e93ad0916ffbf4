//! Turns text into bits, 64 characters at a time.
//!
//! In tidy text each bit is one byte, line ends included. So a block of 64 bytes is a finished word
//! if it has line ends just where rows end, and floor or wall everywhere else. Any other block (a
//! mark, spaces, a mistake, too few bytes yet) goes through the cell-by-cell reader of plain grids,
//! which thus decides what is valid and words every error.

mod repeats;

use super::simd::{accelerated, bytes_within};
use crate::{grid::only, io::rows::Alphabet, BitGrid, Cell, Result, Scanner};

impl Scanner<'_> {
    /// Reads a grid as [`grid`](Self::grid) does, but as bits, and finds its `marks`.
    ///
    /// `walls` and `floor` list ASCII characters. Each mark must occur once, and is floor. O(cells),
    /// and quickest if each list is one character or a run like `123`. Panics if a list is empty.
    ///
    /// ```
    /// let mut input = ripple::Scanner::new("A#\n.B\n".as_bytes());
    /// let (map, [start, goal]) = input.bit_grid((2, 2), "#", ".", *b"AB")?;
    /// assert_eq!((start, goal, map.is_floor((0, 1))), ((0, 0), (1, 1), false));
    /// # Ok::<(), ripple::Error>(())
    /// ```
    pub fn bit_grid<const N: usize>(
        &mut self,
        size: Cell,
        walls: &str,
        floor: &str,
        marks: [u8; N],
    ) -> Result<(BitGrid, [Cell; N])> {
        let mut reader = BitReader::new(self, size, walls, floor, &marks)?;
        let mut words = Vec::new();
        while reader.fill(self, &mut words, 1024)? {}
        let mut cells = [(0, 0); N];
        for (cell, mark) in cells.iter_mut().zip(marks) {
            *cell = only(mark, reader.found.iter().filter(|at| at.0 == mark).map(|at| at.1))?;
        }
        Ok((BitGrid { size, stride: reader.stride, words }, cells))
    }
}

pub struct BitReader<'a> {
    pub stride: usize,
    cols: usize,
    /// The next bit, and the number of bits in all.
    at: usize,
    total: usize,
    alphabet: Alphabet,
    walls: Alphabet,
    runs: [(u8, u8); 2],
    marks: &'a [u8],
    /// Up to two of each mark: the second is for the error message.
    found: Vec<(u8, Cell)>,
}

impl<'a> BitReader<'a> {
    /// If the line before ends in CRLF, the rows probably do. A wrong guess only costs time.
    pub fn new(
        input: &mut Scanner,
        (rows, cols): Cell,
        walls: &str,
        floor: &str,
        marks: &'a [u8],
    ) -> Result<Self> {
        let stride = cols + if input.at_cr()? { 2 } else { 1 };
        let first_run = |list: &[u8]| {
            let more = list.windows(2).take_while(|pair| pair[0] + 1 == pair[1]).count();
            (list[0], list[more])
        };
        Ok(BitReader {
            stride,
            cols,
            at: 0,
            total: if cols == 0 { 0 } else { rows.saturating_mul(stride) },
            alphabet: Alphabet::new(&format!("{floor}{walls}{}", String::from_utf8_lossy(marks))),
            walls: Alphabet::new(walls),
            runs: [first_run(floor.as_bytes()), first_run(walls.as_bytes())],
            marks,
            found: Vec::new(),
        })
    }

    /// Appends `most` words, or all that are left. Returns whether there were any.
    /// A block's last CR stays unread, as the next byte decides whether it ends a line.
    pub fn fill(&mut self, input: &mut Scanner, words: &mut Vec<u64>, most: usize) -> Result<bool> {
        let (before, full) = (words.len(), words.len() + most);
        while words.len() < full && self.at < self.total {
            let blocks = (full - words.len()).min((self.total - self.at) / 64);
            let text = input.pending();
            let text = &text[..text.len().min(64 * blocks)];
            let used = accelerated(
                #[inline(always)]
                || self.tidy_blocks(text, words),
            );
            let lines = (self.at % self.stride + used) / self.stride;
            self.at += used;
            input.skip(used - usize::from(used > 0 && self.at % self.stride > self.cols), lines);
            if words.len() < full && self.at < self.total {
                words.push(self.cell_by_cell(input)?);
            }
        }
        Ok(words.len() > before)
    }

    /// Appends a word for each tidy block that `text` begins with, and returns their bytes.
    #[inline(always)]
    fn tidy_blocks(&self, text: &[u8], words: &mut Vec<u64>) -> usize {
        let (cols, stride, before) = (self.cols, self.stride, words.len());
        let (mut col, advance, mut count) = (self.at % stride, 64 % stride, 0);
        let row_starts = (0..64).step_by(stride).fold(0u64, |bits, at| bits | 1 << at);
        words.resize(before + text.len() / 64, 0);
        for (block, word) in text.chunks_exact(64).zip(&mut words[before..]) {
            let block = block.try_into().unwrap();
            let mut tidy = bytes_within(block, self.runs[1]);
            *word = bytes_within(block, self.runs[0]);
            tidy |= *word;
            if col + 64 > cols {
                for (column, &byte) in (cols..stride).rev().zip(b"\n\r") {
                    let ahead = if column >= col { column - col } else { column + stride - col };
                    let places = if ahead < 64 { row_starts << ahead } else { 0 };
                    tidy = tidy & !places | bytes_within(block, (byte, byte)) & places;
                }
                col = col + advance - if col + advance < stride { 0 } else { stride };
            } else {
                col += 64;
            }
            if tidy != !0 {
                break;
            }
            count += 1;
        }
        words.truncate(before + count);
        64 * count
    }

    fn cell_by_cell(&mut self, input: &mut Scanner) -> Result<u64> {
        let (mut word, mut col) = (0, self.at % self.stride);
        if col == self.cols {
            input.end_row(col)?;
        }
        for bit in 0..(self.total - self.at).min(64) {
            if col < self.cols {
                let cell = input.next_cell(col, self.cols, &self.alphabet)?;
                word |= u64::from(!self.walls.holds(cell)) << bit;
                let copies = self.found.iter().filter(|at| at.0 == cell);
                if self.marks.contains(&cell) && copies.count() < 2 {
                    self.found.push((cell, (self.at / self.stride, col)));
                }
            }
            self.at += 1;
            col = if col + 1 < self.stride { col + 1 } else { 0 };
        }
        if col == 0 && self.at < self.total {
            input.at_end()?;
        }
        Ok(word)
    }
}
