//! Times `ripple::shortest_path` beside `pathfinding`'s `bfs`.
//!
//! Both get the same start and goal, and must return the same path. They also share the successor
//! closure, in all jobs but one. The goal is a farthest state, so both visit nearly everything.
//! Making our table is part of our time.

use ripple::{Dense, FOUR, Graph, Grid, Hashed, Random, Search, Table, shortest_path};
use std::hash::Hash;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 11;

fn timed<T>(times: &mut Vec<f64>, job: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(job());
    times.push(start.elapsed().as_secs_f64());
    result
}

/// Prints a line of tab-separated fields: the job, its size, and each side's median seconds.
fn race<S: Copy + Eq + Hash, T: Table<S>, I: IntoIterator<Item = S>, J: IntoIterator<Item = S>>(
    job: &str,
    table: impl Fn() -> T,
    start: S,
    (next, peer_next): (impl Fn(S) -> I, impl Fn(S) -> J),
) {
    let (mut search, mut goal, mut states) = (Search::new(table(), [start]), start, 1);
    while search.advance(&next) {
        (goal, states) = (search.level()[0], states + search.level().len());
    }
    drop(search);

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let is_goal = |state: &S| *state == goal;
    for _ in 0..ROUNDS {
        let path = timed(&mut ours, || shortest_path(table(), [start], &next, is_goal));
        let peer =
            timed(&mut theirs, || pathfinding::prelude::bfs(&start, |&at| peer_next(at), is_goal));
        assert!(path.is_some() && path == peer, "{job}: the paths differ");
    }
    let [ours, theirs] = [ours, theirs].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("{job}\t{states}\t{ours}\t{theirs}");
}

fn grid(job: &str, percent_walls: usize, random: &mut Random) {
    let size = (1000, 1000);
    let walls = (0..size.0 * size.1).map(|_| random.chance(percent_walls));
    let mut is_wall = Grid::new(size, walls.collect());
    // An open stretch keeps the start from being walled in.
    (0..50).for_each(|col| is_wall[(0, col)] = false);
    let next = |cell| is_wall.neighbours(cell, &FOUR).filter(|&to| !is_wall[to]);
    race(job, || Dense::new(size), (0, 0), (next, next));
}

/// As large as Message Route's inputs get.
fn graph(random: &mut Random) {
    let nodes = 100_000;
    let mut node = || random.range(0..=nodes - 1);
    let mut edges: Vec<_> = (0..200_000).map(|_| (node(), node())).collect();
    edges[0].0 = 0;
    let graph = Graph::undirected(nodes, &edges);
    let next = |node| graph.neighbours(node);
    race("graph", || Dense::new(nodes), 0, (next, next));

    // `pathfinding` has no graph type, and ours speeds it up too. Its own users would write this.
    let lists: Vec<Vec<usize>> = (0..nodes).map(|node| next(node).collect()).collect();
    race(
        "graph, lists",
        || Dense::new(nodes),
        0,
        (next, |node: usize| lists[node].iter().copied()),
    );
}

/// Swap Game's boards.
fn puzzle() {
    let sideways = [0, 1, 3, 4, 6, 7].map(|place| (place, place + 1));
    let pairs = [sideways, [0, 1, 2, 3, 4, 5].map(|place| (place, place + 3))].concat();
    let next = |board: [u8; 9]| {
        pairs.iter().map(move |&(a, b)| {
            let mut next = board;
            next.swap(a, b);
            next
        })
    };
    race("puzzle", Hashed::new, [1, 2, 3, 4, 5, 6, 7, 8, 9], (next, next));
}

fn main() {
    let mut random = Random::new(1);
    grid("open grid", 0, &mut random);
    grid("random grid", 30, &mut random);
    graph(&mut random);
    puzzle();
}
