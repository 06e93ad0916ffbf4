//! Verification, and what `judge bundle` says and writes when it passes and when it fails.

use predicates::prelude::*;
use predicates::str::contains;

use crate::project::{Project, stdout};

/// A repository with one problem, whose solution doubles a number with the library's help.
pub fn repository(url: &str) -> Project {
    Project::new(&format!(
        "//- Cargo.toml\nkit 2021\n[[bin]]\nname = 'double'\npath = 'problems/double/main.rs'\n\
         //- src/lib.rs\npub fn double(x: u32) -> u32 {{ x * 2 }}\n\
         //- problems/double/problem.toml\nurl = '{url}'\ntime-limit = 20\n\
         //- problems/double/main.rs\n\
         fn main() {{\n    let line = std::io::stdin().lines().next().unwrap().unwrap();\n    \
         println!(\"{{}}\", kit::double(line.parse().unwrap()));\n}}\n\
         //- testdata/double/1.in\n21\n//- testdata/double/1.out\n42\n"
    ))
}

const CSES: &str = "https://cses.fi/problemset/task/1";

pub fn fails(project: &Project, arguments: &str, status: i32, message: &str) {
    project.judge(arguments).assert().code(status).stdout("").stderr(contains(message));
}

#[test]
fn a_problem_is_verified_for_the_judge_at_its_url() {
    let project = repository(CSES);
    let facts = contains("compiler: rustc 1.")
        .and(contains("CSES, rustc 1.75.0 (unconfirmed), edition 2021 (unconfirmed)"))
        .and(contains("1 of 1 accepted"))
        .and(contains("CSES takes 128000"));
    project
        .judge("bundle double")
        .assert()
        .success()
        .stdout(project.bundle("double"))
        .stderr(facts);
}

#[test]
fn a_wrong_answer_prints_no_bundle_and_keeps_the_old_file() {
    let project = repository(CSES);
    project.write("testdata/double/1.out", "43\n");
    project.judge("bundle double --no-verify --minify -o out.rs").assert().success();
    let old = project.read("out.rs");
    fails(&project, "bundle double -o out.rs", 1, "WA");
    fails(&project, "bundle problems/double/main.rs", 1, "fails its cases");
    assert_eq!(project.read("out.rs"), old);
    project.judge("bundle double --no-verify -o out.rs").assert().success().stdout("");
    assert_eq!(project.read("out.rs"), project.bundle("double"));
}

#[test]
fn an_input_without_an_answer_is_checked_only_for_crashes_and_limits() {
    let project = repository(CSES);
    project.write("testdata/double/2.in", "1\n");
    let said = contains("1 of 1 accepted").and(contains("on 1 input without an answer"));
    project.judge("bundle double").assert().success().stderr(said);
    project.write("testdata/double/2.in", "one\n");
    fails(&project, "bundle double", 1, "RE");
}

#[test]
fn force_passes_a_failure_of_the_source_but_none_of_the_bundle_alone() {
    let project = repository(CSES);
    project.write("testdata/double/1.out", "another answer\n");
    project.judge("bundle double").write_stdin("y\n").assert().code(1).stderr(contains("--force"));
    let mut forced = project.judge("bundle double --force");
    forced.assert().success().stdout(project.bundle("double")).stderr(contains("WA"));
    // Both are wrong now, but not in the same way.
    project.write("src/lib.rs", "pub fn double(_: u32) -> &'static str { file!() }");
    fails(&project, "bundle double --force", 1, "behave differently on case 1");
}

#[test]
fn a_solution_that_uses_chance_is_no_fault_of_the_bundle() {
    let project = Project::new(
        "//- a.rs\nfn main() { println!(\"{:?}\", std::time::SystemTime::now()) }\n\
         //- tests/1.in\n//- tests/1.out\n0\n",
    );
    project.judge("bundle a.rs --force").assert().success();
}

#[test]
fn the_dialogue_of_an_interactive_problem_is_no_case() {
    let project = Project::new(
        "//- a.rs\nfn main() { panic!() }\n//- tests/a/problem.toml\ninteractive = true\n\
         //- tests/a/1.in\n<\n//- tests/a/1.out\n? 1\n",
    );
    let said = contains("using a.rs").and(contains("is interactive"));
    project.judge("bundle").assert().success().stderr(said);
}

#[test]
fn the_cases_run_on_the_bundle_with_the_judges_flags() {
    let project = repository(CSES);
    project.write(
        "src/lib.rs",
        "pub fn double(x: u32) -> u32 { x * if cfg!(ONLINE_JUDGE) { 3 } else { 2 } }",
    );
    fails(&project, "bundle double --for codeforces", 1, "WA");
}

#[test]
fn a_file_with_no_cases_is_compiled_and_printed_with_a_note() {
    let project = Project::new("//- a.rs\nfn main() {}\n//- b.rs\n\nfn main() { missing() }\n");
    for no_case in ["problem.toml", "gen.py", "big.shrunk"] {
        project.write(&format!("tests/a/{no_case}"), "");
    }
    project
        .judge("bundle a.rs")
        .assert()
        .success()
        .stdout(predicates::str::starts_with("fn main() {}\n/* made by judge bundle "))
        .stderr(contains("has no cases"));
    fails(&project, "bundle b.rs", 1, "bundle.rs:2:13");
    project.write("cases/1.in", "");
    project.write("cases/1.out", "1\n");
    fails(&project, "bundle a.rs --cases cases", 1, "WA");
}

#[test]
fn a_bundle_that_is_too_large_is_refused_until_it_is_minified() {
    let project = repository(CSES);
    let comments = "// A long remark.\n".repeat(4000);
    project.write("src/lib.rs", format!("pub fn double(x: u32) -> u32 {{\n{comments}x * 2 }}"));
    fails(&project, "bundle double --for dmoj", 1, "DMOJ takes 65536; try --minify");
    let minified = stdout(project.judge("bundle double --for dmoj --minify"));
    assert!(minified.contains("{pub fn double(x:u32)->u32{x*2}}\n"));
}

#[test]
fn syntax_too_new_for_the_judge_is_refused() {
    let project = Project::new(
        "//- Cargo.toml\napp 2024\n\
         //- src/main.rs\nfn main() { if let Some(a) = Some(1) && a > 0 { println!(\"ok\") } }\n",
    );
    fails(&project, "bundle src/main.rs --for kattis", 1, "2024");
    assert_eq!(project.run(&stdout(project.judge("bundle src/main.rs")), "--edition=2024"), "ok\n");
}

#[test]
fn a_part_of_std_too_new_for_the_judge_is_refused() {
    let project = Project::new("//- a.rs\nfn main() {\n    println!(\"{}\", 17u32.isqrt());\n}\n");
    fails(&project, "bundle a.rs --for cses", 1, "bundle.rs:2:26 needs Rust 1.84.0");
    assert_eq!(project.run(&stdout(project.judge("bundle a.rs --for qoj")), ""), "4\n");
}

#[test]
fn a_judge_of_unknown_edition_gets_a_warning_of_what_2024_refuses() {
    let project = Project::new(
        "//- a.rs\nfn main() {\n    let gen = 1;\n    dbg!(gen);\n}\n//- b.rs\nfn main() {}\n",
    );
    let warning = || contains("AtCoder may use edition 2024").and(contains("bundle.rs:2:9"));
    project.judge("bundle a.rs --for atcoder").assert().success().stderr(warning());
    for arguments in ["bundle b.rs --for atcoder", "bundle a.rs --for aoj", "bundle a.rs --for qoj"]
    {
        project.judge(arguments).assert().success().stderr(contains("2024").not());
    }
}

#[test]
fn the_tests_of_a_cargo_project_are_no_cases() {
    let project =
        Project::new("//- Cargo.toml\napp 2021\n//- src/main.rs\nfn main() {}\n//- tests/it.rs\n");
    project.judge("bundle src/main.rs").assert().success().stderr(contains("has no cases"));
    project.write("tests/1.in", "");
    project.write("tests/1.out", "1\n");
    fails(&project, "bundle src/main.rs", 1, "WA");
}

#[test]
fn another_compiler_has_the_last_word() {
    let project = repository(CSES);
    let old = "fn main() {
        if std::env::args().any(|it| it == \"--version\") { return println!(\"rustc 1.42.0\") }
        eprintln!(\"error: this is too new\");
        std::process::exit(1)
    }";
    project.write("old.rs", old);
    project.command("rustc", "old.rs").assert().success();
    let said = contains("compiler: rustc 1.42.0").and(contains("this is too new"));
    project.judge("bundle double --rustc ./old").assert().code(1).stdout("").stderr(said);
    fails(&project, "bundle double --rustc ./missing", 2, "missing`; is it installed");
}

#[test]
fn the_whole_library_is_the_fallback() {
    // Only type inference leads to `Only`, and so to the `impl`.
    let project = Project::new(
        "//- Cargo.toml\nkit 2021\n\
         //- src/main.rs\nfn main() { println!(\"{}\", <u8 as kit::Count<_>>::COUNT) }\n\
         //- src/lib.rs\npub trait Count<T> { const COUNT: u8; }\npub struct Only;\n\
         impl Count<Only> for u8 { const COUNT: u8 = 1; }\n",
    );
    let result =
        project.judge("bundle src/main.rs").assert().success().stderr(contains("bundled whole"));
    assert_eq!(
        project.run(str::from_utf8(&result.get_output().stdout).unwrap(), "-Awarnings"),
        "1\n"
    );
}

#[test]
fn only_an_unedited_bundle_is_overwritten() {
    let project = repository(CSES);
    let bundle = project.bundle("double");
    project.write("b.rs", "fn main() {}");
    project.write("empty.rs", "");
    project.write("edited.rs", bundle.replace("x * 2", "x + x"));
    for file in ["testdata/double/1.in", "src/lib.rs", "b.rs", "empty.rs", "edited.rs"] {
        let before = project.read(file);
        fails(&project, &format!("bundle double -o {file}"), 2, "is not an unedited bundle");
        assert_eq!(project.read(file), before);
    }
    project.write("old.rs", bundle.replace('\n', "\r\n"));
    fails(&project, "bundle old.rs --no-verify -o old.rs", 2, "is a source of this bundle");
    project.judge("bundle double --no-verify -o old.rs").assert().success();
    assert_eq!(project.read("old.rs"), bundle);
}

#[test]
fn a_bad_output_path_is_reported_before_anything_is_compiled() {
    let project = Project::new("//- a.rs\nfn main() { missing() }\n//- folder/file\n");
    for (path, message) in
        [("folder", "is a folder"), ("new/", "is a folder"), ("gone/b.rs", "no folder gone")]
    {
        fails(&project, &format!("bundle a.rs -o {path}"), 2, message);
    }
}

#[test]
fn bad_input_is_named() {
    let project = repository(CSES);
    fails(&project, "bundle doubel", 2, "did you mean `double`?");
    fails(&project, "bundle double --for katis", 2, "did you mean `kattis`?");
    fails(&project, "bundle Cargo.toml", 2, "no language has the extension .toml");
    fails(&project, "bundle gone.rs", 2, "gone.rs does not exist");
    for (library, status, message) in [
        ("\nmod gone;", 2, "lib.rs:2: module `gone` has no file"),
        ("#[path = \"lib.rs\"] mod again;", 2, "lib.rs includes itself"),
        ("\n\nfn f() { \"", 1, "lib.rs:3:10: a bracket, quote or comment is unmatched"),
        (&format!("{}{}", "(".repeat(9999), ")".repeat(9999)), 1, "nested more than 500 deep"),
        ("const A: &str = include_str!(\"gone.txt\");", 2, "gone.txt"),
        (
            "pub use made::*; mod made { pub fn double() { include!(env!(\"OUT_DIR\")) } }",
            2,
            "cannot tell which file",
        ),
    ] {
        project.write("src/lib.rs", library);
        fails(&project, "bundle double", status, message);
    }
}
