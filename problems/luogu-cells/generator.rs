//! `SEED SIZE` makes a random table of up to SIZE x SIZE, and `SEED ROWS COLS TERRAIN` one of that
//! shape.

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let map = if shape.at_end()? {
            let size = size.min(100);
            let sides = (random.range(1..=size), random.range(1..=size));
            let zeros = random.range(10..=80);
            random.grid(sides, b'.', b'#', zeros)
        } else {
            let cols = shape.read("the columns")?;
            random.terrain((size, cols), &shape.word()?)?
        };
        let table = map.map(|&tile| if tile == b'.' { random.pick(b"123456789") } else { b'0' });
        writeln!(out, "{} {}", table.size().0, table.size().1)?;
        ripple::write_grid(out, &table, "")
    });
}
