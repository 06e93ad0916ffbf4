//! Lines of text as rows of cells: packed (`.#.`), or separated by spaces, commas or semicolons.

use ripple::notation::read_numbers;
use ripple::{Cell, Grid, Result, Scanner};

const MAX_CELLS: usize = 16_000_000;

/// The symbol of an integer outside 0 to 9.
pub const NUMBER: char = '№';
/// The symbol of any other cell of several characters.
const WORD: char = char::REPLACEMENT_CHARACTER;

/// A line that holds at least one word.
pub struct Line<'a> {
    pub number: usize,
    text: &'a str,
}

pub fn split(text: &str) -> Vec<Line<'_>> {
    let lines = text.split(['\n', '\r']).zip(1..).map(|(text, number)| Line { number, text });
    lines.filter(|line| line.words().next().is_some()).collect()
}

impl<'a> Line<'a> {
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '，' | '；' | '\u{feff}');
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// The line's numbers, if it could be a header or a line of coordinates.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        let numbers: Option<Vec<_>> = self.words().take(5).map(|word| word.parse().ok()).collect();
        numbers.filter(|numbers| numbers.len() <= 4)
    }

    /// Whether it is one word of several characters.
    pub fn is_packed(&self) -> bool {
        self.words().nth(1).is_none() && self.words().any(|word| word.chars().nth(1).is_some())
    }

    /// Whether it is plainly part of a map, and no row of numbers.
    pub fn is_map(&self) -> bool {
        self.words().any(|word| !word.contains(char::is_numeric))
    }

    /// The text of each cell. In a grid of one column, a number is always one cell.
    pub fn cells(&self, is_one_column: bool) -> impl Iterator<Item = &'a str> {
        let is_packed = self.is_packed() && (!is_one_column || self.is_map());
        self.words().flat_map(move |word| word.split_inclusive(move |_| is_packed))
    }
}

/// One row for each line, of `cols` symbols.
pub fn grid(rows: &[Line], cols: usize) -> Result<Grid<char>> {
    check_size((rows.len(), cols))?;
    let mut cells = Vec::new();
    for line in rows {
        let before = cells.len();
        cells.extend(line.cells(cols == 1).map(symbol));
        let found = cells.len() - before;
        if found != cols {
            let what = format!("a row of {}", count(cols, "cell"));
            return Err(format!("line {}: expected {what}, found {found}", line.number).into());
        }
    }
    Ok(Grid::new((rows.len(), cols), cells))
}

pub fn check_size((rows, cols): Cell) -> Result<()> {
    if rows.saturating_mul(cols) > MAX_CELLS {
        let limit = MAX_CELLS / 1_000_000;
        return Err(format!(
            "a grid of {rows} x {cols} is over the limit of {limit} million cells"
        )
        .into());
    }
    Ok(())
}

fn symbol(word: &str) -> char {
    if let [byte] = word.as_bytes() {
        return *byte as char;
    }
    if let Ok(value) = word.parse::<i32>() {
        return char::from_digit(value as u32, 10).unwrap_or(NUMBER);
    }
    // The library knows the digits of other scripts.
    if !word.is_ascii() && word.contains(char::is_numeric) {
        if let Ok(table) = read_numbers(&mut Scanner::new(word.as_bytes()), (1, 1)) {
            return table[(0, 0)] as char;
        }
    }
    word.parse().unwrap_or(WORD)
}

/// "1 cell", or "2 cells".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
