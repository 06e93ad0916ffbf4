//! The article's four programs, whose inputs are read by the library as they read them.

use crate::layout::Sheet;
use crate::lines::{check_size, Line};
use crate::puzzle::{Goal, Puzzle, Rules};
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

pub fn read(text: &str, format: Format) -> Result<Sheet<'static>> {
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
    Ok(Sheet { ends, ..Sheet::new(symbols, &[], has_header) })
}

/// Reads an input whose lines are not rows, if its words are just what one of the programs takes.
pub fn by_words(text: &str, lines: &[Line]) -> Option<Sheet<'static>> {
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
    let mut sheet = read(text, format).ok()?;
    let (name, (rows, cols)) = (format.to_possible_value()?, sheet.cells.size());
    sheet.notes.push(format!(
        "read as {} does: {rows} x {cols} words in any layout, ignoring any more; \
         --as rows takes each line as a row",
        name.get_name()
    ));
    Some(sheet)
}

/// A note, if the input could be meant for a maze program that would see another maze in it.
pub fn disagreement(text: &str, sheet: &Sheet, puzzle: &Puzzle, rules: &Rules) -> Option<String> {
    let Goal::Path { start, target: Some(target) } = puzzle.goal else { return None };
    if sheet.rows.is_empty() || *rules != Rules::default() {
        return None;
    }
    let (format, name, habits) = match sheet.ends {
        Some(_) => (Format::MazeSized, "maze-sized", "only * is a wall"),
        None if sheet.cells.size() == MAZE => {
            (Format::Maze, "maze", "no header, only * is a wall, and the ends are (2,2) and (4,3)")
        }
        None => return None,
    };
    let theirs =
        read(text, format).ok().filter(|theirs| theirs.cells.size() == puzzle.open.size())?;
    let is_same = theirs.ends == Some((start, target))
        && puzzle.open.cells().all(|cell| puzzle.open[cell] == (theirs.cells[cell] != '*'));
    (!is_same).then(|| {
        format!("the {name} program reads this otherwise ({habits}); --as {name} draws that")
    })
}
