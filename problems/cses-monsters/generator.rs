//! `SEED SIZE` makes a map of up to SIZE x SIZE with one A and up to SIZE monsters.
//!
//! `SEED ROWS COLS TERRAIN EXIT` makes one of that shape. EXIT is one of these:
//! - `anywhere MONSTERS`: the border is like the rest, and A is in the middle.
//! - `first DEPTH MONSTERS RACE`, or `last` and the same: the border is a wall with one gap, near the
//!   top left or the bottom right. A is DEPTH percent of the way to the farthest cell, and the
//!   monsters are farther from the gap than A. With the RACE `won`, one is only a step farther.
//!   With `tied`, one is just as far, so there is no escape.

use ripple::{Cell, Grid, Random, Result, Scanner, FOUR};

fn any_map(random: &mut Random, size: usize) -> Grid<u8> {
    let (rows, cols) = (random.range(1..=size), random.range(1..=size));
    let walls = random.range(0..=45);
    let mut map = random.grid((rows, cols), b'.', b'#', walls);
    let mut marks = vec![b'M'; random.range(0..=size.min(rows * cols - 1))];
    marks.push(b'A');
    random.scatter(&mut map, &marks);
    map
}

/// Puts a wall around `inside`, with a gap above its first cell of floor or below its last.
fn enclose(inside: &Grid<u8>, is_first: bool) -> Result<(Grid<u8>, Cell)> {
    let mut map = inside.with_border(b'#');
    let floor = map.find_all(b'.');
    let door = if is_first { floor.min() } else { floor.max() };
    let (row, col) = door.ok_or("the terrain has no floor")?;
    let last_row = map.size().0 - 1;
    for passage in if is_first { 0..=row } else { row..=last_row } {
        map[(passage, col)] = b'.';
    }
    Ok((map, (if is_first { 0 } else { last_row }, col)))
}

fn race(random: &mut Random, map: &mut Grid<u8>, gap: Cell, shape: &mut Scanner) -> Result<()> {
    let depth: usize = shape.read_in(0..=100, "the depth")?;
    let monsters: usize = shape.read("the number of monsters")?;
    let lead = match shape.word()?.as_str() {
        "won" => 1,
        "tied" => 0,
        _ => return Err("the race must be `won` or `tied`".into()),
    };

    let from_gap = map.bfs([gap], &FOUR, |&tile| tile == b'.');
    let mut cells: Vec<(Cell, usize)> =
        map.cells().filter_map(|cell| Some((cell, from_gap.steps_to(cell)?))).collect();
    random.shuffle(&mut cells);
    let farthest = cells.iter().map(|&(_, steps)| steps).max().unwrap_or(0);
    let your_steps = farthest * depth / 100;

    let mut place = |mark: u8, wanted: usize| -> Result<()> {
        let free = cells.iter().find(|&&(cell, steps)| steps == wanted && map[cell] == b'.');
        let &(cell, _) = free.ok_or("no free cell is that far from the gap")?;
        map[cell] = mark;
        Ok(())
    };
    place(b'A', your_steps)?;
    if monsters > 0 {
        place(b'M', your_steps + lead)?;
        let behind = cells.iter().filter(|&&(_, steps)| steps > your_steps);
        behind.take(monsters - 1).for_each(|&(cell, _)| map[cell] = b'M');
    }
    Ok(())
}

fn shaped(random: &mut Random, rows: usize, shape: &mut Scanner) -> Result<Grid<u8>> {
    let cols = shape.read_in(3..=1000, "the columns")?;
    let terrain = shape.word()?;
    match shape.word()?.as_str() {
        "anywhere" => {
            let mut map = random.terrain((rows, cols), &terrain)?;
            random.scatter(&mut map, &vec![b'M'; shape.read("the number of monsters")?]);
            map[(rows / 2, cols / 2)] = b'A';
            Ok(map)
        }
        exit @ ("first" | "last") => {
            let inside = random.terrain((rows - 2, cols - 2), &terrain)?;
            let (mut map, gap) = enclose(&inside, exit == "first")?;
            race(random, &mut map, gap, shape)?;
            Ok(map)
        }
        exit => Err(format!("no exit is named {exit:?}").into()),
    }
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let map = match shape.at_end()? {
            true => any_map(random, size.min(1000)),
            false => shaped(random, size, shape)?,
        };
        writeln!(out, "{} {}", map.size().0, map.size().1)?;
        ripple::write_grid(out, &map, "")
    });
}
