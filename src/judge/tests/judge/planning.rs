//! Every command starts from the same plan, wherever the user stands and however the file is named.

use crate::support::{Folder, Run, verdicts};

/// Copies the file `in.txt` to `out.txt`, with `suffix` after the number.
fn copying(suffix: &str) -> String {
    format!(
        "fn main() {{ let number = std::fs::read_to_string(\"in.txt\").unwrap(); \
         std::fs::write(\"out.txt\", format!(\"{{}}{suffix}\\n\", number.trim())).unwrap(); }}"
    )
}

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

#[test]
fn test_stress_bless_and_bundle_obey_the_same_package() {
    // The solution needs the package's named files to run, and its checker to be accepted.
    let manifest = r#"<problem><judging input-file="in.txt" output-file="out.txt">
        <testset name="tests"><time-limit>20000</time-limit><test-count>1</test-count>
        <input-path-pattern>tests/%d</input-path-pattern></testset></judging>
        <assets><checker type="testlib"><source path="check.rs"/></checker></assets></problem>"#;
    let checker = "fn main() { let number = |at| -> f64 { let file = std::env::args().nth(at).unwrap(); \
        std::fs::read_to_string(file).unwrap().trim().parse().unwrap_or(-1.0) }; \
        std::process::exit(i32::from((number(2) - number(3)).abs() > 0.2)) }";
    let folder = Folder::with(&[
        ("problems/p/main.rs", &copying(".1")),
        ("problems/p/brute.rs", &copying("")),
        (
            "problems/p/generator.rs",
            "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap()) }",
        ),
        ("testdata/p/problem.xml", manifest),
        ("testdata/p/check.rs", checker),
        ("testdata/p/tests/1", "7\n"),
    ]);
    folder.judge(&["bless", "p"]).says(0, &["1 answer written"]);
    assert_eq!(folder.read("testdata/p/tests/1.a"), "7\n");
    let commands: [&[&str]; 3] = [
        &["test", "p"],
        &["stress", "p", "--runs", "3", "--shrink-time", "0", "--save", "found"],
        &["bundle", "p"],
    ];
    for (suffix, status) in [(".1", 0), (".5", 1)] {
        folder.write("problems/p/main.rs", copying(suffix));
        for command in commands {
            folder.judge(command).says(status, &["20 s", "with a checker"]);
        }
    }
    // What no command can apply stops them all.
    folder
        .write("testdata/p/problem.xml", manifest.replace("<judging", "<judging run-count=\"2\""));
    for command in commands.into_iter().chain([&["bless", "p", "--force"][..]]) {
        folder.judge(command).says(2, &["run-twice"]);
    }
}

#[test]
fn judge_toml_is_the_problems_else_the_solutions_else_the_current_folders() {
    let folder = Folder::with(&[
        ("judge.toml", "time-limit = 11"),
        ("mine/judge.toml", "time-limit = 12"),
        ("ws/judge.toml", "time-limit = 13"),
        ("a.rs", ECHO),
        ("mine/a.rs", ECHO),
        ("ws/problems/p/main.rs", ECHO),
        ("ws/testdata/p/1.in", "1"),
        ("ws/testdata/p/1.out", "1"),
    ]);
    let cases = folder.path("ws/testdata/p").display().to_string();
    for (place, words, limit) in [
        ("mine", "../ws/problems/p/main.rs", "13 s"),
        ("mine", "../ws/problems/p", "13 s"),
        ("ws", "p --solution ../mine/a.rs", "13 s"),
        ("ws", "../mine/a.rs", "12 s"),
        ("ws", "--solution ../mine/a.rs", "12 s"),
        ("mine", "../a.rs", "11 s"),
    ] {
        let mut command = folder.command();
        command.current_dir(folder.path(place)).args(["test", "--cases", &cases]);
        Run::of(command.args(words.split(' '))).says(0, &[limit]);
    }
    let elsewhere = Folder::with(&[("a.rs", ECHO)]);
    let source = elsewhere.path("a.rs").display().to_string();
    folder.judge(&["test", &source, "--cases", &cases]).says(0, &["11 s"]);
}

#[test]
fn a_file_has_the_same_cases_in_both_spellings_and_from_any_folder() {
    let folder = Folder::with(&[
        ("round/a.rs", ECHO),
        ("round/b.rs", ""),
        ("round/tests/a/mine.in", "1"),
        ("round/tests/a/mine.out", "1"),
        ("round/tests/b/other.in", "1"),
        ("round/tests/b/other.out", "2"),
        ("tests/a/stranger.in", "1"),
        ("tests/a/stranger.out", "2"),
    ]);
    for (place, words) in [
        ("round", "a.rs"),
        ("round", "--solution a.rs"),
        ("", "round/a.rs"),
        ("", "--solution round/a.rs"),
    ] {
        let mut command = folder.command();
        command.current_dir(folder.path(place)).args(["test", "--format=json", "--time-limit=20"]);
        assert_eq!(
            verdicts(&Run::of(command.args(words.split(' '))).cases()),
            "mine AC",
            "{words}"
        );
    }
}

#[test]
fn a_folder_that_is_merely_called_problems_lends_no_checker() {
    for place in ["problems/cf", "problems/cf/1900"] {
        let folder = Folder::with(&[("problems/cf/checker.rs", "fn main() {}")]);
        folder.write(&format!("{place}/a.rs"), ECHO);
        folder.write(&format!("{place}/tests/1.in"), "1");
        folder.write(&format!("{place}/tests/1.out"), "2");
        folder.judge(&["test", &format!("{place}/a.rs")]).says(1, &["comparing lines"]);
    }
}

#[test]
fn a_file_in_a_subfolder_of_a_problem_is_judged_as_its_solution() {
    let folder = Folder::with(&[
        ("problems/p/problem.toml", "ignore-case = true\ntime-limit = 20"),
        ("problems/p/tries/second.rs", ECHO),
        ("testdata/p/1.in", "yes"),
        ("testdata/p/1.out", "YES"),
    ]);
    folder.judge(&["test", "problems/p/tries/second.rs"]).says(0, &["1 of 1 accepted"]);
}
