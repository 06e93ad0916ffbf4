//! The order of problems, and which are solved.

use super::{DOUBLES, script};
use crate::support::Folder;

/// Three problems, whose order is not that of their names, and one outside the course.
fn course() -> Folder {
    let folder = Folder::with(&[("judge.toml", "time-limit = 20\n")]);
    for (name, order) in [("c", "order = 1"), ("a", "order = 2"), ("b", "order = 10"), ("_", "")] {
        folder.write(&format!("problems/{name}/problem.toml"), order);
        script(&folder, &format!("problems/{name}/main.sh"), DOUBLES);
        folder.write(&format!("testdata/{name}/1.in"), "1\n");
        folder.write(&format!("testdata/{name}/1.out"), "2\n");
    }
    folder
}

/// The first two words of each row of `judge list`.
fn listed(folder: &Folder) -> String {
    let table = folder.judge(&["list"]).stdout;
    let start = |row: &str| row.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
    table.lines().skip(1).map(start).collect::<Vec<_>>().join(", ")
}

#[test]
fn an_accepted_problem_is_marked_and_the_next_unsolved_one_is_named() {
    let folder = course();
    assert_eq!(listed(&folder), "no c, no a, no b, _ _");
    folder.judge(&["test", "a"]).says(0, &["next: b,", "2 of 3 problems left"]);
    folder.judge(&["test", "b"]).says(0, &["next: c,"]);
    assert_eq!(listed(&folder), "no c, yes a, yes b, _ _");
    folder.judge(&["test", "c"]).says(0, &["you have solved all"]);
    assert_eq!(folder.judge(&["test", "_"]).says(0, &[]).stderr, "");
}

#[test]
fn only_a_full_test_under_the_problems_own_rules_solves_it() {
    let folder = course();
    for flags in [
        ["--case", "1"],
        ["--cases", "testdata/b"],
        ["--time-limit", "30"],
        ["--checker", "sh -c 'cmp -s \"$2\" \"$3\"' checker"],
    ] {
        let run = folder.judge(&[&["test", "a"], &flags[..]].concat());
        assert!(!run.says(0, &[]).stderr.contains("next"), "{flags:?}");
    }
    folder.judge(&["test", "a", "--solution", "echo 3"]).says(1, &[]);
    assert_eq!(listed(&folder), "no c, no a, no b, _ _");
}
