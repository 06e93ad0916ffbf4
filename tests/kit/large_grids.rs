//! The bit-parallel code as it ships. Its unit tests shrink the batches, and these grids fill real ones.

use ripple::{shortest_path, BitGrid, Cell, Dense, Grid, Random, Regions, Scanner, FOUR};

/// Bands of noise, and bands of one row repeated, where every outline runs straight down.
fn banded((rows, cols): Cell, percent_walls: usize, random: &mut Random) -> Grid<u8> {
    let mut cells = Vec::new();
    while cells.len() < rows * cols {
        let row: Vec<_> = (0..cols).map(|_| b".#"[random.chance(percent_walls) as usize]).collect();
        let copies = if random.chance(5) { random.range(1..=rows / 3) } else { 1 };
        cells.extend(row.repeat(copies));
    }
    cells.truncate(rows * cols);
    Grid::new((rows, cols), cells)
}

#[test]
fn counts_and_paths_match_the_queue_search() {
    let mut random = Random::new(1);
    for size in [(20_000, 7), (3000, 63), (2000, 100), (600, 700), (60, 5001), (12, 30_000)] {
        for percent_walls in [10, 25, 40, 60] {
            let map = banded(size, percent_walls, &mut random);
            let is_floor = |cell| map[cell] == b'.';
            let regions = Regions::find(size, &FOUR, is_floor);
            let bits = BitGrid::from_fn(size, is_floor);
            let rows: Vec<_> = map.values().chunks(size.1).collect();
            let read = Scanner::new(&rows.join(&b'\n')[..]).count_regions(size, "#", ".").unwrap();
            assert_eq!([bits.count_regions(), read], [regions.count(); 2], "{size:?}");

            let largest = (0..regions.count()).max_by_key(|&label| regions.sizes()[label]);
            let mut cells = map.cells().filter(|&cell| regions.label(cell) == largest);
            let (start, goal) = (cells.next().unwrap(), cells.last().unwrap());
            let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| is_floor(to));
            let expected = shortest_path(Dense::new(size), [start], next, |&cell| cell == goal);
            let route = bits.shortest_path(start, goal).unwrap();
            assert!(route.cells().eq(expected.unwrap()), "{size:?}");
        }
    }
}
