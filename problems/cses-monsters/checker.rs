//! Accepts any route to the border, of at most one move for each cell, that no monster can cut off.

#[path = "../checking.rs"]
mod checking;

use ripple::{distances, Cell, Dense, Grid, Result, Scanner, Table, FOUR};

type Problem = (Grid<u8>, Cell, Dense<Cell>);

fn read_problem(input: &mut Scanner) -> Result<Problem> {
    let size = input.size()?;
    let map = input.grid(size, ".#AM")?;
    let start = map.only(b'A')?;
    let lairs = map.cells().filter(|&cell| map[cell] == b'M');
    let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| map[to] != b'#');
    let monsters = distances(Dense::new(size), lairs, next);
    Ok((map, start, monsters))
}

fn route((map, start, monsters): &Problem, text: &mut Scanner) -> Result<Option<usize>> {
    let Some(cells) = checking::walk(map, *start, text)? else {
        return Ok(None);
    };
    let ((rows, cols), moves) = (map.size(), cells.len() - 1);
    if moves > rows * cols {
        return Err(format!("{moves} moves are more than the {} allowed", rows * cols).into());
    }
    let is_caught = |&step: &usize| monsters.steps(&cells[step]).is_some_and(|steps| steps <= step);
    if let Some(step) = (0..=moves).find(is_caught) {
        return Err(format!("a monster can be there after move {step}").into());
    }
    if map.neighbours(cells[moves], &FOUR).count() == 4 {
        return Err("the route does not end on the border".into());
    }
    // Every escape is as good as any other.
    Ok(Some(0))
}

fn main() -> std::process::ExitCode {
    checking::check(read_problem, route)
}
