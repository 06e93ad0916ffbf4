//! Tables of integers, each read as Java's `nextInt` reads it, without digit grouping.

use super::{quoted, read_cells, Cell, Grid, Range, Result, Scanner};

/// The zero of each script whose ten digits Java accepts: ASCII, Arabic, ..., full-width.
const ZEROS: [u32; 37] = [
    0x30, 0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66,
    0xde6, 0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90,
    0x1b50, 0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0, 0xff10,
];

/// Reads a table of 32-bit integers. A cell becomes its ASCII digit, or `9` if it has none. O(bytes).
///
/// ```
/// let mut input = ripple::Scanner::new("-0 +01 -7".as_bytes());
/// assert_eq!(ripple::notation::read_numbers(&mut input, (1, 3))?.row(0), b"019");
/// # Ok::<(), ripple::Error>(())
/// ```
pub fn read_numbers(input: &mut Scanner, size: Cell) -> Result<Grid<u8>> {
    Ok(Grid::new(size, read_cells(input, size, number_cell, &mut |_| Ok(()))?))
}

#[inline]
pub fn number_cell(input: &mut Scanner, word: Range<usize>) -> Result<u8> {
    match &input.buffer[word] {
        &[digit @ b'0'..=b'9'] => Ok(digit),
        word => match java_int(word) {
            Some(value) => Ok(b'0' + (value as u32).min(9) as u8),
            None => Err(input.expected("a 32-bit integer", &quoted(word))),
        },
    }
}

fn java_int(word: &[u8]) -> Option<i32> {
    let to_ascii = |c: char| {
        let digit =
            ZEROS.iter().map(|&zero| (c as u32).wrapping_sub(zero)).find(|&digit| digit < 10);
        digit.map_or(c, |digit| (b'0' + digit as u8) as char)
    };
    std::str::from_utf8(word).ok()?.chars().map(to_ascii).collect::<String>().parse().ok()
}
