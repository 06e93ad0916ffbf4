//! `judge bundle`: makes one source file of a solution, and verifies it before printing it.

use std::io::{self, IsTerminal, Write};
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
    /// Write the bundle to a new file, or over an earlier bundle [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    recipe: Recipe,
    /// Do not compile or run the bundle
    #[arg(long, conflicts_with_all = ["rustc", "cases"])]
    no_verify: bool,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let task = Task::new(&args.recipe)?;
    if let Some(path) = &args.output {
        output::check(path)?;
    }
    let made = match args.no_verify {
        true => task.unverified(&mut Report::on_stderr()),
        false => task.verified(|| insists("Bundle anyway?"), &mut Report::on_stderr()),
    };
    match (made, &args.output) {
        (Err(error), _) => return blame_solution(&task.plan.name, error),
        (Ok(bundle), Some(path)) => output::save(&bundle, path)?,
        (Ok(bundle), None) => io::stdout().write_all(&bundle.bytes)?,
    }
    Ok(0)
}

/// Only a person who has seen the failure is asked. A `y` in a pipe is meant for another question.
pub(super) fn insists(question: &str) -> Result<bool> {
    Ok(io::stdin().is_terminal() && io::stderr().is_terminal() && super::agrees(question)?)
}
