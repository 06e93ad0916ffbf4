//! Finds the grid among the lines: after a header or not, with coordinates before it or behind it.
//!
//! A reading must account for every line. Where two readings do, a note says which one was taken.

use crate::article::{self, Format};
use crate::lines::{check_size, count, grid, Line};
use ripple::{Cell, Grid, Move, Result, EIGHT, FOUR};

/// A grid as it was written, and what its layout says about it.
pub struct Sheet<'a> {
    pub cells: Grid<char>,
    /// The line of each row, or none if the cells were read word by word.
    pub rows: &'a [Line<'a>],
    pub has_header: bool,
    pub ends: Option<(Cell, Cell)>,
    pub moves: &'static [Move],
    pub notes: Vec<String>,
}

impl<'a> Sheet<'a> {
    pub fn new(cells: Grid<char>, rows: &'a [Line], has_header: bool) -> Self {
        Sheet { cells, rows, has_header, ends: None, moves: &FOUR, notes: Vec::new() }
    }

    fn bare(rows: &'a [Line]) -> Result<Self> {
        Ok(Self::new(grid(rows, rows[0].cells(false).count())?, rows, false))
    }

    fn sized(rows: &'a [Line], cols: usize) -> Result<Self> {
        Ok(Self::new(grid(rows, cols)?, rows, true))
    }

    fn noting(mut self, note: String) -> Self {
        self.notes.push(note);
        self
    }

    /// A cell for a message, short and escaped: `line 3: "x"`.
    pub fn quote(&self, cell: Cell) -> String {
        let Some(line) = self.rows.get(cell.0) else {
            return format!("{:?}", self.cells[cell]);
        };
        let word = line.cells(self.cells.size().1 == 1).nth(cell.1).unwrap_or_default();
        format!("line {}: {:?}", line.number, word.chars().take(20).collect::<String>())
    }
}

/// Reads the grid, or the one numbered `map` (from 1) if there are several.
pub fn read<'a>(
    text: &str,
    lines: &'a [Line],
    format: Option<Format>,
    map: usize,
) -> Result<Sheet<'a>> {
    if lines.is_empty() {
        return Err("expected a grid, but the input is empty".into());
    }
    let mut maps = match format {
        Some(Format::Rows) => vec![Sheet::bare(lines)?],
        Some(format) => vec![article::read(text, format)?],
        None => guess(text, lines)?,
    };
    let total = maps.len();
    if map > total {
        return Err(
            format!("there is no map {map}: the input holds {}", count(total, "map")).into()
        );
    }
    let mut sheet = maps.swap_remove(map - 1);
    if total > 1 {
        sheet.notes.push(format!("this is map {map} of {total}; --map N picks another"));
    }
    Ok(sheet)
}

fn guess<'a>(text: &str, lines: &'a [Line]) -> Result<Vec<Sheet<'a>>> {
    let by_lines = by_lines(lines);
    // The article's programs ignore line breaks, so their inputs need not look like a grid.
    let is_flat = lines.len() == 1 || lines.iter().all(|line| line.words().count() == 1);
    if by_lines.as_ref().map_or(true, |maps| is_flat && !maps[0].has_header) {
        if let Some(sheet) = article::by_words(text, lines) {
            return Ok(vec![sheet]);
        }
    }
    by_lines
}

fn by_lines<'a>(lines: &'a [Line]) -> Result<Vec<Sheet<'a>>> {
    let (first, rest) = (&lines[0], &lines[1..]);
    let at = first.number;
    let may_be_row = !rest.iter().any(|line| line.is_map() || line.is_packed());
    let sheet = match first.numbers().unwrap_or_default()[..] {
        [rows @ 1..=usize::MAX, cols @ 1..=usize::MAX] => {
            let as_row = may_be_row.then(|| Sheet::bare(lines).ok()).flatten();
            let as_header = after_header((rows, cols), rest).map(|sheet| vec![sheet]);
            let as_header = as_header.or_else(|error| {
                islands(lines).or_else(|| width_first((rows, cols), rest)).ok_or(error)
            });
            match (as_header, as_row) {
                (Ok(maps), Some(_)) => {
                    let note = format!("line {at} is read as a size; --as rows draws it as a row");
                    return Ok(maps.into_iter().map(|map| map.noting(note.clone())).collect());
                }
                (Err(_), Some(sheet)) => sheet.noting(format!(
                    "line {at} is drawn as a row, since no grid of {rows} x {cols} follows it"
                )),
                (maps, None) => return maps,
            }
        }
        [side @ 2..=usize::MAX] if side == rest.len() => {
            Sheet::sized(rest, side).or_else(|error| Sheet::bare(lines).map_err(|_| error))?
        }
        [_, _, _, ..] if !may_be_row => {
            return Err(format!(
                "line {at}: this header holds more than a size, so the problem has rules of its \
                 own (levels, a budget, a heading) that the viewer cannot follow; \
                 without the line, it draws a plain map"
            )
            .into())
        }
        _ => Sheet::bare(lines)?,
    };
    Ok(vec![sheet])
}

// The rows, with the ends before them (from 1, as on AtCoder), behind them (from 0) or nowhere.
fn after_header<'a>(size: Cell, lines: &'a [Line]) -> Result<Sheet<'a>> {
    check_size(size)?;
    let map_start = lines.iter().take(5).position(Line::is_map);
    let (before, lines) =
        lines.split_at(map_start.filter(|&at| four(&lines[..at]).is_some()).unwrap_or(0));
    let (rows, behind) = lines.split_at(size.0.min(lines.len()));
    let mut sheet = Sheet::sized(rows, size.1)?;
    if rows.len() < size.0 {
        let promised = count(size.0, "row");
        return Err(
            format!("the header promises {promised}, but the input has {}", rows.len()).into()
        );
    }
    if !before.is_empty() {
        sheet.ends = Some(ends(before, size, 1)?);
    }
    if let Some(extra) = behind.first() {
        if sheet.ends.is_some() || map_start.is_none() || four(behind).is_none() {
            let (at, rows) = (extra.number, count(size.0, "row"));
            return Err(format!("line {at}: the input goes on after the header's {rows}").into());
        }
        sheet.ends = Some(ends(behind, size, 0)?);
    }
    Ok(sheet)
}

fn four(lines: &[Line]) -> Option<[usize; 4]> {
    lines.iter().take(5).map(Line::numbers).collect::<Option<Vec<_>>>()?.concat().try_into().ok()
}

fn ends(lines: &[Line], (rows, cols): Cell, base: usize) -> Result<(Cell, Cell)> {
    let numbers = four(lines).ok_or("expected four coordinates")?;
    let end = |name: &str, row: usize, col: usize| {
        let cell = (row.wrapping_sub(base), col.wrapping_sub(base));
        (cell.0 < rows && cell.1 < cols).then_some(cell).ok_or(format!(
            "line {}: the {name} {row} {col} is outside the {rows} x {cols} grid, counting from {base}",
            lines[0].number
        ))
    };
    Ok((end("start", numbers[0], numbers[1])?, end("target", numbers[2], numbers[3])?))
}

// `aoj-islands`: maps of WIDTH HEIGHT and rows of digits, until `0 0`. Corners connect.
fn islands<'a>(mut lines: &'a [Line]) -> Option<Vec<Sheet<'a>>> {
    let mut maps = Vec::new();
    loop {
        let (header, rest) = lines.split_first()?;
        match header.numbers()?[..] {
            [0, 0] => return rest.is_empty().then_some(maps),
            [cols, rows] if (1..rest.len()).contains(&rows) && !rest[0].is_map() => {
                maps.push(Sheet { moves: &EIGHT, ..Sheet::sized(&rest[..rows], cols).ok()? });
                lines = &rest[rows..];
            }
            _ => return None,
        }
    }
}

fn width_first<'a>((cols, rows): Cell, lines: &'a [Line]) -> Option<Vec<Sheet<'a>>> {
    let sheet = Sheet::sized(lines, cols).ok().filter(|_| lines.len() == rows)?;
    // Packed digits would pass for one column of long numbers.
    if cols == 1 && lines.iter().any(Line::is_packed) {
        return None;
    }
    Some(vec![sheet.noting("the header gives the width first".to_string())])
}
