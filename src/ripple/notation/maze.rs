//! Mazes. Only `*` is a wall, and letters do not move the ends.

use super::cells::read_cells;
use super::read_header;
use crate::grid::{Cell, Grid};
use crate::io::scanner::{quoted, Scanner};
use crate::io::Result;
use std::ops::Range;

/// Reads a maze of `size` whose ends are fixed. Each cell becomes `*`, `S`, `T` or `.`. O(bytes).
///
/// ```
/// let mut input = ripple::Scanner::new("S*\n.T".as_bytes());
/// let maze = ripple::notation::read_maze(&mut input, (2, 2), (0, 0), (1, 1))?;
/// assert_eq!(maze.row(0), b"S*");
/// # Ok::<(), ripple::Error>(())
/// ```
pub fn read_maze(input: &mut Scanner, size: Cell, start: Cell, target: Cell) -> Result<Grid<u8>> {
    let (maze, ()) = read_cells(input, size, maze_cell, |_| Ok(()))?;
    note_stray_letter(input, &maze, start, target);
    Ok(maze)
}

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
    let read_end = |input: &mut Scanner, name: &str| -> Result<Cell> {
        let row = input.read_in(0..=size.0 - 1, &format!("the {name}'s row"))?;
        Ok((row, input.read_in(0..=size.1 - 1, &format!("the {name}'s column"))?))
    };
    let ends = |input: &mut Scanner| {
        input.splits_at_commas = true;
        Ok((read_end(input, "start")?, read_end(input, "target")?))
    };
    let (maze, (start, target)) = read_cells(input, size, maze_cell, ends)?;
    note_stray_letter(input, &maze, start, target);
    Ok((maze, start, target))
}

#[inline]
fn maze_cell(input: &mut Scanner, word: Range<usize>) -> Result<u8> {
    match &input.buffer[word] {
        [] => return Err(input.expected("a cell", &quoted(&[]))),
        &[cell @ (b'*' | b'.' | b'S' | b'T')] => return Ok(cell),
        odd if input.note.is_none() => {
            input.note =
                Some(format!("line {}: {} is floor; only * is a wall", input.line, quoted(odd)));
        }
        _ => {}
    }
    Ok(b'.')
}

fn note_stray_letter(input: &mut Scanner, maze: &Grid<u8>, start: Cell, target: Cell) {
    for (letter, end @ (row, col)) in [(b'S', start), (b'T', target)] {
        let is_stray = |&cell: &Cell| maze[cell] == letter && cell != end;
        if let (None, Some((r, c))) = (&input.note, maze.cells().find(is_stray)) {
            let letter = letter as char;
            input.note =
                Some(format!("{letter} at ({r},{c}) is ignored; that end is ({row},{col})"));
        }
    }
}
