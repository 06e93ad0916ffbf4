//! `SEED SIZE` makes a map of up to SIZE x SIZE, from nearly all floor to nearly all wall.
//!
//! `SEED ROWS COLS TERRAIN` makes one of that shape.

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let map = if shape.at_end()? {
            let size = size.min(1000);
            let sides = (random.range(1..=size), random.range(1..=size));
            let walls = random.range(10..=80);
            random.grid(sides, b'.', b'#', walls)
        } else {
            let cols = shape.read("the columns")?;
            random.terrain((size, cols), &shape.word()?)?
        };
        writeln!(out, "{} {}", map.size().0, map.size().1)?;
        ripple::write_grid(out, &map, "")
    });
}
