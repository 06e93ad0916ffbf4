//! Builds the repository's own Rust programs with cargo, in release mode.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::Value;

use super::CompileError;
use super::language::read_dependencies;
use crate::text::{self, escape_lines};

#[derive(Default)]
pub(super) struct Build {
    /// Each executable, by the canonical path of its main source file.
    pub(super) executables: HashMap<PathBuf, PathBuf>,
    /// The folder of each library's sources, and the file that it was built into.
    libraries: Vec<(PathBuf, PathBuf)>,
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
        if event["target"]["kind"][0] == "lib"
            && let Some(built) = event["filenames"][0].as_str()
        {
            build.libraries.push((source.with_file_name(""), built.into()));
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

/// Cargo goes by the date of the last edit, so after `mv old.rs main.rs` it keeps the binary of the
/// file that is gone. Dates such sources anew, and returns whether there was one.
fn redate_swapped_sources(build: &Build) -> bool {
    let mut redated = false;
    for executable in build.executables.values() {
        for source in read_dependencies(&executable.with_extension("d")).unwrap_or_default() {
            let library = build.libraries.iter().find(|(folder, _)| source.starts_with(folder));
            let built = library.map_or(executable, |(_, built)| built);
            if placed(&source) > built.metadata().and_then(|built| built.modified()).ok() {
                let file = File::options().append(true).open(&source);
                redated |= file.and_then(|file| file.set_modified(SystemTime::now())).is_ok();
            }
        }
    }
    redated
}

/// When a file was last moved, copied or written: unlike the date of its last edit, this never goes back.
#[cfg(unix)]
fn placed(path: &Path) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let metadata = path.metadata().ok()?;
    let since_epoch =
        std::time::Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH.checked_add(since_epoch)
}

#[cfg(not(unix))]
fn placed(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.created().ok()
}
