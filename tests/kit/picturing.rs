//! The text picture of a search.

use ripple::{picture, Cell};

#[test]
fn columns_widen_with_the_largest_number() {
    let steps = [Some(9), Some(10), None, None];
    let text = picture((1, 4), |cell| cell.1 == 2, |cell| steps[cell.1], &[(0, 1)]);
    assert_eq!(text, "     0   1   2   3\n  +----------------\n0 |  9 [10]####  .\n");
}

#[test]
fn a_search_that_walks_into_walls_is_seen_to() {
    let text = picture((1, 3), |_| true, |cell| (cell.1 == 0).then_some(7), &[(0, 2)]);
    assert_eq!(text.lines().last(), Some("0 |#7####[#]"));
}

#[test]
fn an_empty_grid_or_a_path_outside_is_no_panic() {
    for size in [(0, 0), (0, 500), (500, 0), (2, 2), (500, 500)] {
        let draw = |path| picture(size, |_| false, |_| None, path);
        assert_eq!(draw(&[(900, 900)]), draw(&[]));
    }
}

#[test]
fn a_large_grid_becomes_a_sketch() {
    // From the top: 200 rows of wall, 400 reached and 400 not, with a path down column 995.
    let path: Vec<Cell> = (200..600).map(|row| (row, 995)).collect();
    let number = |(row, _): Cell| (200..600).contains(&row).then_some(row);
    let text = picture((1000, 1000), |cell| cell.0 < 200, number, &path);
    let band = |row: String, times| (row + "\n").repeat(times);
    let sketch =
        band("#".repeat(100), 10) + &band("~".repeat(99) + "@", 20) + &band(".".repeat(100), 20);
    assert!(
        text.strip_prefix(&sketch).is_some_and(|key| key.starts_with("20 x 10 cells")),
        "{text}"
    );
}
