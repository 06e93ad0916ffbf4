//! Levialdi's shrinking, which wears every region away from its top left.
//!
//! A floor cell with wall above it and to its left becomes wall. A wall cell becomes floor if the
//! cells above it, to its left and between those two are all floor.
//!
//! No region splits: if a removed cell joined its right and lower neighbours, the cell diagonally
//! below it now does. No regions merge: the right or lower neighbour of a new floor cell stays only
//! if it was already joined to the cells that made it. So the count falls only when a cell with no
//! neighbour is removed, and those are counted. Both arguments look only at later cells, so a pass
//! may begin anywhere in the stream.

use crate::bits::Shifted;

/// Shrinks the words after `history` from `before` into `after`.
///
/// A cell is known to have no neighbour only once the row below has come. So `tips` gets, a row and
/// a cell late, the floor that has wall below it and to its right. A tip that is gone has vanished.
/// Returns how many of the `tips` from the pass before are gone.
#[inline(always)]
pub fn pass(
    before: &[u64],
    after: &mut [u64],
    tips: &mut [u64],
    history: usize,
    stride: usize,
) -> usize {
    let count = before.len() - history;
    let start = 64 * history;
    let here = &before[history..][..count];
    let left = Shifted::new(before, start - 1, count);
    let up = Shifted::new(before, start - stride, count);
    let corner = Shifted::new(before, start - stride - 1, count);
    let (shrunk, tips) = (&mut after[history..][..count], &mut tips[..count]);
    let mut vanished = 0;
    for i in 0..count {
        let (left, up, corner) = (left.word(i), up.word(i), corner.word(i));
        shrunk[i] = here[i] & (left | up) | left & up & corner;
        vanished += (tips[i] & !corner).count_ones() as usize;
        tips[i] = corner & !(left | up);
    }
    vanished
}

/// How many of the last pass's `tips` are gone from its result.
#[inline(always)]
pub fn gone(tips: &[u64], after: &[u64], history: usize, stride: usize) -> usize {
    let corner = Shifted::new(after, 64 * history - stride - 1, tips.len());
    (0..tips.len()).map(|i| (tips[i] & !corner.word(i)).count_ones() as usize).sum()
}
