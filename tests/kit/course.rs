//! The examples in the problems' statements, and the code in their editorials.

use crate::program;
use assert_cmd::Command;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each problem that has an editorial, with that text. A problem that a user added may have none.
fn editorials() -> Vec<(String, String)> {
    let folders = fs::read_dir(Path::new(ROOT).join("problems")).unwrap().map(Result::unwrap);
    let editorial = |folder: fs::DirEntry| {
        let text = fs::read_to_string(folder.path().join("EDITORIAL.md")).ok()?;
        Some((folder.file_name().into_string().ok()?, text.replace('\r', "")))
    };
    folders.filter_map(editorial).collect()
}

fn testdata(problem: &str) -> PathBuf {
    Path::new(ROOT).join("testdata").join(problem)
}

#[test]
fn each_statement_shows_its_sample_case() {
    for (problem, _) in editorials() {
        let statement = Path::new(ROOT).join("problems").join(&problem).join("README.md");
        let statement = fs::read_to_string(statement).unwrap().replace('\r', "");
        for file in ["sample.in", "sample.out"] {
            let text = fs::read_to_string(testdata(&problem).join(file)).unwrap();
            // An interactive problem has no answer to show.
            let is_shown = text.is_empty() || statement.contains(&format!("```text\n{text}```"));
            assert!(is_shown, "{problem}/README.md does not show {file}");
        }
    }
}

/// Compiles the programs into one, which runs the program whose number is its argument.
fn compile_together(programs: &[&str], folder: &Path) -> PathBuf {
    let mut source = String::new();
    let mut mains = String::new();
    for (number, code) in programs.iter().enumerate() {
        let code = code.replace("fn main()", "pub fn main()");
        writeln!(source, "mod program_{number} {{\n{code}\n}}").unwrap();
        write!(mains, "program_{number}::main, ").unwrap();
    }
    let chosen = "std::env::args().nth(1).unwrap().parse::<usize>().unwrap()";
    writeln!(source, "fn main() {{ [{mains}][{chosen}]() }}").unwrap();

    let file = folder.join("editorials.rs");
    let executable = folder.join("editorials.exe");
    fs::write(&file, source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Dwarnings"]).arg(file).arg("-o").arg(&executable);
    rustc.assert().success();
    executable
}

#[test]
fn the_code_in_each_editorial_passes_the_stored_cases() {
    let editorials = editorials();
    let with_code = editorials.iter().filter_map(|(problem, text)| {
        let (_, rest) = text.split_once("```rust\n")?;
        Some((problem, rest.split_once("```")?.0))
    });
    let (problems, programs): (Vec<&String>, Vec<&str>) = with_code.unzip();
    assert!(!programs.is_empty(), "no editorial has code");
    let folder = tempfile::tempdir().unwrap();
    let executable = compile_together(&programs, folder.path());

    for (number, problem) in problems.into_iter().enumerate() {
        let files = fs::read_dir(testdata(problem)).unwrap().map(|file| file.unwrap().path());
        for input in files.filter(|path| path.extension().is_some_and(|end| end == "in")) {
            let mut editorial = Command::new(&executable);
            editorial.arg(number.to_string()).pipe_stdin(&input).unwrap();
            let run = editorial.assert().append_context("input", input.display().to_string());
            let run = run.success();
            let answer = input.with_extension("out");
            if Path::new(ROOT).join("problems").join(problem).join("checker.rs").exists() {
                let output = folder.path().join("output");
                fs::write(&output, &run.get_output().stdout).unwrap();
                let mut checker = program(&format!("{problem}-checker"));
                checker.args([&input, &output, &answer]).assert().success();
            } else {
                run.stdout(fs::read_to_string(answer).unwrap());
            }
        }
    }
}
