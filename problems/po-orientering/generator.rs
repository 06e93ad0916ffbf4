//! `SEED SIZE` makes a random map of up to SIZE x SIZE, with a goal that can be reached.
//!
//! `SEED ROWS COLS SHAPE` makes a map whose goal is the costliest cell. SHAPE is one of these:
//! - `downhill`: arrows lead along a spiral through every cell.
//! - `uphill`: the same spiral, but nearly every arrow points against it.
//! - Any other word is a list of tiles, from which each cell is drawn.

use ripple::{dijkstra, neighbours, Cell, Dense, Grid, Random, FOUR};

// In the order of FOUR.
const ARROWS: &[u8] = b"v^><";

fn drawn(random: &mut Random, size: Cell, tiles: &str) -> Grid<u8> {
    let mut map = Grid::filled(size, ()).map(|_| random.pick(tiles.as_bytes()));
    // Without a way down, the runner might never leave the first row.
    map[(0, random.range(0..=size.1 - 1))] = b'v';
    map
}

/// The arrows at the corners lead inwards. The others point along the spiral, or else against it.
fn spiral(size: Cell, is_uphill: bool) -> Grid<u8> {
    const CLOCKWISE: [usize; 4] = [2, 0, 3, 1];
    let mut map = Grid::filled(size, b'.');
    let mut here = (0, 0);
    for way in CLOCKWISE.into_iter().cycle() {
        let ahead = |map: &Grid<u8>, cell| {
            neighbours(size, cell, &FOUR[way..=way]).find(|&to| map[to] == b'.')
        };
        let corner = here;
        while let Some(next) = ahead(&map, here) {
            let opposite = way ^ 1;
            map[here] = ARROWS[if is_uphill && here != corner { opposite } else { way }];
            here = next;
        }
        if here == corner {
            break;
        }
    }
    map
}

/// Each cell that can be reached, with the fewest arrows ignored on the way.
fn costs(map: &Grid<u8>) -> Vec<(u64, Cell)> {
    let next = |(cell, heading): (Cell, usize)| {
        let arrow = ARROWS.iter().position(|&arrow| arrow == map[cell]).unwrap_or(heading);
        [arrow, heading].into_iter().filter_map(move |way| {
            let ahead = neighbours(map.size(), cell, &FOUR[way..=way]).next()?;
            Some(((ahead, way), u64::from(way != arrow)))
        })
    };
    let costs = dijkstra(Dense::new((map.size(), 4)), [((0, 0), 2)], next);
    let cheapest = |cell| (0..4).filter_map(|heading| costs.cost_to((cell, heading))).min();
    map.cells().filter_map(|cell| Some((cheapest(cell)?, cell))).collect()
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let (map, goal) = if shape.at_end()? {
            let size = size.min(800);
            let sides = (random.range(1..=size), random.range(1..=size));
            let tiles = random.pick(&["v^><", "v^><..", "v^><........"]);
            let map = drawn(random, sides, tiles);
            let (_, goal) = random.pick(&costs(&map));
            (map, goal)
        } else {
            let sides = (size, shape.read("the columns")?);
            let map = match shape.word()?.as_str() {
                "downhill" => spiral(sides, false),
                "uphill" => spiral(sides, true),
                tiles => drawn(random, sides, tiles),
            };
            let (_, goal) = costs(&map).into_iter().max().ok_or("the map is empty")?;
            (map, goal)
        };
        ripple::write_words(out, [map.size().0, map.size().1, goal.0 + 1, goal.1 + 1])?;
        ripple::write_grid(out, &map, "")
    });
}
