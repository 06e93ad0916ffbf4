//! `judge remove`: deletes a problem, its cases and its lines in `Cargo.toml`.

use std::io::Write;

use anyhow::{Result, bail};

use crate::contest::remove::Removal;
use crate::problem::Workspace;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge remove castle
  judge remove castle --yes")]
pub(super) struct Args {
    /// The problem to delete, with its solution and its cases; give its whole name
    #[arg(value_name = "PROBLEM")]
    name: String,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let removal = Removal::find(&Workspace::find()?, &args.name)?;
    let what = removal.describe();
    if !args.yes && !super::agrees(&format!("Delete {what}?"))? {
        bail!("nothing was removed; answer `y`, or give --yes");
    }
    removal.delete()?;
    writeln!(anstream::stdout(), "removed {what}")?;
    Ok(0)
}
