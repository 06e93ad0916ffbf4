//! `judge test --watch`.

use std::fs;

use predicates::str::contains;

use crate::kit::{Kit, Running, printing};

/// Saves as many editors do, by renaming a hidden file, so no round sees half of it.
fn save(kit: &Kit, path: &str, contents: impl AsRef<[u8]>) {
    kit.write(".saving", contents);
    fs::rename(kit.path(".saving"), kit.path(path)).unwrap();
}

/// Asserts that the next round is for a change of `file`, and prints `result`.
#[track_caller]
fn round(watch: &Running, file: &str, result: &str) -> String {
    let printed = watch.until("waiting for a save");
    let first = printed.lines().next().unwrap();
    assert!(first.ends_with(file) && printed.contains(result), "{printed}");
    printed
}

#[test]
fn each_save_of_the_solution_the_library_or_a_case_is_judged() {
    let kit = Kit::new();
    let watch = kit.start(&["test", "double", "--watch"]);
    round(&watch, "", "1 of 1 accepted");
    kit.write("problems/double/.main.rs.swp", "an editor's");
    kit.write("problems/double/debug.log", "the solution's");
    save(&kit, "problems/double/main.rs", printing("ripple::FACTOR * n"));
    round(&watch, "main.rs", "does not compile");
    save(&kit, "src/ripple/lib.rs", kit.read("src/ripple/lib.rs") + "pub const FACTOR: i64 = 3;");
    round(&watch, "lib.rs", "1 WA");
    save(&kit, "testdata/double/1.out", "3\n");
    round(&watch, "1.out", "1 of 1 accepted");
    save(&kit, "testdata/double/2.in", "2\n");
    round(&watch, "2.in", "1 FAIL");
    save(&kit, "problems/double/problem.toml", "time-limit =");
    round(&watch, "problem.toml", "error:");
    fs::remove_file(kit.path("problems/double/problem.toml")).unwrap();
    round(&watch, "problem.toml", "1 of 2 accepted");
}

#[test]
fn without_a_name_it_waits_for_a_save_and_skips_untouched_templates() {
    let kit = Kit::new();
    kit.judge(&["new", "other"]).success();
    let watch = kit.start(&["test", "--watch"]);
    assert_eq!(watch.until("waiting for a save").lines().count(), 1);
    save(&kit, "problems/double/main.rs", printing("n + 0"));
    assert!(!round(&watch, "main.rs", "1 WA").contains("other"));
    kit.judge(&["new", "third"]).success();
    save(&kit, "src/ripple/lib.rs", kit.read("src/ripple/lib.rs") + "\n");
    let printed = round(&watch, "", "1 WA");
    assert!(!printed.contains("other:") && !printed.contains("third:"), "{printed}");
}

#[test]
fn in_a_plain_folder_whichever_solution_is_saved_is_judged() {
    let kit = Kit::empty();
    for name in ["a", "b"] {
        kit.judge(&["new", name, "--language", "rust"]).success();
        kit.write(format!("tests/{name}/1.in"), "");
        kit.write(format!("tests/{name}/1.out"), name);
    }
    let watch = kit.start(&["t", "-w"]);
    assert_eq!(watch.until("waiting for a save").lines().count(), 1);
    save(&kit, "b.rs", "fn main() { println!(\"b\") }");
    round(&watch, "b.rs", "1 of 1 accepted");
    save(&kit, "a.rs", "fn main() { println!(\"b\") }");
    round(&watch, "a.rs", "1 WA");
    save(&kit, "tests/a/problem.toml", "time-limit = 7");
    round(&watch, "problem.toml", "a.rs: 1 case, 7 s");
    save(&kit, "a2.in", "2");
    save(&kit, "a2.out", "b");
    round(&watch, "", "a.rs: 2 cases");
}

#[test]
fn a_loose_solution_is_watched_with_its_cases() {
    let kit = Kit::new();
    kit.write("loose/a.rs", "fn main() { println!(\"1\") }");
    let watch =
        kit.start(&["test", "--watch", "--solution", "loose/a.rs", "--cases", "testdata/double"]);
    round(&watch, "", "1 WA");
    save(&kit, "loose/a.rs", "fn main() { println!(\"2\") }");
    round(&watch, "a.rs", "1 of 1 accepted");
    save(&kit, "testdata/double/1.out", "3\n");
    round(&watch, "1.out", "1 WA");
}

#[test]
#[ignore = "needs g++"]
fn a_source_file_is_watched_with_its_headers_outside_any_workspace() {
    let kit = Kit::empty();
    kit.write("a.cpp", "#include \"lib/a.h\"\nint main() { __builtin_printf(\"%d\", A + B); }");
    kit.write("lib/a.h", "#include <b>\n#define A 1");
    kit.write("vendor/b", "#define B 1");
    kit.write("judge.toml", "cpp.include = ['vendor']");
    kit.write("tests/1.in", "");
    kit.write("tests/1.out", "3");
    let watch = kit.start(&["test", "a.cpp", "--watch"]);
    round(&watch, "", "1 WA");
    kit.write("b.cpp", "another problem");
    save(&kit, "vendor/b", "#define B 2");
    round(&watch, "b", "1 of 1 accepted");
    save(&kit, "lib/a.h", "#include <b>\n#define A 2");
    round(&watch, "a.h", "1 WA");
    save(&kit, "tests/1.out", "4");
    round(&watch, "1.out", "1 of 1 accepted");
    save(&kit, "judge.toml", "cpp.include = ['vendor']\ncompare = 'exact'");
    round(&watch, "judge.toml", "1 of 1 accepted");
}

#[test]
fn a_save_cuts_a_slow_round_short() {
    let kit = Kit::new();
    for case in 2..=500 {
        kit.write(format!("testdata/double/{case}.in"), "1\n");
        kit.write(format!("testdata/double/{case}.out"), "2\n");
    }
    let slow = "{ std::thread::sleep(std::time::Duration::from_millis(200)); n }";
    kit.write("problems/double/main.rs", printing(slow));
    let watch = kit.start(&["test", "double", "--watch", "-j1"]);
    watch.until("WA");
    save(&kit, "problems/double/main.rs", printing("2 * n"));
    assert!(!watch.until("changed:").contains("accepted"));
    round(&watch, "", "500 of 500 accepted");
}

#[test]
fn a_mistyped_name_ends_the_watch() {
    Kit::new().judge(&["test", "doubel", "--watch"]).code(2).stderr(contains("did you mean"));
}
