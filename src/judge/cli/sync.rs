//! `judge sync`: makes `Cargo.toml` list the programs that are in `problems/`.

use std::io::Write;

use anyhow::Result;

use crate::contest::binaries;
use crate::problem::Workspace;
use crate::text::escape;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example, after writing problems/castle/brute.rs:
  judge sync")]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<u8> {
    let mut out = anstream::stdout();
    let Some(changed) = binaries::sync(&Workspace::find()?)? else {
        writeln!(out, "nothing to do: only a cargo package lists its programs")?;
        return Ok(0);
    };
    for binary in &changed.gone {
        writeln!(out, "dropped {}: {} is gone", escape(&binary.name), escape(&binary.path))?;
    }
    for binary in &changed.unlisted {
        writeln!(out, "listed {}: {}", binary.name, binary.path)?;
    }
    if changed.gone.is_empty() && changed.unlisted.is_empty() && changed.errors.is_empty() {
        writeln!(out, "Cargo.toml lists every program already")?;
    }
    changed.errors.iter().for_each(super::print_error);
    Ok(if changed.errors.is_empty() { 0 } else { 2 })
}
