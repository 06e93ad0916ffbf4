//! A map of up to SIZE x SIZE, from nearly all floor to nearly all wall.

fn main() {
    ripple::generate(|random, size, out| {
        let (rows, cols) = (random.range(1..=size), random.range(1..=size));
        let walls = random.range(10..=80);
        writeln!(out, "{rows} {cols}")?;
        ripple::write_grid(out, &random.grid((rows, cols), b'.', b'#', walls), "")
    });
}
