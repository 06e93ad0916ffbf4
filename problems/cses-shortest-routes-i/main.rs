//! Shortest Routes I: the shortest distance from the first city to each city.
//!
//! Flights differ in length, so the route with the fewest flights may not be the shortest, and BFS
//! fails. Dijkstra's algorithm goes on from the nearest city instead. O(flights x log(flights)).

use ripple::{dijkstra, write_words, Dense, Graph, Result, Scanner};
use std::io::Write;

fn solve(input: &mut Scanner, out: &mut dyn Write) -> Result<()> {
    let cities = input.read_in(1..=1_000_000, "the number of cities")?;
    let count: usize = input.read("the number of flights")?;
    let mut edges = Vec::new();
    for _ in 0..count {
        let from = input.index(cities, "a city")?;
        let to = input.index(cities, "a city")?;
        edges.push((from, to, input.read_in(1..=1_000_000_000, "a length")?));
    }
    let flights = Graph::weighted_directed(cities, &edges);

    let routes = dijkstra(Dense::new(cities), [0], |city| flights.edges(city));

    let lengths: Option<Vec<u64>> = (0..cities).map(|city| routes.steps_to(city)).collect();
    write_words(out, lengths.ok_or("some city cannot be reached")?)
}

fn main() {
    ripple::run(solve);
}
