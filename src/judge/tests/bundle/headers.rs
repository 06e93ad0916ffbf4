//! C and C++, whose headers are inlined. The preprocessor says what a bundle must come to.

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::command::fails;
use crate::project::{Project, stdout};

const HEADERS: &str = "//- judge.toml\ncpp.include = ['lib']\n\
    //- once.h\n#pragma once\n#include <deep/inner.h>\nint once;\n\
    //- guarded.h\n// Mine.\n#ifndef GUARDED\n#define GUARDED\n#include \"once.h\"\nint guarded;\n#endif\n\
    //- plain.h\nint plain; // again and again\n\
    //- debug.h\nint debug;\n\
    //- lib/deep/inner.h\n#if !defined(INNER)\n#define INNER\n#include \"../../once.h\"\nint inner;\n#endif\n\
    //- lib/atcoder/dsu\n#include \"atcoder/dsu.hpp\"\n\
    //- lib/atcoder/dsu.hpp\n#pragma once\nint dsu = 42;\n\
    //- lib/bits/stdc++.h\nint stand_in;\n//- queue\nint a_program;\n";

fn with_source(source: &str) -> Project {
    let project = Project::new(HEADERS);
    project.write("a.cpp", source);
    project
}

/// The variables that the bundle of `source` declares.
fn declared(source: &str, flags: &str) -> String {
    let bundle = with_source(source).bundle(&format!("a.cpp {flags}"));
    let names =
        bundle.lines().filter_map(|line| line.strip_prefix("int ")?.split([';', ' ']).next());
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_header_comes_once_and_system_headers_stay() {
    let source = "#include <bits/stdc++.h>\n#include <queue>\n#include \"guarded.h\"\n\n\
                  #include \"./once.h\"\n#include \"guarded.h\"\n// #include \"plain.h\"\n";
    let bundle = "#include <bits/stdc++.h>\n#include <queue>\n\
        // begin guarded.h\n// Mine.\n#ifndef GUARDED\n#define GUARDED\n// begin once.h\n\
        // begin deep/inner.h\n#if !defined(INNER)\n#define INNER\nint inner;\n#endif\n// end of deep/inner.h\n\
        int once;\n// end of once.h\nint guarded;\n#endif\n// end of guarded.h\n\n// #include \"plain.h\"\n";
    let project = with_source(source);
    assert_eq!(project.code("a.cpp"), bundle);
    for file in ["a.cpp", "once.h", "guarded.h"] {
        project.write(
            file,
            format!("\u{feff}{}", project.read(file).trim_end().replace('\n', "\r\n")),
        );
    }
    assert_eq!(project.code("a.cpp"), bundle);
    assert!(!project.bundle("a.cpp --minify").contains("Mine"));
}

#[test]
fn only_what_the_judge_cannot_read_is_left_out() {
    for (condition, inlined) in [
        ("#if 0", ""),
        ("#ifdef LOCAL", ""),
        ("#if defined(MY_DEBUG) && !defined(ONLINE_JUDGE)", ""),
        ("#ifndef LOCAL\n#else", ""),
        ("#if 1\n#elif UNKNOWN", ""),
        ("#if __has_include(\"debug.h\")", ""),
        ("#define LOCAL\n#ifdef LOCAL", "debug"),
        ("#if LOCAL || _WIN32", "debug"),
        ("#if !(0 && UNKNOWN)", "debug"),
        ("#ifndef ONLINE_JUDGE", "debug"),
    ] {
        let source = format!("{condition}\n#include \"debug.h\"\n#include \"missing.h\"\n#endif\n");
        assert_eq!(declared(&source, ""), inlined, "{condition}");
    }
}

#[test]
fn a_header_comes_again_where_its_first_copy_may_be_skipped() {
    let (once, guarded) = ("#include \"once.h\"\n", "#include \"guarded.h\"\n");
    for (source, copies) in [
        (format!("#ifdef A\n{once}{once}#endif\n{once}{once}"), 2),
        (format!("{once}#ifdef A\n{once}#endif\n"), 1),
        (format!("#ifdef A\n#define GUARDED\n#endif\n{guarded}{guarded}{once}"), 2),
        (format!("#define GUARDED\n#ifdef A\n#undef GUARDED\n#endif\n{guarded}{once}"), 2),
    ] {
        assert_eq!(declared(&source, "").matches("once").count(), copies, "{source}");
    }
}

#[test]
fn the_atcoder_library_stays_where_the_judge_has_it() {
    let source = "#include <atcoder/dsu>\n";
    assert_eq!(declared(source, "--for codeforces"), "dsu");
    for flags in
        ["--for atcoder", "--url https://judge.yosupo.jp/problem/unionfind", "--keep atcoder"]
    {
        assert_eq!(with_source(source).code(&format!("a.cpp {flags}")), source);
    }
    let project = with_source("\n#include <atcoder/scc>\n");
    fails(&project, "bundle a.cpp --for cses", 2, "a.cpp:2: atcoder/scc is in no include folder");
}

#[test]
fn flags_and_variables_name_include_folders_too() {
    let project = with_source("#include <deep/inner.h>\n#include <stdio.h>\n");
    project.write("judge.toml", "cpp.flags = '-I system'");
    project.write("system/stdio.h", "int standard;");
    for (name, value) in [("CXXFLAGS", "-O2 -Ilib"), ("CXX", "g++ -isystem lib"), ("CPATH", "lib")]
    {
        let mut bundle = project.judge("bundle a.cpp --no-verify");
        let inlined = contains("int inner;").and(contains("#include <stdio.h>"));
        bundle.env(name, value).assert().success().stdout(inlined);
    }
}

#[test]
fn a_failed_bundle_names_its_cause_and_writes_nothing() {
    let project = with_source("#include \"plain.h\"\n");
    project.write("plain.h", "#include \"plain.h\"");
    fails(&project, "bundle a.cpp -o out.cpp", 2, "plain.h:1: plain.h is included again and again");
    assert!(!project.path("out.cpp").exists());
}

#[test]
fn bytes_in_any_encoding_stay_as_they_are() {
    let project = with_source("");
    let header = b"auto s = \"\xc3\xd4\xb9\xac\"; // caf\xe9\n";
    project.write("迷宫.h", header);
    project.write("a.cpp", [b"// \xb8\xf6\xca\xfd\n", "#include \"迷宫.h\"\n".as_bytes()].concat());
    let bundle = project.judge("bundle a.cpp --no-verify").output().unwrap().stdout;
    let start = [b"// \xb8\xf6\xca\xfd\n", "// begin 迷宫.h\n".as_bytes(), header].concat();
    assert!(bundle.starts_with(&start), "{}", bundle.escape_ascii());
}

#[test]
#[ignore = "needs g++"]
fn a_bundle_preprocesses_to_the_same_text_under_any_macros() {
    let pieces = [
        "#include \"once.h\"",
        "#include \"guarded.h\"",
        "#include \"plain.h\"",
        "#include <deep/inner.h>",
        "#ifdef A",
        "#if B",
        "#elif A",
        "#else",
        "#endif",
        "#undef GUARDED",
        "#define GUARDED",
    ];
    let (project, mut state) = (with_source(""), 1u32);
    for _ in 0..25 {
        // For each open `#if`, whether it has had its `#else`.
        let (mut source, mut open) = (String::new(), Vec::new());
        for _ in 0..16 {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let piece = pieces[(state >> 16) as usize % pieces.len()];
            match (piece, open.last_mut()) {
                ("#ifdef A" | "#if B", _) => open.push(false),
                ("#elif A" | "#else", Some(has_else @ false)) => *has_else = piece == "#else",
                ("#endif", Some(_)) => drop(open.pop()),
                ("#elif A" | "#else" | "#endif", _) => continue,
                _ => {}
            }
            source += &format!("{piece}\n");
        }
        source += &"#endif\n".repeat(open.len());
        project.write("a.cpp", &source);
        project.write("alone/b.cpp", project.bundle("a.cpp"));
        for macros in ["", "-DA", "-DB", "-DA -DB"] {
            let words = |file: &str| {
                let text = stdout(project.command("g++", &format!("-E -P -w {macros} {file}")));
                text.split_whitespace().collect::<String>()
            };
            assert_eq!(words("alone/b.cpp"), words("a.cpp -Ilib"), "{macros}\n{source}");
        }
    }
}

#[test]
#[ignore = "needs g++ and gcc"]
fn a_bundle_is_verified_without_the_users_folders_and_macros() {
    let main = "#include <stdio.h>\nint main() { printf(\"%d\\n\", dsu); }\n";
    let project = with_source(&format!("#include <atcoder/dsu>\n{main}"));
    project.write("tests/1.in", "");
    project.write("tests/1.out", "42\n");
    for judge in ["atcoder", "codeforces"] {
        project
            .judge(&format!("bundle a.cpp --for {judge}"))
            .assert()
            .success()
            .stderr(contains("1 of 1 accepted"));
    }
    let optional = "#if __has_include(<atcoder/dsu>)\n#include <atcoder/dsu>\n#endif";
    project.write("a.cpp", format!("{optional}\n{main}"));
    project.judge("bundle a.cpp").assert().success().stderr(contains("bundled whole"));
    project.write("a.c", format!("#include \"lib/atcoder/dsu.hpp\"\n{main}"));
    project.judge("bundle a.c").assert().success().stdout(contains("int dsu = 42;"));

    project.write("judge.toml", "cpp.flags = '-I lib -Ddsu=42'");
    for hidden in ["", "#define HEADER <atcoder/dsu>\n#undef dsu\n#include HEADER\n"] {
        project.write("a.cpp", format!("{hidden}{main}"));
        let mut bundle = project.judge("bundle a.cpp");
        bundle.env("CXXFLAGS", "-isystem lib").env("CPATH", project.path("lib"));
        bundle
            .assert()
            .code(1)
            .stdout("")
            .stderr(contains("\nbundle.cpp:").or(starts_with("bundle.cpp:")));
    }
}

#[test]
#[ignore = "needs gcc"]
fn online_judge_is_defined_only_where_the_judge_defines_it() {
    let project = Project::new(
        "//- tests/1.in\n//- tests/1.out\n5\n//- out.txt\nmine\n//- a.c\n#include <stdio.h>\nint main() {\n\
         #ifndef ONLINE_JUDGE\nfreopen(\"out.txt\", \"w\", stdout);\n#endif\nputs(\"5\"); }\n",
    );
    project.judge("bundle a.c --for codeforces").assert().success();
    for judge in ["kattis", "cses"] {
        fails(&project, &format!("bundle a.c --for {judge}"), 1, "built without ONLINE_JUDGE");
    }
    assert_eq!(project.read("out.txt"), "mine\n");
}

#[test]
#[ignore = "needs g++ with C++20"]
fn the_users_flags_do_not_mislead_the_advice_on_standards() {
    let global_size =
        "#include <vector>\nusing namespace std;\nint size;\nint main() { size = 1; }";
    for (flags, code, advice) in [
        ("-std=c++14", global_size, "choose C++11 to C++14"),
        ("-std=c++14", "int main() {}", "choose C++11 or later"),
        ("-w", "struct P { int a; } p; int main() { auto [a] = p; }", "choose C++17 or later"),
    ] {
        let project = with_source(code);
        project.write("judge.toml", format!("cpp.flags = '{flags}'"));
        project.judge("bundle a.cpp").assert().success().stderr(contains(advice));
    }
}

#[test]
#[ignore = "needs g++ with C++20"]
fn the_oldest_standard_that_fits_is_named() {
    for (code, year) in [
        ("int main() { auto a = 1; }", 11),
        ("auto f = [](auto a) { return a; }; int main() {}", 14),
        ("struct P { int a; } p; int main() { auto [a] = p; }", 17),
        ("#include <set>\nint main() { return std::set<int>{}.contains(1); }", 20),
    ] {
        let said = contains(format!("standard: choose C++{year} or later"));
        with_source(code).judge("bundle a.cpp").assert().success().stderr(said);
    }
}
