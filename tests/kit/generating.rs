//! The random source and its shapes.

use ripple::brute_force::{count_regions, grid_edges, relax};
use ripple::{Grid, Random};
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn ranges_and_shuffles_are_even() {
    let mut random = Random::new(1);
    let (mut faces, mut orders) = (BTreeMap::new(), BTreeMap::new());
    for _ in 0..6000 {
        *faces.entry(random.range(1..=6)).or_insert(0) += 1;
        let mut order = [1, 2, 3];
        random.shuffle(&mut order);
        *orders.entry(order).or_insert(0) += 1;
    }
    assert!(faces.keys().copied().eq(1..=6) && orders.len() == 6);
    assert!(faces.values().chain(orders.values()).all(|times| (880..1120).contains(times)));
    assert_ne!(random.range(0..=usize::MAX), random.range(0..=usize::MAX));
}

#[test]
fn the_first_draws_of_neighbouring_seeds_cover_a_range() {
    let firsts: BTreeSet<_> = (0..100).map(|seed| Random::new(seed).range(1..=10)).collect();
    assert_eq!(firsts.len(), 10);
}

#[test]
fn trees_are_connected_and_graphs_are_simple() {
    for seed in 0..200 {
        let (mut random, nodes) = (Random::new(seed), seed as usize % 9);
        let tree = random.tree(nodes);
        let mut reached = BTreeSet::from_iter((nodes > 0).then_some(0));
        for &(a, b) in tree.iter().cycle().take(nodes * nodes) {
            if reached.contains(&a) || reached.contains(&b) {
                reached.extend([a, b]);
            }
        }
        assert!(reached.into_iter().eq(0..nodes) && tree.len() == nodes.saturating_sub(1));

        let graph = random.graph(nodes, 12);
        let pairs: BTreeSet<_> = graph.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        assert!(pairs.iter().all(|&(a, b)| a < b && b < nodes));
        assert_eq!([graph.len(), pairs.len()], [12.min(nodes * nodes.saturating_sub(1) / 2); 2]);
    }
}

#[test]
fn marks_never_share_a_cell() {
    for seed in 0..50 {
        let mut grid = Grid::filled((2, 2), b'.');
        Random::new(seed).scatter(&mut grid, b"ABCD");
        assert!(b"ABCD".iter().all(|&mark| grid.only(mark).is_ok()));
    }
}

#[test]
fn signed_ranges_permutations_and_strings_are_even() {
    let mut random = Random::new(2);
    let (mut faces, mut orders, mut words) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for _ in 0..6000 {
        *faces.entry(random.signed(-3..=2)).or_insert(0) += 1;
        *orders.entry(random.permutation(3)).or_insert(0) += 1;
        *words.entry(random.string(1, "ab墙") + &random.string(1, "xy")).or_insert(0) += 1;
    }
    assert!(faces.keys().copied().eq(-3..=2));
    assert!(orders.keys().eq(&[[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]));
    assert!(words.keys().eq(["ax", "ay", "bx", "by", "墙x", "墙y"]));
    let mut counts = faces.values().chain(orders.values()).chain(words.values());
    assert!(counts.all(|times| (880..1120).contains(times)));
    let signs: BTreeSet<_> = (0..20).map(|_| random.signed(i64::MIN..=i64::MAX).signum()).collect();
    assert!(signs.into_iter().eq([-1, 1]));
}

/// The steps between the cells that `far_apart` chooses, and the number of cells of floor.
fn longest_route(size: (usize, usize), terrain: &str) -> (usize, usize) {
    let mut random = Random::new(1);
    let map = random.terrain(size, terrain).unwrap();
    let (start, goal) = random.far_apart(&map);
    let steps = relax(&[start], &grid_edges(&map, b'#'));
    let floor = map.find_all(b'.').count();
    assert_eq!(steps.len(), floor, "{terrain} {size:?} is not in one piece");
    (steps[&goal], floor)
}

#[test]
fn terrains_have_their_shapes_at_any_size() {
    for size in [(1, 1), (1, 9), (9, 1), (2, 2), (7, 12), (16, 15)] {
        for terrain in ["snake", "spiral"] {
            let (steps, floor) = longest_route(size, terrain);
            assert_eq!(steps + 1, floor, "{terrain} {size:?} is not one corridor");
        }
        for terrain in ["open", "comb", "stairs", "maze", "branches"] {
            longest_route(size, terrain);
        }
    }
    assert!(longest_route((24, 24), "stairs").0 > longest_route((24, 24), "snake").0);
    let checkerboard = Random::new(1).terrain((3, 5), "checkerboard").unwrap();
    assert_eq!(count_regions(&checkerboard, b'.', b'#'), 8);
    assert!(Random::new(1).terrain((3, 3), "random-").is_err());
}
