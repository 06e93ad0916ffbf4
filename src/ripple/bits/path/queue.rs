//! The article's search, on bits.
//!
//! Each cell keeps the move that reached it. When the queue holds a single cell, every path must
//! pass there. The route up to it is then final, and a corridor from it needs no search.

use super::*;

/// Small in tests, so that small grids meet corridors and the seams between batches.
const BATCH: usize = if cfg!(test) { 8 } else { 512 };

/// The goal must be floor, or the start.
#[inline(always)]
pub fn search(mut grid: BitGrid, start: Cell, goal: Cell) -> Option<Route> {
    let mut route = Route::new(start, 2 * grid.words.len());
    let mut moves = vec![0; 2 * grid.words.len()];
    let (mut at, goal) = (grid.place(start), grid.place(goal));
    grid.close(at);
    while at != goal {
        let fork = corridor::follow(&mut grid, at, goal, &mut route);
        at = spread(&mut grid, &mut moves, fork, goal)?;
        retrace(&moves, offsets(grid.stride), fork, at, &mut route);
    }
    Some(route)
}

/// Searches until the goal is reached, or a batch leaves one cell in the queue, and returns that place.
/// Fills `moves`, two bits a cell.
///
/// An entry of the queue is a place and, in the two low bits, the move that reached it. The first
/// batches are short, as a corridor often goes on right after a fork.
#[inline(always)]
fn spread(grid: &mut BitGrid, moves: &mut [u64], start: usize, goal: usize) -> Option<usize> {
    let mut queue = vec![(start as u64) << 2];
    let (mut waiting, mut room, mut unsteady_for) = (1, BATCH / 32, 0usize);
    loop {
        room = (2 * room).clamp(8, BATCH);
        queue.resize(2 * waiting + room, 0);
        let (head, tail) = match unsteady_for {
            0 => batch::<false>(grid, moves, &mut queue, waiting),
            _ => batch::<true>(grid, moves, &mut queue, waiting),
        };
        if head + 1 >= tail || !grid.is_open(goal) {
            let last = queue[head..tail].iter().fold(None, |_, &entry| Some(record(moves, entry)));
            return if grid.is_open(goal) { last } else { Some(goal) };
        }
        unsteady_for =
            if waiting.abs_diff(tail - head) > 1 { 8 } else { unsteady_for.saturating_sub(1) };
        queue.copy_within(head..tail, 0);
        waiting = tail - head;
    }
}

/// Works off the queue until it is empty or has no room left, and returns its head and tail.
///
/// Branches are nearly free in even passages, where the queue keeps its length from batch to batch.
/// Among forks and dead ends it is unsteady, they are mispredicted, and `BRANCHLESS` is cheaper.
/// The four moves are written out, as the compiler does not always unroll a loop.
#[inline(always)]
fn batch<const BRANCHLESS: bool>(
    grid: &mut BitGrid,
    moves: &mut [u64],
    queue: &mut [u64],
    mut tail: usize,
) -> (usize, usize) {
    let (offsets, open, mut head) = (offsets(grid.stride), &mut grid.words[..], 0);
    while head < tail && tail < queue.len().saturating_sub(4) {
        let at = record(moves, queue[head]);
        if BRANCHLESS {
            prefetch(moves, [DOWN, UP].map(|way| at.wrapping_add(offsets[way]) / 32));
        }
        let (room, mut used) = (&mut queue[tail..tail + 4], 0);
        let mut try_move = |direction: usize| {
            let to = at.wrapping_add(offsets[direction]);
            let Some(word) = open.get_mut(to / 64) else { return };
            let cell = 1 << (to % 64);
            let is_open = *word & cell != 0;
            if BRANCHLESS || is_open {
                *word &= !cell;
                room[used] = (to as u64) << 2 | direction as u64;
                used += usize::from(is_open);
            }
        };
        try_move(DOWN);
        try_move(UP);
        try_move(RIGHT);
        try_move(LEFT);
        (head, tail) = (head + 1, tail + used);
    }
    (head, tail)
}

/// Copies an entry's move into `moves`, and returns its place.
#[inline(always)]
fn record(moves: &mut [u64], entry: u64) -> usize {
    let at = (entry >> 2) as usize;
    moves[at / 32] |= (entry & 3) << (at % 32 * 2);
    at
}

/// Walks back from `at` to `start`, and adds those moves to the route in their true order.
#[inline(always)]
fn retrace(moves: &[u64], offsets: [usize; 4], start: usize, mut at: usize, route: &mut Route) {
    let (mut earliest, mut count, mut later) = (0, 0, Vec::new());
    while at != start {
        let direction = moves[at / 32] >> (at % 32 * 2) & 3;
        at = at.wrapping_sub(offsets[direction as usize]);
        (earliest, count) = (earliest << 2 | direction, count + 1);
        if count == LONGEST_PUSH {
            later.push(earliest);
            count = 0;
        }
    }
    route.push_moves(earliest, count);
    while let Some(next) = later.pop() {
        route.push_moves(next, LONGEST_PUSH);
    }
}
