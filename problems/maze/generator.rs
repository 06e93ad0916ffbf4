//! `SEED SIZE` makes a 5 x 5 maze that has a path, and `SEED SIZE STEPS` one whose shortest path
//! has that many steps. SIZE has no effect.

use ripple::brute_force::{grid_edges, route};

fn main() {
    ripple::generate_shaped(|random, _size, shape, out| {
        let wanted: Option<usize> = if shape.at_end()? { None } else { Some(shape.value()?) };
        for _ in 0..100_000 {
            let walls = random.range(10..=45);
            let mut maze = random.grid((5, 5), b'.', b'*', walls);
            (maze[(2, 2)], maze[(4, 3)]) = (b'S', b'T');
            let steps = route((2, 2), (4, 3), &grid_edges(&maze, b'*')).map(|path| path.len() - 1);
            if steps.is_some() && (wanted.is_none() || wanted == steps) {
                return ripple::write_grid(out, &maze, " ");
            }
        }
        Err("no maze with that many steps was found".into())
    });
}
