//! `SEED SIZE` makes a random maze of up to SIZE x SIZE, whose ends may be apart or the same.
//!
//! `SEED ROWS COLS TERRAIN ENDS` makes one of that shape. ENDS says where the start and the target are:
//! - `far`: at the ends of a long path;
//! - `down-right`, `down-left`, `up-right`, `up-left`: in opposite corners;
//! - `shut`: the start in the middle, and the target walled in, so that all of the maze is searched.

use ripple::{neighbours, Cell, Grid, Random, Result, FOUR};

fn ends(random: &mut Random, map: &mut Grid<u8>, name: &str) -> Result<(Cell, Cell)> {
    let (rows, cols) = map.size();
    let (bottom, right) = (rows - 1, cols - 1);
    Ok(match name {
        "far" => random.far_apart(map),
        "down-right" => ((0, 0), (bottom, right)),
        "down-left" => ((0, right), (bottom, 0)),
        "up-right" => ((bottom, 0), (0, right)),
        "up-left" => ((bottom, right), (0, 0)),
        "shut" => {
            for cell in neighbours((rows, cols), (bottom, right), &FOUR) {
                map[cell] = b'#';
            }
            ((rows / 2, cols / 2), (bottom, right))
        }
        _ => return Err(format!("no ends are named {name:?}").into()),
    })
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let (mut map, (start, target)) = if shape.at_end()? {
            let size = size.min(1000);
            let sides = (random.range(1..=size), random.range(1..=size));
            let walls = random.range(0..=40);
            let map = random.grid(sides, b'.', b'#', walls);
            let cells: Vec<Cell> = map.cells().collect();
            (map, (random.pick(&cells), random.pick(&cells)))
        } else {
            let cols = shape.read("the columns")?;
            let mut map = random.terrain((size, cols), &shape.word()?)?;
            let ends = ends(random, &mut map, &shape.word()?)?;
            (map, ends)
        };
        map[start] = b'.';
        map[target] = b'.';

        writeln!(out, "{} {}", map.size().0, map.size().1)?;
        ripple::write_grid(out, &map.map(|&tile| if tile == b'#' { b'*' } else { tile }), " ")?;
        ripple::write_words(out, [start.0, start.1, target.0, target.1])
    });
}
