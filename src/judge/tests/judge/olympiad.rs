//! The formats of school olympiads: Hydro, UOJ and Lemon, and those that are only recognised.

use serde_json::{Value, json};

use crate::scores::{points, total, write_cases};
use crate::support::{Folder, actor, verdicts};

fn with_rules(file: &str, rules: &str, cases: &str) -> Folder {
    let folder = Folder::with(&[(&format!("cases/{file}"), rules)]);
    write_cases(&folder, "cases", cases, "out");
    folder
}

fn heading(folder: &Folder, cases: &str) -> String {
    let run = folder.judge(&["test", "--solution", &actor("echo"), "--cases", cases]);
    run.stdout.lines().next().unwrap_or_else(|| panic!("{run:?}")).to_owned()
}

#[test]
fn hydros_subtasks_share_what_is_left_and_follow_their_types() {
    let config = "subtasks:
      - {score: 19, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}
      - {type: max, cases: [{input: 2.in, output: 2.out}, {input: 3.in, output: 3.out}]}
      - {type: sum, if: [1], cases: [{input: 3.in, output: 3.out}, {input: 4.in, output: 4.out}]}";
    for name in ["config.yaml", "config.yml"] {
        let folder = with_rules(name, config, "1 2 3! 4");
        assert_eq!(verdicts(&folder.cases(&actor("echo"), &[])), "1 AC, 2 AC, 3 WA, 4 AC");
        assert_eq!(points(&folder, &[]), "1 19/19, 2 40/40, 3 21/41, total 80/100");
    }
    assert_eq!(total(&with_rules("config.yaml", config, "1! 2 3 4"), &[]), "40/100");
}

#[test]
fn hydro_makes_subtasks_from_names_where_none_are_listed() {
    assert_eq!(total(&with_rules("config.yaml", "time: 9s", "a1! a2 a3 sample!"), &[]), "67/100");
    let folder = with_rules("config.yaml", "time: 9s", "a1-1 a1-2 a2_1 a2_2!");
    assert_eq!(points(&folder, &[]), "1 50/50, 2 0/50, total 50/100");
}

#[test]
fn hydros_limits_have_units_and_defaults() {
    for (config, limits) in [
        ("type: default", "1 s, 256 MiB"),
        ("time: 1500\nmemory: 64", "1.5 s, 64 MiB"),
        ("time: 2.5s\nmemory: 1GB", "2.5 s, 1024 MiB"),
        (
            "time: 9s\nsubtasks: [{time: 700ms, cases: [{input: 1.in, memory: 9000k}]}]",
            "0.7 s, 9 MiB",
        ),
    ] {
        let heading = heading(&with_rules("config.yaml", config, "1"), "cases");
        assert!(heading.contains(limits), "{config}: {heading}");
    }
    let folder = with_rules("config.yaml", "time: soon", "1");
    folder.expect(&actor("echo"), &[], "FAIL", "config.yaml: subtask 1: time: `soon`");
}

#[test]
fn each_format_reads_a_checkers_points_in_its_own_way() {
    let hydro = with_rules("config.yaml", "time: 9s", "1");
    let uoj = uoj("n_tests 1", "1");
    let lemon = lemon(json!({}), &[(100, "1")], "1");
    for (words, on_hydro, on_uoj, on_lemon) in [
        ("points 0.666", "66/100", "67/100", "66/100"),
        ("points 1", "100/100", "100/100", "100/100"),
        ("points 50", "50/100", "100/100", "100/100"),
        ("partially correct (30)", "30/100", "0/100", "30/100"),
    ] {
        let flags = ["--checker", &actor(&format!("quit 7 '{words}'")), "--protocol", "testlib"];
        let totals = [&hydro, &uoj, &lemon].map(|folder| total(folder, &flags));
        assert_eq!(totals, [on_hydro, on_uoj, on_lemon], "{words}");
    }
}

#[test]
fn what_is_not_applied_is_refused_by_name() {
    let conf = |line| format!("{UOJ}n_tests 1\n{line}");
    for (file, rules, words) in [
        ("config.yaml", "type: communication".to_owned(), "the type `communication`"),
        ("config.yaml", "multi_pass: 2".to_owned(), "multi_pass"),
        ("config.yaml", "checker_type: qduoj".to_owned(), "checker_type `qduoj`"),
        ("config.yaml", "checker_type: testlib\nchecker: uncmp".to_owned(), "`uncmp`"),
        ("config.yaml", "checker_type: testlib\nchecker: c.cc".to_owned(), "c.cc but lacks it"),
        ("problem.conf", conf("submit_answer on"), "submit_answer"),
        ("problem.conf", conf("token secret"), "the key token"),
        ("problem.conf", conf("use_builtin_judger off"), "a judger of its own"),
        ("task.yaml", String::new(), "task.yaml, in the CMS format"),
        ("init.yml", String::new(), "init.yml, in the DMOJ format"),
        ("data.yml", String::new(), "data.yml, in the SYZOJ format"),
        ("info.toml", String::new(), "info.toml, in the Library Checker format"),
        ("config.ini", "1\n1.in|1.out|1|100".to_owned(), "config.ini, in the old Hydro format"),
        ("spj.cc", String::new(), "spj.cc is a checker in the HUSTOJ format"),
        ("spj_cpp.cpp", String::new(), "in the SYZOJ format"),
    ] {
        let folder = with_rules(file, &rules, "1");
        folder.expect(&actor("echo"), &[], "FAIL", words);
        folder.expect(&actor("echo"), &["--bare-cases"], "AC", "");
    }
    let sinol = Folder::with(&[("cases/config.yml", "time_limit: 1"), ("cases/prog/a.cpp", "")]);
    sinol.write("cases/in/a1.in", "");
    sinol.write("cases/out/a1.out", "");
    for cases in ["cases", "cases/in"] {
        sinol.expect(&actor("echo"), &["--cases", cases], "FAIL", "--bare-cases");
    }
    assert_eq!(
        verdicts(&with_rules("notes", "", "spj spj_1").cases(&actor("echo"), &[]))
            .matches("AC")
            .count(),
        2
    );
}

#[test]
fn hydros_factor_for_a_language_refuses_only_that_language() {
    let folder = with_rules("config.yaml", "time_limit_rate: {cc.cc14: 2}", "1");
    folder.write("a.cpp", "");
    folder.expect("a.cpp", &[], "FAIL", "a time_limit_rate for a solution such as a.cpp");
    folder.expect(&actor("echo"), &[], "AC", "");
}

#[test]
fn rules_are_found_however_their_file_was_saved() {
    for (file, rules) in [
        ("Config.yaml", "memory: 77m"),
        ("CONFIG.YML", "memory: 77m"),
        ("config.yaml.txt", "memory: 77m"),
        ("Problem.toml", "memory-limit = 77"),
        ("../judge.toml.txt", "memory-limit = 77"),
    ] {
        with_rules(file, rules, "1").test(&actor("echo"), &[]).says(0, &["77 MiB"]);
    }
}

#[test]
fn hydros_list_of_languages_refuses_the_others() {
    for (langs, verdict, words) in [
        ("[cc.cc14o2, py.py3]", "FAIL", "does not allow the language of a.rs"),
        ("[cc, rs]", "WA", ""),
    ] {
        let folder = with_rules("config.yaml", &format!("langs: {langs}"), "1");
        folder.write("a.rs", "fn main() {}");
        folder.expect("a.rs", &[], verdict, words);
    }
}

#[test]
fn a_package_cannot_name_a_file_outside_itself() {
    let folder = with_rules("config.yaml", "cases: [{input: ../1.in, output: 1.out}]", "1");
    folder.write("1.in", "1");
    folder.expect(&actor("echo"), &[], "FAIL", "outside the package");
}

#[test]
#[ignore = "needs g++"]
fn a_checker_that_lacks_testlib_says_where_to_get_it() {
    let folder = with_rules("config.yaml", "checker_type: testlib\nchecker: chk.cc", "1");
    folder.write("cases/chk.cc", "#include \"testlib.h\"\nint main() { return STATUS; }");
    folder.expect(&actor("echo"), &[], "FAIL", "get it from https://github.com/MikeMirzayanov");
    folder.write("cases/testlib.h", "#define STATUS 1");
    folder.expect(&actor("echo"), &[], "WA", "rejected by the checker");
}

const UOJ: &str = "use_builtin_judger on\r\nuse_builtin_checker wcmp\r\ninput_suf in\r\n\
    output_suf out\r\ninput_pre ./\r\noutput_pre ./\r\n";

fn uoj(lines: &str, cases: &str) -> Folder {
    with_rules("problem.conf", &format!("{UOJ}{lines}"), cases)
}

#[test]
fn uojs_tests_share_100_and_an_extra_one_costs_3() {
    let keys = "input_pre t output_pre t n_tests 3";
    assert_eq!(total(&uoj(keys, "t1 t2 t3"), &[]), "100/100");
    assert_eq!(total(&uoj(keys, "t1 t2! t3"), &[]), "66/100");
    let keys = &format!("{keys} n_ex_tests 2");
    assert_eq!(total(&uoj(keys, "t1 t2 t3 ex_t1 ex_t2"), &[]), "100/100");
    assert_eq!(total(&uoj(keys, "t1 t2 t3 ex_t1! ex_t2!"), &[]), "97/100");
    assert_eq!(total(&uoj(keys, "t1! t2 t3 ex_t1! ex_t2"), &[]), "66/100");
}

#[test]
fn uojs_subtasks_are_ranges_with_dependencies() {
    let keys = "n_tests 4 n_subtasks 3 subtask_end_1 2 subtask_end_2 3 subtask_end_3 4 \
        subtask_score_1 10 subtask_score_2 30 subtask_score_3 60 \
        subtask_dependence_3 many subtask_dependence_3_1 1";
    assert_eq!(points(&uoj(keys, "1 2! 3 4"), &[]), "1 0/10, 2 30/30, 3 0/60, total 30/100");
    assert_eq!(total(&uoj(keys, "1 2 3! 4"), &[]), "70/100");
    assert_eq!(total(&uoj(&format!("{keys} subtask_type min"), "1! 2 3 4"), &[]), "30/100");
    uoj(keys, "1 2 3").expect(&actor("echo"), &[], "FAIL", "4.in, which is missing");
}

#[test]
fn a_stock_checker_is_built_in() {
    for (name, output, verdict) in [
        ("ncmp", "10\n20", "AC"),
        ("ncmp", "10 20.0", "WA"),
        ("lcmp", " 10   20", "AC"),
        ("lcmp", "10\n20", "WA"),
        ("fcmp", "10 20\r\n", "AC"),
        ("fcmp", "10 20 ", "WA"),
        ("rcmp4", "10.0009 20", "AC"),
        ("rcmp6", "10.0009 20", "WA"),
    ] {
        let folder = uoj(&format!("n_tests 1 use_builtin_checker {name}"), "1");
        folder.write("cases/1.in", output);
        folder.write("cases/1.out", "10 20\n");
        folder.expect(&actor("echo"), &[], verdict, "");
    }
}

/// Each subtask has its points and its cases. `^1` is a dependency on the first subtask.
fn task(name: &str, keys: Value, subtasks: &[(u32, &str)]) -> Value {
    let subtask = |&(points, words): &(u32, &str)| {
        let input = |word: &str| match word.strip_prefix('^') {
            Some(number) => format!("{number}_lemon_SUbtaskDEPENDENCE_fLAg"),
            None => format!("{name}\\{word}.in"),
        };
        let cases = words.split(' ').filter(|word| !word.starts_with('^'));
        json!({
            "fullScore": points, "timeLimit": 20_000, "memoryLimit": 99,
            "inputFiles": words.split(' ').map(input).collect::<Vec<_>>(),
            "outputFiles": cases.map(|word| format!("{name}/{word}.ans")).collect::<Vec<_>>(),
        })
    };
    let mut task = json!({
        "problemTitle": name, "sourceFileName": name, "comparisonMode": 1,
        "standardInputCheck": true, "standardOutputCheck": true,
        "testCases": subtasks.iter().map(subtask).collect::<Vec<_>>(),
    });
    task.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    task
}

fn lemon(keys: Value, subtasks: &[(u32, &str)], cases: &str) -> Folder {
    let contest = json!({"tasks": [task("sum", keys, subtasks)]});
    let folder = Folder::with(&[("cases/day1.cdf", &format!("\u{feff}{contest}"))]);
    write_cases(&folder, "cases/data/sum", cases, "ans");
    folder
}

#[test]
fn a_lemon_subtask_takes_the_least_of_its_cases_and_of_those_it_depends_on() {
    let subtasks = [(10, "1 2"), (20, "2 3"), (30, "4 ^1"), (40, "^3 5")];
    let folder = lemon(json!({}), &subtasks, "1! 2 3 4 5");
    assert_eq!(verdicts(&folder.cases(&actor("echo"), &[])), "1 WA, 2 AC, 3 AC, 4 AC, 5 AC");
    assert_eq!(points(&folder, &[]), "1 0/10, 2 20/20, 3 0/30, 4 0/40, total 20/100");
    assert_eq!(total(&lemon(json!({}), &subtasks, "1 2 3! 4 5"), &[]), "80/100");
}

#[test]
fn one_task_of_a_lemon_contest_is_judged_at_a_time() {
    let tasks = ["sum", "path"].map(|name| task(name, json!({}), &[(100, "1")]));
    let folder = Folder::with(&[("cases/day1.cdf", &json!({"tasks": tasks}).to_string())]);
    write_cases(&folder, "cases/data", "sum/1 path/1!", "ans");
    for cases in ["cases", "cases/data", "cases/day1.cdf"] {
        folder.expect(&actor("echo"), &["--cases", cases], "FAIL", "has the tasks sum, path");
    }
    for cases in ["cases/day1.cdf/sum", "cases/day1.cdf/1", "cases/data/sum", "cases/data/sum/1.in"]
    {
        assert!(heading(&folder, cases).contains("1 case, 20 s, 99 MiB"), "{cases}");
        assert_eq!(total(&folder, &["--cases", cases]), "100/100");
    }
    folder.expect(&actor("echo"), &["--cases", "cases/day1.cdf/pth"], "FAIL", "mean `path`");
    folder.write("cases/day1.cdf", b"\x20\x11\x11\x27");
    folder.expect(&actor("echo"), &[], "FAIL", "old binary format");
}

#[test]
fn lemons_modes_of_comparing_apply() {
    for (mode, output, verdict) in [
        (0, "1000 2\r\n", "AC"),
        (0, "1000 2 \n", "WA"),
        (1, "1000   2 \n", "AC"),
        (1, "1000\n2\n", "WA"),
        (2, "1000 2\n", "FAIL"),
        (3, "1001\n2.01", "AC"),
        (3, "1000 2.03", "WA"),
    ] {
        let folder = lemon(json!({"comparisonMode": mode, "realPrecision": 2}), &[(100, "1")], "1");
        folder.write("cases/data/sum/1.in", output);
        folder.write("cases/data/sum/1.ans", "1000 2\n");
        folder.expect(&actor("echo"), &[], verdict, "");
    }
}

#[test]
fn named_files_apply_in_hydro_and_lemon() {
    let keys = json!({
        "standardInputCheck": false, "inputFileName": "sum.in",
        "standardOutputCheck": false, "outputFileName": "sum.out",
    });
    for folder in [lemon(keys, &[(100, "1")], "1"), with_rules("config.yaml", "filename: sum", "1")]
    {
        folder.expect(&actor("copy sum.in sum.out"), &[], "AC", "");
        folder.expect(&actor("echo"), &[], "WA", "sum.out");
    }
}

#[test]
#[cfg(unix)]
fn a_lemon_checker_writes_its_score() {
    let keys = json!({"comparisonMode": 4, "specialJudge": "sum/check"});
    let folder = lemon(keys, &[(40, "1")], "1");
    for (script, verdict, words, expected) in [
        ("echo $4 > $5", "AC", "score 40 of 40", "40/40"),
        ("echo 15 > $5; echo almost > $6", "WA", "almost", "15/40"),
        ("true", "FAIL", "wrote no score", "0/40"),
    ] {
        folder.write("cases/data/sum/check", format!("#!/bin/sh\n{script}\n"));
        folder.expect(&actor("echo"), &[], verdict, words);
        assert_eq!(total(&folder, &[]), expected);
    }
    folder.write("cases/data/sum/check", "MZ\0\0");
    folder.expect(&actor("echo"), &[], "FAIL", "built for another system");
}
