//! `SEED SIZE` makes a random table of up to SIZE x SIZE.
//!
//! `SEED ROWS COLS TERRAIN DIGITS` makes one of that shape, whose floor is drawn from DIGITS. With
//! the DIGITS `last`, it is all 2 except for a 1 in the last place.

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let (map, digits) = if shape.at_end()? {
            let size = size.min(1000);
            let sides = (random.range(1..=size), random.range(1..=size));
            let zeros = random.range(20..=80);
            let map = random.grid(sides, b'.', b'#', zeros);
            (map, random.pick(&["1", "12", "123456789"]).to_string())
        } else {
            let cols = shape.read("the columns")?;
            (random.terrain((size, cols), &shape.word()?)?, shape.word()?)
        };

        let choices = if digits == "last" { "2" } else { &digits }.as_bytes();
        let mut table = map.map(|&tile| if tile == b'.' { random.pick(choices) } else { b'0' });
        if digits == "last" {
            table[map.find_all(b'.').last().ok_or("the terrain has no floor")?] = b'1';
        }
        writeln!(out, "{} {}", table.size().0, table.size().1)?;
        ripple::write_grid(out, &table, " ")
    });
}
