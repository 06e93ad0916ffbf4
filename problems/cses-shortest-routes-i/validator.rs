//! Holds an input to the statement in README.md.

use ripple::{distances, Dense, Graph};

fn main() {
    ripple::validator::run(|lines| {
        let [cities, count] =
            lines.numbers([(1..=100_000, "the cities"), (1..=200_000, "the flights")])?;
        let mut flights = Vec::new();
        for _ in 0..count {
            let city = || (1..=cities, "a city");
            let [from, to, _] = lines.numbers([city(), city(), (1..=1_000_000_000, "a length")])?;
            flights.push((from - 1, to - 1));
        }
        let flights = Graph::directed(cities, &flights);
        let from_first = distances(Dense::new(cities), [0], |city| flights.neighbours(city));
        let reaches_all = (0..cities).all(|city| from_first.steps_to(city).is_some());
        lines.require(reaches_all, "a route must lead from city 1 to every city")
    });
}
