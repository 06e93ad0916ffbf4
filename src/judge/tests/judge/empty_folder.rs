//! Every run has an empty folder of its own, and gets none of the shell's switches.

use crate::support::{ACTOR, Folder, Run, verdicts};

/// Prints how many files it finds in its folder and the one above, and leaves one in each.
const LITTERER: &str = r#"fn main() {
    let count = |folder| std::fs::read_dir(folder).unwrap().count();
    println!("{} {}", count("."), count(".."));
    std::fs::write("litter", "").unwrap();
    std::fs::write("../litter", "").unwrap();
}"#;

#[test]
fn no_run_sees_the_leftovers_of_another() {
    let folder = Folder::with(&[("a.rs", LITTERER)]);
    for case in 1..=4 {
        folder.write(&format!("cases/{case}.in"), "");
        folder.write(&format!("cases/{case}.out"), "0 1");
    }
    for jobs in ["1", "2"] {
        assert_eq!(verdicts(&folder.cases("a.rs", &["-j", jobs])), "1 AC, 2 AC, 3 AC, 4 AC");
    }
    folder.judge(&["run", "a.rs"]).says(0, &["0 1", "wrote the file litter"]);
    assert!(!folder.path("litter").exists());
}

#[test]
fn no_program_of_a_stress_test_writes_into_the_users_folder() {
    let writer = "fn main() { std::fs::write(\"mine.txt\", \"\").unwrap(); println!(\"1\"); }";
    let folder = Folder::with(&[("mine.txt", "precious"), ("w.rs", writer)]);
    let mut arguments = vec!["stress", "w.rs", "--runs", "3"];
    for flag in ["--generator", "--brute", "--validator"] {
        arguments.extend([flag, "w.rs"]);
    }
    folder.judge(&arguments).says(0, &["no failure"]);
    assert_eq!(folder.read("mine.txt"), "precious");
}

#[test]
fn a_file_that_is_written_in_place_of_stdout_is_named_and_spares_the_answer() {
    let writer = "fn main() { std::fs::write(\"cow.out\", \"3\").unwrap() }";
    let folder =
        Folder::with(&[("cow.rs", writer), ("cow.in", "5 2"), ("cow.out", "7"), ("cow.ans", "7")]);
    let words = ["wrote the file cow.out", "--input-file", "--output-file cow.out"];
    folder.judge(&["test", "cow.rs"]).says(1, &words);
    folder.judge(&["run", "cow.rs"]).says(0, &words);
    folder.judge(&["bless", "cow.rs", "--force"]).says(1, &words);
    assert_eq!(folder.read("cow.out"), "7");
}

#[test]
fn a_program_that_needs_a_file_of_the_users_is_told_of_the_empty_folder() {
    let folder = Folder::with_case("", "2");
    folder.write("table.txt", "2");
    folder.write(
        "a.rs",
        "fn main() { print!(\"{}\", std::fs::read_to_string(\"table.txt\").unwrap()) }",
    );
    folder.expect("a.rs", &[], "RE", "empty folder, and so cannot open table.txt");
    folder.write("a.rs", "fn main() { panic!(\"no file is to blame\") }");
    let case = folder.expect("a.rs", &[], "RE", "no file is to blame");
    assert!(!case["message"].as_str().unwrap().contains("empty folder"));
}

#[test]
fn the_words_of_a_command_that_name_files_are_found() {
    let folder = Folder::with_case("", "2");
    folder.write("data/table.txt", "2");
    let actor = format!("actor{}", std::env::consts::EXE_SUFFIX);
    std::fs::copy(&*ACTOR, folder.path(&actor)).unwrap();
    folder.expect(&format!("./{actor} print data/table.txt"), &[], "AC", "");
}

#[test]
fn only_variables_that_tell_where_things_are_reach_a_program() {
    let folder = Folder::with_case("", "false false true");
    folder.write(
        "a.rs",
        r#"fn main() { let [a, b, c] = ["LOCAL", "FORCE_COLOR", "GEM_HOME"].map(|name| std::env::var(name).is_ok());
            println!("{a} {b} {c}") }"#,
    );
    let mut command = folder.command();
    command.env("LOCAL", "1").env("FORCE_COLOR", "1").env("GEM_HOME", folder.path(""));
    Run::of(command.args(["test", "a.rs", "--cases", "cases"])).says(0, &[]);
}

#[test]
#[ignore = "needs Python"]
fn python_is_judged_alike_in_every_shell() {
    let folder = Folder::with_case("迷宫\n", "2 False\n");
    folder.write(
        "a.py",
        "import sys\nassert not sys.flags.optimize\nprint(len(input()), sys.stdout.write_through)",
    );
    let python = if cfg!(windows) { "python a.py" } else { "python3 a.py" };
    for solution in ["a.py", python] {
        let mut command = folder.command();
        command.envs([("LC_ALL", "C"), ("PYTHONUTF8", "0"), ("PYTHONIOENCODING", "latin-1")]);
        command.envs([("PYTHONUNBUFFERED", "1"), ("PYTHONOPTIMIZE", "1"), ("PYTHONINSPECT", "1")]);
        command.args(["test", "--solution", solution, "--cases", "cases", "--time-limit", "20"]);
        Run::of(&mut command).says(0, &[]);
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn a_command_finds_modules_and_classes_in_the_current_folder() {
    let folder = Folder::with_case("", "1");
    folder.write("solver/__main__.py", "print(1)");
    folder.expect(
        if cfg!(windows) { "python -m solver" } else { "python3 -m solver" },
        &[],
        "AC",
        "",
    );
    folder.write(
        "Main.java",
        "class Main { public static void main(String[] a) { System.out.println(1); } }",
    );
    let mut javac = std::process::Command::new("javac");
    assert!(javac.arg(folder.path("Main.java")).status().unwrap().success());
    // As a C++ compiler may have left it.
    folder.write("Main", "");
    for command in ["java Main", "java -cp . Main"] {
        folder.expect(command, &[], "AC", "");
    }
}

#[test]
#[cfg(unix)]
fn neither_a_named_file_in_a_command_nor_pwd_leads_to_the_users_files() {
    let folder = Folder::with_case("1", "1");
    folder.write("copy.sh", "cat \"$1\" > \"${2#--to=}\"");
    folder.write("cow.in", "mine");
    folder.write("cow.out", "mine");
    let flags = ["--input-file", "cow.in", "--output-file", "cow.out"];
    for solution in ["sh copy.sh cow.in cow.out", "sh copy.sh ./cow.in --to=cow.out"] {
        folder.expect(solution, &flags, "AC", "");
    }
    assert_eq!(folder.read("cow.out"), "mine");

    let mut judge = folder.command();
    judge.env("PWD", folder.path("")).args(["test", "--cases=cases", "--solution=printenv PWD"]);
    crate::support::Run::of(&mut judge).says(1, &["RE"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs a JDK"]
fn a_colon_in_the_folders_name_and_a_gbk_comment_do_no_harm() {
    let folder = Folder::with(&[("1: A/tests/1.in", ""), ("1: A/tests/1.out", "7")]);
    folder.write("1: A/Seven.java", "class Seven { static int value() { return 7; } }");
    let code = b"// \xc3\xd4\xb9\xac\n\
        class Main { public static void main(String[] a) { System.out.print(Seven.value()); } }";
    folder.write("1: A/Main.java", code);
    for solution in ["Main.java", "echo 7"] {
        let mut judge = folder.command();
        judge.current_dir(folder.path("1: A"));
        judge.args(["test", "--time-limit=20", "--solution", solution]);
        crate::support::Run::of(&mut judge).says(0, &[]);
    }
}
