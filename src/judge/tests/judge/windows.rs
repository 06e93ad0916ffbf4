//! What only Windows does: job objects, crashes as exit statuses, and `.exe`.

use std::fs;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::support::{ACTOR, Folder, Run, actor};

fn empty_case() -> Folder {
    Folder::with_case("", "")
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Windows lets nobody write to a program that runs.
fn is_running(program: &Path) -> bool {
    fs::File::options().write(true).share_mode(0).open(program).is_err()
}

#[test]
fn a_crash_is_named_and_waits_for_no_dialog() {
    empty_case().expect(&actor("segfault"), &[], "RE", "access violation");
    empty_case().expect(&actor("abort"), &[], "RE", "aborted");
}

#[test]
fn a_stack_overflow_is_named() {
    empty_case().expect(&actor("recurse 1000000000"), &[], "RE", "stack overflow");
}

#[test]
fn a_program_is_found_without_its_extension() {
    let folder = empty_case();
    fs::copy(&*ACTOR, folder.path("a.exe")).unwrap();
    // Without a part to play, the actor panics.
    for name in ["a", r".\a", "a.exe"] {
        folder.expect(name, &[], "RE", "no such part");
    }
    folder.expect(r".\a exit 0", &[], "AC", "");
}

#[test]
fn only_the_working_set_counts_and_a_childs_too() {
    let limit = ["--memory-limit", "32"];
    empty_case().expect(&actor("reserve 500"), &limit, "AC", "");
    empty_case().expect(&actor("grow"), &limit, "MLE", "more than 32 MiB");
    empty_case().expect(&actor("delegate grow"), &limit, "MLE", "more than 32 MiB");
}

#[test]
fn cpu_time_is_measured_and_a_childs_too() {
    empty_case().expect(&actor("delegate spin"), &["--time-limit", "0.2"], "TLE", "of CPU time");
}

#[test]
fn no_process_outlives_its_case() {
    for (then, flags, verdict) in [("exit", &[][..], "AC"), ("stay", &["--time-limit", "1"], "TLE")]
    {
        let folder = empty_case();
        fs::copy(&*ACTOR, folder.path("a.exe")).unwrap();
        folder.expect(&format!("./a breed . {then}"), flags, verdict, "");
        wait_until(|| !is_running(&folder.path("a.exe")));
    }
}

#[test]
fn no_process_outlives_the_judge() {
    let folder = empty_case();
    fs::copy(&*ACTOR, folder.path("a.exe")).unwrap();
    let mut command = folder.command();
    command.args(["test", "--cases", "cases", "--time-limit", "100", "--solution"]);
    let mut judge = command.arg("./a breed . stay").stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| folder.path("parent").exists());
    assert!(is_running(&folder.path("a.exe")));
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until(|| !is_running(&folder.path("a.exe")));
}

/// Prints 7, with a header from its own folder and one from an include folder.
const SEVEN: &str = "#include <bits/stdc++.h>\n#include \"v.h\"\nint main() { printf(\"%d\", V); }";

#[test]
#[ignore = "needs g++"]
fn a_source_builds_when_all_folders_have_chinese_names() {
    let folder = Folder::with_case("", "7");
    folder.write("张三/临时/empty", "");
    folder.write("库/bits/stdc++.h", "#include <stdio.h>");
    folder.write("judge.toml", "cpp.include = '库'");
    let test = |from: &str, source: &str| {
        let mut command = folder.command();
        command
            .env("XDG_CACHE_HOME", folder.path("张三/缓存"))
            .env("TMP", folder.path("张三/临时"));
        command.current_dir(folder.path(from)).args(["test", source, "--time-limit", "20"]);
        Run::of(command.arg("--cases").arg(folder.path("cases")))
    };
    for (from, source) in [("题目", "a.cpp"), ("", r"题目\a.cpp"), ("", r"题目\迷宫.cpp")] {
        let file = Path::new(from).join(source).display().to_string();
        folder.write(&file, SEVEN);
        folder.write("题目/v.h", "#define V 7");
        test(from, source).says(0, &["1 of 1"]);
        folder.write("题目/v.h", "#define V 8");
        test(from, source).says(1, &["got `8`"]);
        folder.write("题目/v.h", "");
        test(from, source).says(1, &[&format!("{source}:3")]);
    }
}

#[test]
#[ignore = "needs g++"]
fn cpp_may_recurse_deeply() {
    let folder = Folder::with_case("", "500000");
    let code = "#include <stdio.h>\n\
        int depth(int n) { volatile int ones[9] = {1}; return n ? depth(n - 1) + ones[0] : 0; }\n\
        int main() { printf(\"%d\", depth(500000)); }";
    folder.write("a.cpp", code);
    folder.expect("a.cpp", &[], "AC", "");
}

#[test]
#[ignore = "needs g++"]
fn debug_names_a_bug_without_a_sanitizer() {
    let folder = empty_case();
    for (body, words) in [
        ("v[n] = 1;", "out-of-bounds index 1"),
        ("assert(n == 7);", "a.cpp:4: assertion"),
        ("v.at(n);", "uncaught std::out_of_range"),
    ] {
        let start = "#include <cassert>\n#include <vector>\nint main(int n, char**) {";
        folder.write("a.cpp", format!("{start} std::vector<int> v(n);\n{body} }}"));
        folder.expect("a.cpp", &["--debug"], "RE", words);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_class_is_graded_only_unconfined() {
    let folder = Folder::with(&[("data/sum/1.in", "2 3"), ("data/sum/1.out", "5")]);
    let printing = |number| format!("#include <stdio.h>\nint main() {{ puts(\"{number}\"); }}");
    folder.write("source/张三/sum.cpp", printing(5));
    folder.write("source/bob/sum.cpp", printing(6));
    folder.judge(&["grade", "."]).says(2, &["--unconfined"]);
    let flags = ["--unconfined", "--format=csv", "--time-limit=20"];
    folder.judge(&[&["grade", "."], &flags[..]].concat()).says(0, &["张三,100,100", "bob,0,0"]);
}
