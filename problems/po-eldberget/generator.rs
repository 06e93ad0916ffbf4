//! A map of up to SIZE x SIZE with empty corners, and a K so small that detours pay.

fn main() {
    ripple::generate(|random, size, out| {
        let size = size.min(100);
        let (rows, cols) = (random.range(2..=size), random.range(2..=size));
        let flames = random.range(20..=60);
        let mut map = random.grid((rows, cols), b'.', b'#', flames);
        (map[(0, 0)], map[(rows - 1, cols - 1)]) = (b'.', b'.');
        writeln!(out, "{rows} {cols} {}", random.range(0..=(rows + cols) / 6 + 1))?;
        ripple::write_grid(out, &map, "")
    });
}
