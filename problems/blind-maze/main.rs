//! Blind Maze: find the exit, seeing only your neighbours, in two moves for each open cell.
//!
//! Depth-first order enters each cell once and leaves it backwards once, which is within the budget.
//! From a dead end, BFS through the cells already visited finds a way to the next new cell that is
//! never longer than walking back. O(cells) moves, and at worst O(cells) time for each search.

use ripple::{letters, neighbours, shortest_path, Cell, Hashed, Result, Scanner, FOUR};
use std::collections::HashSet;
use std::io::Write;

// The start is unknown, so it is put in the middle of a map that is large enough for any.
const WORLD: Cell = (1 << 16, 1 << 16);
const START: Cell = (1 << 15, 1 << 15);

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    input.read::<usize>("the number of moves")?;
    let (mut here, mut visited, mut to_visit) = (START, HashSet::new(), Vec::new());
    let mut view: String = input.read("a view")?;
    while view != "OUT" {
        visited.insert(here);
        // The exit goes on top of the stack.
        for wanted in [b'.', b'B'] {
            let seen = neighbours(WORLD, here, &FOUR).zip(view.bytes());
            to_visit.extend(seen.filter(|&(_, sight)| sight == wanted).map(|(cell, _)| cell));
        }
        let goal = std::iter::from_fn(|| to_visit.pop()).find(|cell| !visited.contains(cell));
        let goal = goal.ok_or("there is no way out")?;

        let next =
            |cell| neighbours(WORLD, cell, &FOUR).filter(|to| *to == goal || visited.contains(to));
        let path = shortest_path(Hashed::new(), [here], next, |&cell| cell == goal);
        for letter in letters(&path.expect("the goal was seen from a visited cell")).chars() {
            writeln!(out, "{letter}")?;
            out.flush()?;
            view = input.read("a view")?;
        }
        here = goal;
    }
    Ok(())
}

fn main() {
    ripple::run(solve);
}
