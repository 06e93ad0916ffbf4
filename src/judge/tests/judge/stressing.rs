//! `judge stress`: what it finds, how small it makes it, whom it blames and what it saves.

mod inputs;

use std::path::Path;

use crate::support::{Folder, Run, actor};

fn program(file: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(file);
    crate::support::quoted(&path)
}

/// The PROGRAM that plays `part` of `programs/mazes.rs`.
fn mazes(part: &str) -> String {
    format!("{} {part}", program("mazes.rs"))
}

/// All tests share one cache, so that the programs compile once. A flag given as "" is left out.
fn stress(folder: &Folder, solution: &str, flags: &[(&str, &str)]) -> Run {
    let (generator, brute) = (mazes("generate"), mazes("right"));
    let defaults = [
        ("--solution", solution),
        ("--generator", &generator),
        ("--brute", &brute),
        ("--seed", "1"),
        ("--runs", "2000"),
        ("--save", "cases"),
        ("--time-limit", "20"),
        ("--checker-time-limit", "60"),
        ("--shrink-time", "600"),
    ];
    let mut command = folder.command();
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).arg("stress");
    let unset = defaults.iter().filter(|(name, _)| flags.iter().all(|flag| flag.0 != *name));
    for (name, value) in unset.chain(flags).filter(|(_, value)| !value.is_empty()) {
        command.args([name, value]);
    }
    Run::of(&mut command)
}

/// The rows and columns of the smallest saved maze, which must be valid.
#[track_caller]
fn saved_size(folder: &Folder) -> (usize, usize) {
    let is_shrunk = folder.path("cases/stress-1.shrunk").exists();
    let text = folder.read(if is_shrunk { "cases/stress-1.shrunk" } else { "cases/stress-1.in" });
    let (header, grid) = text.split_once('\n').unwrap();
    let (rows, cols) = (grid.lines().count(), grid.find('\n').unwrap());
    assert_eq!(header, format!("{rows} {cols}"));
    assert!(grid.lines().all(|row| row.len() == cols), "{text}");
    assert!(["AB", "BA"].contains(&grid.replace(['.', '#', '\n'], "").as_str()), "{text}");
    (rows, cols)
}

fn planted_bugs_shrink(generator: &str) {
    for bug in ["missing-direction", "diagonal", "swapped", "depth-first", "border"] {
        let folder = Folder::with(&[]);
        stress(&folder, &mazes(bug), &[("--generator", generator)])
            .says(1, &["WA at seed", "runs/s", "shrunk from", "expected", "output", "saved"]);
        let (rows, cols) = saved_size(&folder);
        assert!(rows * cols <= 12, "{bug}: {rows} x {cols}");
        folder.expect(&mazes(bug), &[], "WA", "");
        folder.expect(&mazes("right"), &[], "AC", "");
    }
}

#[test]
fn five_planted_bugs_shrink_to_twelve_cells() {
    planted_bugs_shrink(&mazes("generate"));
}

#[test]
#[ignore = "needs Python"]
fn five_planted_bugs_shrink_from_a_python_generator() {
    planted_bugs_shrink(&program("large_mazes.py"));
}

#[test]
fn a_right_solution_passes_and_nothing_is_saved() {
    let folder = Folder::with(&[]);
    stress(&folder, &mazes("right"), &[("--runs", "25")]).says(0, &["no failure after 25 runs"]);
    stress(&folder, &mazes("right"), &[("--runs", ""), ("--time", "0.1")]).says(0, &["no failure"]);
    assert!(!folder.path("cases").exists());
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    let results = ["1", "2", "7"].map(|jobs| {
        let run = stress(&Folder::with(&[]), &mazes("border"), &[("--jobs", jobs)]);
        run.says(1, &[]);
        let untimed = run.stdout.lines().map(|line| line.split(" in ").next().unwrap().to_owned());
        untimed.collect::<Vec<_>>()
    });
    assert!(results[0] == results[1] && results[0] == results[2], "{results:#?}");
}

#[test]
fn saving_overwrites_nothing_and_repeats_nothing() {
    let folder = Folder::with(&[("cases/stress-1.in", "mine"), ("cases/stress-2.ans", "mine")]);
    stress(&folder, &mazes("diagonal"), &[]).says(1, &["  saved: cases", "stress-3.out"]);
    stress(&folder, &mazes("diagonal"), &[]).says(1, &["already saved", "stress-3.out"]);
    assert_eq!(folder.read("cases/stress-1.in"), "mine");
    assert_eq!(folder.path("cases").read_dir().unwrap().count(), 5);
}

#[test]
fn crashes_and_endless_loops_are_found_without_a_brute_force() {
    for (part, limit, verdict) in
        [("panic-at-walls", "20", "RE at"), ("spin-at-walls", "0.2", "TLE at")]
    {
        let folder = Folder::with(&[]);
        stress(&folder, &mazes(part), &[("--brute", ""), ("--time-limit", limit)])
            .says(1, &[verdict, "no answer yet"]);
        let (rows, cols) = saved_size(&folder);
        assert!(rows * cols <= 4 && !folder.path("cases/stress-1.out").exists());
    }
    stress(&Folder::with(&[]), &mazes("diagonal"), &[("--brute", ""), ("--runs", "5")])
        .says(0, &["wrong answers cannot be found", "no crash or broken limit"]);
}

#[test]
fn a_smaller_input_must_satisfy_the_validator() {
    let folder = Folder::with(&[]);
    stress(&folder, &mazes("diagonal"), &[("--validator", &mazes("validate-three-rows"))])
        .says(1, &[]);
    assert_eq!(saved_size(&folder), (3, 2));
}

#[test]
fn a_checker_is_given_the_answer_of_the_brute_force() {
    let (folder, checker) = (Folder::with(&[]), actor("testlib-checker"));
    stress(&folder, &mazes("right"), &[("--checker", &checker), ("--runs", "5")]).says(0, &[]);
    stress(&folder, &mazes("diagonal"), &[("--checker", &checker)]).says(1, &["the sums differ"]);
    let (rows, cols) = saved_size(&folder);
    assert!(rows * cols <= 6 && !folder.read("cases/stress-1.out").is_empty());
}

#[test]
fn an_interactor_needs_no_brute_force() {
    let folder = Folder::with(&[("game", "37 7\n")]);
    let (generator, interactor) = (actor("print game"), actor("testlib-interactor"));
    let flags = [
        ("--generator", &*generator),
        ("--interactor", &interactor),
        ("--brute", ""),
        ("--runs", "3"),
    ];
    stress(&folder, &actor("guess"), &flags).says(0, &["no failure"]);
    stress(&folder, &actor("cheat"), &flags).says(1, &["WA", "> nonsense", "stress-1.out"]);
}

#[test]
fn a_failing_helper_is_never_blamed_on_the_solution() {
    let folder = Folder::with(&[("broken.rs", "fn main() { oops }")]);
    for (flag, program, words) in [
        ("--generator", actor("exit 3"), "the generator failed: exit status 3"),
        ("--generator", actor("exit 0"), "the generator printed nothing"),
        ("--generator", "broken.rs".to_owned(), "the generator: it does not compile"),
        ("--brute", actor("abort"), "the brute force failed"),
        ("--brute", "missing.py".to_owned(), "the brute force: missing.py does not exist"),
        ("--validator", actor("exit 1"), "the validator refused"),
        ("--checker", actor("exit 3"), "FAIL the checker"),
    ] {
        stress(&folder, &mazes("diagonal"), &[(flag, &program)]).says(2, &[words]);
    }
    stress(&folder, "broken.rs", &[]).says(1, &["CE"]);
    assert!(!folder.path("cases").exists());
}

#[test]
fn a_generator_that_ignores_its_seed_is_pointed_out() {
    let folder = Folder::with(&[("maze", "1 2\nAB\n")]);
    stress(&folder, &mazes("right"), &[("--generator", &actor("print maze")), ("--runs", "10")])
        .says(0, &["gave the same input"]);
}

#[test]
fn programs_that_agree_by_ignoring_the_input_are_pointed_out() {
    let (folder, note) = (Folder::with(&[("answer", "7")]), "the same for every input");
    for deaf in [actor("exit 0"), actor("print answer")] {
        stress(&folder, &deaf, &[("--brute", &deaf), ("--runs", "10")]).says(0, &[note]);
    }
    let run = stress(&folder, &mazes("right"), &[("--runs", "10")]);
    assert!(!run.says(0, &[]).stderr.contains(note));
}

#[test]
#[cfg(unix)]
fn a_brute_force_that_writes_a_file_or_crashes_when_large_blames_no_solution() {
    let folder = Folder::with(&[("gen.sh", "echo $2"), ("a.sh", "cat")]);
    let search = |brute: &str, solution: &str| {
        folder.write("brute.sh", brute);
        let sizes = [("--max-size", "200000"), ("--runs", "10"), ("--shrink-time", "0")];
        let programs = [("--generator", "sh gen.sh"), ("--brute", "sh brute.sh")];
        stress(&folder, solution, &[&sizes[..], &programs].concat())
    };
    search("cat > x.out", "sh a.sh").says(2, &["the brute force gave no answer", "x.out"]);
    assert!(!folder.path("cases/stress-1.out").exists());
    let only_small = "read n; [ $n -lt 200000 ] && echo $n";
    search(only_small, "sh a.sh").says(0, &[]);
    search(only_small, "sh brute.sh").says(1, &["RE"]);
}
