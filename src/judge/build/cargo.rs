//! Builds the repository's own Rust programs with cargo, in release mode.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::Value;

use super::CompileError;
use super::cache::hash;
use super::language::read_dependencies;
use crate::text::{self, escape_lines};

#[derive(Default)]
pub(super) struct Build {
    /// Each executable, by the canonical path of its main source file.
    pub(super) executables: HashMap<PathBuf, PathBuf>,
    /// The folders of the crates that cargo saw no need to compile.
    skipped: Vec<PathBuf>,
    /// Why some are missing.
    pub(super) failure: Option<anyhow::Error>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Binary {
    name: String,
    #[serde(default)]
    required_features: Vec<String>,
}

/// Builds those of `names` that the manifest lists, and no other binary.
pub(super) fn build(root: &Path, names: &[String]) -> Result<Build> {
    #[derive(Deserialize)]
    struct Manifest {
        #[serde(default)]
        bin: Vec<Binary>,
    }
    let manifest: Manifest =
        toml_edit::de::from_str(&text::read(&root.join("Cargo.toml"))?).context("Cargo.toml")?;
    let binaries: Vec<_> =
        manifest.bin.iter().filter(|binary| names.contains(&binary.name)).collect();
    if binaries.is_empty() {
        return Ok(Build::default());
    }
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root).stdin(Stdio::null());
    command.args(["build", "--release", "--keep-going", "--message-format=json", "--color=never"]);
    for binary in binaries {
        command.args(["--bin", &binary.name]);
        command.args(binary.required_features.iter().flat_map(|feature| ["--features", feature]));
    }
    let build = run(&mut command)?;
    if redate_swapped_sources(&build) { run(&mut command) } else { Ok(build) }
}

fn run(cargo: &mut Command) -> Result<Build> {
    let output = cargo.output().context("cannot run `cargo`; is it installed and on PATH?")?;
    let mut build = Build::default();
    let mut errors = String::new();
    for line in output.stdout.split(|&byte| byte == b'\n') {
        let event: Value = serde_json::from_slice(line).unwrap_or_default();
        let source = Path::new(event["target"]["src_path"].as_str().unwrap_or_default());
        if event["fresh"] == true {
            build.skipped.extend(source.parent().map(Path::to_owned));
        }
        if let Some(executable) = event["executable"].as_str() {
            build.executables.insert(source.canonicalize()?, executable.into());
        } else if event["message"]["level"] == "error" {
            errors += event["message"]["rendered"].as_str().unwrap_or_default();
        }
    }
    if !errors.is_empty() {
        build.failure = Some(CompileError(escape_lines(errors)).into());
    } else if !output.status.success() {
        build.failure = Some(anyhow!("cargo failed:\n{}", escape_lines(output.stderr)));
    }
    Ok(build)
}

/// Cargo goes by dates, so after `mv old.rs main.rs` it keeps the binary of the file that is gone.
/// This notes the contents of every source, and gives a new date to one that has changed although
/// cargo skipped its crate. Returns whether there was one.
fn redate_swapped_sources(build: &Build) -> bool {
    let Some(ledger) =
        build.executables.values().next().map(|path| path.with_file_name(".judge-sources.json"))
    else {
        return false;
    };
    let noted: HashMap<PathBuf, u64> = fs::read(&ledger)
        .ok()
        .and_then(|json| serde_json::from_slice(&json).ok())
        .unwrap_or_default();
    let mut current = noted.clone();
    let lists =
        build.executables.values().flat_map(|path| read_dependencies(&path.with_extension("d")));
    let mut redated = false;
    for source in lists.flatten() {
        let contents = hash(fs::read(&source).ok());
        let changed =
            current.insert(source.clone(), contents).is_some_and(|before| before != contents);
        if changed && build.skipped.iter().any(|folder| source.starts_with(folder)) {
            let file = File::options().append(true).open(&source);
            redated |= file.and_then(|file| file.set_modified(SystemTime::now())).is_ok();
        }
    }
    if current != noted
        && let Ok(json) = serde_json::to_vec(&current)
    {
        let _ = fs::write(ledger, json);
    }
    redated
}
