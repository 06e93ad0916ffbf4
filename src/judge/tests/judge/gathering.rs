//! No case is passed over in silence, and none goes to the wrong source.

use crate::support::{Folder, actor, quoted, verdicts};

/// A folder in which a `.say` file is a solution that prints its input.
fn with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    let language = format!("[say]\nextensions = 'say'\nrun = '''{} '''", actor("echo"));
    folder.write("judge.toml", format!("time-limit = 20\n{language}"));
    folder
}

fn judged(folder: &Folder, source: &str) -> String {
    verdicts(&folder.judge(&["test", source, "--format=json"]).cases())
}

#[test]
fn the_pairs_that_people_keep_beside_a_source_are_found() {
    for (input, answer, name) in [
        ("in1", "out1", "1"),
        ("in1.txt", "ans1.txt", "1"),
        ("input.txt", "output.txt", "input"),
        ("a1.in", "a1.out", "a1"),
        ("a.in", "a.ans", "a"),
        ("in2.txt", "exp2.txt", "2"),
        ("exp_input0.txt", "exp_output0.txt", "exp_0"),
        ("big.txt", "big_correct.txt", "big"),
    ] {
        let folder = with(&[("a.say", ""), (input, "1"), (answer, "2"), ("in9.txt", "typed")]);
        assert_eq!(judged(&folder, "a.say"), format!("{name} WA"));
    }
}

#[test]
fn a_lone_input_beside_a_source_is_no_case() {
    let folder = with(&[("a.say", ""), ("a.in", "1"), ("in.txt", "1")]);
    folder.judge(&["test", "a.say"]).says(2, &["no cases"]);
    folder.write("1.in", "1");
    folder.write("1.out", "1");
    folder.judge(&["test", "a.say", "--cases", "."]).says(0, &["1 of 1 accepted"]);
}

#[test]
fn the_cases_of_one_source_never_go_to_another() {
    for place in ["", "tests/"] {
        let folder = with(&[("a.say", ""), ("a1.say", ""), ("B.say", ""), ("c.say", "")]);
        for (number, name) in ["a_1", "a1_2", "a2", "b1", "b-big"].iter().enumerate() {
            folder.write(&format!("{place}{name}.in"), number.to_string());
            folder.write(&format!("{place}{name}.out"), number.to_string());
        }
        assert_eq!(judged(&folder, "a.say"), "a2 AC, a_1 AC");
        assert_eq!(judged(&folder, "a1.say"), "a1_2 AC");
        assert_eq!(judged(&folder, "B.say"), "b-big AC, b1 AC");
        folder.judge(&["test", "c.say"]).says(2, &["no cases"]);
    }
}

#[test]
fn cases_in_several_places_are_all_judged_once() {
    let folder = with(&[("a.say", ""), ("gen.say", "")]);
    for (case, input, answer) in [
        ("tests/a/1", "1", "1"),
        ("test/a/2", "2", "2"),
        ("tests/3", "3", "3"),
        ("1", "4", "0"),
        ("copy", "1", "1"),
    ] {
        folder.write(&format!("{case}.in"), input);
        folder.write(&format!("{case}.out"), answer);
    }
    assert_eq!(judged(&folder, "a.say"), "2 AC, 1 AC, 3 AC, 1.in WA");
    // Now it cannot be told whose the case in tests/ is.
    folder.write("b.say", "");
    assert_eq!(judged(&folder, "a.say"), "2 AC, 1 AC, (not judged) FAIL");
}

#[test]
fn a_pair_that_may_be_for_any_source_stops_a_clean_pass() {
    let folder = with(&[("a.say", ""), ("b.say", ""), ("in2", "2"), ("out2", "0")]);
    folder.write("tests/a/1.in", "1");
    folder.write("tests/a/1.out", "1");
    assert_eq!(judged(&folder, "a.say"), "1 AC, (not judged) FAIL");
    folder.judge(&["test", "a.say"]).says(2, &["in2", "put a case with the others"]);
}

#[test]
fn a_pair_under_unknown_names_stops_a_clean_pass() {
    for (first, second) in [
        ("2.im", "2.out"),
        ("q2.txt", "r2.txt"),
        ("big.question", "big.reply"),
        ("data/2.txt", "result/2.txt"),
        ("вход2.txt", "выход2.txt"),
    ] {
        let folder = Folder::with_case("1", "1");
        folder.write(&format!("cases/{first}"), "2");
        folder.write(&format!("cases/{second}"), "3");
        let name = first.rsplit('/').next().unwrap();
        folder.test(&actor("echo"), &[]).says(2, &["1 of 2 accepted", "not judged", name]);
        folder.test(&actor("echo"), &["--case", "1"]).says(0, &[]);
    }
    let folder = Folder::with_case("1", "1");
    for other in ["1.desc", "1.hint", "notes.txt", "gen2.py", "gen2.h", "README.md", "README.txt"] {
        folder.write(&format!("cases/{other}"), "text");
    }
    folder.test(&actor("echo"), &[]).says(0, &[]);
}

#[test]
fn a_pair_that_is_not_judged_beside_a_source_stops_a_clean_pass() {
    let beside = |files: &[&str]| {
        let folder = with(&[("a.say", ""), ("tests/a/1.in", "1"), ("tests/a/1.out", "1")]);
        files.iter().for_each(|file| folder.write(file, file));
        judged(&folder, "a.say")
    };
    for files in [
        &["q2.txt", "r2.txt"][..],
        &["a.in2", "a.out2"],
        &["in/2.txt", "out/2.txt"],
        &["samples/2.in", "samples/2.out"],
        &["b.say", "ain3.txt", "aout3.txt"],
    ] {
        assert!(beside(files) != "1 AC", "{files:?}");
    }
    for files in [
        &["a.cbp", "a.depend", "a.layout"][..],
        &["1900a.dev", "1900a.layout"],
        &["in1.txt", "input1.txt", "notes.txt"],
        &["b.say", "bin3.txt", "bout3.txt"],
        &["big1.txt", "small1.txt", "my2.txt", "brute2.txt"],
    ] {
        assert_eq!(beside(files), "1 AC", "{files:?}");
    }
}

#[test]
fn a_scratch_source_takes_no_cases_away() {
    let folder = with(&[("a.say", ""), ("test.say", ""), ("sample.say", "")]);
    for (case, answer) in [("1", "1"), ("sample-2", "0"), ("test3", "2")] {
        folder.write(&format!("tests/{case}.in"), "1");
        folder.write(&format!("tests/{case}.out"), answer);
    }
    assert_eq!(judged(&folder, "a.say"), "1 AC, sample-2 WA, test3 WA");
}

#[test]
fn a_case_in_the_problems_own_folder_stops_a_clean_pass() {
    let folder =
        with(&[("problems/p/main.say", ""), ("testdata/p/1.in", "1"), ("testdata/p/1.out", "1")]);
    for (file, text) in [("in.txt", "typed"), ("sample.in", "1"), ("sample.out", "1")] {
        folder.write(&format!("problems/p/{file}"), text);
    }
    assert_eq!(judged(&folder, "p"), "1 AC");
    folder.write("problems/p/tests/2.in", "2");
    folder.write("problems/p/tests/2.out", "3");
    assert_eq!(judged(&folder, "p"), "1 AC, (not judged) FAIL");
    std::fs::remove_dir_all(folder.path("problems/p/tests")).unwrap();
    folder.write("problems/p/q2.txt", "2");
    folder.write("problems/p/r2.txt", "3");
    assert_eq!(judged(&folder, "p"), "1 AC, (not judged) FAIL");
}

#[test]
fn a_case_that_a_kattis_package_would_pass_over_stops_a_clean_pass() {
    for (place, status) in
        [("data/extra/2", 2), ("data/2", 2), ("2", 2), ("data/invalid_output/2", 0)]
    {
        let folder = Folder::with(&[("cases/problem.yaml", "")]);
        for (case, text) in [("data/secret/1", "1"), (place, "2")] {
            folder.write(&format!("cases/{case}.in"), text);
            folder.write(&format!("cases/{case}.ans"), text);
        }
        folder.test(&actor("echo"), &[]).says(status, &["1 case"]);
    }
}

#[test]
fn a_file_that_the_source_writes_is_no_answer() {
    for code in
        ["freopen(\"output.txt\", \"w\", stdout)", "open('./output.txt')", "\"output\" + \".txt\""]
    {
        let folder = with(&[("a.say", code), ("input.txt", "1"), ("output.txt", "1")]);
        folder.judge(&["test", "a.say"]).says(2, &["FAIL", "probably its own last output"]);
        folder.write("tests/1.in", "2");
        folder.write("tests/1.out", "2");
        assert_eq!(judged(&folder, "a.say"), "1 AC");
    }
    for code in [
        "#define file(x) freopen(#x \".out\", \"w\", stdout)\nfile(cow);",
        "name = 'cow'; open(f'{name}.out', 'w')",
        r#"freopen("D:\\cp\\cow.out", "w", stdout)"#,
    ] {
        let folder = with(&[("a.say", code), ("cow.in", "1"), ("cow.out", "1")]);
        folder.judge(&["test", "a.say"]).says(2, &["probably its own last output"]);
    }
    // Another source writes it, by way of a header.
    let folder = with(&[("a.say", ""), ("input.txt", "1"), ("output.txt", "0")]);
    folder.write("b.cpp", "#include \"files.h\"");
    folder.write("files.h", "freopen(\"output.txt\", \"w\", stdout);");
    folder.judge(&["test", "a.say"]).says(2, &["probably its own last output"]);

    let folder = with(&[("a.say", "\"a.out\""), ("a.in", "1"), ("a.out", "1"), ("a.ans", "2")]);
    assert_eq!(judged(&folder, "a.say"), "a WA");
}

#[test]
fn a_variable_or_a_reader_does_not_make_an_answer_an_output() {
    let unused = "#define file(x) freopen(#x \".out\", \"w\", stdout)\nint sum; print(sum);";
    let folder = with(&[("a.say", unused), ("sum.in", "1"), ("sum.out", "2")]);
    assert_eq!(judged(&folder, "a.say"), "sum WA");
    let folder = with(&[("a.say", ""), ("input.txt", "1"), ("expected.txt", "2")]);
    folder.write("compare.say", "open('expected.txt')");
    assert_eq!(judged(&folder, "a.say"), "input WA");
}

#[test]
fn of_two_cph_files_the_one_for_this_source_wins() {
    let folder = with(&[("a.say", "")]);
    let save = |hash: &str, path: &std::path::Path, answer: &str| {
        let saved =
            serde_json::json!({"srcPath": path, "tests": [{"input": "1", "output": answer}]});
        folder.write(&format!(".cph/.a.say_{hash}.prob"), saved.to_string());
    };
    for (here, moved) in [("00", "ff"), ("ff", "00")] {
        save(here, &folder.path("a.say"), "1");
        save(moved, &folder.path("old/a.say"), "2");
        assert_eq!(judged(&folder, "a.say"), "1 AC");
    }
    save("ff", &folder.path("older/a.say"), "1");
    folder.judge(&["test", "a.say"]).says(2, &["not judged", ".prob"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_in_another_encoding_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("cases/README", "")]);
    for (name, text) in [(b"\xd1\xf9\xc0\xfd", "1"), (b"\xb2\xe2\xca\xd4", "2")] {
        let file = folder.path("cases").join(std::ffi::OsStr::from_bytes(name));
        for extension in ["in", "out"] {
            std::fs::write(file.with_extension(extension), text).unwrap();
        }
    }
    folder.test(&actor("echo"), &[]).says(0, &["2 of 2 accepted"]);
}

#[test]
fn a_generator_and_a_brute_force_are_found_beside_the_source() {
    let folder = Folder::with(&[("a.say", "1"), ("gen.say", "general"), ("brute.say", "2")]);
    let actor = quoted(&crate::support::ACTOR);
    folder.write(
        "judge.toml",
        format!("[say]\nextensions = 'say'\nrun = '''{actor} print {{source}} '''"),
    );
    let stress = || folder.judge(&["stress", "a.say", "--shrink-time", "0", "--save", "found"]);
    stress().says(1, &["general"]);
    folder.write("a_gen.say", "particular");
    stress().says(1, &["particular"]);
}

#[test]
fn the_settings_among_the_cases_hold_however_the_source_and_the_case_are_named() {
    let folder = with(&[("a.say", ""), ("tests/a/1.in", "YES"), ("tests/a/1.out", "yes")]);
    folder.write("tests/a/problem.toml", "ignore-case = true");
    folder.judge(&["test", "a.say", "--cases", "tests/a/1.in"]).says(0, &[]);
    let command = format!("{} a.say", actor("echo"));
    let heading = folder.judge(&["test", "--solution", &command]).stdout;
    assert!(heading.contains("in any letter case"), "{heading}");
}
