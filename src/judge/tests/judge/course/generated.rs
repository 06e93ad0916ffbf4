//! Cases that `problem.toml` lists as calls of the generator.

use std::fs;

use walkdir::WalkDir;

use super::{DOUBLES, FAILS_WHEN_LARGE, MANIFEST};
use super::{edit, program, recorded, results, script, test, unrecorded};
use crate::support::Folder;

const ALL_ACCEPTED: &str = "sample AC, generated/small AC, generated/large AC";

fn generator_runs(folder: &Folder) -> usize {
    fs::read_to_string(folder.path("generator.log")).unwrap_or_default().lines().count()
}

#[test]
fn they_are_made_once_and_catch_what_the_stored_cases_miss() {
    let folder = recorded();
    script(&folder, "mine.sh", FAILS_WHEN_LARGE);
    let mine = results(&folder, &["--solution", "./mine.sh"]);
    assert_eq!(mine, "sample AC, generated/small AC, generated/large WA");
    assert_eq!(results(&folder, &[]), ALL_ACCEPTED);
    assert_eq!(generator_runs(&folder), 2);
}

#[test]
fn only_the_cases_that_are_picked_are_made() {
    let folder = recorded();
    assert_eq!(results(&folder, &["--case", "sample"]), "sample AC");
    assert_eq!(results(&folder, &["--cases", "testdata/double"]), "sample AC");
    assert_eq!(generator_runs(&folder), 0);
    assert_eq!(results(&folder, &["--case", "large"]), "generated/large AC");
    assert_eq!(generator_runs(&folder), 1);
    assert_eq!(folder.judge(&["run", "double", "--case", "generated/small"]).stdout, "12\n");
    folder.judge(&["test", "--case", "generated"]).says(0, &["2 of 2 accepted"]);
}

#[test]
fn a_problem_needs_no_stored_case() {
    let folder = recorded();
    fs::remove_dir_all(folder.path("testdata")).unwrap();
    assert_eq!(results(&folder, &[]), "generated/small AC, generated/large AC");
    program(&folder, "generator", "exit 3");
    test(&folder, &[]).says(2, &["the generator failed: exit status 3"]);
}

#[test]
fn an_edited_solution_is_never_judged_against_its_own_output() {
    let folder = recorded();
    program(&folder, "main", FAILS_WHEN_LARGE);
    assert_eq!(results(&folder, &[]), "sample AC, generated/small AC, (missing) FAIL");
    test(&folder, &[]).says(2, &["its answer has the hash", "If you have edited that file"]);

    // Once the cases are made, they outlast the edit.
    program(&folder, "main", DOUBLES);
    assert_eq!(results(&folder, &[]), ALL_ACCEPTED);
    program(&folder, "main", FAILS_WHEN_LARGE);
    assert_eq!(results(&folder, &[]), "sample AC, generated/small AC, generated/large WA");
}

#[test]
fn a_fault_of_the_problem_is_fail_with_its_cause_even_after_the_cases_were_made() {
    type Damage = fn(&Folder);
    let faults: [(Damage, &str); 6] = [
        (|it| edit(it, MANIFEST, "1 5", "1 6"), "its input has the hash"),
        (|it| program(it, "generator", "echo 7"), "its input has the hash"),
        (|it| program(it, "generator", "echo oops >&2; exit 3"), "exit status 3\n  oops"),
        (|it| program(it, "generator", "true"), "the generator printed nothing"),
        (|it| program(it, "validator", "echo never >&2; exit 1"), "the validator refuses"),
        (
            |it| fs::remove_file(it.path("problems/double/generator.sh")).unwrap(),
            "no program named generator",
        ),
    ];
    for (damage, cause) in faults {
        let folder = recorded();
        assert_eq!(results(&folder, &[]), ALL_ACCEPTED);
        damage(&folder);
        assert_eq!(results(&folder, &[]), "sample AC, (missing) FAIL", "{cause}");
        test(&folder, &[]).says(2, &[cause]);
    }
}

#[test]
fn a_case_without_hashes_is_not_judged() {
    test(&unrecorded(), &[]).says(2, &["`judge verify double --record`"]);
}

#[test]
fn a_file_that_was_changed_in_the_cache_is_made_again() {
    let folder = recorded();
    assert_eq!(results(&folder, &[]), ALL_ACCEPTED);
    let mut files = WalkDir::new(folder.path(".cache")).into_iter().flatten();
    fs::write(files.find(|file| file.file_name() == "large.out").unwrap().path(), "4\n").unwrap();
    assert_eq!(results(&folder, &[]), ALL_ACCEPTED);
    assert_eq!(generator_runs(&folder), 3);
}

#[test]
fn line_ends_do_not_change_a_hash() {
    let folder = recorded();
    program(&folder, "generator", "printf '%s\\r\\n' $(($1 + $2))");
    program(&folder, "main", "read n; printf '%s\\r\\n' $((2 * n))");
    assert_eq!(results(&folder, &[]), ALL_ACCEPTED);
}

#[test]
fn judges_that_start_together_make_each_case_once() {
    let folder = recorded();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(results(&folder, &[]), ALL_ACCEPTED));
        }
    });
    assert_eq!(generator_runs(&folder), 2);
}

#[test]
fn a_mistake_in_the_list_is_named_with_its_line() {
    for (line, reason) in [
        ("compare = \"tokens\"", "`compare` is under [generated]"),
        ("more = \"3 5\"", "expected `more = { arguments"),
        ("\"../up\" = { arguments = \"\" }", "`../up` cannot name a case"),
        ("more = { args = \"\" }", "unknown key `args`"),
        ("more = { arguments = \"\", input = \"0\" }", "`more` has only one of its hashes"),
        ("more = { arguments = \"\", input = \"0\", answer = \"0\" }", "a hash is 16"),
    ] {
        let folder = unrecorded();
        folder.write(MANIFEST, folder.read(MANIFEST) + line);
        test(&folder, &[]).says(2, &[&format!("problem.toml: line 6: {reason}")]);
    }
}
