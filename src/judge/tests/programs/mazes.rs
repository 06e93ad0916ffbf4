//! Programs for `judge stress`, on one problem: the fewest steps from A to B, or -1.
//! The first argument names the part. No solver checks its input, as in a contest.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{env, io, process};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let part = arguments[0].as_str();
    if part == "generate" {
        return generate(&arguments[1]);
    }
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let [rows, cols] = [(); 2].map(|()| words.next().unwrap().parse::<usize>().unwrap());
    let grid: Vec<&[u8]> = words.map(str::as_bytes).collect();
    match part {
        "validate-three-rows" => process::exit(i32::from(rows < 3)),
        "panic-at-walls" => assert!(!text.contains('#')),
        "spin-at-walls" => while std::hint::black_box(text.contains('#')) {},
        _ => {}
    }
    println!("{}", steps(part, &grid, rows, cols));
}

/// Only grids of 20 x 20 and more.
fn generate(seed: &str) {
    let mut hasher = DefaultHasher::new();
    let mut below = |limit: usize| {
        seed.hash(&mut hasher);
        hasher.finish() as usize % limit
    };
    let (rows, cols) = (20 + below(10), 20 + below(10));
    let mut cells: Vec<u8> = (0..rows * cols).map(|_| b"...#"[below(4)]).collect();
    let start = below(cells.len());
    cells[start] = b'A';
    cells[(start + 1 + below(rows * cols - 1)) % (rows * cols)] = b'B';
    println!("{rows} {cols}");
    cells.chunks(cols).for_each(|row| println!("{}", String::from_utf8_lossy(row)));
}

fn steps(bug: &str, grid: &[&[u8]], rows: usize, cols: usize) -> isize {
    let mut moves = vec![(1, 0), (0, 1), (0, -1), (-1, 0)];
    let mut bounds = (rows, cols);
    match bug {
        "missing-direction" => moves.truncate(3),
        "diagonal" => moves.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)]),
        "swapped" => bounds = (cols, rows),
        "border" => bounds.1 -= 1,
        _ => {}
    }
    let at =
        |(row, col): (usize, usize)| *grid.get(row).and_then(|row| row.get(col)).unwrap_or(&b'#');
    let mut cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let start = cells.find(|&cell| at(cell) == b'A').unwrap_or((0, 0));
    let (mut queue, mut seen) = (VecDeque::from([(start, 0)]), vec![start]);
    while let Some((cell, steps)) =
        if bug == "depth-first" { queue.pop_back() } else { queue.pop_front() }
    {
        if at(cell) == b'B' {
            return steps;
        }
        for &(down, right) in &moves {
            let to = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
            if to.0 < bounds.0 && to.1 < bounds.1 && at(to) != b'#' && !seen.contains(&to) {
                seen.push(to);
                queue.push_back((to, steps + 1));
            }
        }
    }
    -1
}
