//! `judge init`, and the other commands in the workspace that it makes.

use std::fs;

use assert_cmd::prelude::*;
use predicates::prelude::*;
use predicates::str::contains;

use crate::kit::{CHECKOUT, Kit};

/// Solves `double` from the template, in which `unsolved` becomes `solved`.
fn the_template_solves_a_problem(flags: &[&str], file: &str, [unsolved, solved]: [&str; 2]) -> Kit {
    let kit = Kit::empty();
    kit.judge(&[&["init"], flags].concat()).success();
    assert_eq!(kit.path("Cargo.toml").exists(), file == "main.rs");
    kit.judge(&["new", "double"]).success().stdout(contains(file));
    kit.write("cases/1.in", "21\n");
    kit.write("cases/1.out", "42\n");
    kit.judge(&["import", "double", "cases"]).success();
    kit.judge(&["test", "double"]).code(1).stdout(contains("not solved yet"));
    let file = format!("problems/double/{file}");
    kit.write(&file, kit.read(&file).replace(unsolved, solved));
    kit.judge(&["test", "double"]).success().stdout(contains("1 of 1 accepted"));
    kit
}

const IN_RUST: [&str; 2] = [r#""not solved yet for n = {n}""#, r#""{}", 2 * n"#];

#[test]
fn a_rust_workspace_works_on_std_alone_and_with_cargo() {
    let kit = the_template_solves_a_problem(&[], "main.rs", IN_RUST);
    kit.cargo(&["run", "--offline", "--release", "--bin", "double"])
        .write_stdin("4")
        .assert()
        .stdout("8\n");
}

#[test]
#[ignore = "needs g++, gcc, Python and Java"]
fn a_workspace_works_in_each_other_language() {
    for (language, file, edit) in [
        ("cpp", "main.cpp", [r#""not solved yet for n = " << n"#, "2 * n"]),
        ("c", "main.c", [r#"not solved yet for n = %lld\n", n"#, r#"%lld\n", 2 * n"#]),
        ("python", "main.py", [r#""not solved yet for", *words"#, "2 * int(words[0])"]),
        ("java", "Main.java", [r#""not solved yet for n = " + n"#, "2 * n"]),
    ] {
        the_template_solves_a_problem(&["--language", language], file, edit);
    }
}

#[test]
fn the_library_comes_from_the_flag_or_from_the_kit_around() {
    let kit = Kit::empty();
    let mut inside = kit.command(&["init", kit.path("inside").to_str().unwrap()]);
    inside.current_dir(env!("CARGO_MANIFEST_DIR")).assert().success();
    kit.judge(&["init", "--library", CHECKOUT]).success();
    assert_eq!(kit.read("inside/Cargo.toml"), kit.read("Cargo.toml"));
    assert!(kit.read("template/main.rs").contains("ripple::"));
    kit.assert_compiles();

    for (folder, typed, url) in [
        ("a", "https://git.test/ripple", "https://git.test/ripple"),
        ("b", "git@git.test:me/ripple.git", "ssh://git@git.test/me/ripple.git"),
    ] {
        kit.judge(&["init", folder, "--library", typed]).success();
        assert!(kit.read(&format!("{folder}/Cargo.toml")).contains(&format!("git = \"{url}\"")));
    }
    kit.judge(&["init", "c"]).success().stderr(contains("cargo add ripple-kit"));
    assert!(!kit.read("c/template/main.rs").contains("ripple"));
}

#[test]
fn a_workspace_without_cargo_takes_and_drops_problems() {
    let kit = Kit::empty();
    kit.judge(&["init", "--language", "cpp"]).success();
    let before = kit.tree();
    kit.judge(&["new", "a"]).success().stdout(contains("main.cpp"));
    kit.judge(&["list"]).success().stdout(contains("none yet")).stderr("");
    kit.judge(&["sync"]).success().stdout(contains("nothing to do"));
    kit.judge(&["remove", "a", "--yes"]).success();
    assert!(kit.tree() == before);
}

#[test]
fn any_folder_with_problems_is_a_workspace() {
    let kit = Kit::empty();
    kit.judge(&["list"]).code(2).stderr(contains("judge init"));
    fs::create_dir(kit.path("problems")).unwrap();
    kit.judge(&["new", "a"]).success().stdout(contains("main.rs")).stderr(contains("are in Rust"));
    assert!(!kit.path("Cargo.toml").exists());
    kit.judge(&["init"]).success().stdout(contains("kept here: problems/, testdata/"));
    assert!(kit.read("Cargo.toml").contains("problems/a/main.rs"));
}

#[test]
fn a_cargo_project_of_ones_own_gets_its_binaries_as_tables() {
    let kit = Kit::empty();
    let manifest = "[package]\nname = 'mine'\nedition = '2021'\n\n[workspace]\n";
    kit.write("Cargo.toml", manifest);
    kit.write("src/main.rs", "fn main() {}\n");
    kit.judge(&["init"]).success().stdout(contains("kept here: Cargo.toml"));
    kit.write("template/brute.rs", "fn main() {}\n");
    kit.judge(&["new", "a"]).success();
    kit.cargo(&["check", "--offline", "--bin", "a", "--bin", "a-brute"]).assert().success();
    kit.judge(&["remove", "a", "--yes"]).success();
    assert_eq!(kit.read("Cargo.toml"), manifest);
}

#[test]
fn init_overwrites_nothing() {
    let kit = Kit::empty();
    for file in ["judge.toml", ".gitignore", "template/a.h", "template/MAIN.cc", "problems/a/x"] {
        kit.write(file, "# mine");
    }
    let mut expected = kit.tree();
    expected.insert("testdata".into(), None);
    for said in ["made here: testdata/", "kept here"] {
        kit.judge(&["init", "--language", "cpp"]).success().stdout(contains(said));
        assert!(kit.tree() == expected);
    }
}

#[test]
fn a_failed_init_leaves_nothing() {
    for (file, contents, arguments, reason) in [
        ("template", "", &[][..], "cannot make template"),
        ("testdata", "", &[], "cannot make testdata"),
        ("a", "", &["a/b"], "cannot make a"),
        ("template/main.py", "", &["--language", "rust"], "another language"),
        ("a", "", &["new/deep", "--library", "nowhere"], "`nowhere` has no Cargo.toml"),
        ("a", "", &["--language", "c", "--library", CHECKOUT], "is for Rust"),
        ("Cargo.toml", "", &["--library", CHECKOUT], "cargo add"),
        ("Cargo.toml", "package.name = 'ripple-kit'", &[], "the kit itself"),
    ] {
        let kit = Kit::empty();
        kit.write(file, contents);
        let before = kit.tree();
        kit.judge(&[&["init"], arguments].concat()).code(2).stderr(contains(reason));
        assert!(kit.tree() == before, "{reason}");
    }
}

#[test]
fn each_line_of_judge_toml_works_without_its_comment_sign() {
    let kit = Kit::empty();
    kit.judge(&["init", "--language", "cpp"]).success();
    kit.judge(&["new", "a"]).success();
    let text = kit.read("judge.toml");
    let is_example = |line: &&str| line.contains(" = ");
    let lines = text.lines().map(|line| line.strip_prefix("# ").filter(is_example).unwrap_or(line));
    kit.write("judge.toml", lines.collect::<Vec<_>>().join("\n"));
    kit.write("library/a.h", "");
    kit.write("library/template.cpp", "");
    kit.judge(&["list"]).success().stdout(contains("1 s").and(contains("512 MiB")));
}

#[test]
fn a_setting_added_at_the_end_of_judge_toml_is_told_where_to_go() {
    let kit = Kit::empty();
    kit.judge(&["init", "--language", "c"]).success();
    let text = kit.read("judge.toml");
    kit.write("judge.toml", format!("{text}time-limit = 3\n"));
    let line = text.lines().count() + 1;
    let message = format!("line {line}: `time-limit` is under [rust]; move it to the top");
    kit.judge(&["list"]).code(2).stderr(contains(message));
    kit.write("judge.toml", format!("time-limit = 3\n{text}"));
    kit.judge(&["list"]).success();
}

#[test]
fn a_mistake_in_judge_toml_stops_a_command_at_once() {
    let kit = Kit::empty();
    kit.judge(&["init", "--language", "c"]).success();
    kit.write("judge.toml", "\ntime-limt = 1");
    let before = kit.tree();
    for command in [&["new", "a"][..], &["list"], &["listen", "--port", "0"]] {
        kit.judge(command).code(2).stderr(contains("error: judge.toml: line 2"));
    }
    assert!(kit.tree() == before);
}
