//! `judge test` and `judge bless` on the problems of a small repository.

use std::fs;

use crate::support::{Folder, Run, actor, verdicts};

const MANIFEST: &str = concat!(
    r#"
bin = [
  { name = "double", path = "problems/double/main.rs" },
  { name = "double-brute", path = "problems/double/brute.rs", required-features = ["tools"] },
  { name = "broken", path = "problems/broken/main.rs" },
]
"#,
    include_str!("../package.toml")
);

const LIBRARY: &str = "pub fn read() -> i32 { std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap() }";

fn printing(expression: &str) -> String {
    format!("fn main() {{ let n = ripple::read(); println!(\"{{}}\", {expression}); }}")
}

fn repository() -> Folder {
    Folder::with(&[
        ("Cargo.toml", MANIFEST),
        ("src/ripple/lib.rs", LIBRARY),
        ("problems/double/main.rs", &printing("2 * n")),
        ("problems/double/problem.toml", "time-limit = 20"),
        ("testdata/double/three.in", "3\n"),
        ("testdata/double/three.out", "6\n"),
        ("problems/broken/main.rs", &printing("oops")),
        ("testdata/broken/1.in", ""),
        ("testdata/broken/1.out", ""),
    ])
}

#[test]
fn every_problem_is_judged_and_a_broken_one_stops_no_other() {
    let folder = repository();
    folder.write("problems/caseless/main.py", "");
    let run = folder.judge(&["test", "--format", "json"]);
    assert_eq!(verdicts(&run.cases()), "(build) CE, (setup) FAIL, three AC");
    folder
        .judge(&["test"])
        .says(2, &["cannot find value `oops`", "caseless: no cases", "1 of 3 problems accepted"]);
    folder.judge(&["test", "broken"]).says(1, &["CE"]);
    folder.judge(&["test", "--case", "three"]).says(0, &["1 of 1 accepted"]);
    Run::of(folder.command().current_dir(folder.path("testdata/broken")).args(["test", "double"]))
        .says(0, &["1 of 1 accepted"]);
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    let folder = repository();
    folder.judge(&["test", "duoble"]).says(2, &["did you mean `double`"]);
    folder.judge(&["test", "a.cpp"]).says(2, &["a.cpp does not exist"]);
    folder.judge(&["test", "--case", "none"]).says(2, &["no problem has a case named `none`"]);
    Folder::with(&[]).judge(&["test"]).says(2, &["judge test a.cpp"]);
}

#[test]
fn an_older_file_moved_into_place_is_built() {
    let folder = repository();
    folder.write("old-main.rs", printing("3 * n"));
    folder.write("old-lib.rs", "pub fn read() -> i32 { 5 }");
    folder.judge(&["test", "double"]).says(0, &[]);
    fs::rename(folder.path("old-main.rs"), folder.path("problems/double/main.rs")).unwrap();
    folder.judge(&["test", "double"]).says(1, &["got `9`"]);
    fs::rename(folder.path("old-lib.rs"), folder.path("src/ripple/lib.rs")).unwrap();
    folder.judge(&["test", "double"]).says(1, &["got `15`"]);
}

#[test]
fn an_older_folder_moved_into_place_is_built() {
    let folder = repository();
    folder.write("attempt/main.rs", printing("3 * n"));
    folder.write("attempt/problem.toml", "time-limit = 20");
    folder.judge(&["test", "double"]).says(0, &[]);
    fs::rename(folder.path("problems/double"), folder.path("first")).unwrap();
    fs::rename(folder.path("attempt"), folder.path("problems/double")).unwrap();
    folder.judge(&["test", "double"]).says(1, &["got `9`"]);
}

#[test]
fn a_word_in_the_wrong_place_is_shown_its_flag() {
    let (inside, outside) = (repository(), Folder::with(&[]));
    for folder in [&inside, &outside] {
        folder.write("a.py", "");
        folder.write("samples/1.in", "");
        for (command, words) in [
            ("test a.py", "--cases FOLDER"),
            ("stress a.py", "--generator PROGRAM"),
            ("test --solution a.py samples", "--cases samples"),
            ("test --solution pypy3 a.py", "--solution 'pypy3 a.py'"),
            ("test --solution samples --cases a.py", "a.py is a source file"),
            ("test --time-limit 1s", "without a unit"),
            ("stress --solution a.py", "--generator PROGRAM"),
        ] {
            folder.judge(&command.split(' ').collect::<Vec<_>>()).says(2, &[words]);
        }
    }
    inside.judge(&["test", "double", "three"]).says(2, &["--case three"]);
    inside.judge(&["bless", "double.rs"]).says(2, &["did you mean `double`?"]);
    inside.judge(&["bless", "problems/double/main.rs"]).says(0, &["every case of double"]);
    outside.judge(&["bless", "double"]).says(2, &["`judge init` makes one"]);
}

#[test]
fn bless_refuses_cases_that_have_no_files() {
    let folder = repository();
    folder.write("problems/saved/main.rs", "");
    folder.write("testdata/saved/a.prob", r#"{"tests": [{"input": "1", "output": ""}]}"#);
    folder.judge(&["bless", "saved"]).says(2, &["judge import"]);
}

#[test]
fn a_loose_rust_file_may_use_the_library() {
    let folder = repository();
    folder.write("try.rs", printing("n + n"));
    folder.judge(&["test", "double", "--solution", "try.rs"]).says(0, &[]);
}

#[test]
fn problem_toml_is_read_as_saved_and_a_flag_wins() {
    let (folder, echo) = (repository(), actor("echo"));
    let test =
        |flags: &[&str]| folder.judge(&[&["test", "double", "--solution", &echo], flags].concat());
    let manifest = "problems/double/problem.toml";
    folder.write("testdata/double/three.out", "3");
    folder.write(manifest, "\u{feff}time-limit = 21\r\nmemory-limit = 99\r\ncompare = 'exact'\r\n");
    test(&[]).says(1, &["21 s, 99 MiB, comparing exact"]);
    test(&["--compare", "lines", "--time-limit", "22"]).says(0, &["22 s, 99 MiB, comparing lines"]);
    for (text, words) in [
        ("time_limit = 1", "unknown key `time_limit`; did you mean `time-limit`"),
        ("\ncompare = 'fuzzy'", "line 2"),
        ("time-limit = 1000", "must be from"),
        ("time-limit = '1 s'", "line 1"),
    ] {
        folder.write(manifest, text);
        test(&[]).says(2, &["problem.toml", words]);
    }
}

#[test]
fn a_checker_beside_the_solution_is_found_by_name() {
    let folder = repository();
    let test = |flags: &[&str]| {
        folder.judge(&[&["test", "double", "--solution", &actor("echo")], flags].concat())
    };
    folder.write("problems/double/checker.rs", "fn main() {}");
    test(&["--protocol", "testlib"]).says(0, &["with a checker"]);
    test(&["--compare", "lines"]).says(1, &["WA"]);
    folder.write("problems/double/checker.py", "");
    test(&[]).says(2, &["keep one"]);
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let folder = repository();
    let test = || folder.judge(&["test", "double", "--solution", &actor("exit 0")]);
    let file = "std::env::args().nth(2).unwrap()";
    folder.write(
        "problems/double/interactor.rs",
        format!("fn main() {{ std::fs::write({file}, \"no way\").unwrap() }}"),
    );
    test().says(2, &["no checker has read"]);
    let checker = format!(
        "fn main() {{ eprint!(\"{{}}\", std::fs::read_to_string({file}).unwrap()); std::process::exit(1) }}"
    );
    folder.write("problems/double/checker.rs", checker);
    test().says(1, &["WA three: no way"]);
    folder.judge(&["bless", "double"]).says(2, &["interactive"]);
}

#[test]
fn bless_writes_only_missing_answers_and_prefers_the_brute_force() {
    let folder = repository();
    folder.write("testdata/double/three.out", "kept\n");
    folder.write("testdata/double/four.in", "4\n");
    folder.judge(&["bless", "double"]).says(0, &["four.out", "1 answer written from the solution"]);
    let answers =
        || ["three", "four"].map(|case| folder.read(&format!("testdata/double/{case}.out")));
    assert_eq!(answers(), ["kept\n", "8\n"]);
    folder.judge(&["bless", "double"]).says(0, &["--force"]);

    folder.write("problems/double/brute.rs", printing("10 * n"));
    folder
        .judge(&["bless", "double", "--force"])
        .says(0, &["2 answers written from the brute force"]);
    assert_eq!(answers(), ["30\n", "40\n"]);
}

#[test]
fn bless_writes_nothing_for_a_run_that_failed() {
    let folder = repository();
    folder.write("testdata/double/three.in", "no number");
    folder.write("testdata/double/new.in", "no number");
    folder.judge(&["bless", "double", "--force"]).says(1, &["the solution got RE", "0 answers"]);
    assert_eq!(folder.read("testdata/double/three.out"), "6\n");
    assert_eq!(fs::read_dir(folder.path("testdata/double")).unwrap().count(), 3);
}
