//! A rectangle of values in one flat vector.

pub mod bfs;
mod display;
mod frame;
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
    #[track_caller]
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

    /// Asks `value` for each cell, row by row. O(cells).
    ///
    /// ```
    /// let table = ripple::Grid::from_fn((2, 3), |(row, col)| 10 * row + col);
    /// assert_eq!(table.row(1), [10, 11, 12]);
    /// ```
    pub fn from_fn(size: Cell, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.0 * size.1);
        values.extend(cells(size).map(value));
        Self::new(size, values)
    }

    /// (rows, columns). O(1).
    pub fn size(&self) -> Cell {
        self.size
    }

    /// The values of one row. O(1). Panics outside the grid.
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.size.1..][..self.size.1]
    }

    /// All values, row by row. O(1).
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every cell, row by row. O(1) each.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        cells(self.size)
    }

    /// The value at `cell`, or `None` outside the grid. O(1).
    ///
    /// ```
    /// let grid = ripple::Grid::new((1, 2), vec![7, 8]);
    /// assert_eq!((grid.get((0, 1)), grid.get((0, 2))), (Some(&8), None));
    /// ```
    pub fn get(&self, cell: Cell) -> Option<&T> {
        (cell.0 < self.size.0 && cell.1 < self.size.1).then(|| &self[cell])
    }

    /// Whether `cell` is in the grid's first or last row or column. O(1).
    pub fn is_on_edge(&self, (row, col): Cell) -> bool {
        let (rows, cols) = self.size;
        row < rows && col < cols && (row == 0 || col == 0 || row == rows - 1 || col == cols - 1)
    }

    /// Every cell that holds `value`, row by row. O(cells) in all.
    ///
    /// ```
    /// let grid = ripple::Grid::new((2, 2), b"M..M".to_vec());
    /// assert!(grid.find_all(b'M').eq([(0, 0), (1, 1)]));
    /// ```
    pub fn find_all(&self, value: T) -> impl Iterator<Item = Cell> + '_
    where
        T: PartialEq,
    {
        let mut row = 0;
        let mut col = 0;
        std::iter::from_fn(move || {
            while row < self.size.0 {
                let rest = &self.row(row)[col..];
                // `contains` rules out a row of bytes much faster than `position` does.
                if col > 0 || rest.contains(&value) {
                    if let Some(gap) = rest.iter().position(|held| *held == value) {
                        col += gap + 1;
                        return Some((row, col - 1));
                    }
                }
                row += 1;
                col = 0;
            }
            None
        })
    }

    /// A grid of what `change` makes of each value. O(cells).
    ///
    /// ```
    /// let digits = ripple::Grid::new((1, 2), b"42".to_vec());
    /// assert_eq!(digits.map(|digit| digit - b'0').row(0), [4, 2]);
    /// ```
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.size, self.values.iter().map(change).collect())
    }

    /// A copy with a ring of `value` around it, in which each cell is one down and one to the right. O(cells).
    ///
    /// ```
    /// let island = ripple::Grid::new((1, 1), vec!['#']);
    /// assert_eq!(island.with_border('~').to_string(), "~~~\n~#~\n~~~");
    /// ```
    pub fn with_border(&self, value: T) -> Self
    where
        T: Clone,
    {
        let mut larger = Grid::filled((self.size.0 + 2, self.size.1 + 2), value);
        for (row, col) in self.cells() {
            larger[(row + 1, col + 1)] = self[(row, col)].clone();
        }
        larger
    }

    /// The cells of this grid that are one of `moves` from `cell`, in the order of `moves`. O(1) each.
    pub fn neighbours<'a>(&self, cell: Cell, moves: &'a [Move]) -> impl Iterator<Item = Cell> + 'a {
        neighbours(self.size, cell, moves)
    }

    #[track_caller]
    fn offset(&self, (row, col): Cell) -> usize {
        if row >= self.size.0 || col >= self.size.1 {
            outside((row, col), self.size);
        }
        row * self.size.1 + col
    }
}

impl<T: Copy + PartialEq + Into<char>> Grid<T> {
    /// The cell that holds `mark`, or an error if none or several do. O(cells).
    ///
    /// ```
    /// let grid = ripple::Grid::new((1, 3), b".A.".to_vec());
    /// assert_eq!(grid.only(b'A').unwrap(), (0, 1));
    /// assert_eq!(grid.only(b'B').unwrap_err().to_string(), "expected one 'B' in the grid, found none");
    /// ```
    pub fn only(&self, mark: T) -> Result<Cell> {
        only(mark, self.find_all(mark))
    }
}

#[cold]
#[track_caller]
fn outside(cell: Cell, (rows, cols): Cell) -> ! {
    panic!("cell {cell:?} is outside the grid of {rows} rows and {cols} columns")
}

pub fn cells((rows, cols): Cell) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

pub fn only(mark: impl Into<char>, mut cells: impl Iterator<Item = Cell>) -> Result<Cell> {
    let found = match (cells.next(), cells.next()) {
        (Some(cell), None) => return Ok(cell),
        (_, Some((row, col))) => format!("another in row {}, column {}", row + 1, col + 1),
        (None, None) => "none".into(),
    };
    Err(format!("expected one {:?} in the grid, found {found}", mark.into()).into())
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}
