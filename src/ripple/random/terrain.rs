//! Maps of floor and wall that bring out the usual mistakes in a search.

use super::Random;
use crate::grid::moves::FOUR;
use crate::grid::{Cell, Grid};
use crate::io::Result;

const FLOOR: u8 = b'.';
const WALL: u8 = b'#';

impl Random {
    /// A map of `.` and `#` in the shape that `name` stands for. O(cells).
    ///
    /// | Name | Shape | Catches |
    /// |---|---|---|
    /// | `open`, `solid` | All floor, or all wall | Marking a cell only as it leaves the queue |
    /// | `random-30` | Each cell is a wall in 30 of 100 cases | A stack in place of the queue |
    /// | `checkerboard` | As many regions as there can be | Clearing a table for each region |
    /// | `snake`, `spiral` | One corridor through half of the cells | Deep recursion, short integers |
    /// | `stairs` | One diagonal corridor through two thirds of them | A path built in quadratic time |
    /// | `comb` | Columns that join only in the last row | Labelling regions in one pass |
    /// | `maze` | Corridors with one route between any two cells | Giving up in a dead end |
    /// | `loops` | A maze with some walls taken out | A route that is not the shortest |
    /// | `branches` | A tree with very many leaves equally far from its middle | A queue that is too small |
    ///
    /// ```
    /// let map = ripple::Random::new(1).terrain((3, 3), "snake")?;
    /// assert_eq!(map.values(), b"...##....");
    /// # Ok::<(), ripple::Error>(())
    /// ```
    #[inline] // Only generators call it, so the other programs need not compile it.
    pub fn terrain(&mut self, size: Cell, name: &str) -> Result<Grid<u8>> {
        let (rows, cols) = size;
        if let Some(Ok(percent)) = name.strip_prefix("random-").map(str::parse) {
            return Ok(self.grid(size, FLOOR, WALL, percent));
        }
        Ok(match name {
            "open" => Grid::filled(size, FLOOR),
            "solid" => Grid::filled(size, WALL),
            "checkerboard" => pattern(size, |(row, col)| (row + col) % 2 == 0),
            "comb" => pattern(size, |(row, col)| col % 2 == 0 || row == rows - 1),
            "snake" => pattern(size, |(row, col)| {
                let gap = if row % 4 == 1 { cols - 1 } else { 0 };
                row % 2 == 0 || col == gap
            }),
            "spiral" => spiral(size),
            "stairs" => stairs(size),
            "maze" => self.maze(size),
            "loops" => {
                let maze = self.maze(size);
                pattern(size, |cell| maze[cell] == FLOOR || self.chance(5))
            }
            "branches" => branches(size),
            _ => return Err(format!("no terrain is named {name:?}").into()),
        })
    }

    /// Two cells of `.` that are joined by a long route, which in a tree is the longest. O(cells).
    /// They are the same cell if no two that were tried are joined. Panics if there is no `.`.
    ///
    /// ```
    /// let corridor = ripple::Grid::filled((1, 9), b'.');
    /// let (start, goal) = ripple::Random::new(1).far_apart(&corridor);
    /// assert_eq!(start.1.abs_diff(goal.1), 8);
    /// ```
    #[inline]
    pub fn far_apart(&mut self, map: &Grid<u8>) -> (Cell, Cell) {
        let floor: Vec<Cell> = map.find_all(FLOOR).collect();
        let farthest_from = |start: Cell| {
            let distances = map.bfs([start], &FOUR, |&tile| tile == FLOOR);
            let reached = floor.iter().filter_map(|&cell| Some((distances.steps_to(cell)?, cell)));
            reached.max().expect("the start is reached")
        };
        // A single try might start in a small region.
        let tries = (0..4).map(|_| farthest_from(self.pick(&floor)));
        let (_, start) = tries.max().expect("there are four tries");
        let (_, goal) = farthest_from(start);
        (start, goal)
    }

    /// Digs depth first between the cells whose row and column are both even.
    #[inline]
    fn maze(&mut self, size: Cell) -> Grid<u8> {
        const JUMPS: [(isize, isize); 4] = [(2, 0), (-2, 0), (0, 2), (0, -2)];
        let mut map = Grid::filled(size, WALL);
        let mut trail = vec![(0, 0)];
        while let Some(&here) = trail.last() {
            map[here] = FLOOR;
            let undug: Vec<Cell> =
                map.neighbours(here, &JUMPS).filter(|&cell| map[cell] == WALL).collect();
            if undug.is_empty() {
                trail.pop();
                continue;
            }
            let next = self.pick(&undug);
            map[((here.0 + next.0) / 2, (here.1 + next.1) / 2)] = FLOOR;
            trail.push(next);
        }
        map
    }
}

fn pattern(size: Cell, mut is_floor: impl FnMut(Cell) -> bool) -> Grid<u8> {
    Grid::from_fn(size, |cell| if is_floor(cell) { FLOOR } else { WALL })
}

/// Digs straight on from the top left, and turns right where the corridor would touch itself.
#[inline]
fn spiral(size: Cell) -> Grid<u8> {
    let mut map = Grid::filled(size, WALL);
    let mut next = Some(((0, 0), (0, 1)));
    while let Some((here, (down, right))) = next {
        map[here] = FLOOR;
        next = [(down, right), (right, -down)].into_iter().find_map(|step| {
            let to = map.neighbours(here, &[step]).next().filter(|&to| map[to] == WALL)?;
            let touched = map.neighbours(to, &FOUR).filter(|&cell| map[cell] == FLOOR).count();
            (touched == 1).then_some((to, step))
        });
    }
    map
}

/// Every third diagonal is a wall, with a gap at one end.
#[inline]
fn stairs((rows, cols): Cell) -> Grid<u8> {
    pattern((rows, cols), |(row, col)| {
        let diagonal = row + col;
        let is_upper_end = row == 0 || col == cols - 1;
        let is_lower_end = col == 0 || row == rows - 1;
        let is_gap = if diagonal % 6 == 2 { is_upper_end } else { is_lower_end };
        diagonal % 3 != 2 || is_gap
    })
}

/// An H, with a smaller H at each of its four tips, and so on.
#[inline]
fn branches((rows, cols): Cell) -> Grid<u8> {
    let mut map = Grid::filled((rows, cols), WALL);
    let mut middles = vec![(rows / 2, cols / 2)];
    map[middles[0]] = FLOOR;
    let mut arm = (rows.min(cols) / 4 + 1).next_power_of_two() / 2;
    while arm >= 2 {
        let mut tips = Vec::new();
        for (row, col) in middles {
            for offset in 0..=2 * arm {
                map[(row, col - arm + offset)] = FLOOR;
                map[(row - arm + offset, col - arm)] = FLOOR;
                map[(row - arm + offset, col + arm)] = FLOOR;
            }
            for tip_row in [row - arm, row + arm] {
                tips.extend([(tip_row, col - arm), (tip_row, col + arm)]);
            }
        }
        middles = tips;
        arm /= 2;
    }
    map
}
