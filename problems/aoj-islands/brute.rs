//! Each square of land takes the lowest name around it, until an island has only one.

use ripple::Grid;

fn count_islands(map: &Grid<u8>) -> usize {
    let land: Vec<_> = map.find_all(b'1').collect();
    let mut names: Vec<usize> = (0..land.len()).collect();
    loop {
        let before = names.clone();
        for (a, here) in land.iter().enumerate() {
            for (b, there) in land.iter().enumerate() {
                if here.0.abs_diff(there.0) <= 1 && here.1.abs_diff(there.1) <= 1 {
                    names[a] = names[a].min(names[b]);
                }
            }
        }
        if names == before {
            return (0..land.len()).filter(|&square| names[square] == square).count();
        }
    }
}

fn main() {
    ripple::run(|input, out| loop {
        let (width, height): (usize, usize) = input.value()?;
        if (width, height) == (0, 0) {
            return input.expect_end();
        }
        writeln!(out, "{}", count_islands(&input.grid((height, width), "01")?))?;
    });
}
