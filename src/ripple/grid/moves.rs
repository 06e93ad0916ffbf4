//! The ways to step from a cell. Their order decides which of several shortest paths is found.

use super::Cell;

/// What a move adds to (row, column). Any slice of these is a set of moves.
pub type Move = (isize, isize);

/// Down, up, right, left.
pub const FOUR: [Move; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// [`FOUR`], then the diagonals.
pub const EIGHT: [Move; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A chess knight's jumps.
pub const KNIGHT: [Move; 8] =
    [(2, 1), (2, -1), (-2, 1), (-2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2)];

/// The cells within `size` that are one of `moves` from `cell`, in the order of `moves`. O(1) each.
/// Below zero wraps to a huge number, so one test covers both edges.
///
/// ```
/// use ripple::{neighbours, EIGHT, KNIGHT};
/// assert!(neighbours((8, 8), (0, 0), &KNIGHT).eq([(2, 1), (1, 2)]));
/// assert_eq!(neighbours((3, 3), (1, 1), &EIGHT).count(), 8);
/// assert!(neighbours((1, 9), (0, 4), &[(0, 3), (0, -5)]).eq([(0, 7)]));
/// ```
#[inline]
pub fn neighbours(size: Cell, cell: Cell, moves: &[Move]) -> impl Iterator<Item = Cell> + '_ {
    let add = usize::wrapping_add_signed;
    let cells = moves.iter().map(move |step| (add(cell.0, step.0), add(cell.1, step.1)));
    cells.filter(move |to| to.0 < size.0 && to.1 < size.1)
}

/// The up to six neighbours of (layer, row, column) within `size`: [`FOUR`] in its layer, then the
/// next layer, then the one before. O(1) each.
///
/// ```
/// assert!(ripple::neighbours_3d((2, 1, 2), (0, 0, 0)).eq([(0, 0, 1), (1, 0, 0)]));
/// ```
#[inline]
pub fn neighbours_3d(
    (layers, rows, cols): (usize, usize, usize),
    (layer, row, col): (usize, usize, usize),
) -> impl Iterator<Item = (usize, usize, usize)> {
    let beside = neighbours((rows, cols), (row, col), &FOUR).map(move |to| (layer, to.0, to.1));
    let stacked = [layer + 1, layer.wrapping_sub(1)].into_iter().filter(move |&to| to < layers);
    beside.chain(stacked.map(move |to| (to, row, col)))
}

/// A path as a word over `D`, `U`, `R` and `L`. O(length). Panics on a step that is not one of [`FOUR`].
///
/// ```
/// assert_eq!(ripple::letters(&[(0, 0), (1, 0), (1, 1), (0, 1)]), "DRU");
/// ```
pub fn letters(path: &[Cell]) -> String {
    let letter = |pair: &[Cell]| {
        let down = pair[1].0.wrapping_sub(pair[0].0) as isize;
        let right = pair[1].1.wrapping_sub(pair[0].1) as isize;
        match (down, right) {
            (1, 0) => 'D',
            (-1, 0) => 'U',
            (0, 1) => 'R',
            (0, -1) => 'L',
            _ => panic!("a step must go down, up, right or left"),
        }
    };
    path.windows(2).map(letter).collect()
}
