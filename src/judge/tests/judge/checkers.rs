//! Checkers in both conventions. A checker that misbehaves gives FAIL, never AC or WA.

use crate::support::{Folder, actor, quoted};

#[track_caller]
fn expect(output: &str, checker: &str, protocol: &str, verdict: &str, words: &str) {
    let flags = ["--checker", &actor(checker), "--protocol", protocol];
    Folder::with_case(output, "3").expect(&actor("echo"), &flags, verdict, words);
}

#[test]
fn a_checker_accepts_another_answer_and_explains_a_rejection() {
    for protocol in ["testlib", "kattis"] {
        let checker = format!("{protocol}-checker");
        expect("1 2", &checker, protocol, "AC", "");
        expect("1 3", &checker, protocol, "WA", "the sums differ");
    }
}

#[test]
fn each_exit_status_has_its_meaning() {
    let testlib = [
        (0, "AC"),
        (1, "WA"),
        (2, "WA"),
        (3, "FAIL"),
        (7, "WA"),
        (8, "WA"),
        (42, "FAIL"),
        (101, "FAIL"),
    ];
    for (status, verdict) in testlib {
        expect("3", &format!("exit {status}"), "testlib", verdict, "");
    }
    for (status, verdict) in [(42, "AC"), (43, "WA"), (0, "FAIL"), (1, "FAIL")] {
        expect("3", &format!("exit {status}"), "kattis", verdict, "");
    }
}

#[test]
fn partially_correct_is_wrong_whatever_the_exit_status() {
    for points in [0, 1, 3, 7, 42, 50, 100] {
        let words = format!("partially correct ({points}) so far");
        expect("3", &format!("quit {points} '{words}'"), "testlib", "WA", &words);
    }
    expect("3", "quit 0 'n=3 partially correct (0) '", "testlib", "WA", "correct (0)");
    expect("3", "quit 0 'ok not partially correct (0)'", "testlib", "AC", "");
}

#[test]
fn testlibs_points_are_held_against_those_of_the_answer() {
    for (output, answer, verdict, message) in [
        ("80", "80", "AC", "score 80 of 80"),
        ("90", "80", "AC", "score 90 of 80"),
        ("37", "80", "WA", "score 37 of 80"),
        ("0.5", "1", "WA", "score 0.5 of 1"),
        ("0", "80", "WA", "score 0 of 80"),
        ("0", "0", "AC", "score 0 of 0"),
        ("37", "0", "FAIL", "full marks are unknown"),
        ("37", "unreadable", "FAIL", "full marks are unknown"),
        ("0.5", "unreadable", "WA", "score 0.5 of 1"),
        ("points_info=x", "80", "WA", "points_info=x"),
    ] {
        let flags = ["--checker", &actor("testlib-scorer")];
        Folder::with_case(output, answer).expect(&actor("echo"), &flags, verdict, message);
    }
    let flags = ["--checker", &actor("testlib-scorer"), "--full-marks", "40"];
    Folder::with_case("37", "37").expect(&actor("echo"), &flags, "WA", "score 37 of 40");
    // DOMjudge's testlib follows Kattis, but keeps this exit status.
    expect("3", "quit 7 'points 0.5'", "kattis", "AC", "score 0.5");
}

#[test]
fn a_checker_that_accepts_anything_fails_unless_its_protocol_is_stated() {
    let folder = Folder::with_case("1", "2");
    for checker in ["exit 0", "quit 0 OK", "quit 7 'points 17'"] {
        let flags = ["--checker", &actor(checker), "--protocol", "testlib"];
        folder.expect(&actor("echo"), &flags[..2], "FAIL", "an output that must be wrong");
        folder.expect(&actor("echo"), &flags, "AC", "");
    }
}

#[test]
fn an_honest_checker_is_tested_on_one_case_and_may_take_any_output_on_some_cases() {
    let folder = Folder::with(&[]);
    for (name, text) in [("1", "one"), ("2", "2"), ("3", "3"), ("4", "4")] {
        folder.write(&format!("cases/{name}.in"), text);
        folder.write(&format!("cases/{name}.out"), text);
    }
    let checker = actor(&format!("counting-checker {}", quoted(&folder.path("log"))));
    folder.test(&actor("echo"), &["--checker", &checker]).says(0, &[]);
    assert_eq!(folder.read("log").len(), 4 + 2);

    folder.write("cases/1.out", "any");
    folder.test(&actor("echo"), &["--checker", &checker, "--jobs", "1"]).says(0, &[]);
    folder.test(&actor("echo"), &["--checker", &checker, "--case", "1"]).says(0, &[]);
}

#[test]
#[ignore = "needs python3"]
fn the_wrong_output_gets_past_a_checker_that_reads_numbers_without_care() {
    let folder = Folder::with_case("1 3", "1 2");
    let start = "import sys\na, b = map(int, open(sys.argv[2]).read().split())\n";
    folder.write("silent.py", format!("{start}print('正确' if a + b == 3 else '错误')"));
    folder.expect(&actor("echo"), &["--checker", "silent.py"], "FAIL", "must be wrong");
    // Any two different numbers are right.
    let check =
        "import sys\nwords = open(sys.argv[2]).read().split()\nsys.exit(len(set(words)) != 2)";
    folder.write("free.py", check);
    folder.expect(&actor("echo"), &["--checker", "free.py"], "AC", "");
}

#[test]
#[ignore = "needs python3"]
fn a_checker_that_crashes_on_the_wrong_output_gets_a_milder_one() {
    let start = "import sys\nseen = [0] * 4\nfor x in open(sys.argv[2]).read().split(): seen[int(x)] += 1\n";
    let folder = Folder::with_case("3 1 2", "1 2 3");
    for (end, verdict) in [
        ("print('Correct' if all(seen[1:]) else 'Not a permutation')", "FAIL"),
        ("sys.exit(not all(seen[1:]))", "AC"),
        ("assert all(seen[1:])", "AC"),
    ] {
        folder.write("checker.py", format!("{start}{end}"));
        folder.expect(&actor("echo"), &["--checker", "checker.py"], verdict, "");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_checker_of_a_minimum_that_takes_the_answer_first_is_found_out() {
    // The task is to make 6 of the fewest coins 1, 3 and 4. An output is their count, and the coins.
    let checker = |answer: usize, output: usize| {
        format!(
            "import sys\nread = lambda at: [*map(int, open(sys.argv[at]).read().split())]\n\
             fewest, (count, *coins) = read({answer})[0], read({output})\n\
             sys.exit(not (sum(coins) == 6 and len(coins) == count <= fewest))"
        )
    };
    for (output, answer_at, output_at, verdict) in
        [("3 4 1 1", 2, 3, "FAIL"), ("3 4 1 1", 3, 2, "WA"), ("2 3 3", 3, 2, "AC")]
    {
        let folder = Folder::with_case(output, "2 3 3");
        folder.write("checker.py", checker(answer_at, output_at));
        folder.expect(&actor("echo"), &["--checker", "checker.py"], verdict, "");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_checker_that_takes_any_large_numbers_and_examines_the_answer_too_is_sound() {
    let checker = "import sys\nfor at, status in (3, 3), (2, 1):\n \
        a, b = map(int, open(sys.argv[at]).read().split())\n if not 0 < a < b: sys.exit(status)";
    let folder = Folder::with_case("5 9", "1 2");
    folder.write("checker.py", checker);
    folder.expect(&actor("echo"), &["--checker", "checker.py"], "AC", "");
}

#[test]
#[ignore = "needs python3"]
fn a_checker_that_only_compares_two_numbers_needs_its_protocol_stated() {
    // It may mean that 7 is at least the answer, or take the answer first and want at most 7.
    let checker = "import sys\nfirst, second = (int(open(it).read()) for it in sys.argv[2:4])\n\
        sys.exit(second > first)";
    let folder = Folder::with_case("7", "3");
    folder.write("checker.py", checker);
    let flags = ["--checker", "checker.py", "--protocol", "testlib"];
    folder.expect(&actor("echo"), &flags[..2], "FAIL", "--protocol testlib");
    folder.expect(&actor("echo"), &flags, "AC", "");
}

#[test]
#[ignore = "needs Go and node"]
fn a_checker_that_crashes_blames_no_solution_in_any_language() {
    let folder = Folder::with_case("1", "1");
    for (name, code) in
        [("checker.go", "package main\nfunc main() { panic(1) }"), ("checker.js", "null.x")]
    {
        folder.write(name, code);
        folder.expect(&actor("echo"), &["--checker", name], "FAIL", "the checker crashed");
    }
}

#[test]
fn a_kattis_validators_score_decides_after_it_has_accepted() {
    for (file, text, verdict, words) in [
        ("score.txt", "0\n", "WA", "score 0"),
        ("score.txt", "-2", "WA", "score -2"),
        ("score.txt", "0.25\r\n", "WA", "score 0.25 of 3"),
        ("score.txt", "3.0", "AC", "score 3 of 3"),
        ("score.txt", "nan", "FAIL", "wrote `nan` to score.txt"),
        ("score.txt", "", "FAIL", "which is not a number"),
        ("score_multiplier.txt", "1.0", "AC", "score multiplier 1"),
        ("score_multiplier.txt", "0.999", "WA", "score multiplier 0.999"),
        ("score_multiplier.txt", "2", "FAIL", "from 0 to 1"),
        ("nextpass.in", "", "FAIL", "multi-pass"),
    ] {
        expect(text, &format!("kattis-scorer {file}"), "kattis", verdict, words);
    }
}

#[test]
fn line_ends_matter_to_a_checker_only_under_exact() {
    let checker = ["--checker", &actor("strict-checker")];
    let exact = [&checker[..], &["--compare", "exact"]].concat();
    for (output, answer) in [("1\r\n2\r\n", "1\n2\n"), ("1\n2\n", "1\r\n2\r\n")] {
        let folder = Folder::with_case(output, answer);
        folder.expect(&actor("echo"), &checker, "AC", "");
        folder.expect(&actor("echo"), &exact, "WA", "");
        assert_eq!([folder.read("cases/1.in"), folder.read("cases/1.out")], [output, answer]);
    }
    Folder::with_case("1\r2\n", "12\n").expect(&actor("echo"), &checker, "WA", "");
}

#[test]
fn a_checker_of_the_other_convention_fails_with_a_hint() {
    expect("3", "kattis-checker", "testlib", "FAIL", "--protocol kattis");
    expect("3", "exit 0", "kattis", "FAIL", "--protocol testlib");
}

#[test]
fn a_checker_that_prints_its_rejection_and_exits_0_does_not_accept() {
    let folder = Folder::with_case("1", "2");
    for words in ["0\n", "0.50\n", "WA: 1 is not 2\n", "Wrong answer on line 1\n", "False\n"] {
        folder.write("words", words);
        folder.expect(&actor("echo"), &["--checker", &actor("print words")], "FAIL", "must exit 1");
    }
    expect("1", "complain Incorrect!", "testlib", "FAIL", "must exit 1");
    for words in ["1.0\n", "ok, no wrong moves\n", "walls: 3\n", "no route exists\n"] {
        folder.write("words", words);
        folder.expect(
            &actor("echo"),
            &["--checker", &actor("print words"), "--protocol", "testlib"],
            "AC",
            "",
        );
    }
}

#[test]
fn a_checker_that_crashes_or_hangs_fails() {
    expect("3", "abort", "testlib", "FAIL", "the checker");
    for part in ["sleep", "spin"] {
        let flags = ["--checker", &actor(part), "--checker-time-limit", "0.2"];
        Folder::with_case("", "").expect(&actor("echo"), &flags, "FAIL", "the checker was stopped");
    }
}

#[test]
fn a_checker_that_is_missing_or_does_not_compile_is_not_the_solutions_fault() {
    let folder = Folder::with_case("", "");
    folder.write("broken.rs", "fn main( {");
    folder.expect(
        &actor("echo"),
        &["--checker", "broken.rs"],
        "FAIL",
        "the checker: it does not compile",
    );
    folder.expect(&actor("echo"), &["--checker", "./gone"], "FAIL", "cannot run");
}

#[test]
fn a_checker_cannot_save_a_solution_that_failed() {
    Folder::with_case("", "").expect(&actor("exit 1"), &["--checker", &actor("exit 0")], "RE", "");
}

#[test]
#[ignore = "needs python3"]
fn a_python_checker_that_throws_fails_although_it_exits_1() {
    let folder = Folder::with_case("", "");
    folder.write("throws.py", "print(1 // 0)");
    folder.write("rejects.py", "import sys; sys.exit('too long')");
    folder.expect(&actor("echo"), &["--checker", "throws.py"], "FAIL", "ZeroDivisionError");
    folder.expect(&actor("echo"), &["--checker", "rejects.py"], "WA", "too long");
}
