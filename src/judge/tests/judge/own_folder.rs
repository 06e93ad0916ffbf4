//! A folder of one's own: loose source files, `judge.toml`, named files and `judge run`.

use std::fs::File;

use crate::support::{Folder, Run, actor, verdicts};

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

#[test]
fn a_source_file_stands_for_a_problem() {
    let folder = Folder::with(&[("a.rs", ECHO), ("tests/1.in", "1\n"), ("brute.rs", "not used")]);
    folder.judge(&["bless", "a.rs"]).says(0, &["1 answer written from the solution"]);
    assert_eq!(folder.read("tests/1.out"), "1\n");
    let judged = |file| verdicts(&folder.judge(&["test", file, "--format", "json"]).cases());
    assert_eq!(judged("a.rs"), "1 AC");

    // A checker beside a loose file may be another problem's.
    folder.write("checker.rs", "fn main() {}");
    std::fs::remove_dir_all(folder.path("tests")).unwrap();
    folder.write("tests/a/own.in", "1\n");
    folder.write("tests/a/own.out", "2\n");
    assert_eq!(judged("a.rs"), "own WA");

    // Another file's cases are never taken, and a compiler's a.out is no answer.
    folder.write("b.rs", ECHO);
    folder.judge(&["bless", "b.rs", "--force"]).says(2, &["no cases"]);
    let pair =
        Folder::with(&[("a.rs", ECHO), ("a.in", "1"), ("a.out", "\x7fELF\0"), ("a.ans", "2")]);
    assert_eq!(verdicts(&pair.judge(&["test", "a.rs", "--format=json"]).cases()), "a WA");
    pair.write("a.rs", "fn main() {}");
    pair.judge(&["bless", "a.rs", "--force"]).says(1, &["it printed nothing"]);
    assert_eq!(pair.read("a.ans"), "2");

    // In a problem's folder, any file gets that problem's cases and rules.
    folder.write("problems/p/problem.toml", "compare = 'tokens'");
    folder.write("problems/p/second try.rs", ECHO);
    folder.write("testdata/p/spaced.in", "1   2");
    folder.write("testdata/p/spaced.out", "1 2");
    assert_eq!(judged("problems/p/second try.rs"), "spaced AC");
    let mut from_inside = folder.command();
    from_inside.current_dir(folder.path("problems/p")).args([
        "test",
        "../../a.rs",
        "--format=json",
    ]);
    assert_eq!(verdicts(&Run::of(&mut from_inside).cases()), "own WA");
}

#[test]
fn a_flag_wins_then_problem_toml_then_judge_toml() {
    let folder = Folder::with(&[("judge.toml", "\u{feff}time-limit = 7\r\nmemory-limit = 70\r\n")]);
    for file in ["problems/p/problem.toml", "testdata/p/1.in", "testdata/p/1.out"] {
        folder.write(file, "");
    }
    let echo = actor("echo");
    let judge = |flags: &[&str]| {
        let arguments = [&["test", "p", "--solution", &echo], flags].concat();
        Run::of(folder.command().current_dir(folder.path("problems")).args(arguments))
    };
    judge(&[]).says(0, &["7 s, 70 MiB"]);
    folder.write("problems/p/problem.toml", "time-limit = 8");
    judge(&[]).says(0, &["8 s, 70 MiB"]);
    judge(&["--time-limit", "9"]).says(0, &["9 s, 70 MiB"]);
}

#[test]
fn a_mistake_in_judge_toml_is_shown_with_its_line() {
    let folder = Folder::with_case("", "");
    let mistakes = [
        ("time-limt = 1", "did you mean `time-limit`"),
        ("time-limit = 2000", "from 0.001 to 900"),
        ("time-limit = 'long'", "expected"),
        ("[rustc]", "did you mean `rust`"),
        ("cpp.flag = '-O2'", "unknown field `flag`"),
        ("cpp.flags = 2", "a string, or a list of strings"),
        ("cpp.flags = '-D\"a'", "a quote is left open"),
        ("cpp.include = ['nowhere']", "nowhere does not exist"),
        ("input-file = '../in'", "without a folder"),
        ("[cpp", "TOML"),
    ];
    for (line, words) in mistakes {
        folder.write("judge.toml", format!("# mine\n\n{line}\n"));
        folder.test(&actor("echo"), &[]).says(2, &["judge.toml", "line 3", words]);
    }
}

#[test]
fn named_files_replace_stdin_and_stdout() {
    let folder = Folder::with_case("1\n", "1\n");
    folder.write("out.txt", "mine");
    let files = ["--input-file", "in.txt", "--output-file", "out.txt"];
    folder.write("a.rs", "fn main() { std::fs::copy(\"in.txt\", \"out.txt\").unwrap(); }");
    folder.expect("a.rs", &files, "AC", "");
    assert_eq!(folder.read("out.txt"), "mine");
    let on_case = [&["run", "a.rs", "--case", "cases/1.in"][..], &files].concat();
    assert_eq!(folder.judge(&on_case).says(0, &[]).stdout, "1\n");
    // The judge that asks for files takes no stream.
    folder.expect(&actor("echo"), &files[..2], "WA", "");
    folder.expect(
        &actor("echo"),
        &files[2..],
        "WA",
        "wrote no file out.txt; its stdout does not count",
    );

    // No case sees the files of the one before it.
    folder.write("cases/2.in", "");
    folder.write("cases/2.out", "1\n");
    folder.write("a.rs", "fn main() { if std::fs::read(\"in.txt\").unwrap().len() > 0 { std::fs::write(\"out.txt\", \"1\").unwrap() } }");
    assert_eq!(verdicts(&folder.cases("a.rs", &[&files[..], &["-j", "1"]].concat())), "1 AC, 2 WA");
}

#[test]
fn run_passes_both_streams_through_and_checks_no_output() {
    let code = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); \
        print!(\"{text}\"); eprintln!(\"aside\");\nassert!(text != \"bad\"); while text == \"slow\" {} }";
    let folder = Folder::with(&[("a.rs", code), ("tests/1.in", "one"), ("tests/1.out", "two")]);
    let piped = |input: &str| {
        folder.write("input", input);
        let stdin = File::open(folder.path("input")).unwrap();
        Run::of(folder.command().args(["run", "a.rs", "--time-limit", "0.5"]).stdin(stdin))
    };
    let run = piped("typed");
    assert_eq!(run.says(0, &["ms cpu", "MiB"]).stdout, "typed");
    assert!(run.stderr.starts_with("aside\n"), "{run:?}");
    piped("bad").says(1, &["RE a.rs:2: assertion failed"]);
    piped("slow").says(1, &["TLE"]);
    assert_eq!(folder.judge(&["run", "a.rs", "--case", "1"]).says(0, &[]).stdout, "one");
    folder.judge(&["run", "a.rs", "--case", "9"]).says(2, &["no case is named `9`"]);
    folder.write("a.rs", "oops");
    folder.judge(&["run", "a.rs"]).says(1, &["CE"]);
}

#[test]
fn waiting_for_typed_input_is_no_tle() {
    let folder = Folder::with(&[("a.rs", ECHO)]);
    folder.judge(&["run", "a.rs"]).says(0, &[]);
    let mut command = folder.command();
    command.args(["run", "a.rs", "--time-limit", "0.1"]).stdin(std::process::Stdio::piped());
    let mut judge = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    // `judge test` would give up after 1.2 s.
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert!(judge.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_solution_cannot_change_its_case() {
    let folder = Folder::with_case("1\n", "");
    folder.expect("sh -c 'echo 2 > /dev/stdin'", &[], "AC", "");
    assert_eq!(folder.read("cases/1.in"), "1\n");
}

#[test]
#[cfg(unix)]
fn a_disk_that_takes_no_more_is_the_fault_of_the_machine() {
    let files = [
        ("problems/p/main.sh", "#!/bin/sh\ncat\n"),
        ("testdata/p/1.in", "1\n"),
        ("testdata/p/1.out", "good\n"),
    ];
    let folder = Folder::with(&files);
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(folder.path(files[0].0), executable).unwrap();
    for arguments in ["bless p --force", "test p"] {
        // As on a full disk, writes past the first few bytes fail.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_judge")]);
        Run::of(&mut shell).says(2, &["cannot write in the temporary folder"]);
    }
    assert_eq!(folder.read("testdata/p/1.out"), "good\n");
}
