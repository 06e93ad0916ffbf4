//! The examples in the manual and in the library's comments.
//!
//! Linking a program for each would take longer than all other tests, so they are compiled together.

use assert_cmd::Command;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PAGES: [&str; 4] =
    ["docs/guide.md", "docs/guide.zh-CN.md", "docs/input.md", "docs/viewer.md"];

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// `rustc` or `rustdoc`, ready to compile something that uses the library.
fn with_library(tool: &str) -> Command {
    static LIBRARY: OnceLock<PathBuf> = OnceLock::new();
    let library = LIBRARY.get_or_init(|| {
        let library = scratch("libripple.rlib");
        let mut rustc = Command::new("rustc");
        rustc.args([
            "--edition=2021",
            "--crate-type=rlib",
            "--crate-name=ripple",
            "src/ripple/lib.rs",
        ]);
        rustc.current_dir(ROOT).arg("-o").arg(&library).assert().success();
        library
    });
    let mut command = Command::new(tool);
    command.current_dir(ROOT).arg(format!("--extern=ripple={}", library.display()));
    command
}

/// `cargo test --doc` runs the same, but rustdoc merges examples only from edition 2024 on.
#[test]
fn the_doc_comments_hold() {
    let mut rustdoc = with_library("rustdoc");
    rustdoc.args(["--test", "--edition=2024", "--crate-name=ripple", "src/ripple/lib.rs"]);
    rustdoc.assert().success().stdout(predicates::str::contains("test src"));
}

/// A `rust` block, with the `text input` and `text output` blocks after it.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Example {
    code: String,
    input: String,
    output: String,
}

/// The kind and the text of each code block.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(Path::new(ROOT).join(page)).unwrap().replace('\r', "");
    let blocks = text.split("\n```").skip(1).step_by(2);
    let parts = blocks.map(|block| block.split_once('\n').unwrap());
    parts.map(|(kind, body)| (kind.to_string(), format!("{body}\n"))).collect()
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for (kind, body) in blocks(page) {
        match kind.as_str() {
            "rust" => examples.push(Example { code: body, ..Example::default() }),
            "text input" => examples.last_mut().unwrap().input = body,
            "text output" => examples.last_mut().unwrap().output = body,
            _ => {}
        }
    }
    assert!(!examples.is_empty(), "no example was found in {page}");
    examples
}

#[test]
fn the_manuals_examples_print_what_it_says() {
    // The two guides share most of their examples.
    let examples: BTreeSet<_> = PAGES.into_iter().flat_map(examples).collect();
    let (mut source, mut calls) = (String::new(), String::new());
    for (number, Example { code, .. }) in examples.iter().enumerate() {
        let program = match code.contains("fn main()") {
            true => code.replace("fn main()", "pub fn main()"),
            false => format!("pub fn main() {{\n{code}}}"),
        };
        writeln!(source, "mod example_{number} {{\n{program}\n}}").unwrap();
        write!(calls, "example_{number}::main, ").unwrap();
    }
    let chosen = "std::env::args().nth(1).unwrap().parse::<usize>().unwrap()";
    writeln!(source, "fn main() {{ [{calls}][{chosen}]() }}").unwrap();

    let (file, program) = (scratch("examples.rs"), scratch("examples.exe"));
    std::fs::write(&file, source).unwrap();
    // The guide's `cargo new` makes a project of the newest edition.
    let mut check = with_library("rustc");
    check.args(["--edition=2024", "-Dwarnings", "--emit=metadata"]).arg(&file);
    check.arg("-o").arg(scratch("examples.rmeta")).assert().success();
    let mut rustc = with_library("rustc");
    rustc
        .args(["--edition=2021", "-Dwarnings"])
        .arg(file)
        .arg("-o")
        .arg(&program)
        .assert()
        .success();
    for (number, Example { code, input, output }) in examples.into_iter().enumerate() {
        let run = Command::new(&program).arg(number.to_string()).write_stdin(input).assert();
        let draws = code.contains("eprint!");
        let run = run.append_context("example", code).success().stdout(output);
        assert_eq!(run.get_output().stderr.is_empty(), !draws, "{run}");
    }
}

#[test]
#[ignore = "needs g++"]
fn the_chinese_guides_cpp_solves_maze() {
    let mut blocks = blocks("docs/guide.zh-CN.md").into_iter();
    let (_, code) = blocks.find(|(kind, _)| kind == "cpp").unwrap();
    let program = scratch("guide-maze.exe");
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++11", "-Wall", "-Werror", "-xc++", "-", "-o"]).arg(&program);
    compiler.write_stdin(code).assert().success();

    for case in ["sample", "down-before-right", "right-before-left", "up-before-left"] {
        let path = Path::new(ROOT).join("testdata/maze").join(case);
        let answer = std::fs::read_to_string(path.with_extension("out")).unwrap();
        let run = Command::new(&program).pipe_stdin(path.with_extension("in")).unwrap().assert();
        let printed = String::from_utf8_lossy(&run.success().get_output().stdout).replace('\r', "");
        assert_eq!(printed, answer, "{case}");
    }
}

/// The judge is a package of its own, so it cannot include the kit's file.
#[test]
fn judge_init_writes_the_template_that_the_kit_has() {
    let read = |path| std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    assert_eq!(read("src/judge/contest/templates/ripple.rs.txt"), read("template/main.rs"));
}
