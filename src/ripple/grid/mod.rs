//! A rectangle of values in one flat vector.

pub mod moves;
pub mod regions;

use crate::io::Result;
use moves::{neighbours, Move};
use std::ops::{Index, IndexMut};

/// (row, column), from zero. A size is the same pair: (rows, columns).
pub type Cell = (usize, usize);

/// A value for each cell. Indexing is O(1), and panics outside the grid.
///
/// ```
/// use ripple::{Grid, FOUR};
/// let mut grid = Grid::filled((2, 3), 0);
/// grid[(1, 2)] = 7;
/// assert_eq!((grid.size(), grid.row(1)), ((2, 3), &[0, 0, 7][..]));
/// assert!(grid.cells().filter(|&cell| grid[cell] == 7).eq([(1, 2)]));
/// assert!(grid.neighbours((0, 0), &FOUR).eq([(1, 0), (0, 1)]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Cell,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// Takes `values` row by row. O(1). Panics unless there is one for each cell.
    ///
    /// ```
    /// assert_eq!(ripple::Grid::new((2, 2), vec![1, 2, 3, 4])[(1, 0)], 3);
    /// ```
    pub fn new(size: Cell, values: Vec<T>) -> Self {
        assert_eq!(size.0.checked_mul(size.1), Some(values.len()));
        Grid { size, values }
    }

    /// Gives every cell the same value. O(cells).
    pub fn filled(size: Cell, value: T) -> Self
    where
        T: Clone,
    {
        Self::new(size, vec![value; size.0 * size.1])
    }

    /// (rows, columns). O(1).
    pub fn size(&self) -> Cell {
        self.size
    }

    /// The values of one row. O(1). Panics outside the grid.
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.size.1..][..self.size.1]
    }

    /// All values, row by row. O(1).
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every cell, row by row. O(1) each.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let (rows, cols) = self.size;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// The cells of this grid that are one of `moves` from `cell`, in the order of `moves`. O(1) each.
    pub fn neighbours<'a>(&self, cell: Cell, moves: &'a [Move]) -> impl Iterator<Item = Cell> + 'a {
        neighbours(self.size, cell, moves)
    }

    fn offset(&self, (row, col): Cell) -> usize {
        assert!(row < self.size.0 && col < self.size.1, "outside the grid");
        row * self.size.1 + col
    }
}

impl Grid<u8> {
    /// The cell that holds `mark`, or an error if none or several do. O(cells).
    ///
    /// ```
    /// let grid = ripple::Grid::new((1, 3), b".A.".to_vec());
    /// assert_eq!(grid.only(b'A').unwrap(), (0, 1));
    /// assert_eq!(grid.only(b'B').unwrap_err().to_string(), "expected one 'B' in the grid, found none");
    /// ```
    pub fn only(&self, mark: u8) -> Result<Cell> {
        only(mark, self.cells().filter(|&cell| self[cell] == mark))
    }
}

pub fn only(mark: u8, mut cells: impl Iterator<Item = Cell>) -> Result<Cell> {
    let found = match (cells.next(), cells.next()) {
        (Some(cell), None) => return Ok(cell),
        (_, Some((row, col))) => format!("another in row {}, column {}", row + 1, col + 1),
        (None, None) => "none".into(),
    };
    Err(format!("expected one {:?} in the grid, found {found}", mark as char).into())
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}
