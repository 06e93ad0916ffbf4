//! Interactive problems, on a guessing game. An input holds the secret and the number of tries.

use serde_json::Value;

use crate::support::{Folder, actor};

/// The same must hold in both conventions.
#[track_caller]
fn expect(input: &str, solution: &str, flags: &[&str], verdict: &str, words: &str) -> Vec<Value> {
    let folder = Folder::with_case(input, "");
    let judge = |protocol: &&str| {
        let interactor = actor(&format!("{protocol}-interactor"));
        let flags = [&["--interactor", &interactor, "--protocol", protocol], flags].concat();
        folder.expect(&actor(solution), &flags, verdict, words)
    };
    ["testlib", "kattis"].iter().map(judge).collect()
}

const QUICK: &[&str] = &["--time-limit", "0.1"];

#[test]
fn the_interactor_decides() {
    expect("37 7", "guess", &[], "AC", "");
    expect("37 2", "guess", &[], "WA", "too many guesses");
    expect("37 7", "exit 0", &[], "WA", "expected a number");
}

#[test]
fn a_solution_that_crashes_first_is_re() {
    for _ in 0..10 {
        expect("37 7", "abort", &[], "RE", "");
        expect(
            "37 7",
            "guess-then-abort",
            &[],
            "RE",
            "the interactor then said: expected a number",
        );
    }
}

#[test]
fn a_solution_that_dies_on_the_closed_pipe_after_a_rejection_is_wa() {
    for _ in 0..10 {
        expect("37 7", "cheat", &[], "WA", "expected a number");
    }
}

#[test]
fn when_both_wait_it_is_tle_with_a_hint_to_flush() {
    expect("37 7", "guess-unflushed", QUICK, "TLE", "flush");
}

#[test]
fn a_solution_that_never_reads_the_replies_gets_a_verdict() {
    expect("37 7", "deaf", &[], "WA", "too many guesses");
    // With tries to spare, both pipes fill up.
    expect("37 1000000000", "deaf", QUICK, "TLE", "");
}

#[test]
fn the_limits_hold_even_after_the_interactor_has_accepted() {
    expect("37 7", "guess-then exit 3", &[], "RE", "exit status 3");
    expect("37 7", "guess-then spin", QUICK, "TLE", "");
    expect("37 7", "guess-then hold 64", &["--memory-limit", "32"], "MLE", "");
    expect("37 7", "guess-then flood", &["--output-limit", "1"], "OLE", "");
}

#[test]
fn an_interactor_that_crashes_hangs_or_follows_the_other_convention_fails() {
    let folder = Folder::with_case("37 7", "");
    folder.expect(&actor("cheat"), &["--interactor", &actor("abort")], "FAIL", "the interactor");
    folder.expect(
        &actor("guess"),
        &["--interactor", &actor("kattis-interactor")],
        "FAIL",
        "--protocol kattis",
    );
    let flags = ["--interactor", &actor("testlib-interactor"), "--protocol", "kattis"];
    folder.expect(&actor("guess"), &flags, "FAIL", "--protocol testlib");
    let flags =
        ["--interactor", &actor("sleep"), "--time-limit", "0.1", "--checker-time-limit", "0.5"];
    folder.expect(&actor("guess"), &flags, "FAIL", "the interactor was stopped");
}

#[test]
fn a_failure_shows_the_end_of_the_conversation_and_needs_no_answer_file() {
    let folder = Folder::with(&[("cases/1.in", "37 2"), ("cases/2.in", "50 1")]);
    let run = folder.test(&actor("guess"), &["--interactor", &actor("testlib-interactor")]);
    run.says(1, &["    > 50\n    < lower\n    > 25\n    < higher\n", "1 of 2 accepted"]);
}

#[test]
fn an_interactor_of_the_other_convention_cannot_overwrite_the_answer() {
    let folder = Folder::with_case("37 7", "precious");
    let flags = ["--interactor", &actor("testlib-interactor"), "--protocol", "kattis"];
    folder.expect(&actor("guess"), &flags, "FAIL", "");
    assert_eq!(folder.read("cases/1.out"), "precious");
}

#[test]
#[ignore = "needs python3"]
fn the_time_of_a_slow_interactor_is_not_the_solutions() {
    let folder = Folder::with_case("", "");
    // Without it, the solution would have 1.3 s on the wall clock.
    let talk = "import os, time; time.sleep(1); print(7, flush=True); input(); os.popen('sleep 1.5').read(); print(8, flush=True)";
    folder.write("talk.py", talk);
    let solution = "sh -c 'read first; echo $first; read second'";
    folder.expect(solution, &["--interactor", "talk.py", "--time-limit", "0.1"], "AC", "");
}

#[test]
#[ignore = "needs python3"]
fn endless_queries_are_tle_whichever_limit_ends_them() {
    let folder = Folder::with_case("", "");
    folder.write("ask.py", "while True: print('?', flush=True); input()");
    for (work, seconds) in [("sum(range(30000))", "20"), ("time.sleep(0.002)", "0.4")] {
        folder.write(
            "talk.py",
            format!("import sys, time\nfor _ in sys.stdin: {work}; print(0, flush=True)"),
        );
        let flags =
            ["--interactor", "talk.py", "--time-limit", seconds, "--checker-time-limit", "0.5"];
        folder.expect("ask.py", &flags, "TLE", "still asking");
    }
}

#[test]
fn a_checker_decides_after_the_interactor() {
    let folder = Folder::with_case("37 7", "");
    for (checker, verdict) in [("exit 0", "AC"), ("exit 1", "WA")] {
        let flags = [
            "--interactor",
            &actor("testlib-interactor"),
            "--checker",
            &actor(checker),
            "--protocol",
            "testlib",
        ];
        folder.expect(&actor("guess"), &flags, verdict, "");
    }
}

#[test]
fn a_thread_that_dies_is_named_as_the_cause() {
    let folder = Folder::with_case("37 7", "");
    folder.write("a.rs", "fn main() { std::thread::spawn(|| panic!(\"aside\")).join().ok(); }");
    let interactor = actor("testlib-interactor");
    folder.expect("a.rs", &["--interactor", &interactor], "WA", "a.rs:1: aside");
    folder.expect("a.rs", &["--interactor", &interactor, "--debug"], "RE", "a.rs:1: aside");
}

#[test]
fn a_solution_may_finish_after_full_points_and_the_score_is_shown() {
    let folder = Folder::with_case("", "");
    let interactor = ["--interactor", &actor("generous-interactor")];
    for (flags, verdict, words) in [
        (&[][..], "FAIL", "full marks are unknown"),
        (&["--full-marks", "200"], "WA", "score 100 of 200"),
        (&["--full-marks", "100"], "AC", "score 100 of 100"),
        (&["--full-marks=100", "--protocol=testlib", "--checker", &actor("exit 0")], "AC", "100"),
    ] {
        folder.expect(&actor("linger"), &[&interactor, flags].concat(), verdict, words);
    }
}

#[test]
#[cfg(unix)]
fn an_output_file_that_nothing_reads_gives_no_ac() {
    let folder = Folder::with_case("", "1");
    let flags = ["--interactor", "sh -c 'echo 999 > \"$1\"'", "--interactor-decides"];
    folder.expect(&actor("exit 0"), &flags[..2], "FAIL", "no checker has read");
    folder.expect(&actor("exit 0"), &flags, "AC", "");
}

#[test]
#[cfg(unix)]
fn neither_a_checker_nor_an_interactor_can_overwrite_the_input() {
    let folder = Folder::with_case("precious", "");
    for flag in ["--checker", "--interactor"] {
        folder.expect(
            &actor("exit 0"),
            &[flag, "sh -c 'echo x > \"$0\"'", "--protocol=testlib"],
            "AC",
            "",
        );
        assert_eq!(folder.read("cases/1.in"), "precious");
    }
}
