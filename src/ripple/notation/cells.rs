//! The two readings of a grid: word by word as Java does, or else row by row.

use crate::grid::{Cell, Grid};
use crate::io::scanner::{quoted, Scanner};
use crate::io::Result;
use std::ops::Range;

// Reads a grid and then `tail`. `cell` turns a part of the scanner's buffer into a value.
pub fn read_cells<T>(
    input: &mut Scanner,
    size: Cell,
    cell: impl Fn(&mut Scanner, Range<usize>) -> Result<u8>,
    tail: impl Fn(&mut Scanner) -> Result<T>,
) -> Result<(Grid<u8>, T)> {
    let (start, count) = ((input.at, input.line), size.0 * size.1);
    input.keep = count.saturating_mul(16);
    let mut cells = Vec::new();
    let by_words = (0..count).try_for_each(|_| {
        let word = input.next_word()?;
        cell(input, word).map(|value| cells.push(value))
    });
    let rest = by_words.and_then(|()| tail(input)).or_else(|word_error| {
        let word_line = if input.ended { 0 } else { input.line };
        ((input.at, input.line), input.note, input.splits_at_commas) = (start, None, true);
        cells.clear();
        let rest = by_rows(input, size, cell, &mut cells).and_then(|()| tail(input));
        let error = match rest {
            Ok(rest) if input.at_end()? => return Ok(rest),
            Ok(_) => input.expected("the end of the input", "more"),
            Err(error) => error,
        };
        input.note = None;
        // The reading that got further knows better what is wrong.
        Err(if input.line < word_line { word_error } else { error })
    })?;
    input.note_left_over();
    Ok((Grid::new(size, cells), rest))
}

fn by_rows(
    input: &mut Scanner,
    (rows, cols): Cell,
    cell: impl Fn(&mut Scanner, Range<usize>) -> Result<u8>,
    cells: &mut Vec<u8>,
) -> Result<()> {
    for row in 0..rows {
        if input.at_end()? {
            return Err(input.expected(&format!("row {} of {rows}", row + 1), &quoted(&[])));
        }
        while !input.at_line_end()? {
            let Range { mut start, end } = input.next_word()?;
            let packed = cols > 1 && cells.len() == row * cols && input.at_line_end()?;
            for at in start + 1..=end {
                // In UTF-8, a byte 10xxxxxx goes on with the character before it.
                if at == end || packed && input.buffer[at] >> 6 != 0b10 {
                    cells.push(cell(input, start..at)?);
                    start = at;
                }
            }
        }
        let found = cells.len() - row * cols;
        if found != cols {
            let what = format!("{cols} cells in a row ({} in all)", rows * cols);
            return Err(input.expected(&what, &found.to_string()));
        }
    }
    Ok(())
}
