//! `SEED SIZE` makes a maze of up to SIZE x SIZE whose exit can be reached.
//!
//! `SEED ROWS COLS TERRAIN` makes one of that shape, with the exit far from the start.

use ripple::{Grid, Random, Result, FOUR};

fn any_maze(random: &mut Random, size: usize) -> Result<Grid<u8>> {
    loop {
        let (rows, cols) = (random.range(1..=size), random.range(2..=size));
        let walls = random.range(0..=45);
        let mut map = random.grid((rows, cols), b'.', b'#', walls);
        random.scatter(&mut map, b"AB");
        let from_a = map.bfs([map.only(b'A')?], &FOUR, |&tile| tile != b'#');
        if from_a.steps_to(map.only(b'B')?).is_some() {
            return Ok(map);
        }
    }
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let map = if shape.at_end()? {
            any_maze(random, size.min(100))?
        } else {
            let cols = shape.read("the columns")?;
            let mut map = random.terrain((size, cols), &shape.word()?)?;
            let (start, exit) = random.far_apart(&map);
            map[start] = b'A';
            map[exit] = b'B';
            map
        };
        writeln!(out, "{} {}", map.size().0, map.size().1)?;
        ripple::write_grid(out, &map, "")
    });
}
