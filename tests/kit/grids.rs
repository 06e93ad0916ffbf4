//! Grids and their searches, against relaxing edges and against loops over the cells.

use crate::searching::{first_farthest, order_of_arrival, relax};
use crate::{any_grid, for_seeds, pick, some};
use ripple::{brute_force, Cell, Grid, Move, Random, Regions, EIGHT, FOUR, KNIGHT};

#[test]
fn bfs_finds_the_first_of_the_shortest_paths_with_any_moves() {
    for_seeds(500, &|random| {
        let map = any_grid(random, b"..#", 6);
        let (rows, cols) = map.size();
        let any_move =
            |random: &mut Random| (random.signed(-4..=4) as isize, random.signed(-4..=4) as isize);
        let odd: Vec<Move> = [some(random, 6, any_move), vec![(isize::MIN, 0)]].concat();
        let moves = pick(random, &[&FOUR[..], &EIGHT, &KNIGHT, &odd, &odd]);
        let starts =
            some(random, 3, |random| (random.range(0..=rows - 1), random.range(0..=cols - 1)));
        let mut edges = Vec::new();
        for from in map.cells() {
            for step in moves {
                let to = (from.0.wrapping_add_signed(step.0), from.1.wrapping_add_signed(step.1));
                edges.extend((to.0 < rows && to.1 < cols && map[to] == b'.').then_some((from, to)));
            }
        }

        let found = map.bfs(starts.clone(), moves, |&tile| tile == b'.');
        let expected = brute_force::relax(&starts, &edges);
        let order = order_of_arrival(&starts, &edges);
        assert!(found.reached().eq(order.clone()));
        assert_eq!(found.farthest(), first_farthest(&order));
        let steps = found.to_grid();
        assert_eq!(steps.size(), map.size());
        assert!(map.cells().all(|cell| steps[cell] == expected.get(&cell).copied()));
        for start in map.cells() {
            let mut own: Vec<_> =
                found.reached_from(start).map(|cell| (expected[&cell], cell)).collect();
            assert!(own.windows(2).all(|pair| pair[0].0 <= pair[1].0));
            own.sort_by_key(|&(_, cell)| cell);
            let begins_here = |&cell: &Cell| found.path_to(cell).unwrap()[0] == start;
            assert!(own
                .into_iter()
                .map(|(_, cell)| cell)
                .eq(expected.keys().copied().filter(begins_here)));
        }
        for _ in 0..3 {
            let cell = (random.range(0..=rows), random.range(0..=cols));
            let routes = starts.iter().filter_map(|&start| brute_force::route(start, cell, &edges));
            assert_eq!(found.steps_to(cell), expected.get(&cell).copied());
            assert_eq!(found.path_to(cell), routes.min_by_key(Vec::len));
        }
    });
}

#[test]
fn a_grid_without_cells_has_no_farthest_cell() {
    for size in [(0, 0), (0, 3), (3, 0)] {
        let map = Grid::filled(size, 0);
        assert_eq!((map.bfs([], &FOUR, |_| true).farthest(), map.find_all(0).next()), (None, None));
    }
}

#[test]
#[should_panic(expected = "outside the grid")]
fn a_start_past_the_edge_is_not_in_the_next_row() {
    Grid::filled((3, 3), 0).bfs([(0, 4)], &FOUR, |_| true);
}

#[test]
fn helpers_agree_with_indexing() {
    for_seeds(200, &|random| {
        let map = any_grid(random, b"ab", 4);
        let (framed, upper) = (map.with_border(b'#'), map.map(u8::to_ascii_uppercase));
        assert_eq!(framed.size(), (map.size().0 + 2, map.size().1 + 2));
        for (row, col) in framed.cells() {
            let cell = (row.wrapping_sub(1), col.wrapping_sub(1));
            let value = map.cells().find(|&known| known == cell).map(|cell| map[cell]);
            assert_eq!(
                (map.get(cell).copied(), framed[(row, col)]),
                (value, value.unwrap_or(b'#'))
            );
            assert_eq!(upper.get(cell).copied(), value.map(|value| value - 32));
            assert_eq!(
                map.is_on_edge(cell),
                value.is_some() && map.neighbours(cell, &FOUR).count() < 4
            );
        }
        assert_eq!(Grid::from_fn(map.size(), |cell| map[cell]), map);
        assert!(map.find_all(b'a').eq(map.cells().filter(|&cell| map[cell] == b'a')));

        let (mut packed, mut spaced) = (Vec::new(), Vec::new());
        ripple::write_grid(&mut packed, &map, "").unwrap();
        ripple::write_grid(&mut spaced, &map.map(|cell| cell - b'a' + b'0'), " ").unwrap();
        assert_eq!(format!("{map}\n").as_bytes(), packed);
        assert_eq!(format!("{}\n", map.map(|&cell| u32::from(cell - b'a'))).as_bytes(), spaced);
    });
}

#[test]
fn a_cell_takes_the_width_that_is_asked_for() {
    let steps = Grid::new((2, 3), vec![0, 3, 2, 1234, -1, 1]);
    assert_eq!(format!("{steps:<5}"), "0    3    2    \n1234 -1   1    ");
    assert_eq!(format!("{steps:5}"), "    0    3    2\n 1234   -1    1");
    assert_eq!(format!("{:2}", Grid::new((1, 2), b"#.".to_vec())), "# . ");
    assert_eq!(format!("{:5.1}", Grid::new((1, 2), vec![1.0 / 3.0, 10.0])), "  0.3 10.0");
}

#[test]
fn numbers_never_run_together() {
    let numbers = Grid::new((1, 3), vec![1, 22, 3]);
    assert_eq!(format!("{numbers:2}"), " 1 22  3");
    assert_eq!(format!("{numbers:03}"), "001 022 003");
    assert_eq!(format!("{numbers:+3}"), " +1 +22  +3");

    struct IgnoresWidth;
    impl std::fmt::Display for IgnoresWidth {
        fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            out.write_str("7")
        }
    }
    assert_eq!(format!("{:4}", Grid::from_fn((1, 2), |_| IgnoresWidth)), "7 7");
}

#[test]
fn regions() {
    for_seeds(1000, &|random| {
        let (size, walls) = ((random.range(0..=6), random.range(0..=6)), random.range(0..=100));
        let grid = random.grid(size, b'.', b'#', walls).map(|&tile| tile == b'.');
        let kind = random.range(0..=2);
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
                (0..open.len())
                    .filter(|&at| reached[at].is_some())
                    .for_each(|at| labels[open[at]] = Some(sizes.len()));
                sizes.push(reached.iter().flatten().count());
            }
        }

        let regions =
            Regions::find(grid.size(), [&FOUR[..], &EIGHT, &KNIGHT][kind], |cell| grid[cell]);
        assert_eq!((regions.count(), regions.sizes()), (sizes.len(), &sizes[..]));
        assert!(grid.cells().all(|cell| regions.label(cell) == labels[cell]));
    });
}
