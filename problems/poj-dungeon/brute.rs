//! The fewest minutes, by relaxing edges. The levels are one tall grid.

use ripple::brute_force::{grid_edges, relax};

fn main() {
    ripple::run(|input, out| loop {
        let (levels, rows, cols): (usize, usize, usize) = input.value()?;
        if levels == 0 {
            return input.expect_end();
        }
        let map = input.grid((levels * rows, cols), ".#SE")?;

        let mut edges = grid_edges(&map, b'#');
        edges.retain(|(from, to)| from.0 / rows == to.0 / rows);
        for (row, col) in map.cells().filter(|&(row, _)| row >= rows) {
            let (cell, below) = ((row, col), (row - rows, col));
            if map[cell] != b'#' && map[below] != b'#' {
                edges.extend([(cell, below), (below, cell)]);
            }
        }
        match relax(&[map.only(b'S')?], &edges).get(&map.only(b'E')?) {
            Some(minutes) => writeln!(out, "Escaped in {minutes} minute(s).")?,
            None => writeln!(out, "Trapped!")?,
        }
    });
}
