//! Hadlock's search, a word at a time.
//!
//! A move is "toward" if it nears the goal's row, or goes to the side where the goal lies as seen
//! from the start. A path's length is fixed by its ends and its other moves, its detour. So the
//! paths with the least detour are the shortest, and this is a 0-1 BFS: a level floods all its
//! moves toward, in any order, and its moves away are the seeds of the next.

mod board;
mod flood;
mod trace;

use super::{route::Route, LEFT, RIGHT};
use crate::bits::simd::accelerated;
use crate::bits::BitGrid;
use crate::grid::Cell;
use board::{pad_rows, Board};
use flood::{flood, SeedList, Seeds};

// Costs, counted in cells of the queue search. Flooding one word costs about one.
const COST_OF_A_WAVE: usize = 4;

pub enum Outcome {
    Found(Route),
    NoPath,
    GaveUp,
}

// Gives up on having cost `allowance` more than the queue would have. The grid's cells stay as they are
// then, except that the start is floor.
pub fn search(grid: &mut BitGrid, start: Cell, goal: Cell, allowance: usize) -> Outcome {
    let mut even = pad_rows(grid);
    let count = grid.words.len();
    // Memory that the process has already is much cheaper than new memory, unless most is missing.
    if even.len() < count / 2 {
        even = vec![0; count];
    } else {
        even.clear();
        even.resize(count, 0);
    }
    let mut odd = vec![0; count];
    accelerated(
        #[inline(always)]
        || {
            // Cut to one length, so that one bounds check serves all three.
            let (free, even, odd) =
                (&mut grid.words[..count], &mut even[..count], &mut odd[..count]);
            let (width, ahead) = (grid.stride / 64, if start.1 <= goal.1 { RIGHT } else { LEFT });
            let mut board = Board { free, even, odd, width, goal_row: goal.0 * width, ahead };
            levels(&mut board, start, goal, allowance)
        },
    )
}

#[inline(always)]
fn levels(board: &mut Board, start: Cell, goal: Cell, mut allowance: usize) -> Outcome {
    let (from, to) = (board.patch(start), board.patch(goal));
    board.free[from.0] |= from.1;
    let mut wave = SeedList { items: vec![Seeds(from.0 as u32, from.1)], count: 1 };
    let (mut now, mut later, mut detour) = (SeedList::default(), SeedList::default(), 0);
    loop {
        for seeds in wave.items[..wave.count].chunks(256) {
            allowance += match board.ahead {
                RIGHT => flood::<RIGHT>(board, detour, seeds, &mut now, &mut later),
                _ => flood::<LEFT>(board, detour, seeds, &mut now, &mut later),
            };
        }
        let cost = COST_OF_A_WAVE + std::mem::take(&mut wave.count);
        if cost > allowance {
            (0..board.free.len()).for_each(|word| board.free[word] |= board.seen(word));
            return Outcome::GaveUp;
        }
        allowance -= cost;
        if now.count > 0 {
            std::mem::swap(&mut wave, &mut now);
        } else if board.seen(to.0) & to.1 != 0 {
            return Outcome::Found(trace::trace(board, start, goal));
        } else if later.count == 0 {
            return Outcome::NoPath;
        } else {
            std::mem::swap(&mut wave, &mut later);
            detour += 1;
        }
    }
}
