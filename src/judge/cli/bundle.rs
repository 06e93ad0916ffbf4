//! `judge bundle`: makes one source file of a solution, and verifies it before printing it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::bundle::{Recipe, Task, output};
use crate::report::Report;
use crate::report::submit::blame_solution;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge bundle maze -o submission.rs
  judge bundle a.cpp --for codeforces --minify")]
pub(super) struct Args {
    /// A problem or a source file
    #[arg(value_name = "PROBLEM|FILE")]
    solution: String,
    #[command(flatten)]
    recipe: Recipe,
    /// Do not compile, run or measure the bundle
    #[arg(long, conflicts_with_all = ["rustc", "cases"])]
    no_verify: bool,
    /// Write the bundle to this file [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let task = Task::new(&args.recipe, &args.solution)?;
    if let Some(path) = &args.output {
        output::check(path)?;
    }
    let make = if args.no_verify { Task::unverified } else { Task::verified };
    let made = make(&task, &mut Report::on_stderr());
    match (made, &args.output) {
        (Err(error), _) => return blame_solution(&task.plan.name, error),
        (Ok(bundle), Some(path)) => output::save(&bundle, path)?,
        (Ok(bundle), None) => std::io::stdout().write_all(&bundle.bytes)?,
    }
    Ok(0)
}
