//! `SEED SIZE` makes a few random maps of up to SIZE x SIZE.
//!
//! `SEED SIZE MAPS` makes that many, and `SEED SIZE MAPS TERRAIN...` repeats these terrains at the
//! full size.

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let size = size.min(50);
        let maps = if shape.at_end()? { random.range(1..=3) } else { shape.read("the maps")? };
        let mut terrains = Vec::new();
        while !shape.at_end()? {
            terrains.push(shape.word()?);
        }
        for number in 0..maps {
            let map = if terrains.is_empty() {
                let sides = (random.range(1..=size), random.range(1..=size));
                let sea = random.range(40..=85);
                random.grid(sides, b'.', b'#', sea)
            } else {
                random.terrain((size, size), &terrains[number % terrains.len()])?
            };
            let (height, width) = map.size();
            writeln!(out, "{width} {height}")?;
            ripple::write_grid(out, &map.map(|&tile| if tile == b'.' { b'1' } else { b'0' }), " ")?;
        }
        Ok(writeln!(out, "0 0")?)
    });
}
