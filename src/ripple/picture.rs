//! A search as plain text, to look at while debugging.

use crate::grid::{cells, Cell};
use std::collections::HashSet;

/// The most rows and characters of a picture with numbers, and of a sketch without them.
const NUMBERED: Cell = (100, 200);
const SKETCH: Cell = (50, 100);

/// Draws a grid of `size`: walls as `#`, each cell's `number` or else a dot, and `path` in brackets.
///
/// A grid that would take over 100 rows or 200 characters a row becomes a sketch of at most 50 x 100
/// characters, with a key below it. O(cells + path). It panics only if a closure does.
///
/// ```
/// use ripple::{picture, Grid, FOUR};
/// let map = Grid::new((2, 4), b".#.#...#".to_vec());
/// let search = map.bfs([(0, 0)], &FOUR, |&tile| tile != b'#');
/// let path = search.path_to((1, 1)).unwrap();
///
/// let text = picture(map.size(), |c| map[c] == b'#', |c| search.steps_to(c), &path);
/// eprint!("{text}");
/// assert!(text.ends_with("0 |[0]### 4 ###\n1 |[1][2] 3 ###\n"));
/// ```
pub fn picture(
    size: Cell,
    is_wall: impl Fn(Cell) -> bool,
    number: impl Fn(Cell) -> Option<usize>,
    path: &[Cell],
) -> String {
    let largest = cells(size).filter_map(&number).max().unwrap_or(0);
    let digits = largest.max(size.1.saturating_sub(1)).to_string().len();
    if size.0 > NUMBERED.0 || size.1 > NUMBERED.1 / (digits + 2) {
        return sketch(size, is_wall, |cell| number(cell).is_some(), path);
    }

    let path: HashSet<&Cell> = path.iter().collect();
    let draw = |cell| {
        // A number or a path on a wall stays visible: it may be the bug.
        let text = match (number(cell), is_wall(cell)) {
            (Some(number), _) => number.to_string(),
            (None, true) => "#".repeat(digits),
            (None, false) => ".".to_string(),
        };
        match (path.contains(&cell), is_wall(cell)) {
            (true, _) => format!("[{text:>digits$}]"),
            (false, true) => format!("#{text:#>digits$}#"),
            (false, false) => format!(" {text:>digits$} "),
        }
    };
    let margin = size.0.saturating_sub(1).to_string().len();
    let ruler: String = (0..size.1).map(|col| format!(" {col:>digits$} ")).collect();
    let mut text = format!("{:margin$}  {}\n", "", ruler.trim_end());
    text += &format!("{:margin$} +{}\n", "", "-".repeat(ruler.len()));
    for row in 0..size.0 {
        let cells: String = (0..size.1).map(|col| draw((row, col))).collect();
        text += &format!("{row:>margin$} |{}\n", cells.trim_end());
    }
    text
}

/// One character for each block of cells.
fn sketch(
    (rows, cols): Cell,
    is_wall: impl Fn(Cell) -> bool,
    is_reached: impl Fn(Cell) -> bool,
    path: &[Cell],
) -> String {
    let (tall, wide) =
        (rows.saturating_sub(1) / SKETCH.0 + 1, cols.saturating_sub(1) / SKETCH.1 + 1);
    let crossed: HashSet<Cell> = path.iter().map(|cell| (cell.0 / tall, cell.1 / wide)).collect();
    let mut text = String::new();
    for top in (0..rows).step_by(tall) {
        for left in (0..cols).step_by(wide) {
            let mut block = (top..rows.min(top + tall))
                .flat_map(|row| (left..cols.min(left + wide)).map(move |col| (row, col)));
            text.push(if crossed.contains(&(top / tall, left / wide)) {
                '@'
            } else if block.clone().any(&is_reached) {
                '~'
            } else if block.all(&is_wall) {
                '#'
            } else {
                '.'
            });
        }
        text.push('\n');
    }
    text + &format!(
        "{tall} x {wide} cells to a character: @ path, ~ reached, . not reached, # wall\n"
    )
}
