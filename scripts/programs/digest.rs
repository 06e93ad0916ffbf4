//! Prints how many 5 x 5 mazes a solver solves, and the digest of what it prints for them.
//!
//! `digest STRIDE` takes the maze problem's own `solve`. `digest STRIDE ROWS COLS TOP LEFT` takes
//! `BitGrid::shortest_path`, with the maze's corner at (TOP, LEFT) in a grid of walls.

#[path = "../../tests/kit/digest.rs"]
mod digest;

use digest::{digest, maze};
use ripple::{BitGrid, Cell, Grid, Result};
use std::io::Write;

fn solve_in_bits(
    size: Cell,
    (top, left): Cell,
    maze: &Grid<u8>,
    out: &mut dyn Write,
) -> Result<()> {
    let floor = BitGrid::from_fn(size, |(row, col)| {
        let (row, col) = (row.wrapping_sub(top), col.wrapping_sub(left));
        row < 5 && col < 5 && maze[(row, col)] != b'*'
    });
    let route = floor.shortest_path((top + 2, left + 2), (top + 4, left + 3)).ok_or("no path")?;
    writeln!(out, "{}", route.steps())?;
    for (row, col) in route.cells() {
        writeln!(out, "({},{})", row - top, col - left)?;
    }
    Ok(())
}

fn main() {
    let numbers: Vec<usize> =
        std::env::args().skip(1).map_while(|word| word.parse().ok()).collect();
    let (solvable, hash) = match numbers[..] {
        [stride] => digest(stride, maze::solve),
        [stride, rows, cols, top, left] => {
            digest(stride, |maze, out| solve_in_bits((rows, cols), (top, left), maze, out))
        }
        _ => panic!("usage: digest STRIDE [ROWS COLS TOP LEFT]"),
    };
    println!("{solvable} solvable, {hash:016x}");
}
