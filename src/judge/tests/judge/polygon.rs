//! Polygon packages: the tests, limits, checker and interactor that `problem.xml` names.

use crate::support::{Folder, actor, verdicts};

/// `judging` holds attributes of that element, and `rest` more elements of the problem.
fn package(judging: &str, count: usize, rest: &str) -> Folder {
    let manifest = format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
        <problem><!-- <time-limit>1</time-limit> -->
          <judging {judging}>
            <testset name="pretests">
              <time-limit>31000</time-limit><test-count>1</test-count>
              <input-path-pattern>pretests/%d</input-path-pattern>
            </testset>
            <testset name="tests">
              <time-limit> 30000 </time-limit><memory-limit>104857600</memory-limit>
              <test-count>{count}</test-count>
              <input-path-pattern>tests/%02d</input-path-pattern>
              <answer-path-pattern>tests/%02d.a</answer-path-pattern>
              <tests><test method="manual" points="20.0" description="a &lt; b"/></tests>
            </testset>
          </judging>{rest}
        </problem>"#
    );
    Folder::with(&[
        ("cases/problem.xml", &manifest),
        ("cases/tests/01", "37 7"),
        ("cases/tests/01.a", "37 7"),
        ("cases/pretests/1", ""),
        ("cases/pretests/1.a", ""),
        ("cases/statements/example.01", ""),
        ("cases/statements/example.01.a", "other"),
        ("cases/files/tests/checker-tests/01", ""),
    ])
}

#[test]
fn the_listed_tests_are_the_cases_and_their_testset_gives_the_limits() {
    let folder = package(r#"input-file="" output-file="stdout" run-count="1""#, 1, "");
    folder.write("cases/tests/02", "");
    let test = |cases| folder.judge(&["test", "--solution", &actor("echo"), "--cases", cases]);
    test("cases").says(0, &["1 case, 30 s, 100 MiB", "tests/01", "`pretests`", "02 is not listed"]);
    for cases in ["cases/tests", "cases/tests/01", "cases/tests/01.a"] {
        test(cases).says(0, &["1 case, 30 s, 100 MiB"]);
    }
    test("cases/pretests").says(0, &["1 case, 31 s"]);
}

#[test]
fn a_package_that_lacks_tests_does_not_pass() {
    let folder = package("", 3, "");
    assert_eq!(verdicts(&folder.cases(&actor("echo"), &[])), "tests/01 AC, (missing) FAIL");
    folder.test(&actor("echo"), &[]).says(2, &["lacks tests/02 (and 1 more) of its 3 tests"]);
    folder.expect(&actor("echo"), &["--case", "01"], "AC", "");
}

#[test]
fn the_checker_is_built_with_the_resources_and_reads_what_the_interactor_wrote() {
    let assets = r#"<files><resources><file path="lib/secret.txt"/></resources></files><assets>
        <checker type="testlib"><source path="files/check.rs"/></checker>
        <interactor><source path="files/talk.rs"/></interactor></assets>"#;
    let folder = package("", 1, assets);
    let talk = "fn main() {
        println!(\"hello\");
        let reply = std::io::stdin().lines().next().unwrap().unwrap();
        std::fs::write(std::env::args().nth(2).unwrap(), reply).unwrap();
    }";
    let check = "fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit(i32::from(output != include_str!(\"secret.txt\")));
    }";
    folder.write("cases/files/talk.rs", talk);
    folder.write("cases/files/check.rs", check);
    folder.write("cases/lib/secret.txt", "plum");
    for (reply, verdict) in [("plum\n", "AC"), ("pear\n", "WA")] {
        folder.write("reply", reply);
        folder.expect(&actor("print reply"), &[], verdict, "");
    }
    folder.expect(
        &actor("print reply"),
        &["--checker", &actor("exit 0"), "--protocol", "testlib"],
        "AC",
        "",
    );
    let flags = ["--checker", &actor("exit 42"), "--protocol", "kattis"];
    folder.expect(&actor("print reply"), &flags, "FAIL", "must agree");
}

#[test]
fn a_checkers_points_are_held_against_the_tests() {
    let percent = r#"treat-points-from-checker-as-percent="true""#;
    for (judging, points, verdict, words) in [
        ("", 20, "AC", "score 20 of 20"),
        ("", 19, "WA", "score 19 of 20"),
        (percent, 20, "WA", "score 20 of 100"),
    ] {
        let flags =
            ["--checker", &actor(&format!("quit 7 'points {points}'")), "--protocol", "testlib"];
        package(judging, 1, "").expect(&actor("echo"), &flags, verdict, words);
    }
}

#[test]
fn named_files_become_settings() {
    let folder = package(r#"input-file="a.txt" output-file="b.txt""#, 1, "");
    folder.write("a.rs", r#"fn main() { std::fs::copy("a.txt", "b.txt").unwrap(); }"#);
    folder.expect("a.rs", &[], "AC", "");
}

#[test]
fn the_rest_is_refused_by_name() {
    let checker = |path| format!(r#"<assets><checker><source path="{path}"/></checker></assets>"#);
    let grader = r#"<files><resources><file path="files/grader.rs" for-types="cpp.*;rust*">
        <assets><asset name="solution"/></assets></file></resources></files>"#;
    for (judging, rest, words) in [
        (r#"run-count="2""#, "", "run-twice"),
        ("", r#"<tags><tag value="run-twice"/></tags>"#, "run-twice"),
        ("", "<assets><scorer/></assets>", "scorer"),
        ("", grader, "the grader files/grader.rs"),
        ("", &checker("check.pas"), "check.pas is in no language that we build; give --checker"),
        ("", &checker("gone.cpp"), "the checker gone.cpp but lacks it"),
        ("", &checker("check.cpp"), "calls checker.group()"),
        ("", &checker("../a.rs"), "outside the package"),
        (r#"input-file="../x""#, "", "input-file"),
        ("", "<assets>", "problem.xml: line"),
    ] {
        let folder = package(judging, 1, rest);
        folder.write("cases/check.pas", "");
        folder.write("cases/check.cpp", "auto group = checker.group();");
        folder.write("a.rs", "");
        folder.expect("a.rs", &[], "FAIL", words);
    }
}
