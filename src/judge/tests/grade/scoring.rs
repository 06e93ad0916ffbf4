//! Which problems a folder has, and how their points add up.

use serde_json::json;

use crate::class::{HALF_RIGHT, RIGHT, Results, SETUP, class, grade};
use crate::support::{Folder, verdicts};

#[test]
fn cases_share_a_hundred_points_and_equal_totals_share_a_rank() {
    let folder = class(&[
        ("s10/sum.sh", HALF_RIGHT),
        ("s9/sum/sum.sh", HALF_RIGHT),
        ("zoe/sum.sh", RIGHT),
        ("absent/readme", ""),
        ("flood/sum.sh", "while :; do echo 1111111111111111111111111111111111111111; done"),
    ]);
    let results = Results::of(&folder, &["--output-limit", "0.01"]);
    assert_eq!(results.ranking(), "1 zoe 100, 2 s9 50, 2 s10 50, 4 absent 0, 4 flood 0");
    assert_eq!(results.grade("flood")["verdict"], "OLE");
    assert_eq!(results.grade("s9")["failed_case"], "3");
}

#[test]
fn a_lemon_contest_brings_its_subtasks_its_files_and_its_places() {
    let with_files = |code: &str| format!("exec < add.in > add.out; {code}");
    let folder = class(&[
        ("ada/add/add.sh", &with_files(RIGHT)),
        ("bob/add/add.sh", &with_files(HALF_RIGHT)),
        ("cy/add.sh", &with_files(RIGHT)),
        ("di/add/add.c", ""),
    ]);
    let subtask = |points: u32, cases: &[u32]| {
        let files =
            |end: &str| cases.iter().map(|it| format!("sum/{it}.{end}")).collect::<Vec<_>>();
        json!({"fullScore": points, "timeLimit": 20000, "memoryLimit": 256,
            "inputFiles": files("in"), "outputFiles": files("out")})
    };
    let contest = json!({"contestTitle": "Round 1", "tasks": [{
        "problemTitle": "加法", "sourceFileName": "add", "subFolderCheck": true,
        "inputFileName": "add.in", "outputFileName": "add.out", "comparisonMode": 1,
        "compilerConfiguration": {"gcc": "disable", "g++": "default"},
        "testCases": [subtask(30, &[1, 2]), subtask(70, &[1, 3, 4])],
    }]});
    folder.write("class/round.cdf", contest.to_string());
    let results = Results::of(&folder, &[]);
    assert_eq!(results.ranking(), "1 ada 100, 2 bob 30, 3 cy 0, 3 di 0");
    results.expect("di", 0.0, None, "the package does not allow the language of add/add.c");
    assert_eq!(results.0["problems"], json!([{"name": "加法", "max_score": 100.0}]));
    results.expect("cy", 0.0, Some(100.0), "the source is at `add.sh`, not at `add/add.sh`");
    // The shared case has run once, and the last could no longer change the score.
    assert_eq!(verdicts(results.grade("bob")["cases"].as_array().unwrap()), "1 AC, 2 AC, 3 WA");
}

#[test]
fn a_packages_rules_for_a_source_hold_for_each_student() {
    let folder = class(&[("ada/sum.sh", RIGHT), ("bob/sum.py", "")]);
    folder.write("class/data/sum/config.yaml", "time: 20s\nlangs: [cc]");
    let remark = "the package does not allow the language of sum.sh";
    Results::of(&folder, &[]).expect("ada", 0.0, None, remark);

    folder.write("class/data/sum/config.yaml", "time: 20s\ntime_limit_rate: {py.py3: 3}");
    let run = grade(&folder, &["--format=json"]);
    let results = Results::from(run.says(2, &["time_limit_rate"]));
    assert_eq!(results.grade("bob")["verdict"], "FAIL");
    results.expect("ada", 100.0, None, "");

    folder.write("class/data/sum/config.yaml", "user_extra_files: [grader.h]");
    grade(&folder, &[]).says(2, &["problem sum: the package adds its user_extra_files"]);
    std::fs::remove_file(folder.path("class/source/bob/sum.py")).unwrap();
    Results::of(&folder, &["--bare-cases"]).expect("ada", 100.0, None, "");
}

#[test]
fn a_zip_brings_its_settings_and_its_checker() {
    let folder = class(&[("ada/any.sh", "echo 7")]);
    let files = [
        ("any/1.in", ""),
        ("any/1.out", "1"),
        ("any/checker.sh", "read n < $2; [ $n -gt 0 ]"),
        ("any/problem.toml", "[[subtasks]]\npoints = 40\ncases = ['1']"),
    ];
    for (files, score) in [(&files[..3], 100.0), (&files[..], 40.0)] {
        folder.write_zip("class/data/any.zip", files);
        Results::of(&folder, &["-p", "any"]).expect("ada", score, None, "");
    }
}

#[test]
fn nothing_in_data_is_passed_over_in_silence() {
    let folder = class(&[("ada/sum.sh", RIGHT)]);
    folder.write("class/data/maze.rar", "Rar!");
    grade(&folder, &[]).says(0, &["not graded: 1 file", "maze.rar"]);
    folder.write("class/data/sum/1.ans", "5");
    grade(&folder, &[]).says(2, &["two answers that differ"]);
    folder.write("class/data/sum/sum_chk.sh", "");
    grade(&folder, &[]).says(2, &["sum_chk.sh looks like a checker"]);
}

#[test]
fn a_workspace_lends_its_problems_with_their_checkers() {
    let folder = Folder::with(&[
        ("class/judge.toml", SETUP),
        ("class/source/ada/any.sh", "echo 7"),
        ("class/source/bob/any.sh", "echo 8"),
        ("problems/any/checker.sh", "read got < $2; test $got = 7"),
        ("problems/unused/problem.toml", ""),
        ("testdata/any/1.in", ""),
        ("testdata/any/1.out", "1"),
    ]);
    assert_eq!(Results::of(&folder, &[]).ranking(), "1 ada 100, 2 bob 0");
    grade(&folder, &["--problem", "unused"]).says(2, &["problem unused: no cases"]);
}

#[test]
fn generated_cases_count_like_any_other() {
    let folder = Folder::with(&[
        ("judge.toml", SETUP),
        ("class/source/ada/sum.sh", RIGHT),
        ("class/source/bob/sum.sh", HALF_RIGHT),
        ("problems/sum/main.sh", RIGHT),
        ("problems/sum/generator.sh", "echo $1 $1"),
        ("problems/sum/problem.toml", "[generated]\nlarge = { arguments = '1000' }\n"),
        ("testdata/sum/1.in", "2 2\n"),
        ("testdata/sum/1.out", "4\n"),
    ]);
    grade(&folder, &[]).says(2, &["problem sum: "]);
    folder.judge(&["verify", "sum", "--record"]);
    assert_eq!(Results::of(&folder, &[]).ranking(), "1 ada 100, 2 bob 50");
}

#[test]
fn an_interactor_talks_with_a_confined_program() {
    let folder = class(&[("ada/sum.sh", RIGHT), ("bob/sum.sh", HALF_RIGHT)]);
    folder.write("class/data/sum/interactor.sh", "cat $1; read got; test $got = $(cat $3)");
    assert_eq!(Results::of(&folder, &[]).ranking(), "1 ada 100, 2 bob 50");
}

#[test]
fn a_fault_in_the_teachers_files_stops_it_before_any_student_is_judged() {
    let folder = class(&[]);
    grade(&folder, &[]).says(2, &["source does not exist"]);
    folder.write("class/source/sum.sh", RIGHT);
    grade(&folder, &[]).says(2, &["no students in"]);
    folder.write("class/source/ada/sum.sh", RIGHT);
    grade(&folder, &[]).says(0, &["not graded: 1 file in no student's folder"]);
    grade(&folder, &["-p", "smu"]).says(2, &["did you mean `sum`"]);
    grade(&folder, &["-o", "class/data/sum/1.txt"]).says(2, &["among the sources or the cases"]);
    grade(&folder, &["-o", "nowhere/results.csv"]).says(2, &["cannot write nowhere/results.csv"]);
    folder.write("class/data/sum/5.in", "1 1");
    grade(&folder, &[]).says(2, &["problem sum: no answer", "5.out"]);
}
