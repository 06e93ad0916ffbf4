//! `judge listen`, `new` and `add` in a folder that is no workspace, and the choice of language.

use assert_cmd::prelude::*;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::kit::Kit;
use crate::listen::{Listener, problem};

const TRIPLE: &str = "fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", 3 * input.trim().parse::<i64>().unwrap());
}";

#[test]
fn a_problem_becomes_a_source_and_a_folder_with_its_limits_and_address() {
    let kit = Kit::empty();
    let listener = Listener::start(&kit, &["--language", "rust"]);
    listener.post(&problem("B. Triple", 1));
    listener.judge.until("b.rs: 2 samples, 1.5 s, 512 MiB");
    assert!(kit.read("tests/b/problem.toml").contains("https://codeforces.com/contest/1/problems"));
    kit.judge(&["t"]).code(2).stderr(contains("still the template"));
    kit.write("b.rs", TRIPLE);
    kit.judge(&["t"]).success().stdout(contains("b.rs: 2 cases, 1.5 s, 512 MiB"));

    kit.write("tests/b/checker.rs", "fn main() { eprintln!(\"never\"); std::process::exit(1) }");
    kit.judge(&["t", "b"]).code(1).stdout(contains("never"));
}

#[test]
fn nothing_of_the_users_is_overwritten_or_given_to_another_problem() {
    let kit = Kit::empty();
    for file in ["A.py", "b.in", "tests/c/1.in", "d.cpp"] {
        kit.write(file, "mine");
    }
    kit.write("e.cpp", "");
    let before = kit.tree();
    let listener = Listener::start(&kit, &["-l", "cpp"]);
    for (title, name) in [("A", "a-2"), ("B", "b-2"), ("C", "c-2"), ("D", "d-2"), ("E", "e")] {
        listener.post(&problem(&format!("{title}. Triple"), 1));
        listener.judge.until(&format!("{name}.cpp: 2 samples"));
    }
    kit.write("a-2.cpp", "my work");
    listener.post(&problem("A. Triple", 1));
    listener.judge.until("a-2.cpp: you have it already; 0 cases added, 2 already there");
    kit.judge(&["new", "d.cpp"]).code(2).stderr(contains("taken"));
    kit.judge(&["new", "e.py", "--url", "https://other.test"]).code(2).stderr(contains("exists"));
    let after = kit.tree();
    assert!(before.iter().all(|(path, contents)| after[path] == *contents));
    assert_eq!(kit.read("a-2.cpp"), "my work");
}

#[test]
fn the_dialogue_of_an_interactive_problem_is_never_a_case() {
    for is_workspace in [false, true] {
        let kit = Kit::empty();
        let (home, source) = match is_workspace {
            true => ("problems/d-guess", "problems/d-guess/main.rs"),
            false => ("tests/d", "d.rs"),
        };
        if is_workspace {
            kit.judge(&["init", "--language", "rust"]).success();
        }
        let listener = Listener::start(&kit, &["--language", "rust"]);
        let mut post = problem("D. Guess", 1);
        post["interactive"] = json!(true);
        listener.post(&post);
        listener.judge.until("interactive, 1.5 s");
        // It would pass if the samples were compared.
        kit.write(source, TRIPLE);
        let shown = home.replace('/', std::path::MAIN_SEPARATOR_STR);
        kit.judge(&["test", "d"]).code(2).stderr(contains("interactive").and(contains(shown)));

        kit.write(format!("{home}/interactor.rs"), "fn main() { println!(\"1\") }");
        kit.judge(&["test", "d"]).code(2).stderr(contains("no cases"));
    }
}

#[test]
fn the_language_comes_from_the_flag_the_settings_or_the_last_solution() {
    let kit = Kit::empty();
    let made = |arguments: &[&str], file: &str| {
        kit.judge(&[&["new"], arguments].concat()).success().stdout(format!("made {file}\n"));
        kit.read(file)
    };
    made(&["a", "--language", "java"], "a.java");
    made(&["b"], "b.java");
    kit.write("mine/t.cc", "my C++");
    kit.write("mine/t.zig", "my Zig");
    let zig = "[zig]\nextensions = ['zig']\nrun = 'zig run {source}'";
    kit.write("judge.toml", format!("template = ['mine/t.cc', 'mine/t.zig']\n{zig}"));
    assert_eq!(made(&["c"], "c.cc"), "my C++");
    assert_eq!(made(&["d", "-l", "zig"], "d.zig"), "my Zig");
    assert!(made(&["e.py"], "e.py").contains("import sys"));
    kit.write("judge.toml", format!("language = 'zig'\n{zig}"));
    assert_eq!(made(&["f"], "f.zig"), "");

    kit.judge(&["init", "inner"]).success();
    kit.command(&["new", "g"]).current_dir(kit.path("inner")).assert().success();
    assert!(kit.path("inner/problems/g/main.zig").exists());
}

#[test]
fn a_wrong_language_or_template_makes_nothing() {
    for (settings, flags, reason) in [
        ("", &["-l", "cobol"][..], "use one of cpp, c, rust"),
        ("language = 'cobol'", &[], "judge.toml: `cobol` is not a known language"),
        ("template = 'gone.cpp'", &[], "judge.toml: the template gone.cpp does not exist"),
        ("template = 'judge.toml'", &[], "no known language"),
        ("[cpp]\ntemplate = 'a.cpp'", &[], "move it to the top"),
    ] {
        let kit = Kit::empty();
        kit.write("judge.toml", settings);
        let before = kit.tree();
        for command in [&["new", "a"][..], &["listen", "--port", "0"], &["init"]] {
            kit.judge(&[command, flags].concat()).code(2).stderr(contains(reason));
        }
        assert!(kit.tree() == before);
    }
}

#[test]
fn nothing_starts_in_rust_where_there_is_none() {
    let kit = Kit::empty();
    let without_rust = |arguments: &[&str]| {
        kit.command(arguments).env("PATH", kit.path("nowhere")).env_remove("RUSTC").assert()
    };
    without_rust(&["init", "inner"]).success();
    assert!(kit.path("inner/template/main.cpp").exists() && !kit.path("inner/Cargo.toml").exists());
    std::fs::create_dir(kit.path("problems")).unwrap();
    without_rust(&["new", "a"]).success().stdout(contains("main.cpp"));
}

#[test]
fn add_takes_an_input_from_a_pipe() {
    let kit = Kit::empty();
    kit.write("a.rs", TRIPLE);
    let add = |input: &str| {
        assert_cmd::Command::from_std(kit.command(&["add"])).write_stdin(input).assert()
    };
    let before = kit.tree();
    for blank in ["", " \r\n\n", "\u{feff}"] {
        add(blank).code(2).stderr(contains("the input is empty"));
    }
    assert!(kit.tree() == before);
    add("4").success().stdout(contains("added-1")).stderr(contains("using a.rs"));
    add("\u{feff}4\r\n").success().stdout(contains("has this case already"));
    add("5\n").success().stdout(contains("added-2"));
    assert_eq!(kit.read("tests/a/added-1.in"), "4\n");
    kit.judge(&["run", "--case", "added-2"]).success().stdout("15\n");
}
