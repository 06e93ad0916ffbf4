//! Programs are built as the user has set it up, and the machine's faults are no CE.

use crate::support::{Folder, Run};

/// `judge test` with these variables set.
fn test_with(folder: &Folder, file: &str, variables: &[(&str, &str)]) -> Run {
    let arguments = ["test", file, "--cases", "cases", "--time-limit", "20"];
    Run::of(folder.command().envs(variables.iter().copied()).args(arguments))
}

#[cfg(unix)]
fn write_script(folder: &Folder, name: &str, body: &str) {
    folder.write(name, format!("#!/bin/sh\n{body}\n"));
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(folder.path(name), executable).unwrap();
}

#[test]
#[ignore = "needs g++"]
fn the_users_flags_win_and_the_rerun_line_has_them() {
    let folder = Folder::with_case("", "202002");
    folder.write("lib/show.h", "#include <cstdio>\n#define SHOW std::printf(\"%ld\", __cplusplus)");
    folder.write("a.cpp", "#include <show.h>\nint main() { SHOW; }");
    folder
        .write("judge.toml", "[cpp]\ninclude = 'lib'\nflags = '--std=c++98'\ncompiler = 'no-such'");
    test_with(&folder, "a.cpp", &[]).says(2, &["cannot run `no-such`"]);
    test_with(&folder, "a.cpp", &[("CXX", "g++")]).says(1, &["got `199711`"]);
    let named = ("CXX", "g++ -std=c++14");
    test_with(&folder, "a.cpp", &[named]).says(1, &["got `201402`", "CXX='g++ -std=c++14'"]);
    test_with(&folder, "a.cpp", &[named, ("CXXFLAGS", "-std=c++11")]).says(1, &["got `201103`"]);
}

#[test]
fn rust_takes_options_that_may_not_come_twice() {
    let folder = Folder::with_case("", "true");
    folder.write(
        "a.rs",
        "fn main() { let async = cfg!(debug_assertions); println!(\"{}\", async); }",
    );
    folder.write("judge.toml", "rust.flags = '--edition 2015 -C opt-level=0'");
    folder.expect("a.rs", &[], "AC", "");
}

#[test]
fn a_binary_of_a_cargo_project_gets_its_dependencies() {
    let folder = Folder::with_case("", "-2");
    let package =
        |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    folder
        .write("Cargo.toml", package("mine") + "[dependencies]\ntwice.path = 'twice'\n[workspace]");
    folder.write("twice/Cargo.toml", package("twice"));
    folder.write("twice/src/lib.rs", "pub fn of(n: i32) -> i32 { n * 2 }");
    folder.write("src/bin/a.rs", "fn main() {\n    println!(\"{}\", twice::of(i32::MAX));\n}");
    folder.expect("src/bin/a.rs", &[], "AC", "");
    folder.expect("src/bin/a.rs", &["--debug"], "RE", "a.rs:2: attempt to multiply with overflow");
    folder.write("judge.toml", "rust.flags = '--cfg mine'");
    folder.write("src/bin/a.rs", "#[cfg(mine)] fn main() { println!(\"-2\") }");
    folder.expect("src/bin/a.rs", &[], "AC", "");
}

#[test]
#[cfg(unix)]
fn a_new_toolchain_behind_the_same_file_is_noticed() {
    let folder = Folder::with_case("", "true");
    write_script(
        &folder,
        "proxy",
        "[ \"$1\" = --version ] && exec cat version\nexec rustc --cfg \"$(cat version)\" \"$@\"",
    );
    folder.write("judge.toml", "rust.compiler = './proxy'");
    folder.write("a.rs", "fn main() { println!(\"{}\", cfg!(old)); }");
    for (version, verdict) in [("old", "AC"), ("new", "WA")] {
        folder.write("version", version);
        folder.expect("a.rs", &[], verdict, "");
    }
}

#[test]
#[cfg(unix)]
fn a_compiler_or_python_that_the_machine_fails_gives_no_ce() {
    let folder = Folder::with_case("", "");
    for (file, variable, body, words) in [
        ("a.c", "CC", "echo 'as: No space left on device' >&2; exit 1", "on this machine"),
        ("a.c", "CC", "kill -9 $$", "was stopped"),
        (
            "a.py",
            "PYTHON",
            "echo 'Python was not found; see the Store' >&2; exit 49",
            "install Python",
        ),
    ] {
        folder.write(file, "");
        write_script(&folder, "tool", body);
        test_with(&folder, file, &[(variable, "./tool")]).says(2, &[words]);
    }
}

#[test]
#[ignore = "needs g++"]
fn the_standard_header_is_precompiled_from_the_second_build_and_changes_nothing() {
    let folder = Folder::with_case("", "");
    let precompiled = || {
        let files = walkdir::WalkDir::new(folder.path(".cache")).into_iter().flatten();
        files.filter(|file| file.path().extension().is_some_and(|it| it == "gch")).count()
    };
    // A small header of that name, so that the test is quick.
    let header = |code: u8| {
        format!("#pragma once\n#ifndef CODE\n#define CODE {code}\n#endif\nconst int code = CODE;\n")
    };
    folder.write("lib/bits/stdc++.h", header(3));
    folder.write("judge.toml", "cpp.include = 'lib'");
    let exits = |start: &str, status: &str| {
        folder.write(
            "a.cpp",
            format!("{start}\n#include <bits/stdc++.h>\nint main() {{ return code; }}"),
        );
        folder.expect("a.cpp", &[], "RE", &format!("exit status {status}"));
    };
    exits("// first", "3");
    assert_eq!(precompiled(), 0);
    exits("// second", "3");
    assert_eq!(precompiled(), 1);
    folder.write("lib/bits/stdc++.h", header(4));
    exits("// second", "4");
    exits("#define CODE 5", "5");

    // In quotes, the name stands for a file beside the source if there is one.
    let quoted = "#define OTHER\n#include \"bits/stdc++.h\"";
    let before = precompiled();
    exits(&format!("{quoted} // first"), "4");
    exits(&format!("{quoted} // second"), "4");
    assert_eq!(precompiled(), before + 1);
    folder.write("bits/stdc++.h", header(6));
    folder.write("a.cpp", format!("{quoted}\nint main() {{ return code; }}"));
    folder.expect("a.cpp", &[], "RE", "exit status 6");
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_without_the_standard_header_gets_ours() {
    let folder = Folder::with_case("", "7");
    folder.write("library/cstdio", "extern \"C\" int puts(const char*);");
    folder.write("judge.toml", "cpp.flags = '-nostdinc -isystem library'");
    folder.write("a.cpp", "#include <bits/stdc++.h>\nint main() { puts(\"7\"); }");
    folder.expect("a.cpp", &[], "AC", "");
}

#[test]
#[ignore = "needs a JDK"]
fn java_starts_the_class_that_has_main_whatever_the_text_or_the_locale_says() {
    let folder = Folder::with_case("é\n", "1 é 0.5");
    folder.write(
        "my-try.java",
        "/*\npublic class Main {}\n*/ class A { static long main = 1L << 40; void main(int n) {} }\n\
         public\ninterface Z { static void main(String[] a) { String s = new java.util.Scanner(System.in).next();\n\
         System.out.printf(\"%d %s %.1f\", s.length(), s, Half.of(1)); } }",
    );
    let half = |by: u8| {
        format!(
            "class Half {{ static double of(double x) {{ return x / {by}; }} public static void main(String[] a) {{}} }}"
        )
    };
    folder.write("Half.java", half(2));
    let locale = [("LC_ALL", "C"), ("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE")];
    test_with(&folder, "my-try.java", &locale).says(0, &[]);
    folder.write("Half.java", half(5));
    test_with(&folder, "my-try.java", &locale).says(1, &["0.2"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_may_keep_as_much_as_the_limit_and_no_more() {
    let folder = Folder::with(&[("cases/fits.in", "58"), ("cases/over.in", "66")]);
    folder.write("cases/fits.out", "");
    folder.write("cases/over.out", "");
    folder.write(
        "Main.java",
        "public class Main { static byte[] live, garbage; public static void main(String[] a) {\n\
         live = new byte[new java.util.Scanner(System.in).nextInt() << 20];\n\
         for (int i = 0; i < 300; i++) garbage = new byte[1 << 20]; } }",
    );
    let cases = folder.cases("Main.java", &["--memory-limit", "64"]);
    assert_eq!(crate::support::verdicts(&cases), "fits AC, over MLE");
}

#[test]
#[ignore = "needs gcc"]
fn a_header_that_appears_or_a_second_source_is_noticed() {
    let folder = Folder::with_case("", "");
    let exits = |status: u8| folder.expect("a.c", &[], "RE", &format!("exit status {status}"));
    folder.write("judge.toml", "c.include = 'lib'");
    folder.write("lib/other.h", "");
    let code = "#if __has_include(\"k.h\")\n#include \"k.h\"\n#else\n#define K 3\n#endif\nint main() { return K; }";
    folder.write("a.c", code);
    exits(3);
    folder.write("lib/k.h", "#define K 4");
    exits(4);
    folder.write("k.h", "#define K 5");
    exits(5);
    folder.write("judge.toml", "c.flags = 'grader.c'");
    folder.write("k.h", "extern int K;");
    for status in [6, 7] {
        folder.write("grader.c", format!("int K = {status};"));
        exits(status);
    }
}

#[test]
fn a_variable_that_rust_compiles_in_is_noticed() {
    let folder = Folder::with_case("", "true");
    folder.write("a.rs", "fn main() { println!(\"{}\", option_env!(\"MINE\").is_some()); }");
    test_with(&folder, "a.rs", &[("MINE", "1")]).says(0, &[]);
    test_with(&folder, "a.rs", &[]).says(1, &["got `false`"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_not_misled_by_other_files_in_the_folder() {
    let folder = Folder::with_case("7", "7");
    let class = |name: &str, value: &str| {
        format!(
            "class {name} {{ public static void main(String[] a) {{ System.out.println({value}); }} }}"
        )
    };
    folder.write("Main.java", class("Main", "1"));
    folder.write("Scanner.class", "left over");
    let main = class("Main", "new Scanner(System.in).next()");
    folder.write("b.java", format!("import java.util.*; {main} {}", class("Gen", "2")));
    folder.expect("b.java", &[], "AC", "");
}

#[test]
#[ignore = "needs gcc"]
fn an_include_flag_in_judge_toml_counts_from_that_file() {
    let folder = Folder::with(&[
        ("judge.toml", "c.flags = '-Ione -I two'"),
        ("one/a.h", ""),
        ("two/b.h", ""),
        ("below/a.c", "#include <a.h>\n#include <b.h>\nint main() {}"),
        ("below/tests/1.in", ""),
        ("below/tests/1.out", ""),
    ]);
    let mut command = folder.command();
    Run::of(command.current_dir(folder.path("below")).args(["test", "a.c"])).says(0, &["1 of 1"]);
}
