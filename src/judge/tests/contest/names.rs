//! Short names, no name at all, and the shell's completion of names.

use std::fs::File;
use std::time::{Duration, SystemTime};

use assert_cmd::assert::Assert;
use assert_cmd::prelude::*;
use predicates::prelude::*;
use predicates::str::contains;

use crate::kit::{Kit, printing};

/// `judge add` says what it takes and builds nothing. Its input is empty, so it adds nothing either.
fn pick(kit: &Kit, folder: &str, words: &[&str]) -> Assert {
    kit.command(&[&["add"], words].concat()).current_dir(kit.path(folder)).assert()
}

fn backdate(kit: &Kit, path: &str, minutes: u64) {
    let mut options = File::options();
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        // FILE_FLAG_BACKUP_SEMANTICS, without which a folder does not open.
        options.write(true).custom_flags(0x0200_0000);
    }
    let then = SystemTime::now() - Duration::from_secs(60 * minutes);
    options.read(true).open(kit.path(path)).unwrap().set_modified(then).unwrap();
}

fn workspace(names_from_new_to_old: &[&str]) -> Kit {
    let kit = Kit::new();
    for (age, name) in (1..).zip(names_from_new_to_old) {
        kit.judge(&["new", name]).success();
        backdate(&kit, &format!("problems/{name}"), age);
    }
    kit
}

#[test]
fn the_start_of_a_name_is_enough_unless_it_is_ambiguous() {
    let kit = workspace(&["cses-a", "cses-b", "d-new", "d-old", "f1-easy", "f2-hard", "f-old"]);
    kit.judge(&["t", "dou"]).success().stdout(contains("double: 1 case"));
    pick(&kit, "", &["D"]).stderr(contains("using d-new, which is newer than d-old\n"));
    pick(&kit, "", &["d-o"]).stderr(contains("using d-old\n"));
    pick(&kit, "", &["f2"]).stderr(contains("using f2-hard\n"));
    pick(&kit, "", &["f"]).stderr(contains("several names: f-old, f1-easy, f2-hard;"));
    pick(&kit, "", &["cses"]).stderr(contains("several names: cses-a, cses-b;"));
}

#[test]
fn what_deletes_or_overwrites_needs_the_whole_name() {
    let kit = Kit::new();
    let before = kit.tree();
    for command in [["remove", "dou", "--yes"], ["bless", "dou", "--force"]] {
        kit.judge(&command).code(2).stderr(contains("did you mean `double`"));
    }
    assert!(kit.tree() == before);
}

#[test]
fn without_a_name_a_workspace_takes_this_folder_or_the_last_save() {
    let kit = workspace(&["a", "b", "c"]);
    kit.write("problems/b/main.rs", printing("7"));
    backdate(&kit, "problems/b/main.rs", 5);
    backdate(&kit, "problems/double/main.rs", 9);
    pick(&kit, "", &[]).stderr(contains("using b, the solution that was saved last"));
    pick(&kit, "problems/a", &[]).stderr(contains("using a, the problem of this folder"));
    pick(&kit, "testdata/c", &[]).stderr(contains("using c,"));
    let inside = kit.command(&["test"]).current_dir(kit.path("problems/double")).assert();
    inside.success().stdout(contains("1 of 1 accepted").and(contains("problems").not()));
}

#[test]
fn without_a_name_a_plain_folder_takes_the_last_solution_and_no_helper() {
    // A folder that happens to be called `problems` does not make a contest's folder a problem.
    for folder in ["cf/1900", "problems/1900"] {
        let kit = Kit::empty();
        for (age, file) in [(9, "a.cpp"), (5, "b.py"), (7, "c.cpp")] {
            kit.write(format!("{folder}/{file}"), "my work");
            backdate(&kit, &format!("{folder}/{file}"), age);
        }
        for file in ["gen.py", "b_brute.cpp", "Checker.java", "submission.cpp", ".d.cpp", "e.txt"] {
            kit.write(format!("{folder}/{file}"), "no solution");
        }
        kit.command(&["new", "f"]).current_dir(kit.path(folder)).assert().success();
        let template = format!("{folder}/f.py");
        kit.write(&template, format!("\u{feff}{}", kit.read(&template).replace('\n', "\r\n")));
        pick(&kit, folder, &[]).stderr(contains("using b.py, the solution that was saved last"));
        pick(&kit, folder, &["x"]).stderr(contains("is named `x`"));
    }
}

#[test]
fn a_bundle_is_no_solution_whatever_its_name() {
    let kit = Kit::empty();
    kit.write("a.cpp", "int main() {}\n");
    backdate(&kit, "a.cpp", 1);
    kit.judge(&["bundle", "a.cpp", "--no-verify", "-o", "out.cpp"]).success();
    pick(&kit, "", &[]).stderr(contains("using a.cpp"));
}

#[test]
fn in_a_plain_folder_a_letter_is_the_newest_problem_and_never_a_compiled_program() {
    let kit = Kit::empty();
    for (age, name) in [(9, "a"), (5, "a-2")] {
        kit.judge(&["new", name]).success();
        backdate(&kit, &format!("tests/{name}"), age);
    }
    kit.write("a.cpp", "saved after a-2.cpp");
    kit.write("a", "\0");
    kit.write("a-copy.cpp", "saved last");
    pick(&kit, "", &["a"]).stderr(contains("using a-2.cpp, which is newer than a.cpp\n"));
    pick(&kit, "", &["a.cpp"]).stderr(contains("using").not());
}

#[test]
fn at_the_root_a_problem_that_passes_gets_one_line() {
    let kit = workspace(&["wrong"]);
    kit.write("testdata/wrong/1.in", "1\n");
    kit.write("testdata/wrong/1.out", "2\n");
    let output = kit.judge(&["test"]).code(1).get_output().stdout.clone();
    let output = String::from_utf8(output).unwrap();
    let lines: Vec<_> = output.lines().collect();
    assert!(lines[0].starts_with("double: 1 of 1 accepted") && lines[1].is_empty(), "{output}");
    assert!(lines[2].starts_with("wrong: 1 case") && lines[3].starts_with("WA"), "{output}");
}

#[test]
fn the_shell_is_told_commands_flags_and_problems() {
    let kit = workspace(&["d-new"]);
    kit.write("loose.cpp", "");
    let complete = |words: &[&str]| {
        let mut command = kit.command(&[&["--", "judge"], words].concat());
        command.env("JUDGE_COMPLETE", "fish").assert().success()
    };
    complete(&["lis"]).stdout(contains("listen"));
    complete(&["test", "--wa"]).stdout(contains("--watch"));
    complete(&["test", "loo"]).stdout("loose.cpp\n");
    for command in ["t", "run", "add", "stress", "bless", "bundle", "submit", "import", "remove"] {
        complete(&[command, "d"]).stdout("d-new\ndouble\n");
    }
}

#[test]
fn a_library_a_helper_and_a_template_are_not_the_solution() {
    let kit = Kit::empty();
    kit.write("a.py", "import lib");
    kit.write("b.cpp", "#include \"dsu.cpp\"");
    backdate(&kit, "a.py", 1);
    backdate(&kit, "b.cpp", 2);
    for name in ["lib.py", "dsu.cpp", "genA.py", "bf.py", "check.py"] {
        kit.write(name, "x = 1");
    }
    kit.write("a.cpp", "");
    pick(&kit, "", &[]).stderr(contains("using a.py, the solution that was saved last"));
    pick(&kit, "", &["a"]).stderr(contains("using a.py"));
    pick(&kit, "", &["a.p"]).stderr(contains("did you mean `a.py`"));

    kit.write("C_Spell_Check.py", "x = 1");
    kit.write("D_Slow_Leak.py", "x = 1");
    kit.write(".cph/.D_Slow_Leak.py_0f.prob", r#"{"tests": []}"#);
    pick(&kit, "", &["c"]).stderr(contains("using C_Spell_Check.py"));
    pick(&kit, "", &["d_"]).stderr(contains("using D_Slow_Leak.py"));
}
