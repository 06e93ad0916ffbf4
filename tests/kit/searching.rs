//! Every search against relaxing all edges until nothing changes.

use crate::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use ripple::*;

type Edge = (usize, usize, usize);

fn relax(nodes: usize, edges: &[Edge], starts: &[usize]) -> Vec<Option<usize>> {
    let mut best: Vec<_> = (0..nodes).map(|node| starts.contains(&node).then_some(0)).collect();
    for _ in 0..nodes {
        for &(from, to, cost) in edges {
            best[to] = best[to].into_iter().chain(best[from].map(|steps| steps + cost)).min();
        }
    }
    best
}

/// Nodes, edges, starts and goals; any of the last three may be empty.
fn graphs(least_cost: usize) -> impl Strategy<Value = (usize, Vec<Edge>, Vec<usize>, Vec<usize>)> {
    (1..12usize).prop_flat_map(move |n| {
        (Just(n), vec((0..n, 0..n, least_cost..=1), 0..3 * n), vec(0..n, 0..3), vec(0..n, 0..3))
    })
}

fn pairs(edges: &[Edge]) -> Vec<(usize, usize)> {
    edges.iter().map(|&(from, to, _)| (from, to)).collect()
}

fn grids() -> impl Strategy<Value = Grid<bool>> {
    (0..7usize, 0..7usize, 0.0..1.0).prop_flat_map(|(rows, cols, open)| {
        let cells = vec(prop::bool::weighted(open), rows * cols);
        cells.prop_map(move |cells| Grid::new((rows, cols), cells))
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn distances_and_levels((n, edges, starts, goals) in graphs(1)) {
        let graph = Graph::directed(n, &pairs(&edges));
        let next = |node| graph.neighbours(node);
        let expected = relax(n, &edges, &starts);

        let dense = distances(Dense::new(n), starts.clone(), next);
        let hashed = distances(Hashed::new(), starts.clone(), next);
        for (node, &steps) in expected.iter().enumerate() {
            prop_assert_eq!((dense.steps(&node), hashed.steps(&node)), (steps, steps));
        }
        let nearest = goals.iter().filter_map(|&goal| expected[goal]).min();
        prop_assert_eq!(distance(Dense::new(n), starts.clone(), next, |at| goals.contains(at)), nearest);

        let mut search = Search::new(Dense::new(n), starts);
        for depth in 0..=n {
            let (mut level, mut asked) = (search.level().to_vec(), Vec::new());
            search.advance(|node| {
                asked.push(node);
                next(node)
            });
            prop_assert_eq!(&asked, &level);
            level.sort();
            prop_assert_eq!(level, (0..n).filter(|&at| expected[at] == Some(depth)).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_path_is_the_first_of_the_shortest((n, edges, starts, goals) in graphs(1)) {
        let reversed: Vec<_> = edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        let left = relax(n, &reversed, &goals);
        let start = starts.iter().copied().filter(|&at| left[at].is_some()).min_by_key(|&at| left[at]);
        let downhill = |&at: &usize| {
            let lower = Some(left[at]?.checked_sub(1)?);
            edges.iter().find(|edge| edge.0 == at && left[edge.1] == lower).map(|edge| edge.1)
        };
        let expected = start.map(|_| std::iter::successors(start, downhill).collect::<Vec<_>>());

        let graph = Graph::directed(n, &pairs(&edges));
        let mut search = Search::with_paths(Hashed::new(), starts.clone());
        let goal = search.nearest(|at| graph.neighbours(at), |at| goals.contains(at));
        prop_assert_eq!(&goal.and_then(|goal| search.path_to(&goal)), &expected);
        let path = shortest_path(Dense::new(n), starts, |at| graph.neighbours(at), |at| goals.contains(at));
        prop_assert_eq!(path, expected);
    }

    #[test]
    fn zero_one((n, edges, starts, goals) in graphs(0)) {
        let next = |at| edges.iter().filter(move |edge| edge.0 == at).map(|edge| (edge.1, edge.2));
        let expected = relax(n, &edges, &starts);
        let least = goals.iter().filter_map(|&goal| expected[goal]).min();
        prop_assert_eq!(zero_one_distance(Dense::new(n), starts.clone(), next, |at| goals.contains(at)), least);

        let mut search = Search::with_paths(Hashed::new(), starts.clone());
        search.cheapest(next, |_| false);
        for (node, &steps) in expected.iter().enumerate() {
            let cost = |path: Vec<usize>| {
                assert!(starts.contains(&path[0]) && path.last() == Some(&node));
                let step = |pair: &[usize]| next(pair[0]).filter(|to| to.0 == pair[1]).map(|to| to.1).min();
                path.windows(2).map(|pair| step(pair).unwrap()).sum()
            };
            prop_assert_eq!((search.steps_to(&node), search.path_to(&node).map(cost)), (steps, steps));
        }
    }

    #[test]
    fn from_both_ends((n, edges, _, _) in graphs(1)) {
        let forward = Graph::directed(n, &pairs(&edges));
        let backward = Graph::directed(n, &edges.iter().map(|edge| (edge.1, edge.0)).collect::<Vec<_>>());
        for (goal, steps) in relax(n, &edges, &[0]).into_iter().enumerate() {
            let found = distance_from_both_ends(0, goal, |at| forward.neighbours(at), |at| backward.neighbours(at));
            prop_assert_eq!(found, steps);
        }
    }

    #[test]
    fn undirected_lists_keep_the_order_of_the_edges((n, edges, _, _) in graphs(1)) {
        let mut lists = vec![Vec::new(); n];
        for &(a, b, _) in &edges {
            lists[a].push(b);
            lists[b].push(a);
        }
        let graph = Graph::undirected(n, &pairs(&edges));
        prop_assert_eq!((0..n).map(|at| graph.neighbours(at).collect()).collect::<Vec<Vec<_>>>(), lists);
    }

    #[test]
    fn regions(grid in grids(), kind in 0..3usize) {
        let open: Vec<_> = grid.cells().filter(|&cell| grid[cell]).collect();
        let touch = |a: Cell, b: Cell| {
            let gap = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
            [gap.0 + gap.1 == 1, gap.0.max(gap.1) == 1, gap.0 * gap.1 == 2][kind]
        };
        let all_pairs = (0..open.len()).flat_map(|a| (0..open.len()).map(move |b| (a, b, 1)));
        let edges: Vec<_> = all_pairs.filter(|&(a, b, _)| touch(open[a], open[b])).collect();
        let (mut labels, mut sizes) = (Grid::filled(grid.size(), None), Vec::new());
        for first in 0..open.len() {
            if labels[open[first]].is_none() {
                let reached = relax(open.len(), &edges, &[first]);
                (0..open.len()).filter(|&at| reached[at].is_some()).for_each(|at| labels[open[at]] = Some(sizes.len()));
                sizes.push(reached.iter().flatten().count());
            }
        }

        let regions = Regions::find(grid.size(), [&FOUR[..], &EIGHT, &KNIGHT][kind], |cell| grid[cell]);
        prop_assert_eq!((regions.count(), regions.sizes()), (sizes.len(), &sizes[..]));
        prop_assert!(grid.cells().all(|cell| regions.label(cell) == labels[cell]));
    }
}

#[test]
fn open_space_has_manhattan_distances() {
    for size in [(1, 1, 1), (1, 1, 5), (4, 1, 1), (3, 4, 5)] {
        let start = (size.0 / 2, size.1 / 2, size.2 / 2);
        let table = distances(Dense::new(size), [start], |at| neighbours_3d(size, at));
        for layer in 0..size.0 {
            for (row, col) in Grid::filled((size.1, size.2), ()).cells() {
                let steps = start.0.abs_diff(layer) + start.1.abs_diff(row) + start.2.abs_diff(col);
                assert_eq!(table.steps(&(layer, row, col)), Some(steps));
            }
        }
    }
}

#[test]
fn a_graph_without_nodes_has_no_path() {
    let graph = Graph::undirected(0, &[]);
    assert_eq!(shortest_path(Dense::new(0), [], |at| graph.neighbours(at), |_| true), None);
}

#[test]
#[should_panic(expected = "out of bounds")]
fn a_column_past_the_edge_is_not_the_next_row() {
    Dense::new((3, 3)).mark(&(0, 3), 0);
}

#[test]
#[should_panic(expected = "costs 2")]
fn zero_one_refuses_other_costs() {
    zero_one_distance(Dense::new(2), [0], |_| [(1, 2)], |&at| at == 1);
}
