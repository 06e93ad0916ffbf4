//! A planted bug is named at its line, with `--debug` and where possible without.

use crate::support::{Folder, Run};

/// Each program has its bug in the line that says `BUG`, after 1000 lines of debug prints.
fn names_the_line(file: &str, programs: &[(String, &str, &str)], flags: &[&str]) {
    let folder = Folder::with_case("5\n", "5\n");
    for (code, verdict, what) in programs {
        folder.write(file, code);
        let line = code.lines().position(|line| line.contains("BUG")).map(|index| index + 1);
        let place = line.map(|line| format!("{file}:{line}: ")).unwrap_or_default();
        let case = folder.expect(file, flags, verdict, what);
        assert!(case["message"].as_str().unwrap().starts_with(&place), "not at {place}{case}");
    }
}

#[cfg(unix)]
fn cpp(body: &str) -> String {
    format!(
        "#include <cstdio>\n#include <vector>\nint deep(int n);\nint main() {{\n  int n; scanf(\"%d\", &n);\n  \
         for (int i = 0; i < 1000; i++) fprintf(stderr, \"a debug print, number %d\\n\", i);\n  \
         printf(\"%d\\n\", n); fflush(stdout);\n{body}\n}}\n"
    )
}

// MinGW has no sanitizers.
#[cfg(unix)]
#[test]
#[ignore = "needs g++"]
fn bugs_in_cpp_are_named() {
    let programs = [
        (cpp("std::vector<int> v(n);\nv[n] = 1; // BUG"), "RE", "out-of-bounds index 5"),
        (cpp("int a[5] = {};\nn = a[n]; // BUG"), "RE", "index 5 out of bounds"),
        (cpp("int* a = new int[n];\nn = a[n]; // BUG"), "RE", "heap-buffer-overflow"),
        (cpp("n *= 1000000000; // BUG"), "RE", "signed integer overflow"),
        (cpp("n = 1 / (n - 5); // BUG"), "RE", "division by zero"),
        (cpp("int* p = nullptr;\n*p = 1; // BUG"), "RE", "null pointer"),
        (cpp("std::vector<int>(n).at(n); // BUG"), "RE", "uncaught std::out_of_range"),
        (
            cpp("deep(n); } int deep(int n) {\nreturn deep(n + 1) + 1; // BUG"),
            "MLE",
            "endless recursion",
        ),
        (cpp("std::vector<char> v(1LL << 50);"), "MLE", "more memory"),
        (cpp("for (int i = 0; i < 9; i++) new int[n];"), "AC", ""),
    ];
    names_the_line("a b.cpp", &programs, &["--debug", "--memory-limit", "16"]);
}

fn rust(body: &str) -> String {
    format!(
        "fn main() {{\n  let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n  \
         (0..1000).for_each(|i| eprintln!(\"a debug print, number {{i}}\"));\n  println!(\"{{n}}\");\n{body}\n}}\n"
    )
}

#[test]
fn bugs_in_rust_are_named() {
    let index = (rust("vec![0; 5][n as usize]; // BUG"), "RE", "index out of bounds");
    let programs = [
        (rust("let _ = n + i32::MAX; // BUG"), "RE", "attempt to add with overflow"),
        // This panic's own place is in the standard library.
        (rust("let _: i32 = [n, i32::MAX].iter().sum(); // BUG"), "RE", "with overflow"),
        (rust("std::thread::spawn(|| panic!(\"aside\")).join().ok(); // BUG"), "RE", "aside"),
        index.clone(),
    ];
    names_the_line("main.rs", &programs, &["--debug"]);
    names_the_line("main.rs", &[index], &[]);
}

#[test]
fn a_cell_outside_a_grid_is_named_in_the_solution_and_not_in_the_library() {
    let folder = Folder::with_case("5\n", "5\n");
    let library = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../ripple");
    for file in
        walkdir::WalkDir::new(&library).into_iter().flatten().filter(|it| it.path().is_file())
    {
        let name = file.path().strip_prefix(&library).unwrap().display();
        folder.write(&format!("src/ripple/{name}"), std::fs::read(file.path()).unwrap());
    }
    folder.write("problems/.keep", "");
    folder.write("main.rs", rust("ripple::Grid::filled((5, 5), 0)[(0, n as usize)];"));
    folder.expect("main.rs", &["--debug"], "RE", "main.rs:5: ");
}

#[test]
#[cfg(target_os = "linux")]
fn endless_recursion_is_named_without_debug_too() {
    let body = "fn deep(n: i32) -> i32 { std::hint::black_box(deep(n + 1)) + 1 } deep(n);";
    for flags in [&["--memory-limit", "16"][..], &["--memory-limit", "16", "--debug"]] {
        names_the_line("a.rs", &[(rust(body), "MLE", "endless recursion")], flags);
    }
}

#[test]
fn a_backtrace_that_the_environment_asks_for_is_no_mle() {
    let folder = Folder::with(&[
        ("a.rs", "fn main() { panic!(\"no\") }"),
        ("tests/1.in", ""),
        ("tests/1.out", ""),
    ]);
    let mut command = folder.command();
    command.env("RUST_BACKTRACE", "1").args([
        "test",
        "a.rs",
        "--memory-limit",
        "8",
        "--time-limit",
        "20",
    ]);
    Run::of(&mut command).says(1, &["RE 1: a.rs:1: no", "at a.rs:1 | fn main()"]);
}

#[test]
#[ignore = "needs python3"]
fn bugs_in_python_are_named() {
    let python = |body: &str| {
        format!(
            "import sys, heapq, random, threading\nprint('a debug print\\n' * 1000, file=sys.stderr)\n{body}\n"
        )
    };
    let programs = [
        (python("def f():\n    return [][0]  # BUG\nf()"), "RE", "IndexError"),
        (python("random.choice([])  # BUG"), "RE", "IndexError"),
        (python("def f(n):\n    return f(n + 1)  # BUG\nf(0)"), "RE", "endless recursion"),
        (python("bytearray(1 << 60)"), "MLE", "more memory"),
        (
            python(
                "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()\nprint(5)",
            ),
            "AC",
            "",
        ),
    ];
    names_the_line("a.py", &programs, &[]);
    names_the_line("a.py", &programs, &["--debug"]);
    let unbounded = python("sys.setrecursionlimit(10**9)\ndef f(): f()\nf()");
    names_the_line("a.py", &[(unbounded, "MLE", "endless recursion")], &["--memory-limit", "32"]);
    // The process exits 0 when only a thread dies.
    let thread = python("def main():\n    1 / 0  # BUG\nthreading.Thread(target=main).start()");
    names_the_line("a.py", &[(thread.clone(), "WA", "ZeroDivisionError")], &[]);
    names_the_line("a.py", &[(thread, "RE", "ZeroDivisionError")], &["--debug"]);
}

#[test]
#[ignore = "needs a JDK"]
fn bugs_in_java_are_named() {
    let java = |body: &str| {
        format!(
            "public class Main {{ public static void main(String[] a) {{\n  \
             for (int i = 0; i < 1000; i++) System.err.println(\"a debug print\");\n{body}\n}} }}"
        )
    };
    let programs = [
        (java("new java.util.ArrayList<>().get(5); // BUG"), "RE", "IndexOutOfBoundsException"),
        (
            java("new Thread(() -> System.out.print(new long[1 << 28])).start(); // BUG"),
            "MLE",
            "OutOfMemoryError",
        ),
        (java("f(); } static void f() {\nf(); // BUG"), "MLE", "endless recursion"),
    ];
    names_the_line("a.java", &programs, &["--memory-limit", "16"]);
    names_the_line(
        "a.java",
        &[(java("assert a.length > 0; // BUG"), "RE", "AssertionError")],
        &["--debug"],
    );
}

#[test]
fn stderr_and_warnings_of_accepted_cases_are_shown_only_with_debug() {
    let code = "fn main() { let unused = 1; eprintln!(\"on a judge: {}\", cfg!(ONLINE_JUDGE)); }";
    let folder = Folder::with(&[("a.rs", code), ("tests/1.in", ""), ("tests/1.out", "")]);
    let plain = folder.judge(&["test", "a.rs"]);
    plain.says(0, &["stderr of 1 accepted case is not shown", "the compiler gave warnings"]);
    assert!(!plain.stdout.contains("unused") && !plain.stdout.contains("on a judge"), "{plain:?}");
    let words = ["on a judge: false", "unused variable", "relaxed the limits of 2 s, 256 MiB"];
    folder.judge(&["test", "a.rs", "--debug"]).says(0, &words);
    folder.write("tests/1.out", "1");
    let words = ["on a judge: true", "unused variable", "test a.rs --case 1 --debug"];
    folder.judge(&["test", "a.rs"]).says(1, &words);
}

// MinGW has no sanitizers.
#[cfg(unix)]
#[test]
#[ignore = "needs g++"]
fn a_sanitizer_that_lets_the_program_go_on_is_never_hidden() {
    let folder = Folder::with_case("5\n", "5\n");
    let flood = "for (int i = 0; i < 99999; i++) fputs(\"more debug prints\\n\", stderr);";
    folder.write("a.cpp", cpp(&format!("n *= 1000000000;\n{flood}\nreturn n == 7;")));
    folder.write("judge.toml", "[cpp]\nflags = '-fsanitize=undefined -O0'\ndebug-flags = []");
    folder.test("a.cpp", &[]).says(0, &["a.cpp:8:", "signed integer overflow"]);
    folder.expect("a.cpp", &["--debug"], "RE", "a.cpp:8: signed integer overflow");
}

#[test]
#[ignore = "needs gcc"]
fn freopen_and_a_missing_debug_header_do_no_harm() {
    let folder = Folder::with_case("5\n", "5\n");
    folder.write("input.txt", "6\n");
    folder.write("output.txt", "mine");
    let program = |start: &str, guard: &str, output: &str| {
        format!(
            "#include <stdio.h>\n{start}\nint main() {{\n{guard}\nfreopen(\"input.txt\", \"r\", stdin); \
             freopen(\"{output}\", \"w\", stdout);\n#endif\nint n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", n); }}"
        )
    };
    let local = "#ifndef ONLINE_JUDGE";
    folder.write("a.c", program("#ifdef LOCAL\n#include \"debug.h\"\n#endif", local, "output.txt"));
    let words =
        ["without LOCAL, since the header debug.h is missing", "output.txt counts as the output"];
    folder.test("a.c", &["--debug"]).says(0, &words);
    let whole_path = folder.path("output.txt").display().to_string().replace('\\', "/");
    folder.write("a.c", program("", local, &whole_path));
    folder.test("a.c", &["--debug"]).says(0, &["built with ONLINE_JUDGE"]);
    // However the call is reached, no file of the user's is opened.
    let call = format!("freopen(\n\"{whole_path}\", \"w\", stdout);");
    folder.write("local.h", format!("__attribute__((constructor)) void files() {{ {call} }}"));
    for start in [
        format!("void files() {{ {call} }}\n{local}\n#define SETUP files();\n#endif"),
        "#ifdef LOCAL\n#include \"local.h\"\n#endif".to_owned(),
        format!("{local}\n#define SETUP freopen(\"error.txt\", \"w\", stderr);\n#endif"),
    ] {
        let main = "int main() {\n#ifdef SETUP\nSETUP\n#endif\nputs(\"5\"); }";
        folder.write("a.c", format!("#include <stdio.h>\n{start}\n{main}"));
        folder.test("a.c", &["--debug"]).says(0, &["built with ONLINE_JUDGE"]);
    }
    let opened = format!("{local}\nout = fopen(\"{whole_path}\", \"w\");\n#endif");
    folder.write(
        "a.c",
        format!(
            "#include <stdio.h>\nint main() {{ FILE* out = stdout;\n{opened}\nfputs(\"5\", out); }}"
        ),
    );
    folder.test("a.c", &["--debug"]).says(0, &["built with ONLINE_JUDGE"]);
    // On the judge this one would print nothing.
    folder.write("a.c", program("", "#if 1", "output.txt"));
    folder.expect("a.c", &["--debug"], "WA", "wrote the file output.txt and printed nothing");
    assert_eq!(folder.read("output.txt"), "mine");
}

#[test]
#[ignore = "needs gcc"]
fn a_sanitizer_that_is_missing_is_left_out_with_a_note() {
    let folder = Folder::with_case("", "");
    folder.write("a.c", "int main() {}");
    folder.write("judge.toml", "[c]\ndebug-flags = '-g -fsanitize=unheard-of'");
    folder.test("a.c", &["--debug"]).says(0, &["built without -fsanitize=unheard-of"]);
}

#[test]
#[ignore = "needs gcc"]
#[cfg(target_os = "linux")]
fn the_users_usual_flags_do_not_undo_a_debug_build() {
    let folder = Folder::with_case("", "");
    let header = "#ifdef LOCAL\n#include \"debug.h\"\n#endif\n#include <stdlib.h>";
    folder.write("a.c", format!("{header}\nint main() {{ int* p = malloc(4); p[1] = 0; }}"));
    let mut command = folder.command();
    command
        .args(["test", "a.c", "--cases", "cases", "--debug"])
        .env("CFLAGS", "-static -s -DLOCAL");
    Run::of(&mut command).says(1, &["RE 1: a.c:5: heap-buffer-overflow", "built without LOCAL"]);
}

#[test]
#[ignore = "needs g++"]
#[cfg(target_os = "linux")]
fn an_ordered_multiset_passes_and_a_bad_index_beside_it_is_found() {
    let folder = Folder::with(&[
        ("cases/fine.in", "0"),
        ("cases/fine.out", "2"),
        ("cases/past.in", "1"),
        ("cases/past.out", "2"),
    ]);
    let code = "#include <ext/pb_ds/assoc_container.hpp>\n#include <iostream>\n#include <vector>\n\
        int main() { __gnu_pbds::tree<int, __gnu_pbds::null_type, std::less_equal<int>> set;\n\
        int at; std::cin >> at; std::vector<int> v(1); v.reserve(9);\n\
        set.insert(v[at]); set.insert(0); std::cout << set.size(); }";
    folder.write("a.cpp", code);
    folder.test("a.cpp", &["--debug"]).says(1, &["1 of 2 accepted", "RE past: a.cpp:6: assertion"]);
}
