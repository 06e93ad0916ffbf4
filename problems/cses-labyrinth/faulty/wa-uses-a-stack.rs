//! Labyrinth with the bug that docs/stress.md finds: cells leave the queue at the end they entered.

use ripple::{letters, Grid, FOUR};
use std::collections::VecDeque;

fn main() {
    ripple::run(|input, out| {
        let size = input.size()?;
        let map = input.grid(size, ".#AB")?;
        let mut seen = Grid::filled(size, false);
        let mut queue = VecDeque::from([vec![map.only(b'A')?]]);
        while let Some(path) = queue.pop_back() {
            let here = path[path.len() - 1];
            if map[here] == b'B' {
                return Ok(writeln!(out, "YES\n{}\n{}", path.len() - 1, letters(&path))?);
            }
            for to in map.neighbours(here, &FOUR).filter(|&to| map[to] != b'#' && map[to] != b'A') {
                if !std::mem::replace(&mut seen[to], true) {
                    queue.push_back([&path[..], &[to]].concat());
                }
            }
        }
        Ok(writeln!(out, "NO")?)
    });
}
