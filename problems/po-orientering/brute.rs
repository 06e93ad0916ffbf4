//! Improves the cost of entering each cell with each heading, until none can be improved.

use ripple::Grid;

const FAR: usize = usize::MAX / 2;
const WAYS: [(u8, isize, isize); 4] = [(b'>', 0, 1), (b'<', 0, -1), (b'v', 1, 0), (b'^', -1, 0)];

fn main() {
    ripple::run(|input, out| {
        let size = input.size()?;
        let goal = (input.index(size.0, "a row")?, input.index(size.1, "a column")?);
        let map = input.grid(size, ".v^><")?;

        let mut costs = Grid::filled(size, [FAR; 4]);
        costs[(0, 0)][0] = 0;
        loop {
            let before = costs.clone();
            for (row, col) in map.cells() {
                let (tile, entering) = (map[(row, col)], costs[(row, col)]);
                for (way, (arrow, down, right)) in WAYS.into_iter().enumerate() {
                    let leaving = match tile {
                        b'.' => entering[way],
                        _ if tile == arrow => entering.into_iter().fold(FAR, usize::min),
                        _ => entering[way] + 1,
                    };
                    let to = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                    if map.get(to).is_some() {
                        costs[to][way] = costs[to][way].min(leaving);
                    }
                }
            }
            if costs == before {
                let least = costs[goal].into_iter().filter(|&cost| cost < FAR).min();
                return Ok(writeln!(out, "{}", least.ok_or("no run reaches the goal")?)?);
            }
        }
    });
}
