//! `judge new`, `remove`, `sync`, `list` and `completions`.

use std::fs;

use assert_cmd::prelude::*;
use predicates::prelude::*;
use predicates::str::contains;

use crate::kit::{Kit, printing};

#[test]
fn new_problems_compile_and_leave_the_others_alone() {
    let kit = Kit::new();
    for name in ["castle", "A", "1900", "fn", "std", "test"] {
        kit.judge(&["new", name]).success().stderr(contains("no cases yet"));
    }
    kit.assert_compiles();
    kit.judge(&["test", "castle"]).code(2).stderr(contains("no cases"));
    kit.judge(&["test", "double"]).success();
}

#[test]
fn the_kits_own_template_compiles() {
    let kit = Kit::new();
    kit.judge(&["remove", "double", "--yes"]).success();
    kit.copy_from_checkout("src/ripple");
    kit.copy_from_checkout("template");
    kit.judge(&["new", "castle"]).success();
    kit.assert_compiles();
}

#[test]
fn remove_undoes_new_to_the_byte() {
    let kit = Kit::new();
    let real = concat!(env!("CARGO_MANIFEST_DIR"), "/../../Cargo.toml");
    let real = fs::read_to_string(real).unwrap().replace('\r', "");
    for manifest in [real.replace('\n', "\r\n"), real] {
        kit.write("Cargo.toml", &manifest);
        let before = kit.tree();
        kit.judge(&["new", "not-in-the-kit"]).success();
        assert_eq!(kit.read("Cargo.toml").lines().count(), manifest.lines().count() + 1);
        kit.judge(&["remove", "not-in-the-kit", "--yes"]).success();
        assert!(kit.tree() == before);
    }
}

#[test]
fn bad_and_taken_names_are_refused_with_the_reason() {
    let kit = Kit::new();
    let before = kit.tree();
    for (name, reason) in [
        ("", "empty"),
        ("a.b", "such as `a-b`"),
        ("../up", "such as `up`"),
        ("迷宫", "such as `mi-gong`"),
        (&"x".repeat(65), "longer than 64"),
        ("deps", "reserved"),
        ("judge", "reserved"),
        ("NUL", "Windows"),
        ("double-checker", "the checker of"),
        ("double", "taken"),
        ("Double", "taken"),
    ] {
        kit.judge(&["new", name]).code(2).stderr(contains(reason));
    }
    assert!(kit.tree() == before);
}

#[test]
fn a_failure_leaves_nothing_half_made() {
    for (path, contents, reason) in [
        ("template/problem.toml", "time-limt = 1", "did you mean `time-limit`"),
        ("template/main.py", "", "keep one"),
        ("testdata/castle", "a file", "castle is in the way"),
        ("Cargo.toml", "bin = [", "Cargo.toml"),
        ("Cargo.toml", "bin = 1\n[package]", "Cargo.toml"),
    ] {
        let kit = Kit::new();
        kit.write(path, contents);
        let before = kit.tree();
        kit.judge(&["new", "castle"]).code(2).stderr(contains(reason));
        assert!(kit.tree() == before, "{path}");
    }
}

#[test]
fn the_template_is_the_users_own() {
    let kit = Kit::new();
    kit.write("template/main.rs", printing("-n"));
    kit.write("template/brute.rs", "fn main() {}\n");
    kit.write("template/.main.rs.swp", "");
    kit.write("template/problem.toml", "\u{feff}# mine\r\ncompare = \"tokens\"\r\n");
    kit.judge(&["new", "a", "--title", "A \"b\""]).success();
    assert_eq!(kit.read("problems/a/main.rs"), printing("-n"));
    assert_eq!(
        kit.read("problems/a/problem.toml"),
        "title = 'A \"b\"'\n# mine\ncompare = \"tokens\"\n"
    );
    assert!(!kit.path("problems/a/.main.rs.swp").exists());
    let brute = r#"path = "problems/a/brute.rs", test = false, required-features = ["tools"] },"#;
    assert!(kit.read("Cargo.toml").contains(brute));

    fs::rename(kit.path("template/main.rs"), kit.path("template/main.cpp")).unwrap();
    kit.judge(&["new", "b"]).success().stdout(contains("main.cpp"));
    fs::remove_dir_all(kit.path("template")).unwrap();
    kit.judge(&["new", "c"]).success();
    kit.assert_compiles();
}

#[cfg(unix)]
#[test]
fn two_commands_at_once_lose_no_line() {
    let kit = Kit::new();
    let names: Vec<_> = (0..8).map(|number| format!("p{number}")).collect();
    let running: Vec<_> = names.iter().map(|name| kit.start(&["new", name])).collect();
    running.iter().for_each(|judge| drop(judge.until("made")));
    for name in names {
        assert!(kit.read("Cargo.toml").contains(&format!("problems/{name}/main.rs")));
    }
}

#[test]
fn remove_asks_first() {
    let kit = Kit::new();
    let before = kit.tree();
    let answer = |text: &str| {
        assert_cmd::Command::from_std(kit.command(&["remove", "double"])).write_stdin(text).assert()
    };
    for text in ["", "\n", "no\n"] {
        answer(text).code(2).stderr(contains("(2 files)").and(contains("nothing was removed")));
    }
    for name in ["", ".", "..", "../src", "double/..", "problems/", "doubel"] {
        kit.judge(&["remove", name, "--yes"]).code(2).stderr(contains("no problem is named"));
    }
    assert!(kit.tree() == before);
    answer("Y\r\n").success();
    assert!(!kit.path("problems/double").exists() && !kit.path("testdata/double").exists());
}

#[test]
fn remove_clears_up_after_a_folder_deleted_by_hand() {
    let kit = Kit::new();
    kit.judge(&["new", "double-2"]).success();
    fs::remove_dir_all(kit.path("problems/double")).unwrap();
    kit.judge(&["new", "double"]).code(2).stderr(contains("judge sync"));
    kit.judge(&["remove", "double", "-y"]).success();
    assert!(kit.read("Cargo.toml").contains("double-2"));
    kit.assert_compiles();
}

#[test]
fn a_dropped_checker_works_at_once_and_sync_lists_it() {
    let kit = Kit::new();
    let manifest = kit.read("Cargo.toml");
    let checker = "fn main() { let _ = ripple::read; eprintln!(\"never\"); std::process::exit(1) }";
    kit.write("problems/double/checker.rs", checker);
    kit.judge(&["test", "double"]).code(1).stdout(contains("never"));
    kit.judge(&["list"]).success().stderr(contains("problems/double/checker.rs; run"));
    kit.judge(&["sync"]).success().stdout(contains("listed double-checker"));
    assert!(kit.read("Cargo.toml").contains(r#"checker.rs", test = false },"#));
    kit.judge(&["list"]).success().stderr("");

    fs::remove_file(kit.path("problems/double/checker.rs")).unwrap();
    kit.write("problems/v1.2/main.rs", "fn main() {}");
    kit.judge(&["sync"]).code(2).stdout(contains("dropped")).stderr(contains("`v1.2` cannot"));
    assert_eq!(kit.read("Cargo.toml"), manifest);
}

#[test]
fn list_shows_every_problem_from_any_subfolder() {
    let kit = Kit::new();
    let inside = |arguments| kit.command(arguments).current_dir(kit.path("src/ripple")).assert();
    inside(&["new", "rooms", "--title", "房间\x1b", "--url", "https://cses.fi/problemset/task/1"])
        .success();
    kit.write("problems/double/problem.toml", "url = 'http://www.oj.test/1'\ntime-limit = 0.5");
    kit.write("testdata/double/2.in", "2\n");
    kit.write("problems/broken/problem.toml", "colour = 1");
    inside(&["list"]).code(2).stderr(contains("unknown key `colour`")).stdout(
        "NAME    TITLE     JUDGE    TIME   MEMORY   CASES\n\
         broken  (error)   -        -      -        -\n\
         double  double    oj.test  0.5 s  256 MiB  2 (1 without an answer)\n\
         rooms   房间\\x1b  CSES     2 s    256 MiB  none yet\n",
    );
    inside(&["remove", "broken", "--yes"]).success();
    inside(&["list"]).success();
}

#[test]
fn a_path_to_its_folder_names_a_problem() {
    let kit = Kit::new();
    for (folder, typed) in [
        ("", "./problems/double/"),
        ("problems", "double/"),
        ("problems/double", "."),
        ("src", "../testdata/double"),
    ] {
        let bless = kit.command(&["bless", typed]).current_dir(kit.path(folder)).assert();
        bless.success().stdout(contains("every case of double"));
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let kit = Kit::new();
    let help = kit.command(&["--help"]).output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = lines.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"listen") && help.contains("Example"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        kit.judge(&[command, "--help"]).success().stdout(contains("Example"));
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        kit.judge(&["completions", shell]).success().stdout(contains("JUDGE_COMPLETE"));
    }
}
