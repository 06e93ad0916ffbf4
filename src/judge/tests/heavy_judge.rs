//! A child's peak memory starts at its parent's. To show that the judge's own does not leak into
//! the figures, this executable is a judge that holds 500 MiB, and also the tiny program it runs.

use std::process::{Command, ExitCode};
use std::{env, fs};

use clap::Parser;
use libtest_mimic::{Arguments, Failed, Trial};

const IS_JUDGE: &str = "HEAVY_JUDGE";
const NAME: &str = "a_heavy_judge_reports_a_tiny_program_as_tiny";

/// `cargo test -- a b` hands both filters to every test binary, and libtest-mimic takes only one.
#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    arguments: Arguments,
    more_filters: Vec<String>,
}

fn main() -> ExitCode {
    if env::var_os(IS_JUDGE).is_none() {
        let CommandLine { mut arguments, more_filters } = CommandLine::parse();
        let fitting = more_filters.into_iter().find(|filter| NAME.contains(filter));
        arguments.filter = fitting.or(arguments.filter);
        return libtest_mimic::run(&arguments, vec![Trial::test(NAME, measures_truly)]).exit_code();
    }
    let size = match env::args().nth(1).as_deref() {
        None => return ExitCode::SUCCESS,
        Some("test") => 500 << 20,
        Some(_) => 0,
    };
    let _ballast = std::hint::black_box(vec![1u8; size]);
    ripple_judge::main()
}

fn measures_truly() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    for file in ["1.in", "1.out"] {
        fs::write(folder.path().join(file), "")?;
    }
    let this = env::current_exe()?;
    let mut judge = Command::new(&this);
    // The judge hands on to a program only the variables that hold a path.
    judge.env(IS_JUDGE, &this).args(["test", "--format", "json", "--time-limit", "30"]);
    let output = judge.arg("--solution").arg(&this).arg("--cases").arg(folder.path()).output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let case = &report["problems"][0]["cases"][0];
    assert_eq!(case["verdict"], "AC");
    assert!(
        case["memory_kib"].as_u64().is_some_and(|kib| (100..16 * 1024).contains(&kib)),
        "{case}"
    );
    Ok(())
}
