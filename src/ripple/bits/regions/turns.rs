//! Finds the U-turns in the regions' outlines, 64 cells at a time.
//!
//! Bit x of a word stands for the top left corner of cell x, where four cells meet. A level stretch
//! of outline is a U-turn if both its ends lead up (a cup) or both lead down (a cap).
//!
//! One addition compares the ends of all stretches. A left end that falls from above makes a carry,
//! and the stretch passes it on. So at the right end, the sum's bit tells what the left end did.

use crate::bits::Shifted;

/// The U-turns whose right ends lie in one word.
#[derive(Clone, Copy, Default)]
pub struct Turns {
    pub places: u64,
    /// At those places: whether it is a cup, and whether a cup holds wall. Elsewhere these mean nothing.
    pub cups: u64,
    pub hold_wall: u64,
    /// Where an outline comes from above.
    pub hanging: u64,
    /// How many hanging ends the scan had passed before this word.
    pub passed: usize,
}

#[derive(Default)]
pub struct TurnFinder {
    passed: usize,
    carry: u64,
    found: Vec<Turns>,
}

impl TurnFinder {
    /// Scans the words after `history`, and returns those that have U-turns.
    #[inline(always)]
    pub fn scan(&mut self, words: &[u64], history: usize, stride: usize) -> &[Turns] {
        // Both rows begin one word early, for the bits that shift in.
        let row = &words[history - 1..];
        let above = Shifted::new(words, 64 * (history - 1) - stride, row.len());
        if (0..row.len()).fold(0, |changes, i| changes | row[i] ^ above.word(i)) == 0 {
            // Every outline runs straight down.
            let ends =
                |(&last, &here): (&u64, &u64)| (here ^ (here << 1 | last >> 63)).count_ones();
            self.passed += row.iter().zip(&row[1..]).map(ends).sum::<u32>() as usize;
            return &[];
        }
        self.found.resize(row.len(), Turns::default());
        let found = &mut self.found[..];
        let (mut passed, mut carry, mut count) = (self.passed, self.carry, 0);
        let (mut last_up, mut last_right) = (above.word(0), row[0] ^ above.word(0));
        for (i, &here) in row.iter().enumerate().skip(1) {
            // The outlines that leave each corner to the right, to the left and upward.
            let up = above.word(i);
            let right = here ^ up;
            let (left, hanging) = (right << 1 | last_right >> 63, up ^ (up << 1 | last_up >> 63));
            (last_up, last_right) = (up, right);

            // Where all four ways meet, each outline bends around its floor cell.
            let level = right & !hanging;
            let falls = right & hanging & (up | !left);
            let rises = hanging & !(right & up);
            let sum = u128::from(level | falls) + u128::from(falls) + u128::from(carry);
            carry = (sum >> 64) as u64;
            let places = left & !level & !(sum as u64 ^ rises);

            // Every word is written, and kept only if it has a turn: a branch would be mispredicted.
            found[count] = Turns { places, cups: rises, hold_wall: up, hanging, passed };
            count += usize::from(places != 0);
            passed += hanging.count_ones() as usize;
        }
        (self.passed, self.carry) = (passed, carry);
        &found[..count]
    }
}
