//! Walks while there is only one way on.
//!
//! Every path from here must make these moves, so they go straight into the route with no search.
//! A corridor's cells touch nothing but each other, so closing the last one shuts them all off.

use super::*;

/// From the closed cell `at`, goes to the goal, a fork or a dead end. Closes that cell and returns it.
/// Only a second move in one direction is worth a look further ahead.
#[inline(always)]
pub fn follow(grid: &mut BitGrid, mut at: usize, goal: usize, route: &mut Route) -> usize {
    let (offsets, mut back) = (offsets(grid.stride), None);
    while at != goal {
        let is_open = |way: usize| back != Some(way) && grid.is_open(at.wrapping_add(offsets[way]));
        let direction = match (is_open(DOWN), is_open(UP), is_open(RIGHT), is_open(LEFT)) {
            (true, false, false, false) => DOWN,
            (false, true, false, false) => UP,
            (false, false, true, false) => RIGHT,
            (false, false, false, true) => LEFT,
            _ => break,
        };
        let behind = back.replace(direction ^ 1);
        let count = if behind == back { straight_run(grid, at, direction, goal) } else { 1 };
        route.push(direction, count);
        at = at.wrapping_add(offsets[direction].wrapping_mul(count));
    }
    if let Some(back) = back {
        grid.close(at);
        grid.close(at.wrapping_add(offsets[back]));
    }
    at
}

/// How many moves lead straight on from `at`, past no side opening and not past the goal.
/// Along a row, `straight` tests 64 cells at once for floor ahead and wall above and below.
#[inline(always)]
fn straight_run(grid: &BitGrid, at: usize, direction: usize, goal: usize) -> usize {
    let ahead = offsets(grid.stride)[direction];
    let straight = |first: usize| {
        let bits = |offset: usize| grid.bits_from(first.wrapping_add(offset));
        bits(ahead) & !(bits(grid.stride) | bits(grid.stride.wrapping_neg()))
    };
    let along_column = || {
        let mut cell = at;
        for count in 1..LONGEST_PUSH {
            cell = cell.wrapping_add(ahead);
            if grid.bits_from(cell.wrapping_sub(1)) & 0b111 != 0b010 || cell == goal {
                return count - usize::from(!grid.is_open(cell));
            }
        }
        LONGEST_PUSH - 1
    };
    match direction {
        RIGHT => (straight(at).trailing_ones() as usize).min(goal.wrapping_sub(at)),
        LEFT => (straight(at.wrapping_sub(63)).leading_ones() as usize).min(at.wrapping_sub(goal)),
        _ => along_column(),
    }
    .min(LONGEST_PUSH)
}
