//! The article's grids: a maze whose walls are `*`, and a table of integers.
//!
//! Cells are words, laid out in any way, as Java's `Scanner` reads them. Only if that fails is the
//! input read again as one row a line, packed (`.*.*.`) or split at commas and semicolons, and then
//! nothing may follow. Each function here reads a program's whole input, and leaves a note for
//! [`run`](crate::run) to print if the writer probably meant something else.

mod cells;
mod maze;
mod numbers;

pub use maze::{read_maze, read_sized_maze};
pub use numbers::{read_numbers, read_sized_numbers};

use crate::grid::Cell;
use crate::io::{scanner::Scanner, Result};

// A sheet saved with commas has them in its header too.
fn read_header(input: &mut Scanner) -> Result<Cell> {
    input.splits_at_commas = true;
    let size = input.size()?;
    input.at_line_end()?;
    input.splits_at_commas = false;
    Ok(size)
}
