//! However a text is saved and delivered, it reads the same.

use crate::{seeded, Trickle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ripple::notation::{read_numbers, read_sized_maze, read_sized_numbers};
use ripple::{Grid, Scanner};

pub fn maps(alphabet: &'static [u8], side: usize) -> impl Strategy<Value = Grid<u8>> {
    (1..side, 1..side).prop_flat_map(move |(rows, cols)| {
        vec(select(alphabet), rows * cols).prop_map(move |cells| Grid::new((rows, cols), cells))
    })
}

/// The grid under a size header, with `gap` between cells and `end` between lines.
pub fn text(grid: &Grid<u8>, gap: &str, end: &str) -> String {
    let (rows, cols) = grid.size();
    let row =
        |row| grid.row(row).iter().map(|&cell| (cell as char).to_string()).collect::<Vec<_>>();
    let lines: Vec<_> = (0..rows).map(|index| row(index).join(gap)).collect();
    format!("{rows} {cols}{end}{}", lines.join(end))
}

pub const GAPS: &[&str] = &["", " ", "\t", "\u{3000}", "\u{a0}"];
pub const ENDS: &[&str] = &["\n", "\r\n", "\r", " \n", "\n\n", "\t\r\n \r\n"];
const MARKS: &[&str] = &["", "\u{feff}"];

fn error(text: &str) -> String {
    let mut input = Scanner::new(text.as_bytes());
    input.size().and_then(|size| input.grid(size, ".#")).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn grids_read_alike(
        grid in maps(b".#", 9), gap in select(GAPS), end in select(ENDS), mark in select(MARKS),
        ends_last_line: bool, piece in 1..20usize,
    ) {
        let text = format!("{mark}{}{}", text(&grid, gap, end), if ends_last_line { end } else { "" });
        let mut input = Scanner::new(Trickle(text.as_bytes(), piece));
        let size = input.size().unwrap();
        prop_assert_eq!(input.grid(size, ".#").unwrap(), grid);
        prop_assert!(input.at_end().unwrap());
    }

    #[test]
    fn the_articles_notations_read_alike(
        maze in maps(b".*", 7), table in maps(b"012", 7), end in select(ENDS), piece in 1..20usize,
        gap in select([GAPS, &[",", ";", "，", " ; "]].concat()),
    ) {
        let (rows, cols) = maze.size();
        let saved = format!("\u{feff}{}{end}0 0 {} {}", text(&maze, gap, end), rows - 1, cols - 1);
        let read = read_sized_maze(&mut Scanner::new(Trickle(saved.as_bytes(), piece))).unwrap();
        prop_assert_eq!(read, (maze, (0, 0), (rows - 1, cols - 1)));

        let saved = text(&table, gap, end);
        prop_assert_eq!(read_sized_numbers(&mut Scanner::new(Trickle(saved.as_bytes(), piece))).unwrap(), table);
    }

    #[test]
    fn any_bytes_give_a_value_or_one_line(bytes in vec(select(&b"012 \n\r.*,\0\xe3\x80\xc2\xa0\xff-"[..]), 0..30)) {
        let text = [b"2 2\n", &bytes[..]].concat();
        let maze = read_sized_maze(&mut Scanner::new(&text[..])).err();
        let table = read_sized_numbers(&mut Scanner::new(&text[..])).err();
        for message in [maze, table].iter().flatten().map(ToString::to_string) {
            prop_assert!(message.starts_with("line ") && !message.contains(char::is_control), "{message}");
        }
    }
}

#[test]
fn errors_count_each_kind_of_line_end_once() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["2 3", "", "...", ".#", "..."].join(end);
        assert_eq!(error(&text), "line 4: expected a row of 3 cells, found 2");
    }
}

#[test]
fn words_may_cross_the_end_of_the_buffer() {
    let text: String = (0..100_000).map(|number| format!("{number}\u{3000}")).collect();
    let mut input = Scanner::new(text.as_bytes());
    assert!((0..100_000).all(|number| input.read::<u32>("a number").unwrap() == number));
    let long = "x".repeat(300_000);
    assert_eq!(Scanner::new(long.as_bytes()).read::<String>("a word").unwrap(), long);
}

#[test]
fn an_endless_word_is_refused() {
    let error = Scanner::new(std::io::repeat(b'7')).read::<u32>("a number").unwrap_err();
    assert_eq!(error.to_string(), "line 1: expected less text, found 128 MiB");
}

#[test]
fn a_line_of_any_length_is_written_whole() {
    for count in [0, 1, 1041, 1042, 1043, 5000] {
        let words: Vec<_> = (0..count).map(|word| word.to_string()).collect();
        let mut out = Vec::new();
        ripple::write_words(&mut out, &words).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), words.join(" ") + "\n");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_header_changes_nothing_about_the_cells(
        table in maps(b"012", 5), gap in select(&["", " "][..]), end in select(ENDS),
        damage in vec((any::<usize>(), select(&b" \n1-,x"[..]), 0..3usize), 0..3),
    ) {
        let saved = text(&table, gap, end);
        let (header, cells) = saved.split_at(3);
        let mut cells = cells.as_bytes().to_vec();
        for (at, byte, how) in damage {
            let at = 1 + at % cells.len();
            cells.splice(at..cells.len().min(at + usize::from(how > 0)), (how < 2).then_some(byte));
        }
        // Both start at a line end, so that the header's own spaces and commas play no part.
        cells[0] = b'\n';
        let sized = read_sized_numbers(&mut Scanner::new(&[header.as_bytes(), &cells].concat()[..]));
        let fixed = read_numbers(&mut Scanner::new(&cells[..]), table.size());
        prop_assert_eq!(sized.map_err(|error| error.to_string()), fixed.map_err(|error| error.to_string()));
    }
}
