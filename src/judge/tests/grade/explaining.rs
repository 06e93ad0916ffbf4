//! Why points were lost, and what a repair would earn.

use crate::class::{HALF_RIGHT, RIGHT, Results, class, grade};

fn with_files(input: &str, output: &str) -> String {
    format!("read a b < {input}; echo $((a + b)) > {output}")
}

#[test]
fn a_misplaced_source_earns_nothing_and_shows_what_it_would() {
    let folder = class(&[
        ("txt/sum.sh.txt", RIGHT),
        ("twice/sum.sh.sh", RIGHT),
        ("case/sum/Sum.sh", HALF_RIGHT),
        ("deep/sum/新建文件夹/sum.sh", RIGHT),
        ("typo/smu/smu.sh", RIGHT),
        ("unnamed/sum/untitled1.sh", RIGHT),
        ("useless/sum1.sh", "echo no"),
        ("binary/sum.exe", "MZ"),
        ("other/product.sh", RIGHT),
        ("other/sum/product.sh", RIGHT),
        ("both/sum.sh", RIGHT),
        ("both/sum/sum.sh", HALF_RIGHT),
    ]);
    folder.write("class/data/product/1.in", "2 3");
    folder.write("class/data/product/1.out", "6");
    let results = Results::of(&folder, &["-p", "sum", "-p", "product"]);
    let named = |name: &str| format!("the source is named `{name}`, not `sum.sh`");
    let at = |path: &str| format!("the source is at `{path}`, not at `sum/sum.sh`");
    results.expect("txt", 0.0, Some(100.0), &named("sum.sh.txt"));
    results.expect("twice", 0.0, Some(100.0), &named("sum.sh.sh"));
    results.expect("case", 0.0, Some(50.0), &named("Sum.sh"));
    results.expect("deep", 0.0, Some(100.0), &at("sum/新建文件夹/sum.sh"));
    results.expect("typo", 0.0, Some(100.0), &at("smu/smu.sh"));
    results.expect("unnamed", 0.0, Some(100.0), &named("untitled1.sh"));
    results.expect("useless", 0.0, None, &named("sum1.sh"));
    results.expect("binary", 0.0, None, "there is no source, only `sum.exe`");
    results.expect("other", 0.0, None, "");
    results.expect("both", 50.0, None, "`sum/sum.sh` was graded, and `sum.sh` was not");
    assert!(results.ranking().starts_with("1 both 50, 2 binary 0, 2 case 0"));
}

#[test]
fn a_source_under_any_name_is_known_by_its_points() {
    let folder = class(&[
        ("unnamed/T1.sh", "echo no"),
        ("unnamed/T2.sh", RIGHT),
        ("helper/sum/gen.sh", "echo no"),
        ("helper/sum/main.sh", RIGHT),
        ("scratch/T1.sh", "echo no"),
    ]);
    let results = Results::of(&folder, &[]);
    results.expect("unnamed", 0.0, Some(100.0), "the source is named `T2.sh`, not `sum.sh`");
    results.expect("helper", 0.0, Some(100.0), "the source is named `main.sh`, not `sum.sh`");
    results.expect("scratch", 0.0, None, "");
}

#[test]
fn a_program_that_stops_at_a_missing_input_is_repaired_too() {
    let stopping = |output| format!("read a b < sum1.in || exit 1; echo $((a + b)) > {output}");
    let folder =
        class(&[("once/sum.sh", &stopping("sum.out")), ("twice/sum.sh", &stopping("sum1.out"))]);
    let results = Results::of(&folder, &["--named-files"]);
    let reading = "it opens `sum1.in` to read, not `sum.in`";
    results.expect("once", 0.0, Some(100.0), reading);
    let both = format!("{reading}, and opens `sum1.out` to write, not `sum.out`");
    results.expect("twice", 0.0, Some(100.0), &both);
}

#[test]
#[ignore = "needs python3"]
fn the_files_that_an_interpreter_opens_are_not_the_students() {
    let folder = class(&[
        ("wrong/sum.py", "print(-1)"),
        ("streams/sum.py", "print(sum(map(int, input().split())))"),
    ]);
    Results::of(&folder, &[]).expect("wrong", 0.0, None, "");
    let remark = "it does not use the files `sum.in` and `sum.out`";
    Results::of(&folder, &["--named-files"]).expect("streams", 0.0, Some(100.0), remark);
}

#[test]
fn wrong_files_are_seen_in_the_run_and_not_in_the_text() {
    let folder = class(&[
        ("right/sum.sh", &format!("# sum1.in\n{}", with_files("./sum.in", "sum.out"))),
        ("sample/sum.sh", &format!("n=1; {}", with_files("sum$n.in", "sum.out"))),
        ("ans/sum.sh", &with_files("sum.in", "sum.ans")),
        ("streams/sum.sh", RIGHT),
        ("prints/sum.sh", "read a b < sum.in; echo $((a + b))"),
        ("folder/sum.sh", &with_files("/no/such/sum.in", "sum.out")),
        ("wrong/sum.sh", "read a b < sum.in; echo no > sum.out"),
        ("twofold/sum1.sh", &with_files("sum1.in", "sum1.out")),
    ]);
    let results = Results::of(&folder, &["--named-files"]);
    let full = Some(100.0);
    results.expect("right", 100.0, None, "");
    // With nothing to read, the shell takes both numbers for 0, and passes the first case.
    results.expect("sample", 25.0, full, "it opens `sum1.in` to read, not `sum.in`");
    results.expect("folder", 25.0, full, "it opens `/no/such/sum.in` to read, not `sum.in`");
    results.expect("ans", 0.0, full, "it opens `sum.ans` to write, not `sum.out`");
    results.expect("streams", 0.0, full, "it does not use the files `sum.in` and `sum.out`");
    results.expect("prints", 0.0, full, "it does not open `sum.out` to write");
    results.expect("wrong", 0.0, None, "");
    let both = "the source is named `sum1.sh`, not `sum.sh`; \
        it opens `sum1.in` to read, not `sum.in`, and opens `sum1.out` to write, not `sum.out`";
    results.expect("twofold", 0.0, full, both);

    let unwatched = Results::of(&folder, &["--named-files", "--unconfined"]);
    unwatched.expect("streams", 0.0, full, "it does not use the files `sum.in` and `sum.out`");
    unwatched.expect("wrong", 0.0, None, "");
}

#[test]
fn a_teacher_who_forgot_the_named_files_is_told() {
    let files = with_files("sum.in", "sum.out");
    let logger = "read a b; echo $a > log.txt; echo no";
    let folder = class(&[("ada/sum.sh", &files), ("bob/sum.sh", &files), ("cy/sum.sh", logger)]);
    let words = ["it opens `sum.in` to read, not standard input", "--named-files"];
    grade(&folder, &[]).says(0, &words);
    Results::of(&folder, &[]).expect("cy", 0.0, None, "");
}

#[test]
#[ignore = "needs g++"]
fn cpp_is_built_as_in_the_contest_and_a_crash_gets_its_line() {
    let program = |above: &str, step: &str| {
        format!(
            "#include <bits/stdc++.h>\nusing namespace std;\n{above}\nint main() {{\n\
             #ifndef ONLINE_JUDGE\nfreopen(\"sum.in\", \"r\", stdin); freopen(\"sum.out\", \"w\", stdout);\n\
             #endif\nint a, b; cin >> a >> b;\n{step}\ncout << a + b << endl; }}"
        )
    };
    let folder = class(&[
        ("old/sum.cpp", &program("int size, data, requires, byte;", "size = data = byte = 1;")),
        ("new/sum.cpp", &program("", "vector v{a, b}; ranges::sort(v);")),
        ("crash/sum.cpp", &program("int *volatile nowhere;", "if (a == 5) *nowhere = 1;")),
        ("broken/sum.cpp", &program("int size; int f() { puts(\"error\"); }", "size = 1; c = 1;")),
    ]);
    let results = Results::of(&folder, &["--named-files"]);
    results.expect("old", 100.0, None, "");
    results.expect("new", 100.0, None, "");
    let remark = |name| results.grade(name)["remarks"][0]["text"].as_str().unwrap();
    assert_eq!(results.grade("crash")["score"], 75.0);
    assert!(remark("crash").starts_with("it crashes on case 4, at sum.cpp:9: segmentation fault"));
    assert!(remark("broken").starts_with("it does not compile: sum.cpp:9:11: error: "));
}

#[test]
#[ignore = "needs python3, a JDK and node"]
fn other_languages_run_confined() {
    let java = "public class Main { public static void main(String[] words) { \
        java.util.Scanner in = new java.util.Scanner(System.in); \
        System.out.println(in.nextInt() + in.nextInt()); } }";
    let node = "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');\
        console.log(`${+a + +b}`)";
    let python = "a, b = map(int, input().split())\nprint((a + b) * a // a)";
    let folder = class(&[("j/sum.java", java), ("n/sum.js", node), ("p/sum.py", python)]);
    let results = Results::of(&folder, &[]);
    results.expect("j", 100.0, None, "");
    results.expect("n", 100.0, None, "");
    let crash = "it crashes on case 1, at sum.py:2: ZeroDivisionError";
    assert!(results.grade("p")["remarks"][0]["text"].as_str().unwrap().starts_with(crash));
    assert_eq!(results.grade("p")["score"], 75.0);
}

#[test]
#[ignore = "needs Go"]
fn go_builds_and_runs_confined() {
    let right = "package main\nimport \"fmt\"\n\
        func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }";
    Results::of(&class(&[("ada/sum.go", right)]), &[]).expect("ada", 100.0, None, "");
}
