//! The commonest search: from some starts over the open cells of a grid.
//!
//! Its time goes into touching memory, so the loop touches little: one small mark for each cell,
//! and a queue of 32-bit [places](Frame). The queue is an array that is never emptied, so it ends
//! up listing the cells in the order in which they were reached.

use super::frame::Frame;
use super::moves::Move;
use super::{outside, Cell, Grid};
use std::borrow::Borrow;
use std::collections::VecDeque;
use std::sync::OnceLock;

/// Which move first reached a cell, or one of the three values below.
type Mark = u16;
const WALL: Mark = Mark::MAX;
const NOT_REACHED: Mark = Mark::MAX - 1;
const START: Mark = Mark::MAX - 2;

impl<T> Grid<T> {
    /// Searches from all `starts` at once, by `moves`, over the cells whose value `is_open`.
    ///
    /// A start need not be open, and a move jumps over whatever lies between its ends.
    /// O(cells x moves), and 6 bytes a cell, or 10 once steps are asked for.
    /// Panics on a start outside the grid, or on over 65,000 moves.
    ///
    /// ```
    /// use ripple::{Grid, FOUR};
    /// let map = Grid::new((2, 3), b"A#B...".to_vec());
    /// let from_a = map.bfs([(0, 0)], &FOUR, |&tile| tile != b'#');
    /// assert_eq!((from_a.steps_to((0, 2)), from_a.steps_to((0, 1))), (Some(4), None));
    /// assert_eq!(from_a.path_to((1, 1)), Some(vec![(0, 0), (1, 0), (1, 1)]));
    /// assert_eq!(from_a.farthest(), Some(((0, 2), 4)));
    /// ```
    #[track_caller]
    pub fn bfs(
        &self,
        starts: impl IntoIterator<Item = Cell>,
        moves: &[Move],
        is_open: impl Fn(&T) -> bool,
    ) -> Distances {
        assert!(moves.len() <= usize::from(START), "there are too many moves");
        let frame = Frame::new(self.size, moves);
        assert!(u32::try_from(frame.places).is_ok(), "the grid is too large");
        let mut marks = vec![WALL; frame.places];
        for row in 0..self.size.0 {
            for (mark, value) in marks[frame.place((row, 0))..].iter_mut().zip(self.row(row)) {
                *mark = if is_open(value) { NOT_REACHED } else { WALL };
            }
        }

        let mut queue = Vec::with_capacity(self.values.len());
        for start in starts {
            if !frame.holds(start) {
                outside(start, self.size);
            }
            let place = frame.place(start);
            if marks[place] != START {
                marks[place] = START;
                queue.push(place as u32);
            }
        }
        let order = match frame.offsets[..] {
            // The usual numbers of moves each get a copy of the loop, which the compiler unrolls.
            [a, b, c, d] => spread(queue, &mut marks, [a, b, c, d]),
            [a, b, c, d, e, f, g, h] => spread(queue, &mut marks, [a, b, c, d, e, f, g, h]),
            _ => spread(queue, &mut marks, &frame.offsets),
        };
        Distances { frame, marks, order, steps: OnceLock::new() }
    }
}

/// The loop. Returns every place that has been in the queue.
fn spread(mut queue: Vec<u32>, marks: &mut [Mark], offsets: impl AsRef<[isize]>) -> Vec<u32> {
    let mut front = 0;
    while let Some(&from) = queue.get(front) {
        front += 1;
        for (which, &offset) in offsets.as_ref().iter().enumerate() {
            let to = (from as usize).wrapping_add_signed(offset);
            if marks[to] == NOT_REACHED {
                marks[to] = which as Mark;
                queue.push(to as u32);
            }
        }
    }
    queue
}

/// What [`Grid::bfs`] found: the steps and a path to each cell from its nearest start.
///
/// It answers the same questions as [`Paths`](crate::Paths), and two more about the grid.
#[derive(Clone, Debug)]
pub struct Distances {
    frame: Frame,
    marks: Vec<Mark>,
    /// The reached places, from near to far.
    order: Vec<u32>,
    /// The steps to each reached place. Paths do not need them, so they are counted on first use.
    steps: OnceLock<Vec<u32>>,
}

impl Distances {
    /// The fewest steps to `cell`, or `None` if it cannot be reached or is outside the grid.
    /// O(cells) at first, and then O(1).
    #[inline]
    pub fn steps_to(&self, cell: impl Borrow<Cell>) -> Option<usize> {
        let place = self.reached_place(*cell.borrow())?;
        Some(self.steps()[place] as usize)
    }

    /// A shortest path from a start to `cell`, both included. O(length).
    ///
    /// Of all shortest paths it is the one with the earliest start and then, step by step, the earliest move.
    pub fn path_to(&self, cell: impl Borrow<Cell>) -> Option<Vec<Cell>> {
        let end = self.reached_place(*cell.borrow())?;
        let way_back = std::iter::successors(Some(end), |&place| self.parent(place));
        let mut path: Vec<Cell> = way_back.map(|place| self.frame.cell(place)).collect();
        path.reverse();
        Some(path)
    }

    /// Every reached cell with its steps, in the order in which they were reached, which is from
    /// near to far. O(cells) in all.
    pub fn reached(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Cell, usize)> + ExactSizeIterator + '_ {
        let steps = self.steps();
        let places = self.order.iter().map(|&place| place as usize);
        places.map(|place| (self.frame.cell(place), steps[place] as usize))
    }

    /// The cell with the most steps, and those steps. Of several, it is the one reached first.
    /// `None` if there was no start. O(cells).
    pub fn farthest(&self) -> Option<(Cell, usize)> {
        let (_, most) = self.reached().next_back()?;
        self.reached().rev().take_while(|&(_, steps)| steps == most).last()
    }

    /// Each cell's [steps](Self::steps_to), as a grid. O(cells).
    ///
    /// ```
    /// let map = ripple::Grid::new((2, 2), b".#..".to_vec());
    /// let steps = map.bfs([(0, 0)], &ripple::FOUR, |&tile| tile == b'.').to_grid();
    /// assert_eq!(steps.row(0), [Some(0), None]);
    /// assert_eq!(steps.map(|steps| steps.map_or(-1, |n| n as i64)).to_string(), "0 -1\n1 2");
    /// ```
    pub fn to_grid(&self) -> Grid<Option<usize>> {
        Grid::from_fn(self.frame.size, |cell| self.steps_to(cell))
    }

    /// The cells whose nearest start is `start`, from near to far. A tie goes to the earlier start. O(moves) each.
    ///
    /// ```
    /// let row = ripple::Grid::filled((1, 5), b'.');
    /// let race = row.bfs([(0, 0), (0, 4)], &ripple::FOUR, |_| true);
    /// assert!(race.reached_from((0, 4)).eq([(0, 4), (0, 3)]));
    /// ```
    pub fn reached_from(&self, start: impl Borrow<Cell>) -> impl Iterator<Item = Cell> + '_ {
        let start = self.reached_place(*start.borrow());
        let mut queue = VecDeque::from_iter(start.filter(|&place| self.marks[place] == START));
        std::iter::from_fn(move || {
            let from = queue.pop_front()?;
            for (which, &offset) in self.frame.offsets.iter().enumerate() {
                let to = from.wrapping_add_signed(offset);
                if self.marks[to] == which as Mark {
                    queue.push_back(to);
                }
            }
            Some(self.frame.cell(from))
        })
    }

    #[inline]
    fn reached_place(&self, cell: Cell) -> Option<usize> {
        let place = self.frame.holds(cell).then(|| self.frame.place(cell))?;
        (self.marks[place] <= START).then_some(place)
    }

    /// Undoes the move that reached `place`. A start has no parent.
    #[inline]
    fn parent(&self, place: usize) -> Option<usize> {
        let offset = self.frame.offsets.get(usize::from(self.marks[place]))?;
        Some(place.wrapping_add_signed(-offset))
    }

    #[inline]
    fn steps(&self) -> &[u32] {
        self.steps.get_or_init(|| {
            let mut steps = vec![0; self.frame.places];
            for place in self.order.iter().map(|&place| place as usize) {
                steps[place] = self.parent(place).map_or(0, |parent| steps[parent] + 1);
            }
            steps
        })
    }
}
