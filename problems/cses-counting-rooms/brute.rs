//! Counts the regions of floor by spreading names.

#[path = "../brute_force.rs"]
mod brute_force;

fn main() {
    ripple::run(|input, out| {
        let size = input.size()?;
        let map = input.grid(size, ".#")?;
        brute_force::expect_end(input)?;
        Ok(writeln!(out, "{}", brute_force::count_regions(&map, b'.', b'#'))?)
    });
}
