//! Reads the queue search's path out of the parities.
//!
//! The queue finds the first of the shortest paths, comparing moves as down, up, right, left. So
//! mark, backward from the goal, every cell on a shortest path. Then walk from the start, always
//! taking the first move onto a marked cell that is one step further.
//!
//! Two neighbours' distances differ by exactly one. A move toward the goal leads further if it
//! keeps the detour, and a move away if it changes it, so the detour's parity is enough.

use super::*;

/// First walls up the floor that was never reached, which frees `free` to hold the marks.
#[inline(always)]
pub fn trace(board: &mut Board, mut at: Patch, goal: Patch, mut route: Route) -> Route {
    board.floor.iter_mut().zip(&*board.free).for_each(|(floor, free)| *floor &= !free);
    mark(board, goal);
    while at != goal {
        let (word, cell) = at;
        let marked = |word: usize| board.floor[word] & board.free[word];
        for way in [DOWN, UP, RIGHT, LEFT] {
            if cell & further(board, word, way) & board.leading_to(word, way, marked) != 0 {
                route.push(way, 1);
                at = match inside(cell, way) {
                    0 => (beside(word, board.height, way), across(cell, way)),
                    next => (word, next),
                };
                break;
            }
        }
    }
    route
}

/// A cell is marked by putting it back into `free`. The stack finishes a row before the next.
#[inline(always)]
fn mark(board: &mut Board, goal: Patch) {
    let mut stack = vec![goal];
    while let Some((word, seeds)) = stack.pop() {
        let mut cells = seeds & !board.free[word];
        if cells == 0 {
            continue;
        }
        board.free[word] |= cells;
        let (right, left) = (back(board, word, RIGHT), back(board, word, LEFT));
        if right | left != 0 {
            cells = slide(cells, right << 1, RIGHT) | slide(cells, left >> 1, LEFT);
            board.free[word] |= cells;
        }
        let (down, up) = (back(board, word, DOWN), back(board, word, UP));
        for (way, from) in [(DOWN, down), (UP, up), (RIGHT, right), (LEFT, left)] {
            if across(cells & from, way) != 0 {
                stack.push((beside(word, board.height, way), across(cells & from, way)));
            }
        }
    }
}

/// The cells of `word` from which this move, if it ends on floor, leads further from the start.
#[inline(always)]
fn further(board: &Board, word: usize, direction: usize) -> u64 {
    let changes = board.odd[word] ^ board.leading_to(word, direction, |word| board.odd[word]);
    changes ^ if board.goal.is_toward(word, direction) { !0 } else { 0 }
}

/// The cells of `word` from which this move leads to a nearer cell that is not yet marked.
#[inline(always)]
fn back(board: &Board, word: usize, direction: usize) -> u64 {
    let unmarked = |word: usize| board.floor[word] & !board.free[word];
    match board.leading_to(word, direction, unmarked) {
        0 => 0,
        cells => cells & !further(board, word, direction),
    }
}
