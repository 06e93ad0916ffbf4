//! `SEED SIZE` makes a side of up to SIZE, and `SEED SIZE exactly` makes SIZE itself.

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let side = if shape.at_end()? {
            random.range(4..=size.clamp(4, 1000))
        } else if shape.word()? == "exactly" {
            size
        } else {
            return Err("the only shape is `exactly`".into());
        };
        Ok(writeln!(out, "{side}")?)
    });
}
