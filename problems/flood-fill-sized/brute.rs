//! Counts the regions of cells other than 0 that hold a 1.

use ripple::brute_force;

fn main() {
    ripple::run(|input, out| {
        let size = input.size()?;
        let table = input.grid(size, "0123456789")?;
        Ok(writeln!(out, "{}", brute_force::count_regions(&table, b'1', b'0'))?)
    });
}
