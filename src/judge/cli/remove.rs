//! `judge remove`: deletes a problem, its cases and its lines in `Cargo.toml`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use crate::contest::binaries;
use crate::contest::manifest::Manifest;
use crate::problem::{self, Repository};
use crate::text::{count, show_path};

/// The folders that hold a subfolder for each problem.
const HOMES: [&str; 3] = ["problems", "testdata", "tests/cases/snapshots"];

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge remove castle
  judge remove castle --yes")]
pub(super) struct Args {
    /// The problem to delete, with its solution and its cases
    name: String,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let repository = Repository::find()?;
    let root = &repository.root;
    let name = &repository.name_in(&args.name);
    // The problem is not loaded, so that one that is broken or half deleted can go too.
    let holds = |home: &PathBuf| {
        problem::folder_names(home).is_ok_and(|names| names.iter().any(|known| known == name))
    };
    let homes = HOMES.iter().map(|home| root.join(home)).filter(holds);
    let folders: Vec<_> = homes.map(|home| home.join(name)).collect();
    let listed = |manifest: &Manifest| match Path::new(name).file_name() {
        Some(plain) if plain == name.as_str() => {
            binaries::under(manifest, &Path::new("problems").join(name))
        }
        _ => Vec::new(),
    };
    let lines = listed(&Manifest::open(root)?).len();
    if folders.is_empty() && lines == 0 {
        return Err(repository.unknown(name));
    }

    let mut losses: Vec<_> = folders.iter().map(|folder| describe(folder)).collect();
    if lines > 0 {
        losses.push(format!("{} of Cargo.toml", count(lines, "line")));
    }
    let losses = losses.join(", ");
    if !args.yes && !super::agrees(&format!("Delete {losses}?"))? {
        bail!("nothing was removed; answer `y`, or give --yes");
    }
    // Read anew: `judge listen` may have added to it while the question stood.
    let mut manifest = Manifest::open(root)?;
    for binary in listed(&manifest) {
        manifest.remove(&binary.name)?;
    }
    manifest.save()?;
    for folder in &folders {
        fs::remove_dir_all(folder)
            .with_context(|| format!("cannot delete {}", show_path(folder)))?;
    }
    writeln!(anstream::stdout(), "removed {losses}")?;
    Ok(0)
}

fn describe(folder: &Path) -> String {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| !entry.file_type().is_dir()).count();
    let size = if folder.is_symlink() { "a link".to_owned() } else { count(files, "file") };
    format!("{} ({size})", show_path(folder))
}
