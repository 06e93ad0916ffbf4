//! Tests of the harness itself, on small made-up repositories: it must be able to fail.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Failed;
use ripple_judge::harness::Problem;

use crate::trials::{self, snapshot, Test};

pub fn all() -> Vec<Test> {
    vec![
        Test::new("harness::shows_a_diff".to_owned(), shows_a_diff),
        Test::new("harness::takes_several_filters".to_owned(), takes_several_filters),
        Test::new("harness::follows_problem_toml".to_owned(), follows_problem_toml),
        Test::new("harness::feeds_what_the_judge_feeds".to_owned(), feeds_what_the_judge_feeds),
        Test::new("harness::names_layout_faults".to_owned(), names_layout_faults),
        #[cfg(unix)]
        Test::new("harness::blames_the_right_side".to_owned(), blames_the_right_side),
    ]
}

fn repository(name: &str, files: &[(&str, &str)]) -> Result<PathBuf, Failed> {
    // Going through the components gives the path one kind of separator on Windows, and the
    // current folder gives it a drive if it was compiled elsewhere.
    let scratch = std::env::current_dir()?.join(env!("CARGO_TARGET_TMPDIR"));
    let root = PathBuf::from_iter(scratch.components()).join(name);
    if root.exists() {
        fs::remove_dir_all(&root)?;
    }
    for (path, text) in files {
        let path = root.join(path);
        fs::create_dir_all(path.parent().ok_or("no folder")?)?;
        fs::write(path, text)?;
    }
    Ok(root)
}

/// Why `output` fails the first case of `problem`, with the paths made short.
fn complaint(root: &Path, problem: &str, output: &str) -> Result<Option<String>, Failed> {
    let problem = Problem::load(root, problem)?;
    let failure = problem.check(&problem.cases()[0], output.as_bytes()).err();
    let shown = root.strip_prefix(std::env::current_dir()?).unwrap_or(root).join("");
    Ok(failure.map(|failure| {
        failure.to_string().replace(&*shown.to_string_lossy(), "").replace('\\', "/")
    }))
}

fn shows_a_diff() -> Result<(), Failed> {
    let root = repository(
        "diff",
        &[
            ("problems/walk/problem.toml", "compare = 'exact'"),
            ("testdata/walk/corner.in", "S.\n.T\n"),
            ("testdata/walk/corner.out", "2\n(0,0)\n(1,0)\n(1,1)\n"),
        ],
    )?;
    let outputs = [
        ("wrong-character", "2\n(0,0)\n(0,1)\n(1,1)\n"),
        ("missing-line", "2\n(1,0)\n(1,1)\n"),
        ("missing-final-newline", "2\n(0,0)\n(1,0)\n(1,1)"),
        ("space-at-line-end", "2 \n(0,0)\n(1,0)\n(1,1)\n"),
    ];
    for (name, output) in outputs {
        snapshot("_diffs", name, &complaint(&root, "walk", output)?.ok_or("it passed")?);
    }
    Ok(())
}

fn follows_problem_toml() -> Result<(), Failed> {
    let root = repository(
        "rules",
        &[
            ("problems/strict/problem.toml", "compare = 'exact'"),
            ("testdata/strict/1.in", ""),
            ("testdata/strict/1.out", "0.5 1\n"),
            ("problems/loose/problem.toml", "float-tolerance = 0.01"),
            ("testdata/loose/1.in", ""),
            ("testdata/loose/1.out", "0.5 1\n"),
        ],
    )?;
    assert_eq!(complaint(&root, "strict", "0.5 1\n")?, None);
    assert!(complaint(&root, "strict", "0.5 1 \n")?.is_some());
    assert_eq!(complaint(&root, "loose", "0.501\n1")?, None);
    assert!(complaint(&root, "loose", "0.6 1\n")?.is_some());
    Ok(())
}

fn feeds_what_the_judge_feeds() -> Result<(), Failed> {
    let saved = "\u{FEFF}1\r\n2\r\n";
    let root = repository(
        "line-ends",
        &[
            ("problems/plain/problem.toml", ""),
            ("testdata/plain/1.in", saved),
            ("problems/strict/problem.toml", "compare = 'exact'"),
            ("testdata/strict/1.in", saved),
        ],
    )?;
    for (name, expected) in [("plain", "1\n2\n"), ("strict", "1\r\n2\r\n")] {
        let problem = Problem::load(&root, name)?;
        assert_eq!(problem.stdin(&problem.cases()[0])?, expected.as_bytes());
    }
    Ok(())
}

fn names_layout_faults() -> Result<(), Failed> {
    let root = repository(
        "layout",
        &[
            ("problems/bare/main.rs", ""),
            ("problems/half/main.rs", ""),
            ("testdata/half/lonely.in", ""),
            ("testdata/half/stray.out", ""),
            ("problems/typo/problem.toml", "time_limit = 1"),
            ("testdata/orphan/1.in", ""),
        ],
    )?;
    let mut failures = Vec::new();
    for test in trials::find(&root) {
        let failed = (test.run)().err().ok_or("it passed")?;
        failures.push(format!("{}: {}", test.name, failed.message().unwrap_or_default()));
    }
    let expected = [
        ("bare::can_be_judged", "no cases"),
        ("half::lonely", "lists no binary `half`"),
        ("half::stray.out::has_an_input", "without an input"),
        ("typo::can_be_judged", "did you mean `time-limit`"),
        ("orphan::has_a_problem", "belongs to no folder"),
    ];
    assert_eq!(failures.len(), expected.len(), "{failures:#?}");
    for (failure, (name, reason)) in failures.iter().zip(expected) {
        assert!(failure.starts_with(name) && failure.contains(reason), "{failure}");
    }
    let unanswered = complaint(&root, "half", "")?.ok_or("it passed")?;
    assert!(unanswered.contains("testdata/half/lonely.out is missing"), "{unanswered}");
    Ok(())
}

#[cfg(unix)]
fn blames_the_right_side() -> Result<(), Failed> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/interactive");
    let problem = Problem::load(&root, "obey")?;
    let headline = |case| match problem.converse(case) {
        Ok(()) => format!("AC {}", case.name()),
        Err(failure) => failure.to_string().lines().next().unwrap_or_default().to_owned(),
    };
    let expected = [
        "WA cheat: expected done",
        "RE crash: exit status 3",
        "RE crash-late: exit status 3",
        "AC succeed",
    ];
    assert_eq!(problem.cases().iter().map(headline).collect::<Vec<_>>(), expected);
    Ok(())
}

fn takes_several_filters() -> Result<(), Failed> {
    let mut this = assert_cmd::Command::new(std::env::current_exe()?);
    this.args(["--list", "::shows_a_diff", "--format", "terse", "::takes_several"]);
    this.assert().stdout("harness::shows_a_diff: test\nharness::takes_several_filters: test\n");
    Ok(())
}
