//! `judge import`.

use std::io::Write;

use predicates::prelude::*;
use predicates::str::contains;

use crate::kit::Kit;

#[test]
fn cases_come_from_every_layout_and_pass() {
    let kit = Kit::new();
    for (path, contents) in [
        ("atcoder/in/hand_01", "2\n"),
        ("atcoder/out/hand_01", "4\n"),
        ("polygon/01", "3\n"),
        ("polygon/01.a", "6\n"),
        ("kattis/problem.yaml", "name: Double"),
        ("kattis/data/secret/1.in", "4\n"),
        ("kattis/data/secret/1.ans", "8\n"),
        ("single/.hidden.in", "\u{feff}5\r\n"),
        (".cph/.a.cpp_1f.prob", r#"{"timeLimit":3000,"tests":[{"input":"5\n","output":"10"}]}"#),
    ] {
        kit.write(path, contents);
    }
    let mut zip = zip::ZipWriter::new(std::fs::File::create(kit.path("tests.zip")).unwrap());
    for (name, contents) in [("大/7.IN", "6\n"), ("大/7.OUT", "12\n")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    for source in ["atcoder", "polygon", "kattis", "tests.zip", "single/.hidden.in"] {
        kit.judge(&["import", "double", source]).success().stdout(contains("1 case added"));
        kit.judge(&["import", "double", source]).stdout(contains("0 cases added, 1 already"));
    }
    kit.judge(&["import", "double", ".cph/.a.cpp_1f.prob"])
        .stdout(contains("0 cases added, 1 answer filled in"))
        .stderr(contains("the source allows 3 s"));
    kit.judge(&["test", "double"]).success().stdout(contains("6 of 6 accepted"));
}

#[test]
fn what_is_there_is_kept() {
    let kit = Kit::new();
    kit.write("testdata/double/Stray.ans", "an answer without an input\n");
    let before = kit.tree();
    for (name, input, answer) in [("1", "7", "14"), ("stray", "8", "16"), ("other", "1", "3")] {
        kit.write(format!("new/{name}.in"), format!("{input}\n"));
        kit.write(format!("new/{name}.out"), format!("{answer}\n"));
    }
    kit.judge(&["import", "double", "new"]).success().stdout(contains("3 cases added")).stderr(
        contains("that case is `1-2` (and 1 more)").and(contains("`1` and `other` have the same")),
    );
    let after = kit.tree();
    assert!(before.iter().all(|(path, contents)| after[path] == *contents));
    assert_eq!(kit.read("testdata/double/1-2.in"), "7\n");
    assert_eq!(kit.read("testdata/double/1-2.out"), "14\n");
    assert_eq!(kit.read("testdata/double/stray-2.out"), "16\n");
    assert_eq!(kit.read("testdata/double/other.out"), "3\n");
}

#[test]
fn a_faulty_source_adds_nothing() {
    let kit = Kit::new();
    for path in
        ["two/a.in", "two/a.out", "two/b.in", "two/b.out", "two/b.ans", "bad.zip", "bad.prob"]
    {
        kit.write(path, path);
    }
    let before = kit.tree();
    for (source, reason) in [
        ("two", "two answers that differ"),
        ("bad.zip", "cannot unpack"),
        ("bad.prob", "line 1"),
        ("nowhere", "does not exist"),
    ] {
        kit.judge(&["import", "double", source]).code(2).stderr(contains(reason));
    }
    kit.judge(&["import", "doubel", "two"]).code(2).stderr(contains("did you mean `double`"));
    assert!(kit.tree() == before);
}
