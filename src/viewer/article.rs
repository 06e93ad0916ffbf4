//! The article's four programs, whose inputs are read by the library as they read them.

use crate::lines::{check_size, Line};
use crate::map::Map;
use clap::ValueEnum;
use ripple::notation::{read_maze, read_numbers, read_sized_maze, read_sized_numbers};
use ripple::{Cell, Grid, Result, Scanner};

pub const MAZE: Cell = (5, 5);
pub const START: Cell = (2, 2);
pub const TARGET: Cell = (4, 3);
pub const TABLE: Cell = (6, 7);

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Maze,
    MazeSized,
    FloodFill,
    FloodFillSized,
    Rows,
}

pub fn read(text: &str, format: Format) -> Result<Map<'static>> {
    let input = &mut Scanner::new(text.as_bytes());
    let (cells, ends) = match format {
        Format::Maze => (read_maze(input, MAZE, START, TARGET)?, Some((START, TARGET))),
        Format::MazeSized => {
            read_sized_maze(input).map(|(maze, from, to)| (maze, Some((from, to))))?
        }
        Format::FloodFill => (read_numbers(input, TABLE)?, None),
        Format::FloodFillSized => (read_sized_numbers(input)?, None),
        Format::Rows => unreachable!("rows are read line by line"),
    };
    check_size(cells.size())?;
    let symbols = Grid::new(cells.size(), cells.cells().map(|cell| cells[cell] as char).collect());
    let has_header = matches!(format, Format::MazeSized | Format::FloodFillSized);
    Ok(Map { ends, ..Map::new(symbols, &[], has_header) })
}

/// Reads an input whose lines are not rows, if its words are just what one of the programs takes.
pub fn by_words(text: &str, lines: &[Line]) -> Option<Map<'static>> {
    let words = || text.split_whitespace();
    let total = words().count();
    let is_maze = |skip, cells| {
        words().skip(skip).take(cells).all(|word| [".", "*", "S", "T"].contains(&word))
    };
    // The whole grid in its rows, and then one line that is no further row.
    let has_tail = |(rows, cols): Cell| {
        lines.len() == rows + 1
            && lines.iter().position(|line| line.words().count() != cols) == Some(rows)
    };
    let fits = |size: Cell| total == size.0 * size.1 || has_tail(size);
    let side = |index| words().nth(index)?.parse::<u32>().ok().map(u64::from);
    let promised = side(0).zip(side(1)).and_then(|(rows, cols)| usize::try_from(rows * cols).ok());

    let format = match promised {
        Some(cells) if total - 2 == cells => Format::FloodFillSized,
        Some(cells) if total.checked_sub(6) == Some(cells) && is_maze(2, cells) => {
            Format::MazeSized
        }
        _ if fits(MAZE) && is_maze(0, MAZE.0 * MAZE.1) => Format::Maze,
        _ if fits(TABLE) && lines[0].words().count() != 2 => Format::FloodFill,
        _ => return None,
    };
    let mut map = read(text, format).ok()?;
    let (name, (rows, cols)) = (format.to_possible_value()?, map.cells.size());
    map.notes.push(format!(
        "the input is read as {} reads it, as {rows} x {cols} words on any number of lines; \
         use --as rows if each line is a row",
        name.get_name()
    ));
    Some(map)
}
