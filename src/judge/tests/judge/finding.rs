//! Finding cases: every layout is found, and nothing that is missing ever passes.

use std::fs;

use crate::support::{Folder, actor, verdicts};

fn found(folder: &Folder, source: &str) -> String {
    let cases = folder.cases(&actor("echo"), &["--cases", source]);
    // Shown only if the test fails.
    println!("{cases:?}");
    verdicts(&cases)
}

#[test]
fn every_layout_is_found_as_a_folder_a_zip_and_a_single_file() {
    let layouts = [
        ("1.in", "1.out", "1"),
        ("1.in", "1.ans", "1"),
        ("1.inp", "1.out", "1"),
        ("sample-1.in", "sample-1.out", "sample-1"),
        ("big.2.in", "big.2.out", "big.2"),
        ("group/deep/1.in", "group/deep/1.out", "group/deep/1"),
        ("D/in/hand_01", "D/out/hand_01", "D/hand_01"),
        ("in/01.txt", "out/01.txt", "01"),
        ("in/1.in", "out/1.in", "1"),
        ("input/input00.txt", "output/output00.txt", "00"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("GAME1.IN", "game1.OUT", "GAME1"),
        ("I.1", "O.1", "1"),
        ("in1.txt", "ans1.txt", "1"),
        ("1.in.txt", "1.out.txt", "1"),
        ("big.txt", "big.ans", "big"),
        ("t1/input.txt", "t1/output.txt", "t1"),
        ("ts1_input.txt", "ts1_output.txt", "ts1"),
        ("a/sample_input_2.txt", "a/sample_expected_output_2.txt", "a/sample_2"),
        ("t1/input.txt", "t1/expected_output.txt", "t1"),
        ("1-in", "1-out", "1"),
        ("sum.dummy.in.2a", "sum.dummy.out.2a", "sum.dummy.2a"),
        ("max_ans.txt", "max_ans.out", "max_ans"),
        ("in/big_input_1.txt", "out/big_input_1.txt", "big_input_1"),
        ("#1.in", "#1.out", "#1"),
        ("walk_input0.txt", "walk_output0.txt", "walk_0"),
        ("test1in.txt", "test1out.txt", "test1"),
        ("input1.in", "output1.out", "1"),
        ("input1.in", "input1.out", "input1"),
        ("twice.01-12.in", "twice.01-12.sol", "twice.01-12"),
        ("3.dat", "3.ans", "3"),
        ("0-sum.in", "0-sum.ok", "0-sum"),
        ("2.in.txt.txt", "2.out.txt.txt", "2"),
        ("输入4.txt", "输出4.txt", "4"),
        ("样例输入1.txt", "样例输出1.txt", "样例1"),
    ];
    for (input, answer, name) in layouts {
        for (text, verdict) in [("7\n", "AC"), ("8\n", "WA")] {
            let folder = Folder::with(&[
                (&format!("cases/{input}"), "7\n"),
                (&format!("cases/{answer}"), text),
            ]);
            folder.write_zip("cases.zip", &[(input, "7\n"), (answer, text)]);
            assert_eq!(found(&folder, "cases"), format!("{name} {verdict}"));
            for source in ["cases.zip".to_owned(), format!("cases/{input}")] {
                folder.expect(&actor("echo"), &["--cases", &source], verdict, "");
            }
        }
    }
}

#[test]
fn one_input_file_uses_the_answer_beside_it_and_no_other_case() {
    let folder = Folder::with(&[("1.in", "1"), ("1.out", "2"), ("2.in", "1"), ("2.out", "1")]);
    assert_eq!(found(&folder, "1.in"), "1 WA");
    assert_eq!(found(&folder, "2.in"), "2 AC");
    assert_eq!(found(&folder, "1.out"), "1 WA");
}

#[test]
fn an_input_without_an_answer_never_passes() {
    let folder = Folder::with(&[("cases/1.in", "")]);
    folder.expect(&actor("echo"), &[], "FAIL", "1.out is missing");
    folder.expect(&actor("echo"), &["--checker", &actor("exit 0")], "FAIL", "1.out is missing");
}

#[test]
fn a_lone_file_is_an_input_only_if_its_name_says_so() {
    let files = ["1.in", "1.out", "big_input.txt", "moves-in-a-row.txt", "read_input.py", "v1.2"];
    let folder = Folder::with(&files.map(|name| (name, "")));
    assert_eq!(found(&folder, "."), "1 AC, big FAIL");
}

#[test]
fn a_solution_that_writes_over_the_answer_is_not_judged_by_it() {
    let folder = Folder::with(&[("input.txt", "1"), ("output.txt", "2")]);
    let flags = ["--cases", "."];
    let writer = actor(&format!("create {}", crate::support::quoted(&folder.path("output.txt"))));
    folder.expect(&writer, &flags, "FAIL", "output.txt changed during the run");
}

#[test]
fn no_case_never_passes() {
    let folder = Folder::with(&[("cases/README", "")]);
    folder.test(&actor("echo"), &[]).says(2, &["no cases in cases", "1.in and 1.out"]);
    folder.test(&actor("echo"), &["--cases", "typo"]).says(2, &["typo does not exist"]);
    folder.expect(&actor("echo"), &[], "FAIL", "no cases");
}

#[test]
fn two_answers_that_differ_never_pass() {
    let folder = Folder::with(&[("cases/1.in", "1"), ("cases/1.out", "1"), ("cases/1.ans", "2")]);
    folder.expect(&actor("echo"), &[], "FAIL", "two answers that differ");
    folder.write("cases/1.ans", "1\n");
    folder.expect(&actor("echo"), &[], "AC", "");
}

#[test]
fn an_answer_without_an_input_is_pointed_out() {
    let folder = Folder::with(&[("cases/1.in", ""), ("cases/1.out", ""), ("cases/2.out", "")]);
    folder.test(&actor("echo"), &[]).says(0, &["2.out looks like an answer, but has no input"]);
}

#[test]
fn litter_is_ignored() {
    let litter = [
        "._1.in",
        "__MACOSX/2.in",
        ".1.in.swp",
        "1.in~",
        "#1.in#",
        "1.in.bak",
        ".git/3.in",
        "in/Thumbs.db",
        "in/.DS_Store",
        "notes.txt",
        "Makefile",
        "rejected/4.in",
    ];
    let files: Vec<_> = litter.iter().chain(&["1.in", "1.out"]).map(|name| (*name, "1")).collect();
    let folder = Folder::with(&files);
    folder.write_zip("all.zip", &files);
    assert_eq!(found(&folder, "."), "1 AC");
    assert_eq!(found(&folder, "all.zip"), "1 AC");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_broken_one_is_an_error() {
    use std::os::unix::fs::symlink;
    let folder = Folder::with(&[("store/1.in", "1"), ("store/1.out", "1"), ("cases/2.out", "2")]);
    symlink("../store", folder.path("cases/group")).unwrap();
    symlink("../store/1.in", folder.path("cases/2.in")).unwrap();
    symlink(".", folder.path("cases/loop")).unwrap();
    symlink("someone@host", folder.path("cases/.#2.in")).unwrap();
    assert_eq!(found(&folder, "cases"), "2 WA, group/1 AC");
    symlink("gone", folder.path("cases/3.in")).unwrap();
    folder.expect(&actor("echo"), &[], "FAIL", "3.in is a broken link");
}

#[test]
fn cases_are_reported_in_natural_order_even_if_they_end_in_another() {
    let folder = Folder::with(&[]);
    for (name, milliseconds) in [("1", "300"), ("2", "100"), ("10", "0")] {
        folder.write(&format!("cases/{name}.in"), milliseconds);
        folder.write(&format!("cases/{name}.out"), milliseconds);
    }
    assert_eq!(verdicts(&folder.cases(&actor("nap-then-echo"), &["-j", "3"])), "1 AC, 2 AC, 10 AC");
}

#[test]
fn spaces_and_chinese_work_in_paths_and_as_a_checkers_arguments() {
    let folder = Folder::with(&[("测试 数据/样例 1.in", "1 2"), ("测试 数据/样例 1.out", "3")]);
    let flags = ["--cases", "测试 数据", "--checker", &actor("testlib-checker")];
    assert_eq!(verdicts(&folder.cases(&actor("echo"), &flags)), "样例 1 AC");
}

#[test]
fn a_filter_picks_by_name_or_folder_and_must_match() {
    let folder = Folder::with(&[]);
    for name in ["1", "10", "big/1", "big/wide"] {
        folder.write(&format!("cases/{name}.in"), "");
        folder.write(&format!("cases/{name}.out"), "");
    }
    let picked = |name| verdicts(&folder.cases(&actor("echo"), &["--case", name]));
    assert_eq!(picked("1"), "1 AC");
    assert_eq!(picked("big"), "big/1 AC, big/wide AC");
    assert_eq!(picked("wide.in"), "big/wide AC");
    assert_eq!(picked(if cfg!(windows) { r"big\1" } else { "big/1" }), "big/1 AC");
    folder
        .test(&actor("echo"), &["--case", "1", "--case", "big/wode"])
        .says(2, &["did you mean `big/wide`"]);
    folder.test(&actor("echo"), &["--case", ""]).says(2, &["no case is named"]);
}

#[test]
fn a_case_can_be_picked_as_its_rerun_line_spells_it() {
    let folder = Folder::with_case("", "");
    folder.write("cases/sub/a\u{200b}b.in", "1");
    folder.write("cases/sub/a\u{200b}b.out", "2");
    let spelled = r"sub/a\u{200b}b";
    let report = folder.test(&actor("echo"), &[]).stdout;
    let rerun = report.lines().find(|line| line.contains("rerun:")).unwrap();
    assert_eq!(crate::support::pasted(rerun).last().unwrap(), spelled);
    folder.expect(&actor("echo"), &["--case", spelled], "WA", "");
}

#[test]
fn a_zip_stays_in_a_temporary_folder_that_is_removed() {
    let folder = Folder::with(&[]);
    folder.write_zip("good.zip", &[("1.in", ""), ("1.out", "")]);
    folder.write_zip("bad.zip", &[("1.in", ""), ("1.out", ""), ("../escaped", "")]);
    folder.write("cut.zip", &fs::read(folder.path("good.zip")).unwrap()[..40]);
    assert_eq!(found(&folder, "good.zip"), "1 AC");
    for name in ["bad.zip", "cut.zip"] {
        folder.expect(&actor("echo"), &["--cases", name], "FAIL", "cannot unpack");
    }
    assert_eq!(fs::read_dir(folder.path(".tmp")).unwrap().count(), 0);
}

#[test]
fn a_zip_past_the_size_limit_or_larger_than_it_says_is_refused() {
    let folder = Folder::with(&[]);
    let text = "7".repeat(1000);
    folder.write_zip("cases.zip", &[("1.in", &text), ("1.out", &text)]);
    let honest = fs::read(folder.path("cases.zip")).unwrap();
    for (size, words) in [(3u32 << 30, "more than 4 GiB"), (10, "cannot unpack")] {
        let mut bytes = honest.clone();
        // The size of each file stands 24 bytes into its entry in the zip's directory.
        for entry in (0..honest.len()).filter(|&at| honest[at..].starts_with(b"PK\x01\x02")) {
            bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        }
        folder.write("cases.zip", bytes);
        folder.expect(&actor("echo"), &["--cases", "cases.zip"], "FAIL", words);
    }
}
