//! What CPH and Luogu keep with their cases.

use crate::support::{Folder, actor, verdicts};

fn saved(keys: &str) -> Folder {
    let tests = r#"[{"id": 5, "input": "1\n", "output": "1\n"}, {"input": "2", "output": "3"}]"#;
    Folder::with(&[(".cph/.a.cpp_0f.prob", &format!(r#"{{{keys}, "tests": {tests}}}"#))])
}

#[test]
fn a_problem_saved_by_cph_is_read_with_its_limits() {
    let folder = saved(r#""timeLimit": 30000, "memoryLimit": 99, "customCheckerPath": """#);
    for source in [".", ".cph", ".cph/.a.cpp_0f.prob"] {
        assert_eq!(verdicts(&folder.cases(&actor("echo"), &["--cases", source])), "1 AC, 2 WA");
    }
    let arguments = ["test", "--solution", &actor("echo"), "--cases", "."];
    folder.judge(&arguments).says(1, &["30 s, 99 MiB,"]);
    saved(r#""timeLimit": 0, "memoryLimit": 0"#)
        .judge(&arguments)
        .says(1, &["2 s (default), 256 MiB (default)"]);
}

#[test]
fn cphs_checker_and_interactive_mark_ask_for_a_flag() {
    for (keys, flag) in [
        (r#""customCheckerPath": "sum.py""#, "--checker"),
        (r#""interactive": true"#, "--interactor"),
    ] {
        saved(keys).expect(&actor("echo"), &["--cases", "."], "FAIL", flag);
        saved(keys)
            .test(
                &actor("exit 0"),
                &["--cases", ".", "--protocol", "testlib", flag, &actor("exit 0")],
            )
            .says(0, &[]);
    }
}

#[test]
fn luogus_limits_apply_by_the_name_of_either_file() {
    let config = "1.in: &small\n  memoryLimit: 16384\n2.out:\n  <<: *small\n9.in: {score: 1}";
    let folder = Folder::with(&[("cases/config.yml", config)]);
    for name in ["1.in", "1.out", "2.in", "2.out", "3.in", "3.out"] {
        folder.write(&format!("cases/{name}"), "");
    }
    let hold = actor("hold 32");
    assert_eq!(verdicts(&folder.cases(&hold, &[])), "1 MLE, 2 MLE, 3 AC");
    folder.test(&hold, &["--memory-limit", "64"]).says(0, &["not applied from config.yml: `9.in`"]);
    folder.write("cases/config.yml", "1.in: {timelimit: 1}");
    folder.test(&hold, &[]).says(0, &["`1.in: timelimit`"]);
    folder.write("cases/config.yml", "1.in: {timeLimit: 1s}");
    folder.expect(&hold, &[], "FAIL", "config.yml: 1.in: timeLimit is not a number");
}

#[test]
fn a_checker_beside_the_cases_is_never_passed_over_unless_solutions_lie_there_too() {
    let folder = Folder::with_case("", "");
    folder.write("cases/checker.cpp", "");
    folder.expect(&actor("echo"), &[], "FAIL", "checker.cpp lies beside the cases");
    folder.expect(&actor("echo"), &["--compare", "lines"], "AC", "");
    folder.write("cases/b.cpp", "");
    folder.expect(&actor("echo"), &[], "AC", "");
}

#[test]
fn luogus_library_is_refused() {
    let folder = Folder::with_case("", "");
    folder.write("cases/interactive_lib.cpp", "int main() {}");
    folder.write("a.rs", "");
    folder.expect("a.rs", &[], "FAIL", "adds interactive_lib.cpp");
}

#[test]
#[ignore = "needs g++"]
fn luogus_checker_gives_a_part_of_the_score() {
    let folder = Folder::with_case("1", "1");
    folder.write("cases/testlib.h", "#include <cstdio>");
    let checker = r#"int main() { fputs("points 0.5", stderr); return 7; }"#;
    folder.write("cases/checker.cpp", format!("#include \"testlib.h\"\n{checker}"));
    folder.expect(&actor("echo"), &[], "WA", "score 0.5 of 1");
}

#[test]
fn luogus_limits_hold_in_a_subfolder_too() {
    let config = ("cases/P1/config.yml", "1.in: {memoryLimit: 16384}");
    let folder = Folder::with(&[config, ("cases/P1/1.in", ""), ("cases/P1/1.out", "")]);
    folder.expect(&actor("hold 32"), &[], "MLE", "16 MiB");
    folder.write("cases/1.in", "");
    folder.expect(&actor("hold 32"), &[], "FAIL", "P1 is a package with rules of its own");
}
