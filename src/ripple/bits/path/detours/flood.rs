//! One step of the search: flood a word with its free moves, and seed the words around it.

use super::*;

/// A patch in 12 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Seeds(pub u32, pub u64);

#[derive(Default)]
pub struct SeedList {
    /// What follows the first `count` is room.
    pub items: Vec<Seeds>,
    pub count: usize,
}

impl SeedList {
    /// A word seeds itself and its four neighbours.
    fn room(&mut self, floods: usize) -> Room<'_> {
        if self.items.len() < self.count + 5 * floods {
            self.items.resize(self.count + 5 * floods, Seeds(0, 0));
        }
        Room(&mut self.items, self.count)
    }
}

struct Room<'a>(&'a mut [Seeds], usize);

impl Room<'_> {
    /// Drops an empty patch without a branch, which rough ground would mispredict.
    fn push(&mut self, (word, cells): Patch) {
        self.0[self.1] = Seeds(word as u32, cells);
        self.1 += usize::from(cells != 0);
    }
}

/// Floods each of `seeds`, adding the seeds of this level to `now` and those of the next to `later`.
/// `AHEAD` is the goal's side. Returns how many cells it saw. The planes are cut to one length, so
/// that one bounds check serves both. A wave comes back to a strip only after all the others, which
/// the processor cannot foresee, so the words that it will need next are prefetched.
#[inline(always)]
pub fn flood<const AHEAD: usize>(
    board: &mut Board,
    detour: usize,
    seeds: &[Seeds],
    [now, later]: &mut [SeedList; 2],
) -> usize {
    let (mut toward, mut away, mut count) = (now.room(seeds.len()), later.room(seeds.len()), 0);
    let (odd, free) = (&mut board.odd[..board.free.len()], &mut board.free[..]);
    let (height, goal) = (board.height, board.goal);
    for &Seeds(word, seeds) in seeds {
        let (word, open) = (word as usize, free[word as usize]);
        let cells = slide(seeds & open, open, AHEAD);
        prefetch(free, word + 12);
        prefetch(free, beside(word, height, AHEAD));
        if detour % 2 == 1 {
            odd[word] |= cells;
        }
        free[word] = open ^ cells;
        count += cells.count_ones() as usize;

        let leaving = |direction: usize| {
            let to = beside(word, height, direction);
            (to, across(cells, direction) & free.get(to).copied().unwrap_or(0))
        };
        away.push((word, inside(cells, AHEAD ^ 1) & (open ^ cells)));
        if goal.is_toward(word, DOWN) {
            toward.push(leaving(DOWN));
            away.push(leaving(UP));
        } else if goal.is_toward(word, UP) {
            away.push(leaving(DOWN));
            toward.push(leaving(UP));
        } else {
            away.push(leaving(DOWN));
            away.push(leaving(UP));
        }
        if across(cells, LEFT) | across(cells, RIGHT) != 0 {
            toward.push(leaving(AHEAD));
            away.push(leaving(AHEAD ^ 1));
        }
    }
    (now.count, later.count) = (toward.1, away.1);
    count
}
