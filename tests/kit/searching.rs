//! Every search against relaxing all edges until nothing changes.

use crate::{for_seeds, some};
use ripple::*;
use std::ops::RangeInclusive;

pub type Edge = (usize, usize, usize);

pub fn relax(nodes: usize, edges: &[Edge], starts: &[usize]) -> Vec<Option<usize>> {
    let mut best: Vec<_> = (0..nodes).map(|node| starts.contains(&node).then_some(0)).collect();
    for _ in 0..nodes {
        for &(from, to, cost) in edges {
            best[to] = best[to].into_iter().chain(best[from].map(|steps| steps + cost)).min();
        }
    }
    best
}

/// Nodes, edges, starts and goals; any of the last three may be empty.
fn any_graph(
    random: &mut Random,
    costs: RangeInclusive<usize>,
) -> (usize, Vec<Edge>, Vec<usize>, Vec<usize>) {
    let n = random.range(1..=11);
    let node = |random: &mut Random| random.range(0..=n - 1);
    let edges =
        some(random, 3 * n, |random| (node(random), node(random), random.range(costs.clone())));
    (n, edges, some(random, 2, node), some(random, 2, node))
}

/// The cost of a path, which must lead from a start to `end` along `edges`.
fn cost_of(path: &[usize], edges: &[Edge], starts: &[usize], end: usize) -> usize {
    assert!(starts.contains(&path[0]) && path.last() == Some(&end));
    let step = |pair: &[usize]| {
        edges.iter().filter(|edge| [edge.0, edge.1] == pair).map(|edge| edge.2).min().unwrap()
    };
    path.windows(2).map(step).sum()
}

fn weighted(edges: &[Edge]) -> Vec<(usize, usize, u64)> {
    edges.iter().map(|&(from, to, cost)| (from, to, cost as u64)).collect()
}

fn pairs(edges: &[Edge]) -> Vec<(usize, usize)> {
    edges.iter().map(|&(from, to, _)| (from, to)).collect()
}

/// Each node with its steps, ring by ring: a ring is whatever new nodes the edges from the ring
/// before it lead to.
pub fn order_of_arrival<N: Copy + PartialEq>(starts: &[N], edges: &[(N, N)]) -> Vec<(N, usize)> {
    let mut order: Vec<(N, usize)> = Vec::new();
    let mut ring = starts.to_vec();
    for steps in 0..=edges.len() {
        for node in std::mem::take(&mut ring) {
            if order.iter().all(|known| known.0 != node) {
                order.push((node, steps));
                ring.extend(edges.iter().filter(|edge| edge.0 == node).map(|edge| edge.1));
            }
        }
    }
    order
}

pub fn first_farthest<N: Copy, D: Copy + Ord>(order: &[(N, D)]) -> Option<(N, D)> {
    let most = order.iter().map(|&(_, steps)| steps).max();
    order.iter().copied().find(|&(_, steps)| Some(steps) == most)
}

#[test]
fn distances_and_levels() {
    for_seeds(1000, &|random| {
        let (n, edges, starts, goals) = any_graph(random, 1..=1);
        let graph = Graph::directed(n, &pairs(&edges));
        let next = |node| graph.neighbours(node);
        let expected = relax(n, &edges, &starts);

        let dense = distances(Dense::new(n), starts.clone(), next);
        let hashed = distances(Hashed::new(), starts.clone(), next);
        for (node, &steps) in expected.iter().enumerate() {
            assert_eq!((dense.steps_to(node), hashed.steps_to(node)), (steps, steps));
            let walked = dense.path_to(node).map(|path| cost_of(&path, &edges, &starts, node));
            assert_eq!((walked, hashed.path_to(node)), (steps, dense.path_to(node)));
        }
        assert_eq!((dense.steps_to(n), dense.path_to(n)), (None, None));
        let order = order_of_arrival(&starts, &pairs(&edges));
        assert!(dense.reached().eq(order.clone()) && hashed.reached().eq(order.clone()));
        assert_eq!(dense.farthest(), first_farthest(&order));
        let nearest = goals.iter().filter_map(|&goal| expected[goal]).min();
        assert_eq!(distance(Dense::new(n), starts.clone(), next, |at| goals.contains(at)), nearest);

        let mut search = Search::new(Dense::new(n), starts);
        for depth in 0..=n {
            let (mut level, mut asked) = (search.level().to_vec(), Vec::new());
            search.advance(|node| {
                asked.push(node);
                next(node)
            });
            assert_eq!(&asked, &level);
            level.sort();
            assert_eq!(level, (0..n).filter(|&at| expected[at] == Some(depth)).collect::<Vec<_>>());
        }
        assert!(search.reached().eq(order) && search.farthest() == dense.farthest());
    });
}

#[test]
fn the_path_is_the_first_of_the_shortest() {
    for_seeds(1000, &|random| {
        let (n, edges, starts, goals) = any_graph(random, 1..=1);
        let reversed: Vec<_> = edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        let left = relax(n, &reversed, &goals);
        let start =
            starts.iter().copied().filter(|&at| left[at].is_some()).min_by_key(|&at| left[at]);
        let downhill = |&at: &usize| {
            let lower = Some(left[at]?.checked_sub(1)?);
            edges.iter().find(|edge| edge.0 == at && left[edge.1] == lower).map(|edge| edge.1)
        };
        let expected = start.map(|_| std::iter::successors(start, downhill).collect::<Vec<_>>());

        let graph = Graph::directed(n, &pairs(&edges));
        let mut search = Search::new(Hashed::new(), starts.clone());
        let goal = search.nearest(|at| graph.neighbours(at), |at| goals.contains(at));
        assert_eq!(&goal.and_then(|goal| search.path_to(goal)), &expected);
        let path = shortest_path(
            Dense::new(n),
            starts,
            |at| graph.neighbours(at),
            |at| goals.contains(at),
        );
        assert_eq!(path, expected);
    });
}

#[test]
fn zero_one() {
    for_seeds(1000, &|random| {
        let (n, edges, starts, goals) = any_graph(random, 0..=1);
        let next = |at| edges.iter().filter(move |edge| edge.0 == at).map(|edge| (edge.1, edge.2));
        let expected = relax(n, &edges, &starts);
        let least = goals.iter().filter_map(|&goal| expected[goal]).min();
        assert_eq!(
            zero_one_distance(Dense::new(n), starts.clone(), next, |at| goals.contains(at)),
            least
        );
    });
}

#[test]
fn from_both_ends() {
    for_seeds(1000, &|random| {
        let (n, edges, _, _) = any_graph(random, 1..=1);
        let forward = Graph::directed(n, &pairs(&edges));
        let backward =
            Graph::directed(n, &edges.iter().map(|edge| (edge.1, edge.0)).collect::<Vec<_>>());
        for (goal, steps) in relax(n, &edges, &[0]).into_iter().enumerate() {
            let found = distance_from_both_ends(
                0,
                goal,
                |at| forward.neighbours(at),
                |at| backward.neighbours(at),
            );
            assert_eq!(found, steps);
        }
    });
}

#[test]
fn dijkstra_gives_the_least_costs_and_paths_that_have_them() {
    for_seeds(1000, &|random| {
        let most = if random.chance(50) { 4 } else { usize::MAX / 16 };
        let (n, edges, starts, goals) = any_graph(random, 0..=most);
        let graph = Graph::weighted_directed(n, &weighted(&edges));
        let next = |at| graph.edges(at);
        let expected = relax(n, &edges, &starts);

        let costs = dijkstra(Dense::new(n), starts.clone(), next);
        for (node, &least) in expected.iter().enumerate() {
            let walked = costs.path_to(node).map(|path| cost_of(&path, &edges, &starts, node));
            assert_eq!((costs.steps_to(node).map(|cost| cost as usize), walked), (least, least));
            assert_eq!(costs.cost_to(node), least.map(|cost| cost as u64));
        }
        let mut sorted: Vec<_> = expected.iter().flatten().map(|&cost| cost as u64).collect();
        sorted.sort();
        assert!(costs.reached().map(|(_, cost)| cost).eq(sorted));
        assert!(costs.reached().all(|(node, cost)| expected[node] == Some(cost as usize)));
        assert_eq!(costs.farthest(), first_farthest(&costs.reached().collect::<Vec<_>>()));

        let found = cheapest_path(Hashed::new(), starts.clone(), next, |at| goals.contains(at));
        let least = goals.iter().filter_map(|&goal| expected[goal]).min();
        assert_eq!(found.as_ref().map(|found| found.0 as usize), least);
        if let Some((cost, path)) = found {
            let end = path[path.len() - 1];
            assert!(goals.contains(&end) && cost_of(&path, &edges, &starts, end) as u64 == cost);
        }
    });
}

#[test]
#[should_panic(expected = "2^64")]
fn a_cost_never_wraps_around() {
    dijkstra(Dense::new(3), [0], |at: usize| (at < 2).then_some((at + 1, u64::MAX)));
}

#[test]
fn lists_keep_the_order_and_the_weights_of_the_edges() {
    for_seeds(1000, &|random| {
        let (n, edges, _, _) = any_graph(random, 1..=2);
        let given = random.range(0..=edges.len());
        let mut graph = match edges[..given].iter().all(|edge| edge.2 == 1) {
            true => Graph::undirected(n, &pairs(&edges[..given])),
            false => Graph::weighted_undirected(n, &weighted(&edges[..given])),
        };
        for &(a, b, weight) in &edges[given..] {
            match weight {
                1 => graph.add_edge(a, b),
                _ => graph.add_weighted_edge(a, b, weight as u64),
            }
        }
        let mut lists = vec![Vec::new(); n];
        for &(a, b, weight) in &edges {
            lists[a].push((b, weight as u64));
            lists[b].push((a, weight as u64));
        }
        for (node, list) in lists.into_iter().enumerate() {
            assert!(graph.neighbours(node).eq(list.iter().map(|edge| edge.0)));
            assert!(graph.edges(node).eq(list));
        }
    });
}

#[test]
fn names_become_nodes_in_the_order_they_first_appear() {
    for_seeds(100, &|random| {
        let (mut graph, mut known) = (Graph::directed(2, &[]), Vec::new());
        for name in some(random, 12, |random| random.string(2, "aA ")) {
            if !known.contains(&name) {
                known.push(name.clone());
            }
            let node = graph.node(&name);
            assert_eq!((&known[node - 2], graph.name(node)), (&name, &name[..]));
            assert_eq!((graph.nodes(), graph.neighbours(node).count()), (2 + known.len(), 0));
        }
    });
}

#[test]
fn each_state_has_a_place_of_its_own_and_comes_back_from_it() {
    let bounds = ((2, true, -1..=1), 1, (true, 5u8..=5), 4);
    let mut states = Vec::new();
    for (a, b) in [(0, false), (0, true), (1, false), (1, true)] {
        for c in -1..=1 {
            for d in [false, true] {
                states.extend((0..4).map(|e| ((a, b, c), 0, (d, 5), e)));
            }
        }
    }
    assert!(states.iter().map(|&state| bounds.place_of(state)).eq((0..bounds.volume()).map(Some)));
    states.reverse();
    let search = Search::new(Dense::new(bounds), states.clone());
    assert!(search.reached().map(|(state, _)| state).eq(states));
}

#[test]
fn a_range_holds_its_own_integers_and_no_others() {
    for_seeds(300, &|random| {
        let mut any = || random.signed(-128..=127) as i8;
        let bounds = any()..=any();
        assert_eq!(bounds.volume(), bounds.clone().count());
        for state in i8::MIN..=i8::MAX {
            let place = bounds.clone().position(|held| held == state);
            assert_eq!(bounds.place_of(state), place);
            assert!(place.map_or(true, |place| bounds.state_at(place) == state));
        }
    });
    assert_eq!((i64::MIN..=i64::MAX).volume(), usize::MAX);
    assert_eq!((i64::MAX - 1..=i64::MAX).place_of(i64::MIN), None);
    assert_eq!((u64::MAX - 1..=u64::MAX).state_at(1), u64::MAX);
}

#[test]
#[should_panic(expected = "use `Hashed`")]
fn bounds_that_are_too_wide_are_refused() {
    Dense::new((1 << 16, 1 << 16));
}

#[test]
fn a_move_gets_the_name_of_the_first_edge_that_makes_it() {
    for_seeds(500, &|random| {
        let (n, edges, _, _) = any_graph(random, 1..=1);
        let edges = &pairs(&edges);
        let next =
            |at| (0..edges.len()).filter(move |&i| edges[i].0 == at).map(|i| (edges[i].1, i));
        let name = |pair: &[usize]| edges.iter().position(|&edge| edge == (pair[0], pair[1]));
        let expected = brute_force::route(0, n - 1, edges)
            .map(|path| path.windows(2).map(|pair| (pair[1], name(pair).unwrap())).collect());
        assert_eq!(shortest_moves(Dense::new(n), [0], next, |&at| at == n - 1), expected);
    });
}

/// The shortest paths to each cell of an open board are counted by binomial coefficients. Adding
/// them up in the order of `reached` is right only if that order goes from near to far.
#[test]
fn every_search_can_count_shortest_paths() {
    let board = Grid::filled((4, 5), ());
    let start = (3, 4);
    let next = |cell| board.neighbours(cell, &FOUR);
    let count = |order: Vec<Cell>, steps: &dyn Fn(Cell) -> Option<usize>| {
        let mut ways = Grid::from_fn(board.size(), |cell| u32::from(cell == start));
        for from in order {
            for to in next(from).filter(|&to| steps(to) > steps(from)) {
                ways[to] += ways[from];
            }
        }
        ways[(0, 0)]
    };
    let grid = board.bfs([start], &FOUR, |_| true);
    let dense = distances(Dense::new(board.size()), [start], next);
    let hashed = distances(Hashed::new(), [start], next);
    let costs = dijkstra(Hashed::new(), [start], |cell| next(cell).map(|to| (to, 2)));
    let orders = [
        grid.reached().map(|(cell, _)| cell).collect(),
        dense.reached().map(|(cell, _)| cell).collect(),
        hashed.reached().map(|(cell, _)| cell).collect(),
        costs.reached().map(|(cell, _)| cell).collect(),
    ];
    assert_eq!(orders.map(|order| count(order, &|cell| grid.steps_to(cell))), [35; 4]);
}

#[test]
#[allow(clippy::needless_borrows_for_generic_args)]
fn every_search_takes_a_state_by_value_and_by_reference() {
    let row = Grid::filled((1, 3), ());
    let next = |cell| row.neighbours(cell, &FOUR);
    let grid = row.bfs([(0, 0)], &FOUR, |_| true);
    let found = distances(Dense::new((1, 3)), [(0, 0)], next);
    let costs = dijkstra(Hashed::new(), [(0, 0)], |cell| next(cell).map(|to| (to, 1)));
    let mut search = Search::new(Hashed::new(), [(0, 0)]);
    search.finish(next);

    let end = (0, 2);
    assert_eq!([grid.steps_to(end), found.steps_to(end), search.steps_to(end)], [Some(2); 3]);
    assert_eq!([grid.steps_to(&end), found.steps_to(&end), search.steps_to(&end)], [Some(2); 3]);
    assert_eq!([costs.steps_to(end), costs.steps_to(&end)], [Some(2); 2]);
    for path in [grid.path_to(&end), found.path_to(&end), costs.path_to(&end), search.path_to(&end)]
    {
        assert_eq!(path, Some(vec![(0, 0), (0, 1), (0, 2)]));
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
                assert_eq!(table.steps_to((layer, row, col)), Some(steps));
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
#[should_panic(expected = "the state (0, 3) is out of bounds: the table's bounds are (3, 3)")]
fn a_column_past_the_edge_is_not_the_next_row() {
    distances(Dense::new((3, 3)), [(0, 0)], |(row, col)| [(row, col + 1)]);
}

#[test]
#[should_panic(expected = "costs 2")]
fn zero_one_refuses_other_costs() {
    zero_one_distance(Dense::new(2), [0], |_| [(1, 2)], |&at| at == 1);
}
