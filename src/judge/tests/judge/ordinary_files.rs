//! Files and outputs as people really make them.

use crate::support::{Folder, actor};

#[test]
fn a_crlf_input_reaches_the_solution_with_lf_unless_the_comparison_is_exact() {
    let folder = Folder::with_case("a\r\nb\rc\r\n", "6");
    folder.write(
        "a.rs",
        "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap().len()) }",
    );
    folder.write("b.rs", "fn main() { print!(\"{}\", std::fs::read(\"in.txt\").unwrap().len()) }");
    folder.expect("a.rs", &[], "AC", "");
    folder.expect("b.rs", &["--input-file", "in.txt"], "AC", "");
    assert_eq!(folder.judge(&["run", "a.rs", "--case", "cases/1.in"]).stdout, "6");
    folder.test("a.rs", &["--compare", "exact"]).says(1, &["got `8`", "the input has CRLF"]);
}

#[test]
#[cfg(unix)]
fn a_package_in_which_line_ends_count_gives_the_solution_its_crlf() {
    let folder = Folder::with(&[
        ("cases/problem.yaml", "validator_flags: space_change_sensitive"),
        ("cases/data/secret/1.in", "a\r\n"),
        ("cases/data/secret/1.ans", "a\r\n"),
    ]);
    folder.expect(&actor("echo"), &[], "AC", "");
}

#[test]
fn an_error_right_on_the_tolerance_passes_and_the_next_digit_does_not() {
    for (answer, on_the_bound, beyond, tolerance) in [
        ("0.3", "0.3001", "0.300100001", "1e-4"),
        ("0.7", "0.6", "0.599999999", "0.1"),
        ("1000.5", "1001.5005", "1001.500501", "1e-3"),
        ("-0.000002", "-0.000003", "-0.0000030001", "1e-6"),
        ("0.1", "0.10", "0.10000000000000002", "0"),
    ] {
        for (output, verdict) in [(on_the_bound, "AC"), (beyond, "WA")] {
            let flags = ["--float-tolerance", tolerance];
            Folder::with_case(output, answer).expect(&actor("echo"), &flags, verdict, "");
        }
    }
}

#[test]
fn a_near_miss_names_the_flags_that_accept_it() {
    for (output, answer, flags) in [
        ("Yes\n", "YES\n", "--ignore-case"),
        ("1\n2\n", "1 2\n", "--compare tokens"),
        ("1.0000000000\n", "1.00000000\n", "--float-tolerance 1e-9"),
        ("0.33333\n", "0.33333333\n", "--float-tolerance 1e-4"),
        ("yes 0.5\n", "YES\n0.50\n", "--float-tolerance 1e-9 --compare tokens --ignore-case"),
    ] {
        let folder = Folder::with_case(output, answer);
        folder.expect(&actor("echo"), &[], "WA", &format!("that, {flags} accepts it"));
        folder.expect(&actor("echo"), &flags.split(' ').collect::<Vec<_>>(), "AC", "");
    }
    for (output, answer) in
        [("Yes\n2\n", "YES\n3\n"), ("1000001\n", "1000000\n"), ("0.4\n", "0.5\n")]
    {
        let case = Folder::with_case(output, answer).expect(&actor("echo"), &[], "WA", "");
        assert!(!case["message"].as_str().unwrap().contains("accepts it"), "{case}");
    }
}

#[test]
fn a_crash_or_a_broken_limit_needs_no_answer() {
    let folder = Folder::with(&[("cases/max.in", "")]);
    folder.expect(&actor("exit 3"), &[], "RE", "exit status 3");
    folder.expect(&actor("flood"), &["--output-limit", "1"], "OLE", "");
    folder.expect(&actor("echo"), &[], "FAIL", "max.out is missing");
}

#[test]
fn bless_stores_no_empty_answer() {
    let folder = Folder::with(&[("a.rs", "fn main() { println!() }"), ("tests/1.in", "1")]);
    folder.judge(&["bless", "a.rs"]).says(1, &["it printed nothing", "1.out an empty file"]);
    assert!(!folder.path("tests/1.out").exists());
    folder.write("tests/1.out", "");
    folder.judge(&["bless", "a.rs", "--force"]).says(0, &[]);
}

#[test]
#[cfg(unix)]
fn a_file_on_the_stdin_of_run_is_read_like_a_case() {
    let folder = Folder::with(&[("in.txt", "\u{FEFF}1\r\n2\r\n"), ("a.say", "")]);
    folder.write("judge.toml", "[say]\nextensions = 'say'\nrun = 'cat'");
    let mut judge = folder.command();
    judge.args(["run", "a.say"]).stdin(std::fs::File::open(folder.path("in.txt")).unwrap());
    assert_eq!(crate::support::Run::of(&mut judge).stdout, "1\n2\n");
}
