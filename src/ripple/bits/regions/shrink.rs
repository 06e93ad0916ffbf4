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

/// Shrinks the words after `history` from `before` into `after`. Returns how many regions vanished.
#[inline(always)]
pub fn pass(before: &[u64], after: &mut [u64], history: usize, stride: usize) -> usize {
    let count = before.len() - history;
    let start = 64 * history;
    let here = &before[history..][..count];
    let left = Shifted::new(before, start - 1, count);
    let up = Shifted::new(before, start - stride, count);
    let corner = Shifted::new(before, start - stride - 1, count);
    let shrunk = &mut after[history..][..count];
    for i in 0..count {
        let (left, up) = (left.word(i), up.word(i));
        shrunk[i] = here[i] & (left | up) | left & up & corner.word(i);
    }

    // Counting needs the row below, so it stays `history` words behind.
    let (right, down) = (Shifted::new(before, 1, count), Shifted::new(before, stride, count));
    let (before, after) = (&before[..count], &after[..count]);
    let mut vanished = 0;
    for i in 0..count {
        vanished += (before[i] & !(after[i] | right.word(i) | down.word(i))).count_ones() as usize;
    }
    vanished
}
