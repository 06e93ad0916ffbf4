//! A maze of up to SIZE x SIZE whose exit can be reached.

use ripple::{distance, Dense, FOUR};

fn main() {
    ripple::generate(|random, size, out| loop {
        let size = size.min(100);
        let (rows, cols) = (random.range(1..=size), random.range(2..=size));
        let walls = random.range(0..=45);
        let mut map = random.grid((rows, cols), b'.', b'#', walls);
        random.scatter(&mut map, b"AB");
        let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| map[to] != b'#');
        if distance(Dense::new(map.size()), [map.only(b'A')?], next, |&cell| map[cell] == b'B')
            .is_some()
        {
            writeln!(out, "{rows} {cols}")?;
            return ripple::write_grid(out, &map, "");
        }
    });
}
