//! Counts regions by following their outlines down the grid.
//!
//! An outline runs between floor and wall, and closes into a loop. Each region has one loop around
//! it, and its other loops go around holes. The part of the outlines above the scan is a set of
//! arcs, whose ends hang down across it. Outlines never cross, so the ends keep their order: as the
//! scan passes one, it goes from the front of a queue to the back.
//!
//! Only a U-turn changes more than that. A cap makes a new arc, and a cup joins the next two ends.
//! If those belong to one arc it has closed, and if floor lies in the cup, it closed around a region.

use super::turns::Turns;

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
    /// How many of the ends that the scan passed have left the front of the queue.
    handled: usize,
}

impl Outlines {
    /// Makes the turns, and returns how many were caps.
    #[inline(always)]
    pub fn follow(&mut self, words: &[Turns]) -> usize {
        if 2 * self.front > self.ends.len() {
            self.ends.drain(..std::mem::take(&mut self.front));
        }
        let (mut handled, mut arcs) = (self.handled, 0);
        for word in words {
            let mut rest = word.places;
            while rest != 0 {
                let bit = rest & rest.wrapping_neg();
                let passed = word.passed + (word.hanging & (bit - 1)).count_ones() as usize;
                // One of a cup's ends was passed already, and the other hangs right here.
                let is_cup = word.cups & bit != 0;
                self.rotate(passed - handled - usize::from(is_cup));
                if is_cup {
                    self.join(word.hold_wall & bit == 0);
                } else {
                    self.start_arc();
                    arcs += 1;
                }
                (handled, rest) = (passed + usize::from(is_cup), rest ^ bit);
            }
        }
        self.handled = handled;
        arcs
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
