//! Leaves its move in a buffer, so each side waits for the other.

use std::io::{self, BufWriter, Write};

fn main() {
    let mut out = BufWriter::new(io::stdout());
    for view in io::stdin().lines().skip(1).map_while(Result::ok) {
        let way = view.find('B').or(view.find('.')).unwrap_or(0);
        writeln!(out, "{}", b"DURL"[way] as char).unwrap();
    }
}
