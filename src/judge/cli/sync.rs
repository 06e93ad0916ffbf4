//! `judge sync`: makes `Cargo.toml` list the programs that are in `problems/`.

use std::io::Write;

use anyhow::Result;

use crate::contest::binaries::Drift;
use crate::contest::manifest::Manifest;
use crate::problem::Repository;
use crate::text::escape;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  cp problems/castle/main.rs problems/castle/brute.rs
  judge sync")]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<u8> {
    let repository = Repository::find()?;
    let mut manifest = Manifest::open(&repository.root)?;
    let drift = Drift::find(&repository, &manifest)?;
    let mut news = String::new();
    for binary in &drift.gone {
        manifest.remove(&binary.name)?;
        news += &format!("dropped {}: {} is gone\n", escape(&binary.name), escape(&binary.path));
    }
    for binary in &drift.unlisted {
        manifest.add(binary)?;
        news += &format!("listed {}: {}\n", binary.name, binary.path);
    }
    if !news.is_empty() {
        manifest.save()?;
    } else if drift.obstacles.is_empty() {
        news += "Cargo.toml lists every program already\n";
    }
    write!(anstream::stdout(), "{news}")?;
    drift.obstacles.iter().for_each(super::print_error);
    Ok(if drift.obstacles.is_empty() { 0 } else { 2 })
}
