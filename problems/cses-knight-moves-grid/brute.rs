//! Tries every pair of squares for a knight's move, and relaxes those edges.

use ripple::{brute_force, Grid};

fn main() {
    ripple::run(|input, out| {
        let side = input.read_in(4..=1000, "the board's side")?;
        let squares: Vec<_> = Grid::filled((side, side), ()).cells().collect();
        let mut edges = Vec::new();
        for &from in &squares {
            let is_jump = |to: &&(usize, usize)| from.0.abs_diff(to.0) * from.1.abs_diff(to.1) == 2;
            edges.extend(squares.iter().filter(is_jump).map(|&to| (from, to)));
        }
        let moves = brute_force::relax(&[(0, 0)], &edges);
        for row in squares.chunks(side) {
            ripple::write_words(out, row.iter().map(|square| moves[square]))?;
        }
        Ok(())
    });
}
