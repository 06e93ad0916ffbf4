//! `judge submit`: verifies a bundle, then sends it to Kattis or gets it ready to be pasted.

use anyhow::Result;

use crate::bundle::{Recipe, Task};
use crate::report::Report;
use crate::report::submit::{blame_solution, conclude};
use crate::submit;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge submit                 the solution that you are working on
  judge submit cses-labyrinth
  judge submit a.cpp --url https://open.kattis.com/problems/hello")]
pub(super) struct Args {
    /// Send to Kattis without asking first
    #[arg(short, long)]
    yes: bool,
    #[command(flatten)]
    recipe: Recipe,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let mut task = Task::new(&args.recipe)?;
    let insists = || super::bundle::insists("Submit anyway?");
    let agrees = |question: &str| Ok(args.yes || super::agrees(question)?);
    let outcome = submit::run(&mut task, insists, agrees, &mut Report::on_stderr());
    outcome.map_or_else(|error| blame_solution(&task.plan.name, error), conclude)
}
