//! The same notations under a size header.

use super::{maze_cell, note_letters, read_cells, read_numbers, Cell, Grid, Result, Scanner};

/// Reads `ROWS COLS`, the cells, and the row and column of the start and of the target. O(bytes).
///
/// ```
/// let mut input = ripple::Scanner::new("1 3\n. * .\n0 0 0 2".as_bytes());
/// let (maze, start, target) = ripple::notation::read_sized_maze(&mut input)?;
/// assert_eq!((maze.row(0), start, target), (&b".*."[..], (0, 0), (0, 2)));
/// # Ok::<(), ripple::Error>(())
/// ```
pub fn read_sized_maze(input: &mut Scanner) -> Result<(Grid<u8>, Cell, Cell)> {
    let size = read_header(input)?;
    let mut ends = [(0, 0); 2];
    let cells = read_cells(input, size, maze_cell, &mut |input| {
        input.commas = true;
        for (end, name) in ends.iter_mut().zip(["start", "target"]) {
            end.0 = input.read_in(0..=size.0 - 1, &format!("the {name}'s row"))?;
            end.1 = input.read_in(0..=size.1 - 1, &format!("the {name}'s column"))?;
        }
        Ok(())
    })?;
    note_letters(input, &cells, size.1, ends);
    Ok((Grid::new(size, cells), ends[0], ends[1]))
}

/// Reads `ROWS COLS`, and then as [`read_numbers`] does.
///
/// ```
/// let mut input = ripple::Scanner::new("2 3\n101\n090".as_bytes());
/// assert_eq!(ripple::notation::read_sized_numbers(&mut input)?.row(1), b"090");
/// # Ok::<(), ripple::Error>(())
/// ```
pub fn read_sized_numbers(input: &mut Scanner) -> Result<Grid<u8>> {
    let size = read_header(input)?;
    read_numbers(input, size)
}

/// A sheet saved with commas has them in its header too.
fn read_header(input: &mut Scanner) -> Result<Cell> {
    input.commas = true;
    let size = input.size()?;
    input.at_line_end()?;
    input.commas = false;
    Ok(size)
}
