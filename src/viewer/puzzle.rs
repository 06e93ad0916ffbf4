//! What the symbols mean: which cells are walls, and whether to find a path or regions.

use crate::article::{MAZE, START, TABLE, TARGET};
use crate::layout::Sheet;
use crate::lines::{Line, NUMBER};
use ripple::{Cell, Grid, Move, Result, EIGHT};

/// The flags that override what the input says.
#[derive(clap::Args, Default, PartialEq)]
pub struct Rules {
    /// Start here, counting from 0 [default: the S or A]
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    from: Option<Cell>,
    /// Find a path to here [default: the T or B]
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    to: Option<Cell>,
    /// Colour the regions, even if the grid has ends
    #[arg(long, conflicts_with_all = ["from", "to"])]
    regions: bool,
    /// The characters that are walls, in place of # and *, or of 0 among numbers
    #[arg(long, value_name = "CHARS")]
    walls: Option<String>,
    /// Move to all eight neighbours
    #[arg(long)]
    diagonals: bool,
}

fn cell(text: &str) -> std::result::Result<Cell, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let pair = text.trim_matches(['(', ')']).split_once([',', ' ']);
    pair.and_then(|(row, col)| number(row).zip(number(col))).ok_or("expected ROW,COL, such as 0,3")
}

pub struct Puzzle {
    pub open: Grid<bool>,
    pub moves: &'static [Move],
    pub goal: Goal,
}

pub enum Goal {
    /// Without a target, the wave runs as far as it can.
    Path { start: Cell, target: Option<Cell> },
    /// `ones` are the cells that hold a 1, in a table of numbers. The article counts only their
    /// regions, which is `needs_one`.
    Regions { ones: Option<Grid<bool>>, needs_one: bool },
}

fn is_number(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol == NUMBER
}

fn find<'a>(sheet: &'a Sheet, test: impl Fn(char) -> bool + 'a) -> impl Iterator<Item = Cell> + 'a {
    sheet.cells.cells().filter(move |&cell| test(sheet.cells[cell]))
}

fn mask(sheet: &Sheet, test: impl Fn(char) -> bool) -> Grid<bool> {
    Grid::new(sheet.cells.size(), sheet.cells.cells().map(|cell| test(sheet.cells[cell])).collect())
}

/// Gives the sheet its meaning, and adds a note for whatever had to be assumed.
pub fn pose(sheet: &mut Sheet, rules: &Rules) -> Result<Puzzle> {
    let has = |symbols: &'static str| find(sheet, |c| symbols.contains(c)).next().is_some();
    let has_two_walls = has("#") && has("*");
    let is_table = !has(".#*") && find(sheet, is_number).next().is_some();
    let letters = if has("ST") { ['S', 'T'] } else { ['A', 'B'] };
    let walls = rules.walls.as_deref().unwrap_or(if is_table { "0" } else { "#*" });

    let is_known =
        |c| letters.contains(&c) || if is_table { is_number(c) } else { ".#*".contains(c) };
    let stranger = find(sheet, |c| !is_known(c)).next().filter(|_| rules.walls.is_none());
    if let Some(quote) = stranger.map(|cell| sheet.quote(cell)) {
        if is_table {
            return Err(format!("{quote} is not a 32-bit integer, as the other cells are").into());
        }
        sheet.notes.push(format!("{quote} is drawn as plain floor; --walls names the walls"));
    }

    if rules.walls.is_none() && has_two_walls {
        sheet.notes.push("both # and * are drawn as walls; --walls picks one".into());
    }

    let ends = if rules.regions { None } else { ends(sheet, rules, letters, is_table)? };
    let goal = match ends {
        Some((start, target)) => {
            if is_table && rules.walls.is_none() {
                sheet.notes.push("0 is drawn as a wall; --walls 1 is the other way round".into());
            }
            Goal::Path { start, target }
        }
        // Packed digits are `luogu-cells`, where any digit makes a region.
        None => Goal::Regions {
            ones: (is_table && rules.walls.is_none()).then(|| mask(sheet, |c| c == '1')),
            needs_one: !sheet.rows.iter().any(Line::is_packed)
                || !sheet.has_header && sheet.cells.size() == TABLE,
        },
    };
    let moves = if rules.diagonals { &EIGHT } else { sheet.moves };
    Ok(Puzzle { open: mask(sheet, |c| !walls.contains(c)), moves, goal })
}

// For each end: its flag, or else its coordinates, its letter, or the article's.
fn ends(
    sheet: &Sheet,
    rules: &Rules,
    letters: [char; 2],
    is_table: bool,
) -> Result<Option<(Cell, Option<Cell>)>> {
    let (rows, cols) = sheet.cells.size();
    let end = |flag: &str, given: Option<Cell>, letter: char| -> Result<Option<Cell>> {
        let mut marks = find(sheet, move |c| c == letter);
        match (given, marks.next(), marks.next()) {
            (Some((row, col)), ..) if row >= rows || col >= cols => Err(format!(
                "{flag} {row},{col} is outside the {rows} x {cols} grid, counting from 0"
            )
            .into()),
            (None, _, Some(second)) => {
                Err(format!("{} appears again; {flag} ROW,COL picks one", sheet.quote(second))
                    .into())
            }
            (given, mark, _) => Ok(given.or(mark)),
        }
    };
    let (start, target) = sheet.ends.unzip();
    let start = end("--from", rules.from.or(start), letters[0])?;
    let target = end("--to", rules.to.or(target), letters[1])?;

    if (rows, cols) == MAZE && !sheet.has_header && !is_table {
        return Ok(Some((start.unwrap_or(START), target.or(Some(TARGET)))));
    }
    if start.is_none() && target.is_some() {
        let letter = letters[0];
        return Err(format!(
            "there is a target but no start: mark one with {letter}, or give --from"
        )
        .into());
    }
    Ok(start.map(|start| (start, target)))
}
