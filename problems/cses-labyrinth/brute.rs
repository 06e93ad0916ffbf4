//! A shortest route by relaxing edges. A map without exactly one A and one B is refused.

#[path = "../brute_force.rs"]
mod brute_force;

fn main() {
    ripple::run(|input, out| {
        let size = input.size()?;
        let map = input.grid(size, ".#AB")?;
        brute_force::expect_end(input)?;
        let edges = brute_force::grid_edges(&map, b'#');
        let route = brute_force::route(map.only(b'A')?, map.only(b'B')?, &edges);
        Ok(writeln!(out, "{}", brute_force::describe(route))?)
    });
}
