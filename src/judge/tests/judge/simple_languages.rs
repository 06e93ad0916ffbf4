//! The languages that are two command lines: Go, JavaScript, and those that `judge.toml` adds.

use crate::support::{ACTOR, Folder, quoted};

/// A language whose sources are the text to print.
const TEXT: &str = "[text]\nextensions = ['say']\n";

#[test]
fn a_language_of_the_users_is_tested_run_stressed_and_bundled() {
    let folder = Folder::with(&[("a.say", "7\n"), ("tests/1.in", ""), ("tests/1.out", "7\n")]);
    folder.judge(&["test", "a.say"]).says(2, &["extensions = [\"say\"]", "build = ", "run = "]);
    folder.write("judge.toml", format!("{TEXT}run = '''{} print {{source}} '''", quoted(&ACTOR)));
    folder.judge(&["test", "a.say"]).says(0, &["1 of 1 accepted"]);
    assert_eq!(folder.judge(&["run", "a.say"]).stdout, "7\n");
    assert_eq!(folder.judge(&["bundle", "a.say"]).says(0, &["1 of 1 accepted"]).stdout, "7\n");
    folder.write("generator.say", "1\n");
    folder.write("brute.say", "8\n");
    folder.judge(&["stress", "a.say", "--shrink-time", "0"]).says(1, &["WA at seed"]);
}

#[test]
fn a_build_is_cached_leaves_nothing_behind_and_gives_ce() {
    let folder = Folder::with_case("", "7");
    let language = "[crab]\nextensions = 'crab'\nrun = '{binary}'\nbuild = ";
    folder.write(
        "judge.toml",
        format!("{language}'rustc --crate-name a {{source}} -o {{binary}} --emit=link,dep-info'"),
    );
    folder.write("my code/a.crab", "fn main() { print!(\"7\") }");
    let builds = || std::fs::read_dir(folder.path(".cache/ripple-judge")).unwrap().count();
    folder.expect("my code/a.crab", &[], "AC", "");
    let first = builds();
    folder.expect("my code/a.crab", &[], "AC", "");
    assert_eq!(builds(), first);
    assert_eq!(std::fs::read_dir(folder.path("my code")).unwrap().count(), 1);

    folder.write("my code/a.crab", "fn main() { print!(\"8\") }");
    folder.expect("my code/a.crab", &[], "WA", "");
    folder.write("my code/a.crab", "fn main() { oops }");
    folder.expect(
        "my code/a.crab",
        &[],
        "CE",
        &format!("my code{}a.crab:1", std::path::MAIN_SEPARATOR),
    );
    folder.write("judge.toml", format!("{language}'no-such-compiler {{source}}'"));
    folder.expect("my code/a.crab", &[], "FAIL", "no-such-compiler");
    if cfg!(unix) {
        folder.write("judge.toml", format!("{language}'sh -c no-such-jdk'"));
        folder.expect("my code/a.crab", &[], "FAIL", "no-such-jdk");
    }
}

#[test]
fn a_mistake_in_a_languages_table_names_its_line() {
    let folder = Folder::with(&[("a.rs", ""), ("tests/1.in", "")]);
    for (table, words) in [
        ("\n[text]\nextensions = ['say']", "line 2: [text] needs both"),
        ("\n[cpq]\nflags = '-O3'", "did you mean `cpp`?"),
        ("\n[go]\nflags = '-race'", "line 2: [go] takes whole commands"),
        ("\n[cpp]\nrun = 'x'", "line 2: [cpp] takes compiler"),
        ("[text]\nextensions = ['say']\nrun = ''", "line 3: `run` is empty"),
        ("[text]\nextensions = ['say']\nrnu = 'x'", "line 3: unknown field `rnu`"),
    ] {
        folder.write("judge.toml", table);
        folder.judge(&["test", "a.rs"]).says(2, &["judge.toml", words]);
    }
}

#[test]
#[ignore = "needs Go"]
fn go_gets_ac_ce_and_re() {
    let folder = Folder::with_case("1\n", "20\n");
    let program = |line: &str| {
        format!(
            "package main\nimport \"fmt\"\nfunc main() {{\nvar n int\nfmt.Scan(&n)\n{line}\n}}\n"
        )
    };
    // Go's own cache is kept between the runs, since filling it takes many seconds.
    let cache = format!("{}/go-cache", env!("CARGO_TARGET_TMPDIR"));
    for (line, status, words) in [
        ("fmt.Println([]int{10, 20}[n])", 0, "1 of 1 accepted"),
        ("fmt.Println(m)", 1, "a.go:6:13: undefined: m"),
        ("fmt.Println([]int{10}[n])", 1, "RE 1: a.go:6: index out of range"),
    ] {
        folder.write("a.go", program(line));
        let mut command = folder.command();
        command.env("GOCACHE", &cache).args(["test", "a.go", "--cases", "cases"]);
        crate::support::Run::of(&mut command).says(status, &[words]);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_gets_ac_ce_re_and_a_deep_stack() {
    let folder = Folder::with_case("500000\n", "500000\n");
    let read = "const n = +require('fs').readFileSync(0, 'utf8');\n";
    let mut rows = vec![
        ("console.log(n);", "AC", ""),
        ("console.log(n;", "CE", "a.js:2"),
        ("console.log(n.x.y);", "RE", "a.js:2: TypeError"),
        ("const all = []; for (;;) all.push(new Array(1e6).fill(n));", "MLE", ""),
    ];
    if cfg!(target_os = "linux") {
        rows.push(("const down = k => k && 1 + down(k - 1); console.log(down(n));", "AC", ""));
    }
    for (line, verdict, words) in rows {
        folder.write("a.js", format!("{read}{line}\n"));
        folder.expect("a.js", &[], verdict, words);
    }
}

#[test]
#[ignore = "needs Java"]
fn java_finds_the_other_classes_of_its_package_in_a_folder_of_any_name() {
    for place in ["src/练习/one", "download"] {
        let folder = Folder::with_case("", "7");
        let first = |number: u8| {
            format!(
                "package 练习.one;\npublic class First {{ static class Node {{ int n = {number}; }} }}"
            )
        };
        let source = format!("{place}/Second.java");
        folder.write(
            &source,
            "/* package no; */ package 练习.one;\nimport 练习.one.First.Node;\npublic class Second {\n\
             public static void main(String[] a) { System.out.println(new Node().n); } }",
        );
        for (number, verdict) in [(7, "AC"), (8, "WA")] {
            folder.write(&format!("{place}/First.java"), first(number));
            folder.expect(&source, &[], verdict, "");
        }
    }
}

#[test]
#[cfg(unix)]
fn an_edited_build_script_builds_again() {
    let folder = Folder::with_case("", "1");
    let table = "[made]\nextensions = 'made'\nbuild = 'sh build.sh {binary}'\nrun = 'cat {binary}'";
    folder.write("judge.toml", table);
    folder.write("a.made", "");
    for (printed, verdict) in [("1", "AC"), ("2", "WA")] {
        folder.write("build.sh", format!("echo {printed} > \"$1\""));
        folder.expect("a.made", &[], verdict, "");
    }
}
