//! Counts the regions of digits other than 0 by spreading names.

use ripple::brute_force;

fn main() {
    ripple::run(|input, out| {
        let size = input.size()?;
        let is_filled = input.grid(size, "0123456789")?.map(|&digit| u8::from(digit != b'0'));
        Ok(writeln!(out, "{}", brute_force::count_regions(&is_filled, 1, 0))?)
    });
}
