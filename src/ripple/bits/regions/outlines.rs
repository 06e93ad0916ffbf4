//! Counts regions by following their outlines down the grid.
//!
//! An outline runs between floor and wall, and closes into a loop. Each region has one loop around
//! it, and its other loops go around holes. The part of the outlines above the scan is a set of
//! arcs, whose ends hang down across it. Outlines never cross, so the ends keep their order: as the
//! scan passes one, it goes from the front of a queue to the back.
//!
//! Only a U-turn changes more than that. A cap makes a new arc, and a cup joins the next two ends.
//! If those belong to one arc it has closed, and if floor lies in the cup, it closed around a region.

use crate::bits::Shifted;

/// Copying this many ends takes a few instructions. A copy of any length takes a call.
const SHORT_COPY: usize = if cfg!(test) { 3 } else { 32 };

#[derive(Default)]
pub struct Outlines {
    pub regions: usize,
    /// The queue is `ends[front..]`. A `VecDeque` is slower to rotate.
    ends: Vec<u32>,
    front: usize,
    /// The other end of each end's arc. An end that is free to be used again names the next such.
    partners: Vec<u32>,
    first_spare: u32,
    /// Ends that the scan has passed, but that are still at the front of the queue.
    passed: usize,
    carries: [bool; 2],
}

impl Outlines {
    /// Scans the words after `history`. Returns how many U-turns they had.
    #[inline(always)]
    pub fn follow(&mut self, words: &[u64], history: usize, stride: usize) -> usize {
        let count = words.len() - history;
        let above = Shifted::new(words, 64 * history - stride, count);
        let mut last =
            (words[history - 1], Shifted::new(words, 64 * history - stride - 64, 1).word(0));
        let (left, batch) =
            (Shifted::new(words, 64 * history - 1, count), &words[history..][..count]);
        if (0..count).fold(last.0 ^ last.1, |changes, i| changes | batch[i] ^ above.word(i)) == 0 {
            // Every outline runs straight down.
            let ends = (0..count).map(|i| (batch[i] ^ left.word(i)).count_ones() as usize);
            self.passed += ends.sum::<usize>();
            return 0;
        }
        self.ends.drain(..std::mem::take(&mut self.front));
        let (mut passed, mut carries, mut turns) = (self.passed, self.carries, 0);
        for (i, &here) in batch.iter().enumerate() {
            // Bit x stands for the top left corner of cell x, where these four cells meet.
            let up = above.word(i);
            let (left, corner) = (here << 1 | last.0 >> 63, up << 1 | last.1 >> 63);
            last = (here, up);

            // A level stretch of outline lies under floor or over floor. Find the right end of
            // those whose left end comes from above, and see where each right end goes.
            let (under, over) = (up & !here, here & !up);
            let under_fell = run_ends(under, under & !corner, &mut carries[0]);
            let over_fell = run_ends(over, over & corner & left, &mut carries[1]);
            let floor_cups = under_fell & !up;
            let cups = floor_cups | over_fell & here;
            let caps =
                corner & !left & up & here & !under_fell | left & !corner & !here & !over_fell;

            let (mut hanging, mut rest) = (up ^ corner, cups | caps);
            while rest != 0 {
                let bit = rest & rest.wrapping_neg();
                passed += (hanging & (bit - 1)).count_ones() as usize;
                hanging &= !(bit - 1);
                if cups & bit != 0 {
                    // One of the cup's ends was passed already, and the other hangs right here.
                    self.rotate(passed - 1);
                    self.join(floor_cups & bit != 0);
                    hanging ^= bit;
                } else {
                    self.rotate(passed);
                    self.start_arc();
                }
                (passed, rest, turns) = (0, rest ^ bit, turns + 1);
            }
            passed += hanging.count_ones() as usize;
        }
        (self.passed, self.carries) = (passed, carries);
        turns
    }

    #[inline(always)]
    fn rotate(&mut self, by: usize) {
        let count = self.ends.len() - self.front;
        let by = if by <= count { by } else { by % count };
        if by <= SHORT_COPY && SHORT_COPY <= count {
            self.ends.extend_from_within(self.front..self.front + SHORT_COPY);
            self.ends.truncate(self.front + count + by);
        } else {
            self.ends.extend_from_within(self.front..self.front + by);
        }
        self.front += by;
    }

    #[inline(always)]
    fn start_arc(&mut self) {
        let a = self.first_spare;
        if a as usize == self.partners.len() {
            self.partners.extend([a + 1, a + 2]);
        }
        let b = self.partners[a as usize];
        self.first_spare = self.partners[b as usize];
        self.pair(a, b);
        self.ends.extend([a, b]);
    }

    #[inline(always)]
    fn join(&mut self, around_floor: bool) {
        let (a, b) = (self.ends[self.front], self.ends[self.front + 1]);
        self.front += 2;
        let (far_a, far_b) = (self.partners[a as usize], self.partners[b as usize]);
        self.regions += usize::from(around_floor & (far_a == b));
        self.pair(far_a, far_b);
        self.partners[a as usize] = b;
        self.partners[b as usize] = std::mem::replace(&mut self.first_spare, a);
    }

    #[inline(always)]
    fn pair(&mut self, a: u32, b: u32) {
        self.partners[a as usize] = b;
        self.partners[b as usize] = a;
    }
}

/// The bit after each run of ones that begins at one of `starts`: adding there carries through it.
#[inline(always)]
fn run_ends(runs: u64, starts: u64, carry: &mut bool) -> u64 {
    let sum;
    (sum, *carry) = runs.overflowing_add(starts | u64::from(*carry));
    sum & !runs
}
