//! Flood fill: one wave from each open cell that no earlier wave has reached.

use super::moves::{neighbours, Move};
use super::{Cell, Grid};
use crate::search::{Search, Table};

/// The connected regions of a grid, numbered from zero in the order of their first cells, row by row.
///
/// ```
/// use ripple::{Grid, Regions, EIGHT, FOUR};
/// let map = Grid::new((2, 3), vec![1, 1, 0, 0, 0, 1]);
/// let regions = Regions::find(map.size(), &FOUR, |cell| map[cell] == 1);
/// assert_eq!((regions.count(), regions.sizes()), (2, &[2, 1][..]));
/// assert_eq!((regions.label((1, 2)), regions.label((1, 1))), (Some(1), None));
/// assert_eq!(Regions::find(map.size(), &EIGHT, |cell| map[cell] == 1).count(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Regions {
    /// The label plus one, so that zero means "in no region".
    marks: Grid<u32>,
    sizes: Vec<usize>,
}

impl Regions {
    /// Labels the open cells. O(cells x moves). Each of `moves` should have its opposite among them.
    pub fn find(size: Cell, moves: &[Move], is_open: impl Fn(Cell) -> bool) -> Self {
        let regions = Regions { marks: Grid::filled(size, 0), sizes: vec![0] };
        let mut search = Search::new(Painter(regions), []);
        for cell in Grid::filled(size, ()).cells() {
            if is_open(cell) && search.add_start(cell) {
                search.finish(|from| neighbours(size, from, moves).filter(|&to| is_open(to)));
                search.table.0.sizes.push(0);
            }
        }
        search.table.0.sizes.pop();
        search.table.0
    }

    /// How many regions there are. O(1).
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The region of `cell`, unless it is closed. O(1). Panics outside the grid.
    pub fn label(&self, cell: Cell) -> Option<usize> {
        (self.marks[cell] as usize).checked_sub(1)
    }

    /// The number of cells in each region, by label. O(1).
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}

/// A table that marks a cell with the last region, in place of its steps.
struct Painter(Regions);

impl Table<Cell> for Painter {
    #[inline]
    fn mark(&mut self, &cell: &Cell, _: usize) -> bool {
        let Regions { marks, sizes } = &mut self.0;
        let (is_new, label) = (marks[cell] == 0, sizes.len() - 1);
        if is_new {
            marks[cell] = label as u32 + 1;
            sizes[label] += 1;
        }
        is_new
    }

    fn steps(&self, &cell: &Cell) -> Option<usize> {
        self.0.label(cell)
    }
}
