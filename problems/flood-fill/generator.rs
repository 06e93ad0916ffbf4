//! A 6 x 7 table of 0 and 1. Some have a few 2s, which join a block but start none.

fn main() {
    ripple::generate(|random, _size, out| {
        let ones = random.range(10..=70);
        let mut table = random.grid((6, 7), b'0', b'1', ones);
        if random.chance(25) {
            random.scatter(&mut table, b"222");
        }
        ripple::write_grid(out, &table, " ")
    });
}
