//! `SEED SIZE` makes a random 6 x 7 table of 0 and 1, and `SEED SIZE TERRAIN` one of that shape.
//! SIZE has no effect.

fn main() {
    ripple::generate_shaped(|random, _size, shape, out| {
        let terrain = match shape.at_end()? {
            true => format!("random-{}", random.range(30..=90)),
            false => shape.word()?,
        };
        let map = random.terrain((6, 7), &terrain)?;
        ripple::write_grid(out, &map.map(|&tile| if tile == b'.' { b'1' } else { b'0' }), " ")
    });
}
