//! `judge init --from`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use walkdir::WalkDir;

use super::{DOUBLES, FAILS_WHEN_LARGE, MANIFEST, edit, program, recorded, script};
use crate::support::{Folder, Run, verdicts};

/// It accepts any number that is at least the answer, which no comparison would.
const CHECKER: &str = "fn main() {
    let number = |at| -> i64 {
        let file = std::env::args().nth(at).unwrap();
        std::fs::read_to_string(file).unwrap().trim().parse().unwrap()
    };
    std::process::exit(i32::from(number(2) < number(3)));
}";

fn hand_out(teacher: &Folder, student: &Folder, language: &str) -> Run {
    let to = student.path("");
    teacher.judge(&["init", to.to_str().unwrap(), "--from", ".", "--language", language])
}

/// The files in `problems/` and `testdata/`.
fn files(folder: &Folder) -> Vec<String> {
    let root = folder.path("");
    let walk =
        ["problems", "testdata"].map(|home| WalkDir::new(root.join(home)).sort_by_file_name());
    let files = walk.into_iter().flatten().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(&root).unwrap().display().to_string()).collect()
}

fn results(student: &Folder, code: &str) -> String {
    script(student, "mine.sh", code);
    verdicts(&student.judge(&["test", "double", "--solution=./mine.sh", "--format=json"]).cases())
}

#[test]
fn a_student_gets_the_statement_and_all_cases_but_nothing_that_solves_them() {
    let teacher = recorded();
    teacher.write("problems/double/README.md", "Double it. ![](figure.png)");
    for name in ["figure.png", "EDITORIAL.md", "proof.png", "old.cpp", "README.solution.cpp"] {
        teacher.write(&format!("problems/double/{name}"), "");
    }
    program(&teacher, "brute", DOUBLES);
    program(&teacher, "faulty/wa-small", FAILS_WHEN_LARGE);
    teacher.write("testdata/double/rejected/empty.txt", "");
    teacher.write("testdata/double/solution.py", "");

    let student = Folder::with(&[]);
    hand_out(&teacher, &student, "cpp").says(0, &["added 1 problem"]);
    drop(teacher);
    let expected = [
        "problems/double/README.md",
        "problems/double/figure.png",
        "problems/double/main.cpp",
        "problems/double/problem.toml",
        "testdata/double/generated/large.in",
        "testdata/double/generated/large.out",
        "testdata/double/generated/small.in",
        "testdata/double/generated/small.out",
        "testdata/double/sample.in",
        "testdata/double/sample.out",
    ];
    assert_eq!(files(&student), expected);
    assert_eq!(student.read("problems/double/main.cpp"), student.read("template/main.cpp"));
    let small_first = "sample AC, generated/small AC, generated/large WA";
    assert_eq!(results(&student, FAILS_WHEN_LARGE), small_first);
}

#[test]
fn a_statement_brings_just_the_pictures_that_it_shows() {
    let teacher = recorded();
    let statement = "![](./a/b/图%201.png) <img src='fig-answer.png'> ![](1.webp)";
    teacher.write("problems/double/题面.md", statement);
    let shown = ["1.webp", "README.zh-CN.md", "a/b/图 1.png", "fig-answer.png"];
    for name in shown.iter().chain(&["answer.png", "editorial/1.webp", "README.solution.md"]) {
        teacher.write(&format!("problems/double/{name}"), "");
    }
    let student = Folder::with(&[]);
    hand_out(&teacher, &student, "cpp").says(0, &[]);
    let files = files(&student);
    let names: Vec<_> = files.iter().flat_map(|it| it.strip_prefix("problems/double/")).collect();
    assert_eq!(names, [&shown[..], &["main.cpp", "problem.toml", "题面.md"]].concat());
}

#[test]
fn a_packages_checker_brings_only_the_sources_that_it_needs() {
    let checker = format!("mod rules;\n{CHECKER}");
    let teacher = Folder::with(&[
        ("problems/double/problem.toml", ""),
        ("testdata/double/config.yaml", "time: 20s\nchecker_type: testlib\nchecker: chk.rs"),
        ("testdata/double/chk.rs", &checker),
        ("testdata/double/rules.rs", ""),
        ("testdata/double/std.cpp", ""),
        ("testdata/double/brute.rs", ""),
        ("testdata/double/1.in", "1"),
        ("testdata/double/1.out", "2"),
    ]);
    let student = Folder::with(&[]);
    hand_out(&teacher, &student, "cpp").says(0, &["double has no statement"]);
    let files = files(&student);
    let names: Vec<_> = files.iter().flat_map(|it| it.strip_prefix("testdata/double/")).collect();
    assert_eq!(names, ["1.in", "1.out", "chk.rs", "config.yaml", "rules.rs"]);
    assert_eq!(results(&student, "echo 100"), "1 AC");
}

#[test]
fn the_teachers_settings_hold_and_a_slow_language_gets_more_time() {
    let teacher = recorded();
    teacher.write("judge.toml", "memory-limit = 77\ncompare = 'tokens'\ntime-limit = 1\n");
    for (language, seconds) in [("cpp", 20), ("java", 100), ("python", 200)] {
        let student = Folder::with(&[]);
        hand_out(&teacher, &student, language).says(0, &[]);
        let heading = format!("3 cases, {seconds} s, 77 MiB, comparing tokens");
        student.judge(&["test", "double", "--solution", "echo 0"]).says(1, &[&heading]);
    }
}

#[test]
fn a_subtask_keeps_its_generated_cases() {
    let tables = "[[subtasks]]\npoints = 30\ncases = ['sample..generated/small']\n\
        [[subtasks]]\npoints = 70\ncases = ['large']\n";
    let inline = "subtasks = [{ points = 30, cases = ['sample..generated/small'] }, \
        { points = 70, cases = ['large'] }]\n";
    for (above, below) in [("", tables), (inline, "")] {
        let teacher = recorded();
        teacher.write(MANIFEST, format!("{above}{}{below}", teacher.read(MANIFEST)));
        let student = Folder::with(&[]);
        hand_out(&teacher, &student, "cpp").says(0, &[]);
        for folder in [teacher, student] {
            script(&folder, "mine.sh", FAILS_WHEN_LARGE);
            folder.judge(&["test", "double", "--solution=./mine.sh"]).says(1, &["30 of 100"]);
        }
    }
}

#[test]
fn handing_out_again_adds_new_problems_and_keeps_the_students_work() {
    let teacher = recorded();
    let student = Folder::with(&[("README.md", "mine")]);
    hand_out(&teacher, &student, "cpp").says(0, &[]);
    student.write("problems/double/main.cpp", "mine");
    teacher.write("problems/later/README.md", "");
    hand_out(&teacher, &student, "cpp").says(0, &["added 1 problem", "as they were: double"]);
    assert_eq!(student.read("problems/double/main.cpp"), "mine");
    assert_eq!(student.read("README.md"), "mine");
    assert!(student.path("problems/later/main.cpp").is_file());
}

#[test]
fn nothing_is_written_if_a_case_cannot_be_made() {
    let teacher = recorded();
    edit(&teacher, MANIFEST, "2 5000", "3 5000");
    let student = Folder::with(&[]);
    hand_out(&teacher, &student, "cpp").says(2, &["cannot hand out double", "has the hash"]);
    assert_eq!(fs::read_dir(student.path("")).unwrap().count(), 0);
    hand_out(&teacher, &teacher, "cpp").says(2, &["the new folder itself"]);
    hand_out(&student, &teacher, "cpp").says(2, &["a folder that has problems/"]);
}

#[test]
fn a_checker_comes_built_and_is_never_replaced_by_a_comparison() {
    let teacher = recorded();
    teacher.write("problems/double/checker.rs", CHECKER);
    teacher.write("judge.toml", "protocol = 'testlib'");
    let student = Folder::with(&[]);
    hand_out(&teacher, &student, "cpp").says(0, &[]);
    assert!(!student.path("problems/double/checker.rs").exists());
    let mut built = fs::read_dir(student.path("problems/double/built")).unwrap();
    let checker: PathBuf = built.next().unwrap().unwrap().path();

    // A zip does not keep the permission to run.
    fs::set_permissions(&checker, PermissionsExt::from_mode(0o644)).unwrap();
    let by_the_checker = "sample AC, generated/small AC, generated/large WA";
    assert_eq!(results(&student, "echo 100"), by_the_checker);
    let friend = Folder::with(&[]);
    hand_out(&student, &friend, "python").says(0, &[]);
    assert_eq!(results(&friend, "echo 100"), by_the_checker);

    fs::write(&checker, b"MZ\0\0").unwrap();
    student.judge(&["test", "double"]).says(2, &["is damaged"]);
    fs::rename(&checker, checker.with_file_name("checker-x86_64-windows.exe")).unwrap();
    student.judge(&["test", "double"]).says(2, &["cannot run on this system", "--target"]);
}

#[test]
fn a_checker_that_is_a_script_is_copied() {
    let teacher = recorded();
    program(&teacher, "checker", "[ $(cat \"$2\") -ge 0 ]");
    let student = Folder::with(&[]);
    hand_out(&teacher, &student, "cpp").says(0, &["is copied as it is"]);
    assert_eq!(results(&student, "echo 0"), "sample AC, generated/small AC, generated/large AC");
}

#[test]
#[ignore = "needs python3"]
fn a_checker_brings_its_modules_unless_one_is_the_brute_force() {
    let teacher = recorded();
    teacher.write("problems/double/checker.py", "import rules\n");
    teacher.write(
        "problems/double/rules.py",
        "import sys\nsys.exit(int(open(sys.argv[2]).read()) < 0)\n",
    );
    let student = Folder::with(&[]);
    hand_out(&teacher, &student, "cpp").says(0, &[]);
    assert_eq!(results(&student, "echo 0"), "sample AC, generated/small AC, generated/large AC");

    teacher.write("problems/double/rules.py", "import brute\n");
    teacher.write("problems/double/brute.py", "");
    hand_out(&teacher, &Folder::with(&[]), "cpp").says(2, &["which students must not get"]);
}
