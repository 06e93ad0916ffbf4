//! The article's search, on bits.
//!
//! Each entry of the queue carries the route that reached it: its latest moves in one word, and a
//! link into a log of full words. When the queue holds a single cell, every path must pass there.
//! The route up to it is then final, and a corridor from it needs no search.

use super::*;

/// Small in tests, so that small grids meet corridors and the seams between batches.
const BATCH: usize = if cfg!(test) { 8 } else { 512 };
/// Moves come in at the top of a word, and push this bit down ahead of them. In the lowest two
/// bits, it means that the word is full.
const NO_MOVES: u64 = 1 << 63;

#[derive(Clone, Copy)]
struct Entry {
    at: u32,
    /// Where the log has the moves before these, counting from 1. It is 0 if there are none.
    earlier: u32,
    moves: u64,
}

/// The goal must be floor, or the start.
#[inline(always)]
pub fn search(mut grid: BitGrid, start: Cell, goal: Cell) -> Option<Route> {
    let (mut route, mut log) = (Route::new(start, 2 * grid.words.len()), Vec::new());
    let (mut at, goal) = (grid.place(start), grid.place(goal));
    grid.close(at);
    while at != goal {
        let fork = corridor::follow(&mut grid, at, goal, &mut route);
        let last = spread(&mut grid, &mut log, fork, goal)?;
        retrace(&log, last, &mut route);
        log.clear();
        at = last.at as usize;
    }
    Some(route)
}

/// Searches until the goal is reached, or a batch leaves one cell in the queue, and returns that entry.
/// The first batches are short, as a corridor often goes on right after a fork. The last full word of
/// moves is a sample of the routes: `bends` counts its bits that differ from those two moves before.
#[inline(always)]
fn spread(grid: &mut BitGrid, log: &mut Vec<Entry>, start: usize, goal: usize) -> Option<Entry> {
    let mut queue = vec![Entry { at: start as u32, earlier: 0, moves: NO_MOVES }];
    let (mut waiting, mut room) = (1, BATCH / 32);
    loop {
        room = (2 * room).clamp(8, BATCH);
        queue.resize(2 * waiting + room, queue[0]);
        let bends = log.last().map_or(0, |full| (full.moves ^ full.moves << 4).count_ones());
        let (head, tail) = match waiting > 2 && bends > 8 {
            false if grid.stride < 32 => batch::<false, true>(grid, log, &mut queue, waiting),
            false => batch::<false, false>(grid, log, &mut queue, waiting),
            true => batch::<true, false>(grid, log, &mut queue, waiting),
        };
        if !grid.is_open(goal) {
            return queue.into_iter().find(|entry| entry.at as usize == goal);
        } else if head + 1 >= tail {
            return queue[head..tail].first().copied();
        }
        queue.copy_within(head..tail, 0);
        waiting = tail - head;
    }
}

/// Works off the queue until it is empty or has no room left, and returns its head and tail.
///
/// Branches are nearly free while each move repeats the one before last. Where several routes bend
/// at random they are mispredicted, and `BRANCHLESS` is cheaper. In a `NARROW` grid the 64 bits
/// around a cell hold all its neighbours, so one look rules most moves out. It is written here
/// because `bits_from`, which checks each word apart, was no faster than four looks.
/// The four moves are written out, as the compiler does not always unroll a loop.
#[inline(always)]
fn batch<const BRANCHLESS: bool, const NARROW: bool>(
    grid: &mut BitGrid,
    log: &mut Vec<Entry>,
    queue: &mut [Entry],
    mut tail: usize,
) -> (usize, usize) {
    let (offsets, open, mut head) = (offsets(grid.stride), &mut grid.words[..], 0);
    while head < tail && tail < queue.len().saturating_sub(4) {
        let Entry { at, mut earlier, mut moves } = queue[head];
        if moves & 3 != 0 {
            log.push(queue[head]);
            (earlier, moves) = (log.len() as u32, NO_MOVES);
        }
        let (room, mut used) = (&mut queue[tail..tail + 4], 0);
        let first = (at as usize).wrapping_sub(32);
        let near = match open.get(first / 64..first / 64 + 2) {
            Some(&[low, high]) => low >> (first % 64) | high << 1 << (63 - first % 64),
            _ => !0,
        };
        let mut try_move = |direction: usize| {
            if NARROW && near >> offsets[direction].wrapping_add(32) & 1 == 0 {
                return;
            }
            let to = (at as usize).wrapping_add(offsets[direction]);
            let Some(word) = open.get_mut(to / 64) else { return };
            let cell = 1 << (to % 64);
            let is_open = *word & cell != 0;
            if BRANCHLESS || is_open {
                *word &= !cell;
                let moves = moves >> 2 | (direction as u64) << 62;
                room[used] = Entry { at: to as u32, earlier, moves };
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

/// Follows the links back from `last`, and adds those moves to the route in their true order.
fn retrace(log: &[Entry], mut last: Entry, route: &mut Route) {
    let mut words = vec![last.moves];
    while last.earlier > 0 {
        last = log[last.earlier as usize - 1];
        words.push(last.moves);
    }
    while let Some(moves) = words.pop() {
        let unused = moves.trailing_zeros();
        route.push_moves(moves >> unused >> 1, (63 - unused as usize) / 2);
    }
}
