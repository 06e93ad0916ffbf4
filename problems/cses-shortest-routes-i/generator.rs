//! `SEED SIZE` makes up to SIZE cities that can all be reached, with short flights that tie or long
//! ones that overflow 32 bits.
//!
//! `SEED CITIES SHAPE` makes one of the shapes in `shaped`.

use ripple::{Random, Result};
use std::ops::RangeInclusive;

/// From, to and length, with the cities counted from 0.
type Flights = Vec<(usize, usize, usize)>;

const LONGEST: usize = 1_000_000_000;

/// One flight into each city from an earlier one, and then `more` flights between any cities.
fn connected(
    random: &mut Random,
    cities: usize,
    more: usize,
    lengths: RangeInclusive<usize>,
) -> Flights {
    let mut flights = Vec::new();
    for city in 1..cities {
        flights.push((random.range(0..=city - 1), city, random.range(lengths.clone())));
    }
    for _ in 0..more {
        let from = random.range(0..=cities - 1);
        let to = random.range(0..=cities - 1);
        flights.push((from, to, random.range(lengths.clone())));
    }
    flights
}

/// Renames all cities but the first, and shuffles the flights.
fn disguise(random: &mut Random, cities: usize, flights: Flights) -> Flights {
    let mut names: Vec<usize> = (0..cities).collect();
    random.shuffle(&mut names[1..]);
    let mut flights: Flights =
        flights.into_iter().map(|(from, to, length)| (names[from], names[to], length)).collect();
    random.shuffle(&mut flights);
    flights
}

/// A chain of short flights, and a slightly worse direct flight to each of its cities. A search that
/// takes the far cities first improves the rest of the chain again and again.
fn shortcuts(cities: usize, name: impl Fn(usize) -> usize) -> Flights {
    let direct = (1..cities).map(|at| (0, name(at), 2 * at));
    let chain = (2..cities).map(|at| (name(at - 1), name(at), 1));
    let mut flights: Flights = direct.chain(chain).collect();
    flights.sort_unstable();
    flights
}

/// Half of the cities each improve the route to one hub, which has flights to the other half. So a
/// search that does not skip old entries of its heap goes through those flights very often.
fn hub(cities: usize) -> Flights {
    let hub = cities / 2;
    let mut flights = Vec::new();
    for city in 1..hub {
        flights.extend([(0, city, city), (city, hub, 2 * (hub - city))]);
    }
    for city in hub + 1..cities {
        flights.extend([(hub, city, 3 * cities), (hub, city, 2 * cities)]);
    }
    flights
}

/// A narrow grid, cheap to cross and costly to follow, on which a plain queue takes quadratic time.
fn ladder(random: &mut Random, cities: usize) -> Flights {
    const WIDTH: usize = 8;
    let mut flights = Vec::new();
    for city in 0..cities {
        let across = city / WIDTH * WIDTH + (city + 1) % WIDTH;
        if across < cities {
            flights.push((city, across, 1));
        }
        if city + WIDTH < cities {
            flights.push((city, city + WIDTH, random.range(1..=100_000)));
        }
    }
    flights
}

fn shaped(random: &mut Random, cities: usize, shape: &str) -> Result<Flights> {
    let flights = match shape {
        // The order of the cities and of the flights is part of these two.
        "shortcuts" => return Ok(shortcuts(cities, |at| at)),
        "shortcuts-reversed" => return Ok(shortcuts(cities, |at| cities - at)),
        "hub" => hub(cities),
        "ladder" => ladder(random, cities),
        "random" => connected(random, cities, cities + 1, 1..=LONGEST),
        "dense" => connected(random, cities, 50 * cities, 1..=1000),
        // The greatest distance that there can be.
        "chain" => (1..cities).map(|city| (city - 1, city, LONGEST)).collect(),
        // The number of shortest routes doubles at each city.
        "ties" => (1..cities).flat_map(|city| [(city - 1, city, 1); 2]).collect(),
        _ => return Err(format!("no shape is named {shape:?}").into()),
    };
    Ok(disguise(random, cities, flights))
}

fn main() {
    ripple::generate_shaped(|random, size, shape, out| {
        let (cities, flights) = if shape.at_end()? {
            let cities = random.range(1..=size.min(60_000));
            let more = random.range(1..=2 * cities);
            let lengths = if random.chance(50) { 1..=9 } else { LONGEST / 2..=LONGEST };
            let flights = connected(random, cities, more, lengths);
            (cities, disguise(random, cities, flights))
        } else {
            (size, shaped(random, size, &shape.word()?)?)
        };
        writeln!(out, "{cities} {}", flights.len())?;
        for (from, to, length) in flights {
            writeln!(out, "{} {} {length}", from + 1, to + 1)?;
        }
        Ok(())
    });
}
