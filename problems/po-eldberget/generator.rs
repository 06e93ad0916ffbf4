//! `SEED SIZE` makes a map of up to SIZE x SIZE with empty corners, and a K so small that detours pay.
//!
//! `SEED ROWS COLS TERRAIN K` makes one of that shape. K is a number, or `enough` for the fewest
//! flames that any route crosses, or `too-few` for one less.

use ripple::{Grid, FOUR};

fn fewest_flames(map: &Grid<u8>) -> usize {
    let (rows, cols) = map.size();
    let mut flames = Grid::filled((rows, cols), rows + cols);
    flames[(0, 0)] = 0;
    loop {
        let before = flames.clone();
        for cell in map.cells() {
            for from in map.neighbours(cell, &FOUR) {
                flames[cell] = flames[cell].min(flames[from] + usize::from(map[cell] == b'#'));
            }
        }
        if flames == before {
            return flames[(rows - 1, cols - 1)];
        }
    }
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let size = size.min(100);
        let (mut map, budget) = if shape.at_end()? {
            let (rows, cols) = (random.range(2..=size), random.range(2..=size));
            let flames = random.range(20..=60);
            let map = random.grid((rows, cols), b'.', b'#', flames);
            (map, random.range(0..=(rows + cols) / 6 + 1).to_string())
        } else {
            let cols = shape.read("the columns")?;
            (random.terrain((size, cols), &shape.word()?)?, shape.word()?)
        };
        let (rows, cols) = map.size();
        map[(0, 0)] = b'.';
        map[(rows - 1, cols - 1)] = b'.';

        let budget = match budget.as_str() {
            "enough" => fewest_flames(&map),
            "too-few" => fewest_flames(&map).checked_sub(1).ok_or("a route has no flames")?,
            number => number.parse()?,
        };
        writeln!(out, "{rows} {cols} {budget}")?;
        ripple::write_grid(out, &map, "")
    });
}
