//! The strict reader that validators use refuses whatever another solution's reader might trip on.

use ripple::validator::Lines;
use ripple::{Grid, Result};

fn read(text: &str, separator: &str) -> Result<Grid<u8>> {
    let mut lines = Lines::new(text.as_bytes());
    let [rows, cols] = lines.numbers([(0..=2, "the rows"), (1..=3, "the columns")])?;
    let grid = lines.grid((rows, cols), "01", separator)?;
    lines.expect_end()?;
    Ok(grid)
}

#[test]
fn a_tidy_input_is_read() {
    assert_eq!(read("2 3\n010\n110\n", "").unwrap().values(), b"010110");
    assert_eq!(read("2 3\n0 1 0\n1 1 0\n", " ").unwrap().values(), b"010110");
}

#[test]
fn each_untidy_input_is_refused_with_its_line() {
    for (text, reason) in [
        ("", "line 1: the input ends too early"),
        ("1 1\n", "line 2: the input ends too early"),
        ("1 1\n0", "line 2: the line has no newline"),
        ("1 1\r\n0\r\n", "line 1: the line ends with CRLF"),
        ("\u{feff}1 1\n0\n", "line 1: expected the rows from 0 to 2"),
        ("1  1\n0\n", "line 1: expected 2 numbers"),
        ("1 1 \n0\n", "line 1: expected 2 numbers"),
        ("1 \n0\n", "line 1: expected the columns from 1 to 3, found nothing"),
        ("01 1\n0\n", "line 1: expected the rows"),
        ("+1 1\n0\n", "line 1: expected the rows"),
        ("1 4\n0\n", "line 1: expected the columns from 1 to 3"),
        ("1 99999999999999999999999\n0\n", "line 1: expected the columns"),
        ("1 2\n01\n", "line 2: expected a row of 2 cells"),
        ("1 2\n0 1 \n", "line 2: expected a row of 2 cells"),
        ("1 2\n0\t1\n", "line 2: expected a row of 2 cells"),
        ("1 2\n0 2\n", "line 2: expected one of \"01\""),
        ("1 1\n0\n\n", "line 2: the input must end"),
    ] {
        let error = read(text, " ").unwrap_err().to_string();
        assert!(error.starts_with(reason), "{text:?}: {error}");
    }
}

#[test]
fn only_a_whole_line_is_skipped() {
    let mut lines = Lines::new(b"0 0 0\n");
    assert!(!lines.skip("0 0"));
    assert!(lines.skip("0 0 0"));
    assert!(lines.expect_end().is_ok());
}
