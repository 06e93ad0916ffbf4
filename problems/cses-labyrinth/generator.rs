//! `SEED SIZE` makes a map of up to SIZE x SIZE with one A and one B, which walls may keep apart.
//!
//! `SEED ROWS COLS TERRAIN ENDS` makes one of that shape. ENDS says where A and B are:
//! - `far`: at the ends of a long route;
//! - `corners`: at the top left and the bottom right;
//! - `back`: the other way round;
//! - `middle`: A in the middle, and B as far from it as can be;
//! - `shut`: A in the middle, and B walled in, so that all of the map is searched.

use ripple::{neighbours, Grid, Random, Result, FOUR};

fn any_map(random: &mut Random, size: usize) -> Grid<u8> {
    let rows = random.range(1..=size);
    let cols = random.range(if rows == 1 { 2 } else { 1 }..=size);
    let walls = random.range(0..=45);
    let mut map = random.grid((rows, cols), b'.', b'#', walls);
    random.scatter(&mut map, b"AB");
    map
}

fn place_ends(random: &mut Random, map: &mut Grid<u8>, ends: &str) -> Result<()> {
    let (rows, cols) = map.size();
    let middle = (rows / 2, cols / 2);
    let last = (rows - 1, cols - 1);
    let (start, goal) = match ends {
        "far" => random.far_apart(map),
        "corners" => ((0, 0), last),
        "back" => (last, (0, 0)),
        "middle" => {
            let distances = map.bfs([middle], &FOUR, |&tile| tile == b'.');
            (middle, map.cells().max_by_key(|&cell| distances.steps_to(cell)).unwrap_or(last))
        }
        "shut" => {
            for cell in neighbours((rows, cols), last, &FOUR) {
                map[cell] = b'#';
            }
            (middle, last)
        }
        _ => return Err(format!("no ends are named {ends:?}").into()),
    };
    map[start] = b'A';
    map[goal] = b'B';
    Ok(())
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let map = if shape.at_end()? {
            any_map(random, size.min(1000))
        } else {
            let cols = shape.read("the columns")?;
            let mut map = random.terrain((size, cols), &shape.word()?)?;
            place_ends(random, &mut map, &shape.word()?)?;
            map
        };
        writeln!(out, "{} {}", map.size().0, map.size().1)?;
        ripple::write_grid(out, &map, "")
    });
}
