//! `SEED SIZE` makes a random maze of up to SIZE x SIZE, and `SEED ROWS COLS TERRAIN` one of that
//! shape. The start and the goal are far apart.

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let (map, start, goal) = if shape.at_end()? {
            loop {
                let most = size.min(48);
                let inside = (random.range(1..=most), random.range(2..=most));
                let walls = random.range(0..=40);
                let mut map = random.grid(inside, b'.', b'#', walls);
                random.scatter(&mut map, b".");
                let (start, goal) = random.far_apart(&map);
                if start != goal {
                    break (map, start, goal);
                }
            }
        } else {
            let cols = shape.read_in(3..=50, "the columns")?;
            let map = random.terrain((size - 2, cols - 2), &shape.word()?)?;
            let (start, goal) = random.far_apart(&map);
            (map, start, goal)
        };

        let map = map.with_border(b'#');
        writeln!(out, "{} {}", map.size().0, map.size().1)?;
        // The border adds one, and so does counting from 1.
        for (row, col) in [start, goal] {
            writeln!(out, "{} {}", row + 2, col + 2)?;
        }
        ripple::write_grid(out, &map, "")
    });
}
