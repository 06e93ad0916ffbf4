//! Turns a repository's `problems/` and `testdata/` into tests.
//!
//! Whatever is wrong with the layout becomes one failing test of its own, so that it is neither
//! missed nor in the way of the other problems.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use assert_cmd::assert::Assert;
use assert_cmd::Command;
use libtest_mimic::Failed;
use predicates::prelude::*;
use ripple_judge::harness::{self, Case, Problem, REJECTED};
use walkdir::WalkDir;

/// Inputs that a statement does not allow, but that the kit's own solution answers all the same.
/// They are kept out of `testdata/`, where a right solution of another author would fail on them.
const LENIENT: &str = "tests/cases/lenient";

pub struct Test {
    pub name: String,
    pub run: Box<dyn FnOnce() -> Result<(), Failed> + Send>,
}

impl Test {
    pub fn new(name: String, run: impl FnOnce() -> Result<(), Failed> + Send + 'static) -> Self {
        Self { name, run: Box::new(run) }
    }

    fn failing(name: String, reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self::new(name, move || Err(reason.into()))
    }
}

pub fn find(root: &Path) -> Vec<Test> {
    let names = match harness::problem_names(root) {
        Ok(names) => names,
        Err(failure) => return vec![Test::failing("problems".to_owned(), failure)],
    };
    let mut tests: Vec<Test> = names.iter().flat_map(|name| tests_of(root, name)).collect();
    for path in entries(&root.join("testdata"), 1) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_test_data = path.is_dir() || path.extension().is_some_and(|end| end == "in");
        if is_test_data && !names.iter().any(|problem| *problem == name) {
            let reason = format!("testdata/{name} belongs to no folder in problems/");
            tests.push(Test::failing(format!("{name}::has_a_problem"), reason));
        }
    }
    tests
}

fn tests_of(root: &Path, name: &str) -> Vec<Test> {
    let problem = match Problem::load(root, name) {
        Ok(problem) => Arc::new(problem),
        Err(failure) => return vec![Test::failing(format!("{name}::can_be_judged"), failure)],
    };
    let mut tests = Vec::new();
    for case in problem.cases() {
        let problem = Arc::clone(&problem);
        tests.push(Test::new(format!("{name}::{}", case.name()), move || accepts(&problem, &case)));
    }
    let testdata = root.join("testdata").join(name);
    for answer in problem.stray_answers() {
        let file = answer.strip_prefix(&testdata).unwrap_or(answer).display();
        let reason = format!("testdata/{name}/{file} is an answer without an input");
        tests.push(Test::failing(format!("{name}::{file}::has_an_input"), reason));
    }
    let lenient = root.join(LENIENT).join(name);
    for input in entries(&lenient, 1).filter(|path| path.extension().is_some_and(|end| end == "in"))
    {
        let case = input.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let problem = Arc::clone(&problem);
        tests.push(Test::new(format!("{name}::lenient::{case}"), move || {
            let answer = std::fs::read(input.with_extension("out"))?;
            run(&problem, &input, std::fs::read(&input)?)?.try_success()?.try_stdout(answer)?;
            Ok(())
        }));
    }
    if let Some(reason) = problem.unjudged() {
        tests.push(Test::failing(format!("{name}::all_cases_are_judged"), reason));
    }
    let rejected = testdata.join(REJECTED);
    for input in entries(&rejected, usize::MAX).filter(|path| !path.is_dir()) {
        let file = input.strip_prefix(&rejected).unwrap_or(&input).to_string_lossy();
        let case = file.trim_end_matches(".txt").to_owned();
        let (problem, folder) = (Arc::clone(&problem), name.to_owned());
        tests.push(Test::new(format!("{name}::{REJECTED}::{case}"), move || {
            snapshot(&folder, &case, &refusal(&problem, &input)?);
            Ok(())
        }));
    }
    tests
}

/// What lies in `folder`, without hidden files and editors' backups.
fn entries(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    walk.into_iter().flatten().map(|entry| entry.into_path()).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with(['.', '#']) && !name.ends_with('~')
    })
}

fn accepts(problem: &Problem, case: &Case) -> Result<(), Failed> {
    let in_colour = |failure| Failed::from(format!("{failure:#}"));
    if problem.is_interactive() {
        return problem.converse(case).map_err(in_colour);
    }
    let run = run(problem, case.input(), problem.stdin(case)?)?.try_success()?;
    problem.check(case, &run.get_output().stdout).map_err(in_colour)
}

/// The message with which the solution refuses `input`.
fn refusal(problem: &Problem, input: &Path) -> Result<String, Failed> {
    let run = run(problem, input, std::fs::read(input)?)?
        .try_code(1)?
        .try_stdout(predicate::str::is_empty())?
        .try_stderr(predicate::str::is_empty().not())?;
    Ok(String::from_utf8_lossy(&run.get_output().stderr).into_owned())
}

/// Runs the solution on `stdin`, which comes from the file `input`.
fn run(problem: &Problem, input: &Path, stdin: Vec<u8>) -> Result<Assert, Failed> {
    let guard = problem.time_guard();
    let mut command = Command::from_std(problem.solution()?);
    let started = std::time::Instant::now();
    let output = command.timeout(guard).write_stdin(stdin).output()?;
    if started.elapsed() >= guard {
        return Err(format!("still running after {guard:?} on {}", input.display()).into());
    }
    Ok(Assert::new(output).append_context("input", input.display().to_string()))
}

/// Compares `text` with `snapshots/FOLDER/NAME.snap`.
pub fn snapshot(folder: &str, name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new("snapshots").join(folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}
