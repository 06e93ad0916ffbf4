//! Hadlock's search, a word at a time.
//!
//! A move is "toward" if it nears the goal's row, or goes to the side where the goal lies as seen
//! from the start. A path's length is fixed by its ends and its other moves, its detour. So the
//! paths with the least detour are the shortest, and this is a 0-1 BFS: a level floods all its
//! moves toward, in any order, and its moves away are the seeds of the next.

mod board;
mod flood;
mod trace;

use super::*;
use board::*;
use flood::{flood, SeedList, Seeds};
use std::mem::{swap, take};

/// Costs are counted in cells of the queue search. Flooding one word costs about one.
const COST_OF_A_WAVE: usize = 4;
/// A search that gets this far is likely to be long, and to repay filling in dead ends.
const LONG_DETOUR: usize = if cfg!(test) { 2 } else { 64 };

pub struct GaveUp;

/// The goal must be floor, or the start. Gives up on having cost `allowance` more than the queue would have. The grid then still has
/// every shortest path, in rows again. Meanwhile its words serve as `free`, since new memory is slow.
#[inline(always)]
pub fn search(
    grid: &mut BitGrid,
    start: Cell,
    goal: Cell,
    mut allowance: usize,
) -> Result<Option<Route>, GaveUp> {
    if allowance == 0 {
        return Err(GaveUp);
    }
    let floor = &mut strips(grid)[..];
    floor.clone_into(&mut grid.words);
    let (free, odd) = (&mut grid.words[..], &mut vec![0; floor.len()]);
    let (height, side) = (grid.size.0 + 1, if start.1 <= goal.1 { RIGHT } else { LEFT });
    let (row, unit) = (goal.0 as u64, u64::MAX / height as u64 + 1);
    let board = &mut Board { floor, free, odd, height, goal: Goal { side, row, unit } };

    let (from, to) = (board.patch(start), board.patch(goal));
    board.floor[from.0] |= from.1;
    board.free[from.0] |= from.1;
    let mut wave = SeedList { items: vec![Seeds(from.0 as u32, from.1)], count: 1 };
    let (mut next, mut detour) = (<[SeedList; 2]>::default(), 0);
    loop {
        for seeds in wave.items[..wave.count].chunks(256) {
            allowance += match side {
                RIGHT => flood::<RIGHT>(board, detour, seeds, &mut next),
                _ => flood::<LEFT>(board, detour, seeds, &mut next),
            };
        }
        let cost = COST_OF_A_WAVE + take(&mut wave.count);
        if cost > allowance {
            let width = board.free.len() / height;
            for (row, words) in board.free.chunks_mut(width).enumerate() {
                (0..width).for_each(|strip| words[strip] = board.floor[strip * height + row]);
            }
            grid.stride = 64 * width;
            return Err(GaveUp);
        }
        allowance -= cost;
        if next[0].count > 0 {
            swap(&mut wave, &mut next[0]);
        } else if board.free[to.0] & to.1 == 0 {
            return Ok(Some(trace::trace(board, from, to, Route::new(start, 0))));
        } else if next[1].count == 0 {
            return Ok(None);
        } else {
            swap(&mut wave, &mut next[1]);
            detour += 1;
            if detour == LONG_DETOUR {
                dead_ends::fill(board.floor, height, [from, to]);
                board.free.iter_mut().zip(&*board.floor).for_each(|(free, floor)| *free &= floor);
            }
        }
    }
}
