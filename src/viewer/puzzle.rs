//! What the symbols mean: which cells are walls, and whether to find a path or regions.

use crate::article::{self, Format, MAZE, START, TABLE, TARGET};
use crate::lines::{Line, NUMBER};
use crate::map::Map;
use ripple::{Cell, Grid, Move, Result, EIGHT};

/// The flags that override what the input says.
#[derive(clap::Args, Default, PartialEq)]
pub struct Rules {
    /// Start at this cell; rows and columns count from 0 [default: the cell marked S or A]
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    from: Option<Cell>,
    /// Find a path to this cell [default: the cell marked T or B]
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    to: Option<Cell>,
    /// Colour the regions, even if the grid has a start and a target
    #[arg(long, conflicts_with_all = ["from", "to"])]
    regions: bool,
    /// Treat these characters as walls [default: the # and *, or the 0 in a table of numbers]
    #[arg(long, value_name = "CHARS")]
    walls: Option<String>,
    /// Allow diagonal moves too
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
    /// Without a target, the search runs as far as it can.
    Path { start: Cell, target: Option<Cell> },
    /// `ones` are the cells that hold a 1, in a table of numbers. The article counts only their
    /// regions, which is `needs_one`.
    Regions { ones: Option<Grid<bool>>, needs_one: bool },
}

fn is_number(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol == NUMBER
}

fn find<'a>(map: &'a Map, test: impl Fn(char) -> bool + 'a) -> impl Iterator<Item = Cell> + 'a {
    map.cells.cells().filter(move |&cell| test(map.cells[cell]))
}

fn mask(map: &Map, test: impl Fn(char) -> bool) -> Grid<bool> {
    Grid::new(map.cells.size(), map.cells.cells().map(|cell| test(map.cells[cell])).collect())
}

/// Gives the symbols their meaning, and adds a note for whatever had to be assumed.
pub fn interpret(map: &mut Map, rules: &Rules) -> Result<Puzzle> {
    let has = |symbols: &'static str| find(map, |c| symbols.contains(c)).next().is_some();
    let has_two_walls = has("#") && has("*");
    let is_table = !has(".#*") && find(map, is_number).next().is_some();
    let letters = if has("ST") { ['S', 'T'] } else { ['A', 'B'] };
    let walls = rules.walls.as_deref().unwrap_or(if is_table { "0" } else { "#*" });

    let is_known =
        |c| letters.contains(&c) || if is_table { is_number(c) } else { ".#*".contains(c) };
    let unknown = find(map, |c| !is_known(c)).next().filter(|_| rules.walls.is_none());
    if let Some(quote) = unknown.map(|cell| map.quote(cell)) {
        if is_table {
            return Err(format!("{quote} is not a 32-bit integer, as the other cells are").into());
        }
        map.notes.push(format!("{quote} is drawn as plain floor; use --walls if it is a wall"));
    }

    if rules.walls.is_none() && has_two_walls {
        map.notes.push("both # and * are drawn as walls; use --walls to choose one of them".into());
    }

    let ends = if rules.regions { None } else { ends(map, rules, letters, is_table)? };
    let goal = match ends {
        Some((start, target)) => {
            if is_table && rules.walls.is_none() {
                map.notes
                    .push("0 is drawn as a wall; use --walls 1 if the walls are the 1s".into());
            }
            Goal::Path { start, target }
        }
        // Packed digits are `luogu-cells`, where any digit makes a region.
        None => Goal::Regions {
            ones: (is_table && rules.walls.is_none()).then(|| mask(map, |c| c == '1')),
            needs_one: !map.rows.iter().any(Line::is_packed)
                || !map.has_header && map.cells.size() == TABLE,
        },
    };
    let moves = if rules.diagonals { &EIGHT } else { map.moves };
    Ok(Puzzle { open: mask(map, |c| !walls.contains(c)), moves, goal })
}

// For each end: its flag, or else its coordinates, its letter, or the article's.
fn ends(
    map: &Map,
    rules: &Rules,
    letters: [char; 2],
    is_table: bool,
) -> Result<Option<(Cell, Option<Cell>)>> {
    let (rows, cols) = map.cells.size();
    let end = |flag: &str, given: Option<Cell>, letter: char| -> Result<Option<Cell>> {
        let mut marks = find(map, move |c| c == letter);
        match (given, marks.next(), marks.next()) {
            (Some((row, col)), ..) if row >= rows || col >= cols => Err(format!(
                "{flag} {row},{col} is outside the {rows} x {cols} grid; rows and columns count from 0"
            )
            .into()),
            (None, _, Some(second)) => {
                Err(format!("{} appears again; use {flag} ROW,COL to choose one cell", map.quote(second)).into())
            }
            (given, mark, _) => Ok(given.or(mark)),
        }
    };
    let (start, target) = map.ends.unzip();
    let start = end("--from", rules.from.or(start), letters[0])?;
    let target = end("--to", rules.to.or(target), letters[1])?;

    if (rows, cols) == MAZE && !map.has_header && !is_table {
        return Ok(Some((start.unwrap_or(START), target.or(Some(TARGET)))));
    }
    if start.is_none() && target.is_some() {
        let letter = letters[0];
        return Err(format!(
            "there is a target but no start: mark the start with {letter}, or use --from"
        )
        .into());
    }
    Ok(start.map(|start| (start, target)))
}

/// A note, if the input could be meant for a maze program that would see another maze in it.
pub fn note_on_maze_programs(
    text: &str,
    map: &Map,
    puzzle: &Puzzle,
    rules: &Rules,
) -> Option<String> {
    let Goal::Path { start, target: Some(target) } = puzzle.goal else { return None };
    if map.rows.is_empty() || *rules != Rules::default() {
        return None;
    }
    let (format, name, how) = match map.ends {
        Some(_) => (Format::MazeSized, "maze-sized", "only * is a wall"),
        None if map.cells.size() == MAZE => (
            Format::Maze,
            "maze",
            "it reads no header, only * is a wall, and the path goes from (2,2) to (4,3)",
        ),
        None => return None,
    };
    let theirs = article::read(text, format)
        .ok()
        .filter(|theirs| theirs.cells.size() == puzzle.open.size())?;
    let is_same = theirs.ends == Some((start, target))
        && puzzle.open.cells().all(|cell| puzzle.open[cell] == (theirs.cells[cell] != '*'));
    (!is_same)
        .then(|| format!("the {name} program reads this input differently ({how}); use --as {name} to see its maze"))
}
