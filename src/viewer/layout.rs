//! Finds the grid among the lines: after a header or not, with coordinates before it or behind it.
//!
//! A reading must account for every line. Where two readings do, a note says which one was taken.

use crate::article::{self, Format};
use crate::lines::{check_size, count, Line};
use crate::map::Map;
use ripple::{Cell, Result, EIGHT};

/// Reads the grid, or the one numbered `number` (from 1) if there are several.
pub fn read<'a>(
    text: &str,
    lines: &'a [Line],
    format: Option<Format>,
    number: usize,
) -> Result<Map<'a>> {
    if lines.is_empty() {
        return Err("expected a grid, but the input is empty".into());
    }
    let mut maps = match format {
        Some(Format::Rows) => vec![Map::without_header(lines)?],
        Some(format) => vec![article::read(text, format)?],
        None => guess(text, lines)?,
    };
    let total = maps.len();
    if number > total {
        return Err(
            format!("there is no map {number}: the input has {}", count(total, "map")).into()
        );
    }
    let mut map = maps.swap_remove(number - 1);
    if total > 1 {
        map.notes.push(format!("this is map {number} of {total}; use --map N to see another one"));
    }
    Ok(map)
}

fn guess<'a>(text: &str, lines: &'a [Line]) -> Result<Vec<Map<'a>>> {
    let by_lines = by_lines(lines);
    // The article's programs ignore line breaks, so their inputs need not look like a grid.
    let is_flat = lines.len() == 1 || lines.iter().all(|line| line.words().count() == 1);
    if by_lines.as_ref().map_or(true, |maps| is_flat && !maps[0].has_header) {
        if let Some(map) = article::by_words(text, lines) {
            return Ok(vec![map]);
        }
    }
    by_lines
}

fn by_lines<'a>(lines: &'a [Line]) -> Result<Vec<Map<'a>>> {
    let (first, rest) = (&lines[0], &lines[1..]);
    let at = first.number;
    let may_be_row = !rest.iter().any(|line| line.is_map() || line.is_packed());
    let map = match first.numbers().unwrap_or_default()[..] {
        [rows @ 1..=usize::MAX, cols @ 1..=usize::MAX] => {
            let as_row = may_be_row.then(|| Map::without_header(lines).ok()).flatten();
            let as_header = after_header((rows, cols), rest).map(|map| vec![map]);
            let as_header = as_header.or_else(|error| {
                islands(lines).or_else(|| width_first((rows, cols), rest)).ok_or(error)
            });
            match (as_header, as_row) {
                (Ok(maps), Some(_)) => {
                    let note = format!(
                        "line {at} is read as a size; use --as rows if it is a row of the grid"
                    );
                    return Ok(maps.into_iter().map(|map| map.with_note(note.clone())).collect());
                }
                (Err(_), Some(map)) => map.with_note(format!(
                    "line {at} is drawn as a row, because no grid of {rows} x {cols} follows it"
                )),
                (maps, None) => return maps,
            }
        }
        [side @ 2..=usize::MAX] if side == rest.len() => Map::with_header(rest, side)
            .or_else(|error| Map::without_header(lines).map_err(|_| error))?,
        [_, _, _, ..] if !may_be_row => {
            return Err(format!(
                "line {at}: this header has more numbers than a size, so the problem has rules of \
                 its own (such as floors or a budget) that the viewer cannot follow; \
                 remove the line to see the grid as a plain map"
            )
            .into())
        }
        _ => Map::without_header(lines)?,
    };
    Ok(vec![map])
}

// The rows, with the ends before them (from 1, as on AtCoder), behind them (from 0) or nowhere.
fn after_header<'a>(size: Cell, lines: &'a [Line]) -> Result<Map<'a>> {
    check_size(size)?;
    let map_start = lines.iter().take(5).position(Line::is_map);
    let (before, lines) =
        lines.split_at(map_start.filter(|&at| coordinates(&lines[..at]).is_some()).unwrap_or(0));
    let (rows, behind) = lines.split_at(size.0.min(lines.len()));
    let mut map = Map::with_header(rows, size.1)?;
    if rows.len() < size.0 {
        let promised = count(size.0, "row");
        return Err(
            format!("the header announces {promised}, but the input has {}", rows.len()).into()
        );
    }
    if !before.is_empty() {
        map.ends = Some(ends(before, size, 1)?);
    }
    if let Some(extra) = behind.first() {
        if map.ends.is_some() || map_start.is_none() || coordinates(behind).is_none() {
            let (at, rows) = (extra.number, count(size.0, "row"));
            return Err(format!(
                "line {at}: there is more input after the {rows} that the header announces"
            )
            .into());
        }
        map.ends = Some(ends(behind, size, 0)?);
    }
    Ok(map)
}

// The rows and columns of both ends, if these lines hold just four numbers.
fn coordinates(lines: &[Line]) -> Option<[usize; 4]> {
    lines.iter().take(5).map(Line::numbers).collect::<Option<Vec<_>>>()?.concat().try_into().ok()
}

fn ends(lines: &[Line], (rows, cols): Cell, base: usize) -> Result<(Cell, Cell)> {
    let numbers = coordinates(lines).ok_or("expected four coordinates")?;
    let end = |name: &str, row: usize, col: usize| {
        let cell = (row.wrapping_sub(base), col.wrapping_sub(base));
        (cell.0 < rows && cell.1 < cols).then_some(cell).ok_or(format!(
            "line {}: the {name} {row} {col} is outside the {rows} x {cols} grid; rows and columns count from {base}",
            lines[0].number
        ))
    };
    Ok((end("start", numbers[0], numbers[1])?, end("target", numbers[2], numbers[3])?))
}

// `aoj-islands`: maps of WIDTH HEIGHT and rows of digits, until `0 0`. Corners connect.
fn islands<'a>(mut lines: &'a [Line]) -> Option<Vec<Map<'a>>> {
    let mut maps = Vec::new();
    loop {
        let (header, rest) = lines.split_first()?;
        match header.numbers()?[..] {
            [0, 0] => return rest.is_empty().then_some(maps),
            [cols, rows] if (1..rest.len()).contains(&rows) && !rest[0].is_map() => {
                maps.push(Map { moves: &EIGHT, ..Map::with_header(&rest[..rows], cols).ok()? });
                lines = &rest[rows..];
            }
            _ => return None,
        }
    }
}

fn width_first<'a>((cols, rows): Cell, lines: &'a [Line]) -> Option<Vec<Map<'a>>> {
    let map = Map::with_header(lines, cols).ok().filter(|_| lines.len() == rows)?;
    // Packed digits would pass for one column of long numbers.
    if cols == 1 && lines.iter().any(Line::is_packed) {
        return None;
    }
    Some(vec![
        map.with_note("the header is read as the width first, and then the height".to_string())
    ])
}
