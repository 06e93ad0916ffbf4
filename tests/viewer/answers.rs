//! The viewer's numbers against the cases' answers and against the problems' own programs.

use crate::{root, run, view, Run};
use ripple::Random;
use std::fs;

/// The name, input and answer of each case, including those that only our lenient reader takes.
fn cases(problem: &str) -> Vec<(String, Vec<u8>, String)> {
    let folders =
        ["testdata", "tests/cases/lenient"].map(|folder| root().join(folder).join(problem));
    let folders = folders.into_iter().filter(|folder| folder.exists());
    let files = folders.flat_map(|folder| fs::read_dir(folder).unwrap());
    let inputs = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "in"));
    let case = |path: std::path::PathBuf| {
        let answer = fs::read_to_string(path.with_extension("out")).unwrap();
        (path.display().to_string(), fs::read(path).unwrap(), answer)
    };
    let cases: Vec<_> = inputs.map(case).collect();
    assert!(!cases.is_empty());
    cases
}

// The steps or the regions, or nothing where there is no path.
fn number(output: &str) -> Option<usize> {
    output.trim_start_matches("YES").split_whitespace().next()?.parse().ok()
}

// The cells in brackets, written as the maze programs write them, in the order of their numbers.
fn path(shown: &Run) -> Vec<String> {
    let mut path = Vec::new();
    let rows = shown.out.lines().filter_map(|line| Some(line.split_once('|')?.1));
    for (row, cells) in rows.enumerate() {
        for (at, _) in cells.match_indices('[') {
            let inside = cells[at + 1..].split(']').next().unwrap();
            path.push((number(inside), format!("({row},{})", at / (inside.len() + 2))));
        }
    }
    path.sort();
    path.into_iter().map(|step| step.1).collect()
}

fn agrees(problem: &str, shown: &Run, answer: &str) -> bool {
    let has_same_path =
        !problem.starts_with("maze") || path(shown).iter().eq(answer.lines().skip(1));
    shown.status == 0 && number(shown.answer()) == number(answer) && has_same_path
}

#[test]
fn the_articles_cases_agree_or_a_note_says_how_they_will() {
    for problem in ["maze", "maze-sized", "flood-fill", "flood-fill-sized"] {
        for (name, input, answer) in cases(problem) {
            assert!(agrees(problem, &view(&["--as", problem], &input), &answer), "{name}");
            let shown = view(&[], &input);
            if name.ends_with("hash-is-floor.in") || name.ends_with("do-not-move-the-ends.in") {
                assert!(shown.err.contains("use --as maze to see its maze"), "{name}");
            } else {
                assert!(agrees(problem, &shown, &answer), "{name}: {}", shown.answer());
            }
        }
    }
}

#[test]
fn other_judges_cases_agree_without_flags() {
    for problem in ["atcoder-bfs", "cses-counting-rooms", "cses-labyrinth", "luogu-cells"] {
        for (name, input, answer) in cases(problem) {
            assert!(agrees(problem, &view(&[], input), &answer), "{name}");
        }
    }
}

#[test]
fn each_map_of_islands_agrees() {
    for (name, input, answers) in cases("aoj-islands") {
        for (map, answer) in (1..).zip(answers.lines()) {
            assert!(agrees("", &view(&["--map", &format!("{map}")], &input), answer), "{name}");
        }
    }
}

#[test]
fn problems_with_rules_of_their_own_get_no_answer() {
    for (name, input, _) in
        ["po-eldberget", "po-orientering", "poj-dungeon"].into_iter().flat_map(cases)
    {
        let shown = view(&[], input);
        assert!(shown.status == 2 && shown.err.contains("rules of its own"), "{name}");
    }
    for (name, input, _) in cases("cses-monsters") {
        let shown = view(&[], &input);
        assert!(shown.answer().starts_with("no target"), "{name}");
        assert_eq!(shown.err.contains("\"M\" is drawn as plain floor"), input.contains(&b'M'));
    }
}

#[test]
fn random_grids_agree_with_the_programs() {
    let mut random = Random::new(1);
    for _ in 0..60 {
        let (rows, cols) = (random.range(1..=7), random.range(1..=7));
        let cells: Vec<usize> = (0..49).map(|_| random.range(0..=4)).collect();
        let grid = |rows, cols, symbols: [&str; 5], gap: &str| -> String {
            let line = |row: &[usize]| {
                row.iter().map(|&at| symbols[at]).collect::<Vec<_>>().join(gap) + "\n"
            };
            cells.chunks(cols).take(rows).map(line).collect()
        };
        let gap = ["", " ", ","][random.range(0..=2)];
        let (walls, digits) = ([".", ".", ".", ".", "*"], ["0", "0", "0", "1", "2"]);
        let ends =
            [rows, cols, rows, cols].map(|side| random.range(0..=side - 1).to_string()).join(" ");
        for (problem, input) in [
            ("maze", grid(5, 5, walls, gap)),
            ("maze-sized", format!("{rows} {cols}\n{}{ends}", grid(rows, cols, walls, gap))),
            ("flood-fill", grid(6, 7, digits, gap)),
            ("flood-fill-sized", format!("{rows} {cols}\n{}", grid(rows, cols, digits, " "))),
        ] {
            assert!(agrees(problem, &view(&[], &input), &run(problem, &[], &input).out), "{input}");
        }
    }
}
