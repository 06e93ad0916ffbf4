//! The first shortest path in the order down, up, right, left, by relaxing edges.

use ripple::brute_force;

fn main() {
    ripple::run(|input, out| {
        let size = input.size()?;
        let edges = brute_force::grid_edges(&input.grid(size, ".*")?, b'*');
        let Some(path) = brute_force::route(input.value()?, input.value()?, &edges) else {
            return Ok(writeln!(out, "-1")?);
        };
        writeln!(out, "{}", path.len() - 1)?;
        path.iter().try_for_each(|(row, col)| Ok(writeln!(out, "({row},{col})")?))
    });
}
