//! The bit-parallel code against the queue search, with vector instructions and without.

use super::simd::{bytes_within, PORTABLE};
use crate::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use std::io::Read;

/// Sides around the sizes of tiles and words, and walls that are noise or a pattern with flaws.
fn maps() -> impl Strategy<Value = Grid<u8>> {
    let side = || prop_oneof![1..4usize, 1..35usize, 61..67usize, 126..130usize];
    (side(), side(), 0..6usize, 0.0..1.0f64).prop_flat_map(|(rows, cols, pattern, noise)| {
        let flaws = if pattern == 0 { noise * 0.6 } else { noise.powi(6) * 0.3 };
        vec(prop::bool::weighted(flaws), rows * cols).prop_map(move |flaws| {
            let snake = |line: usize, at: usize, length: usize| {
                line % 2 == 1 && at != if line % 4 == 1 { length - 1 } else { 0 }
            };
            let is_wall = |row: usize, col: usize| match pattern {
                0 => false,
                1 => snake(row, col, cols),
                2 => snake(col, row, rows),
                3 => (row + col) % 2 == 1,
                4 => (row + col) % 3 == 2 && row % 16 != 0,
                _ => row.min(col).min(rows - 1 - row).min(cols - 1 - col) % 2 == 1,
            };
            let cell =
                |at: usize| if is_wall(at / cols, at % cols) != flaws[at] { b'#' } else { b'.' };
            Grid::new((rows, cols), (0..rows * cols).map(cell).collect())
        })
    })
}

/// A line end, as after a header, and then the rows.
fn text(map: &Grid<u8>, end: &str) -> Vec<u8> {
    (0..map.size().0).flat_map(|row| [end.as_bytes(), map.row(row)].concat()).collect()
}

struct Pipe<'a>(&'a [u8], usize);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

/// A pipe whose writer waits for the answer.
struct StillOpen;

impl Read for StillOpen {
    fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
        Err(std::io::ErrorKind::WouldBlock.into())
    }
}

const ENDS: &[&str] = &["\n", "\n", "\r\n", "\r\n", "\r", " \n", "\n\n"];
const PIECES: &[usize] = &[1, 7, 100, 1 << 20, 1 << 20];

proptest! {
    #![proptest_config(Config {
        cases: Config::default().cases.max(1000),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn byte_ranges(bytes in vec(any::<u8>(), 64), a: u8, b: u8, portable: bool) {
        PORTABLE.with(|flag| flag.set(portable));
        let bits = bytes_within(bytes[..].try_into().unwrap(), (a.min(b), a.max(b)));
        for (at, byte) in bytes.iter().enumerate() {
            prop_assert_eq!(bits >> at & 1 == 1, (a.min(b)..=a.max(b)).contains(byte));
        }
    }

    #[test]
    fn region_counts(map in maps(), end in select(ENDS), piece in select(PIECES), portable: bool) {
        PORTABLE.with(|flag| flag.set(portable));
        let expected = Regions::find(map.size(), &FOUR, |cell| map[cell] == b'.').count();
        prop_assert_eq!(BitGrid::from_fn(map.size(), |cell| map[cell] == b'.').count_regions(), expected);
        let text = text(&map, end);
        prop_assert_eq!(Scanner::new(Pipe(&text, piece)).count_regions(map.size(), "#", ".").unwrap(), expected);
    }

    #[test]
    fn paths(map in maps(), ends in vec(any::<(Cell, Cell)>(), 4), end in select(ENDS), portable: bool) {
        PORTABLE.with(|flag| flag.set(portable));
        let (rows, cols) = map.size();
        let text = text(&map, end);
        let (bits, []) = Scanner::new(&text[..]).bit_grid(map.size(), "#", ".", []).unwrap();
        let corners = [((0, 0), (rows - 1, cols - 1)), ((rows - 1, 0), (0, cols - 1))];
        for (start, goal) in ends.into_iter().chain(corners) {
            let [start, goal] = [start, goal].map(|(row, col)| (row % rows, col % cols));
            let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| map[to] == b'.');
            let expected = shortest_path(Dense::new(map.size()), [start], next, |&cell| cell == goal);
            let route = bits.clone().shortest_path(start, goal);
            prop_assert_eq!(route.as_ref().map(Route::to_string), expected.as_deref().map(letters));
            // Each way of searching alone, and a change from one to the other.
            for allowance in [0, usize::MAX / 2, 20] {
                let route = bits.clone().search(start, goal, allowance);
                prop_assert_eq!(&route.map(|route| route.cells().collect()), &expected);
            }
        }
    }

    #[test]
    fn damaged_text_reads_as_in_the_plain_reader(
        map in maps(), end in select(ENDS), piece in select(PIECES), portable: bool,
        mark: usize, damage in vec((any::<usize>(), select(&b" \r\n.#,-/A\0\xae"[..]), 0..3usize), 0..3),
    ) {
        PORTABLE.with(|flag| flag.set(portable));
        let (mut map, (rows, cols)) = (map.clone(), map.size());
        map[(mark / cols % rows, mark % cols)] = b'A';
        let mut text = [text(&map, end), b"\n!\n".to_vec()].concat();
        for (at, byte, how) in damage {
            let at = at % text.len();
            text.splice(at..at + usize::from(how > 0), (how < 2).then_some(byte));
        }
        // What follows the grid shows that both readers stop at the same place and line.
        let mut input = Scanner::new(&text[..]);
        let plain = input.grid(map.size(), ".#A").and_then(|grid| {
            let floor: Vec<_> = grid.cells().map(|cell| grid[cell] != b'#').collect();
            Ok((floor, grid.only(b'A')?, input.read::<u8>("more").unwrap_err().to_string()))
        });
        let mut input = Scanner::new(Pipe(&text, piece));
        let fast = input.bit_grid(map.size(), "#", ".", *b"A").map(|(bits, [mark])| {
            let floor: Vec<_> = map.cells().map(|cell| bits.is_floor(cell)).collect();
            (floor, mark, input.read::<u8>("more").unwrap_err().to_string())
        });
        prop_assert_eq!(fast.map_err(|error| error.to_string()), plain.map_err(|error| error.to_string()));
    }

    #[test]
    fn skipping_repeats_hides_no_mistake_and_waits_for_nothing_more(
        rows in vec((vec(select(&b"..#"[..]), 130), 1..60usize), 1..4), cols in prop_oneof![1..4usize, 1..130usize],
        end in select(ENDS), piece in select(&[7, 300, 1000, 1 << 20][..]), portable: bool,
        damage in vec((any::<usize>(), select(&b" \r\n.#x"[..]), 1..400usize), 0..2),
    ) {
        PORTABLE.with(|flag| flag.set(portable));
        let cells: Vec<_> = rows.iter().flat_map(|(row, copies)| row[..cols].repeat(*copies)).collect();
        let map = Grid::new((cells.len() / cols, cols), cells);
        let mut text = text(&map, end);
        for (at, byte, copies) in damage {
            let at = at % text.len();
            text.splice(at..at, vec![byte; copies]);
        }
        text.extend(b"\n!\n");
        // The header may promise fewer rows, so that the repeats go on past the grid.
        for size in [map.size(), (map.size().0 / 2 + 1, cols)] {
            let outcome = |count: &dyn Fn(&mut Scanner) -> Result<usize>| {
                let mut input = Scanner::new(Pipe(&text, piece).chain(StillOpen));
                let count = count(&mut input).map_err(|error| error.to_string())?;
                Ok::<_, String>((count, input.read::<u8>("more").unwrap_err().to_string()))
            };
            let plain = outcome(&|input| {
                let grid = input.grid(size, ".#")?;
                Ok(Regions::find(size, &FOUR, |cell| grid[cell] == b'.').count())
            });
            prop_assert_eq!(outcome(&|input| input.count_regions(size, "#", ".")), plain);
        }
    }
}

/// The rows above and below meet only at a corner, so nothing but the repeated row joins them.
#[test]
fn one_whole_copy_of_a_repeated_row_is_kept() {
    for (cols, walls_above) in (20..100).flat_map(|cols| (0..8).map(move |rows| (cols, rows))) {
        for left in 1..cols {
            let row = |head: &str, tail: &str| head.repeat(left) + &tail.repeat(cols - left) + "\n";
            let rows = [row("#", "#").repeat(walls_above), row("#", "."), row(".", ".").repeat(9)];
            let text = rows.concat() + &row(".", "#");
            let count =
                Scanner::new(text.as_bytes()).count_regions((walls_above + 11, cols), "#", ".");
            assert_eq!(count.unwrap(), 1, "{text}");
        }
    }
}

#[test]
fn characters_outside_the_first_run_are_read_too() {
    let text = "12x0_".repeat(100);
    assert_eq!(Scanner::new(text.as_bytes()).count_regions((1, 500), "0_", "12x").unwrap(), 100);
}

#[test]
fn a_grid_without_cells_has_no_regions() {
    for size in [(0, 0), (0, 5), (5, 0)] {
        assert_eq!(BitGrid::from_fn(size, |_| true).count_regions(), 0);
        assert_eq!(Scanner::new(&b""[..]).count_regions(size, "#", ".").unwrap(), 0);
    }
}
