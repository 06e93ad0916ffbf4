//! Accepts any route to the border, of at most one move for each cell, that no monster can cut off.

use ripple::{checker, distances, Cell, Dense, Grid, Paths, Result, Scanner, FOUR};

type Problem = (Grid<u8>, Cell, Paths<Cell, Dense<Cell>>);

fn read_problem(input: &mut Scanner) -> Result<Problem> {
    let size = input.size()?;
    let map = input.grid(size, ".#AM")?;
    let start = map.only(b'A')?;
    let lairs = map.find_all(b'M');
    let next = |cell| map.neighbours(cell, &FOUR).filter(|&to| map[to] != b'#');
    let monsters = distances(Dense::new(size), lairs, next);
    Ok((map, start, monsters))
}

fn route((map, start, monsters): &Problem, text: &mut Scanner) -> Result<Option<usize>> {
    let Some(cells) = checker::walk(map, *start, text)? else {
        return Ok(None);
    };
    let ((rows, cols), moves) = (map.size(), cells.len() - 1);
    if moves > rows * cols {
        return Err(format!("{moves} moves are more than the {} allowed", rows * cols).into());
    }
    let is_caught =
        |&step: &usize| monsters.steps_to(cells[step]).is_some_and(|steps| steps <= step);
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
    checker::run(read_problem, route)
}
