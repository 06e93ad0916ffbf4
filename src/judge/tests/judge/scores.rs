//! Groups and totals. The solution echoes its input, so a case passes if that is its answer too.

use serde_json::{Value, json};

use crate::support::{Folder, Run, actor};

/// Writes a case for each word: `a` passes, and `a!` fails.
pub fn write_cases(folder: &Folder, place: &str, names: &str, extension: &str) {
    for word in names.split(' ') {
        let name = word.trim_end_matches('!');
        folder.write(&format!("{place}/{name}.in"), name);
        folder.write(&format!("{place}/{name}.{extension}"), word);
    }
}

/// `secret 20/100, total 20/100`, or nothing if there is no score.
pub fn points_in(run: &Run) -> String {
    run.cases();
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let problem = &report["problems"][0];
    let Some(groups) = problem["groups"].as_array() else { return String::new() };
    let show = |name: &str, of: &Value| {
        let most = of["max_score"].as_f64().map_or("?".to_owned(), |most| most.to_string());
        format!("{name} {}/{most}", of["score"].as_f64().unwrap())
    };
    let groups = groups.iter().map(|group| show(group["name"].as_str().unwrap(), group));
    groups.chain([show("total", problem)]).collect::<Vec<_>>().join(", ")
}

pub fn points(folder: &Folder, flags: &[&str]) -> String {
    points_in(&folder.test(&actor("echo"), &[flags, &["--format", "json"]].concat()))
}

pub fn total(folder: &Folder, flags: &[&str]) -> String {
    points(folder, flags).rsplit(' ').next().unwrap().to_owned()
}

fn kattis(manifest: &str, groups: &[(&str, &str)], cases: &str) -> Folder {
    let folder = Folder::with(&[("cases/problem.yaml", manifest)]);
    let file = if manifest.contains("2025") { "test_group.yaml" } else { "testdata.yaml" };
    for (group, text) in groups {
        folder.write(&format!("cases/data/{group}/{file}"), text);
    }
    write_cases(&folder, "cases/data", cases, "ans");
    folder
}

const SUBTASKS: [(&str, &str); 4] = [
    (".", "on_reject: continue\ngrader_flags: ignore_sample"),
    ("secret", "grader_flags: accept_if_any_accepted"),
    ("secret/a", "accept_score: 30\ngrader_flags: min\non_reject: break"),
    ("secret/b", "accept_score: 70\ngrader_flags: min\non_reject: break"),
];

#[test]
fn a_problem_without_points_has_no_score() {
    let folder = Folder::with_case("1", "1");
    assert_eq!(points(&folder, &[]), "");
    assert!(!folder.test(&actor("echo"), &[]).stdout.contains("\nscore"));
}

#[test]
fn a_report_shows_each_group_and_the_total() {
    let folder = kattis("type: scoring", &SUBTASKS, "sample/1! secret/a/1 secret/b/1 secret/b/2!");
    assert_eq!(points(&folder, &[]), "secret 30/100, secret/a 30/30, secret/b 0/70, total 30/100");
    let lines = "  group secret/a  30 of 30\n  group secret/b  0 of 70\nscore 30 of 100\n";
    let run = folder.test(&actor("echo"), &[]);
    assert!(run.says(1, &[lines]).stdout.ends_with(lines) && !run.stdout.contains("group secret "));
    folder.write("broken.rs", "fn main( {");
    assert!(points_in(&folder.test("broken.rs", &["--format=json"])).ends_with("total 0/100"));
    // Some of the cases tell nothing of the total.
    assert_eq!(points(&folder, &["--case", "secret/a"]), "");
    assert_eq!(points(&folder, &["--cases", "cases/data/secret/a"]), "");
}

#[test]
fn a_formats_defaults_lie_below_the_users_settings() {
    let folder = kattis("name: plain", &[], "secret/1");
    folder.test(&actor("echo"), &[]).says(0, &["2048 MiB"]);
    folder.expect(&actor("flood"), &[], "OLE", "8 MiB");
    folder.write("judge.toml", "memory-limit = 99");
    folder.test(&actor("echo"), &[]).says(0, &["99 MiB"]);
}

#[test]
fn kattis_gives_no_points_to_a_solution_that_its_grader_rejects() {
    let cases = "secret/1 secret/2! secret/3";
    for (flags, expected) in [
        ("", "0/3"),
        ("on_reject: continue", "0/3"),
        ("grader_flags: always_accept", "1/3"),
        ("grader_flags: always_accept\non_reject: continue", "2/3"),
        ("grader_flags: always_accept avg\naccept_score: 9\nreject_score: 1", "5/9"),
    ] {
        assert_eq!(
            total(&kattis("type: scoring", &[(".", flags)], cases), &[]),
            expected,
            "{flags}"
        );
    }
    kattis("type: scoring", &[], cases).test(&actor("echo"), &[]).says(1, &["grader_flags"]);
}

#[test]
fn domjudge_gives_accept_score_to_a_group_and_not_to_each_case() {
    let groups = [("secret/a", "accept_score: 10"), ("secret/b", "accept_score: 20")];
    let cases = "sample/1 secret/a/1 secret/a/2 secret/b/1 secret/b/2!";
    assert_eq!(total(&kattis("type: scoring", &groups, cases), &[]), "0/61");
    for (file, text) in
        [("domjudge-problem.ini", ""), ("submissions/a/a.py", "# @EXPECTED_SCORE@: 1")]
    {
        let folder = kattis("type: scoring", &groups, cases);
        folder.write(&format!("cases/{file}"), text);
        assert_eq!(total(&folder, &[]), "10/30");
    }
}

#[test]
fn the_current_kattis_format_has_three_ways_to_score_and_dependencies() {
    let manifest = "type: scoring\nproblem_format_version: 2025-09";
    let groups = [
        ("secret/a", "max_score: 10"),
        ("secret/b", "max_score: 20\nscore_aggregation: sum\nrequire_pass: sample"),
        ("secret/c", "max_score: 70\nscore_aggregation: min\nrequire_pass: [secret/a]"),
    ];
    for (cases, expected) in [
        ("sample/1 secret/a/1 secret/a/2 secret/b/1 secret/b/2! secret/c/1", "90/100"),
        ("sample/1 secret/a/1 secret/a/2! secret/b/1 secret/b/2 secret/c/1", "20/100"),
        ("sample/1! secret/a/1 secret/a/2 secret/b/1 secret/b/2 secret/c/1", "80/100"),
    ] {
        assert_eq!(total(&kattis(manifest, &groups, cases), &[]), expected, "{cases}");
    }
    let flat = kattis(manifest, &[], "secret/1 secret/2! secret/x/3 secret/x/4");
    assert_eq!(total(&flat, &[]), "75/100");
}

/// Each case is `NAME=SCORE/BEST`: the validator gives the output SCORE, and the answer BEST.
fn rated(manifest: &str, groups: &[(&str, &str)], cases: &str) -> (String, String) {
    let folder = kattis(manifest, groups, "secret/0");
    for name in ["0.in", "0.ans"] {
        std::fs::remove_file(folder.path(&format!("cases/data/secret/{name}"))).unwrap();
    }
    for case in cases.split(' ') {
        let (name, scores) = case.split_once('=').unwrap();
        let (score, best) = scores.split_once('/').unwrap();
        folder.write(&format!("cases/data/{name}.in"), score);
        folder.write(&format!("cases/data/{name}.ans"), best);
    }
    let flags = ["--checker", &actor("kattis-scorer score.txt"), "--protocol", "kattis"];
    let cases = folder.cases(&actor("echo"), &flags);
    let verdicts: Vec<_> = cases.iter().map(|case| case["verdict"].as_str().unwrap()).collect();
    (verdicts.join(" "), total(&folder, &flags))
}

#[test]
fn a_validators_score_is_held_against_the_package_or_else_the_answer() {
    let legacy = "type: scoring\nvalidation: custom score";
    let lowest = &format!("{legacy}\ngrading: {{objective: min}}");
    let current = "type: scoring\nproblem_format_version: 2025-09";
    for (manifest, group, cases, verdicts, total) in [
        (legacy, "", "secret/1=5/5 secret/2=6/7 secret/3=9/8", "AC WA AC", "20/?"),
        (legacy, "", "secret/1=5/ secret/2=0/ secret/3=5/0", "FAIL WA FAIL", "10/?"),
        (legacy, "range: 0 100", "secret/1=10/10 secret/2=89/90", "AC WA", "99/100"),
        (legacy, "range: 0 10\naccept_score: 5", "secret/1=4/4 secret/2=5/", "WA AC", "9/10"),
        (legacy, "range: 0 9\ngrader_flags: min", "secret/1=8/8 secret/2=9/", "WA AC", "8/9"),
        (lowest, "", "secret/1=7/7 secret/2=8/7 secret/3=7/", "AC WA FAIL", ""),
        (current, "", "sample/1=0/ secret/1=50/ secret/2=20/20", "AC AC WA", "70/100"),
        (current, "max_score: unbounded", "secret/1=3/3 secret/2=2/3", "AC WA", "5/?"),
    ] {
        let expected = (verdicts.to_owned(), total.to_owned());
        assert_eq!(rated(manifest, &[("secret", group)], cases), expected, "{manifest} {group}");
    }
}

#[test]
#[cfg(unix)]
fn a_case_that_groups_share_by_a_link_runs_once_and_counts_in_each() {
    let folder = kattis("type: scoring", &SUBTASKS, "secret/a/1! secret/b/2");
    for name in ["1.in", "1.ans"] {
        let link = folder.path(&format!("cases/data/secret/b/{name}"));
        std::os::unix::fs::symlink(format!("../a/{name}"), link).unwrap();
    }
    assert_eq!(
        crate::support::verdicts(&folder.cases(&actor("echo"), &[])),
        "secret/a/1 WA, secret/b/2 AC"
    );
    assert_eq!(total(&folder, &[]), "0/100");
    assert_eq!(
        crate::support::verdicts(&folder.cases(&actor("echo"), &["--case", "b/1"])),
        "secret/a/1 WA"
    );
}

#[test]
fn polygons_groups_follow_their_policies_and_dependencies() {
    let manifest = r#"<problem><judging><testset name="tests">
        <input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
        <tests>
            <test group="a" points="5"/><test group="a" points="15"/>
            <test group="b" points="30"/><test group="b" points="0"/><test group="c" points="50"/>
        </tests>
        <groups>
            <group name="a" points-policy="each-test"/>
            <group name="b" points="30" points-policy="complete-group"/>
            <group name="c" points-policy="complete-group">
                <dependencies><dependency group="b"/></dependencies>
            </group>
        </groups></testset></judging></problem>"#;
    for (cases, expected) in [
        ("1! 2 3 4 5", "a 15/20, b 30/30, c 50/50, total 95/100"),
        ("1 2 3 4! 5", "a 20/20, b 0/30, c 0/50, total 20/100"),
    ] {
        let folder = Folder::with(&[("cases/problem.xml", manifest)]);
        write_cases(&folder, "cases", cases, "a");
        assert_eq!(points(&folder, &[]), expected);
    }
}

#[test]
fn a_luogu_subtask_is_read_so_that_full_marks_are_100() {
    let luogu = |scores: [u32; 3]| {
        let entries = [(1, 0), (2, 1), (3, 1)].into_iter().zip(scores);
        let config: serde_json::Map<_, _> = entries
            .map(|((case, id), score)| {
                (format!("{case}.in"), json!({"score": score, "subtaskId": id}))
            })
            .collect();
        let folder = Folder::with(&[("cases/config.yml", &Value::from(config).to_string())]);
        write_cases(&folder, "cases", "1 2 3!", "out");
        folder
    };
    assert_eq!(total(&luogu([20, 40, 40]), &[]), "60/100");
    assert_eq!(total(&luogu([20, 80, 80]), &[]), "20/100");
    let unclear = luogu([10, 20, 20]);
    assert_eq!(total(&unclear, &[]), "");
    unclear.test(&actor("echo"), &[]).says(1, &["no score", "50 under --subtask-score sum"]);
    assert_eq!(total(&unclear, &["--subtask-score", "sum"]), "30/50");
    assert_eq!(total(&unclear, &["--subtask-score", "min"]), "10/30");
}

fn own_problem(subtasks: &str) -> Folder {
    let folder = Folder::with(&[("problems/p/problem.toml", subtasks)]);
    std::fs::create_dir_all(folder.path("testdata/p")).unwrap();
    folder
}

fn judged(folder: &Folder, flags: &[&str]) -> Run {
    let arguments = ["test", "p", "--solution", &actor("echo"), "--time-limit", "20"];
    folder.judge(&[&arguments, flags].concat())
}

#[test]
fn problem_toml_declares_subtasks() {
    let folder = own_problem(
        r#"subtasks = [
            { name = "small", points = 10, cases = ["2..9"] },
            { points = 20, cases = ["big"], score = "sum" },
            { points = 30, cases = ["*1"], needs = ["2"] },
            { points = [15, 25], cases = ["10", "2"], score = "sum", needs = ["small"] },
        ]"#,
    );
    write_cases(&folder, "testdata/p", "1 2 9 10! big/1 big/2!", "out");
    let run = judged(&folder, &["--format", "json"]);
    assert_eq!(points_in(&run), "small 10/10, 2 10/20, 3 0/30, 4 25/40, total 45/100");
    judged(&folder, &[]).says(1, &["0 of 30 (it needs 2)"]);
}

#[test]
fn a_mistake_in_a_subtask_is_named_and_gives_no_score() {
    for (keys, status, words) in [
        (r#"points = 1, cases = ["7"]"#, 0, "subtask 1: no case is named `7`"),
        (r#"points = 1, cases = ["1"], needs = ["x"]"#, 0, "no subtask is named `x`"),
        (r#"points = [1, 2], cases = ["1"]"#, 0, "2 numbers of points for 1 case"),
        (r#"points = nan, cases = ["1"]"#, 0, "points must be from 0"),
        (r#"point = 1, cases = ["1"]"#, 2, "unknown field `point`"),
    ] {
        let folder = own_problem(&format!("subtasks = [{{ {keys} }}]"));
        write_cases(&folder, "testdata/p", "1", "out");
        assert!(!judged(&folder, &[]).says(status, &[words]).stdout.contains("\nscore"));
    }
}

#[test]
fn an_import_keeps_the_subtasks_under_the_names_that_the_cases_get() {
    let source = kattis("type: scoring", &SUBTASKS, "secret/a/1 secret/a/2 secret/b/1 secret/b/2!");
    let cases = source.path("cases").display().to_string();
    let folder = own_problem("# Mine\ntime-limit = 20\n");
    // One case is there under another name, and another name is taken.
    for (name, text) in [("old", "secret/a/1"), ("secret/b/2", "mine")] {
        folder.write(&format!("testdata/p/{name}.in"), text);
        folder.write(&format!("testdata/p/{name}.out"), text);
    }
    folder.judge(&["import", "p", &cases]).says(0, &["2 subtasks"]);
    let written = folder.read("problems/p/problem.toml");
    assert!(written.starts_with("# Mine\ntime-limit = 20\n") && written.contains("\"old\""));
    let run = judged(&folder, &["--format", "json"]);
    assert_eq!(points_in(&run), "secret/a 30/30, secret/b 0/70, total 30/100");

    folder.judge(&["import", "p", &cases]).says(0, &[]);
    assert_eq!(folder.read("problems/p/problem.toml"), written);
    let edited = written.replace("70", "60");
    folder.write("problems/p/problem.toml", &edited);
    folder.judge(&["import", "p", &cases]).says(0, &["keeps its own subtasks"]);
    assert_eq!(folder.read("problems/p/problem.toml"), edited);
}
