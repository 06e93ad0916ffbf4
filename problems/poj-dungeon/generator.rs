//! `SEED SIZE` makes a few random dungeons with sides of up to SIZE.
//!
//! `SEED SIZE DUNGEONS SHAPE` makes that many. With the SHAPE `mixed` they are as above. Otherwise
//! each side is SIZE, S is in the first corner, and SHAPE is one of these:
//! - `open`: there is no rock, and E is in the opposite corner.
//! - `shut`: the same, but E is walled in, so that all of the dungeon is searched.
//! - `rocky`: the same, but each cell is rock in 40 of 100 cases.
//! - `winding`: one corridor winds through every other level.

use ripple::{Grid, Random, Result};

/// The levels of a dungeon.
type Dungeon = Vec<Grid<u8>>;

fn any_dungeon(random: &mut Random, size: usize) -> Dungeon {
    let mut sides = [random.range(1..=size), random.range(1..=size), random.range(2..=size)];
    random.shuffle(&mut sides);
    let [levels, rows, cols] = sides;
    let rock = random.range(0..=65);
    let mut tall = random.grid((levels * rows, cols), b'.', b'#', rock);
    random.scatter(&mut tall, b"SE");
    tall.values().chunks(rows * cols).map(|level| Grid::new((rows, cols), level.to_vec())).collect()
}

fn shaped(random: &mut Random, side: usize, shape: &str) -> Result<Dungeon> {
    let terrain = match shape {
        "mixed" => return Ok(any_dungeon(random, side)),
        "open" | "shut" => "open",
        "rocky" => "random-40",
        "winding" => "snake",
        _ => return Err(format!("no shape is named {shape:?}").into()),
    };
    let levels = (0..side).map(|_| random.terrain((side, side), terrain));
    let mut dungeon = levels.collect::<Result<Dungeon>>()?;

    let last = side - 1;
    let mut exit = (last, last);
    if shape == "shut" {
        dungeon[last - 1][exit] = b'#';
        dungeon[last][(last - 1, last)] = b'#';
        dungeon[last][(last, last - 1)] = b'#';
    } else if shape == "winding" {
        let (one_end, other_end) = random.far_apart(&dungeon[0]);
        let far_end = one_end.max(other_end);
        for level in (1..side).step_by(2) {
            exit = if level % 4 == 1 { far_end } else { (0, 0) };
            dungeon[level] = Grid::filled((side, side), b'#');
            dungeon[level][exit] = b'.';
        }
    }
    dungeon[0][(0, 0)] = b'S';
    dungeon[last][exit] = b'E';
    Ok(dungeon)
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let (count, shape) = match shape.at_end()? {
            true => (random.range(1..=3), "mixed".to_string()),
            false => (shape.read("the number of dungeons")?, shape.word()?),
        };
        for _ in 0..count {
            let dungeon = shaped(random, size.min(30), &shape)?;
            let (rows, cols) = dungeon[0].size();
            writeln!(out, "{} {rows} {cols}", dungeon.len())?;
            for level in &dungeon {
                ripple::write_grid(out, level, "")?;
                writeln!(out)?;
            }
        }
        Ok(writeln!(out, "0 0 0")?)
    });
}
