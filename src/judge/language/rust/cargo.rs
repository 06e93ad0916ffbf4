//! Builds the Rust files that are programs of a cargo project, with their dependencies.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::slice;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;

use super::metadata::{Metadata, Target, command};
use super::rustc::STACK_FLAG;
use super::swapped;
use crate::language::cache::modified;
use crate::language::compiler::{self, readable, refusal};
use crate::language::dependencies::Dependencies;
use crate::language::{Builder, Tool};
use crate::program::Program;
use crate::text::show_path;

/// A profile of its own keeps a debug build apart from the release build, and from the user's.
const DEBUG_PROFILE: [&str; 7] = [
    "inherits='release'",
    "opt-level=0",
    "debug=true",
    "debug-assertions=true",
    "overflow-checks=true",
    "lto=false",
    "strip=false",
];

/// What cargo has told of each project, by its folder.
#[derive(Default)]
struct Projects(HashMap<PathBuf, Metadata>);

/// A binary or an example.
struct Executable {
    target: Target,
    package_folder: PathBuf,
    workspace_root: PathBuf,
}

impl Projects {
    /// The executable whose main file is `source`, if there is one.
    fn executable_of(&mut self, source: &Path) -> Result<Option<Executable>> {
        let Some(root) = source.ancestors().find(|at| at.join("Cargo.toml").is_file()) else {
            return Ok(None);
        };
        let projects = &mut self.0;
        if !projects.contains_key(root) {
            let is_part =
                ["src", "problems"].iter().any(|name| source.starts_with(root.join(name)));
            match Metadata::read(root, root, "--no-deps") {
                Ok(metadata) => projects.insert(root.to_owned(), metadata),
                Err(error) if is_part => return Err(error),
                // A file that only happens to lie under a broken project needs no cargo.
                Err(_) => return Ok(None),
            };
        }
        let source = source.canonicalize().ok();
        let is_wanted = |target: &&Target| {
            ["bin", "example"].contains(&&*target.kind[0])
                && target.src_path.canonicalize().ok() == source
        };
        let metadata = &projects[root];
        Ok(metadata.packages.iter().find_map(|package| {
            Some(Executable {
                target: package.targets.iter().find(is_wanted)?.clone(),
                package_folder: package.folder().to_owned(),
                workspace_root: metadata.workspace_root.clone(),
            })
        }))
    }
}

/// `None` if `source` is no program of a cargo project.
pub(super) fn build(builder: &Builder, tool: &Tool, source: &Path) -> Result<Option<Program>> {
    let Some(executable) = Projects::default().executable_of(source)? else { return Ok(None) };
    let build = build_all(builder, tool, slice::from_ref(&executable))?;
    match build.program(&executable.target) {
        Some(program) => Ok(Some(program)),
        None => Err(build.failure.unwrap_or(anyhow!("cargo built no {}", show_path(source)))),
    }
}

/// Builds these programs in one parallel run of cargo, where that can be done. Whatever goes wrong
/// shows when a program is asked for.
pub(crate) fn prepare(builder: &Builder, tool: &Tool, sources: &[&Path]) {
    if sources.len() < 2 || !own_flags(tool).is_empty() {
        return;
    }
    let mut projects = Projects::default();
    let find = |source| Some((source, projects.executable_of(source).ok()??));
    let (sources, executables): (Vec<_>, Vec<_>) = sources.iter().copied().filter_map(find).unzip();
    if executables.len() > 1
        && executables.iter().all(|other| other.package_folder == executables[0].package_folder)
        && let Ok(build) = build_all(builder, tool, &executables)
    {
        for (source, executable) in sources.into_iter().zip(&executables) {
            if let Some(program) = build.program(&executable.target) {
                builder.keep_prepared(source, program);
            }
        }
    }
}

#[derive(Default)]
struct Build {
    /// Each executable with its warnings, by its main source file as cargo names that.
    executables: HashMap<PathBuf, (PathBuf, String)>,
    /// The folder of each library's sources, and the file that it was built into.
    libraries: Vec<(PathBuf, PathBuf)>,
    /// The user's files that the compiler has read, as paths from the workspace's root.
    files_read: Vec<PathBuf>,
    /// Why some executables are missing.
    failure: Option<anyhow::Error>,
}

impl Build {
    /// Keyed by source, so a binary of the right name from another file is never judged.
    fn program(&self, target: &Target) -> Option<Program> {
        let (executable, warnings) = self.executables.get(&target.src_path)?;
        let mut program = Program::binary(executable);
        program.warnings = readable(warnings.as_bytes());
        Some(program)
    }

    /// The files that cargo has kept although their sources were replaced.
    fn outdated(&self) -> BTreeSet<PathBuf> {
        let executables = self.executables.values();
        executables.flat_map(|(file, _)| swapped::outdated(file, &self.libraries)).collect()
    }
}

/// The flags for a program itself. Cargo takes such flags for only one program at a time.
fn own_flags(tool: &Tool) -> Vec<String> {
    let stack = STACK_FLAG.map(String::from);
    stack.into_iter().chain(tool.flags.clone()).chain(tool.debug_flags_or(&[])).collect()
}

/// Builds these executables of one package, and no other.
fn build_all(builder: &Builder, tool: &Tool, executables: &[Executable]) -> Result<Build> {
    let flags = own_flags(tool);
    let mut command = command();
    command.current_dir(&executables[0].package_folder);
    command.arg(if flags.is_empty() { "build" } else { "rustc" });
    command.args(["--keep-going", "--message-format=json", "--color=never"]);
    if tool.is_debug() {
        command
            .args(DEBUG_PROFILE.map(|setting| format!("--config=profile.judge-debug.{setting}")));
    }
    command.args(["--profile", if tool.is_debug() { "judge-debug" } else { "release" }]);
    if tool.name != ["rustc"] {
        command.env("RUSTC", &tool.name[0]);
    }
    for Executable { target, .. } in executables {
        command.arg(format!("--{}={}", target.kind[0], target.name));
        command.args(target.required_features.iter().flat_map(|feature| ["--features", feature]));
    }
    if !flags.is_empty() {
        command.arg("--").args(flags);
    }
    let mut build = run(&mut command)?;
    let outdated = build.outdated();
    if !outdated.is_empty() {
        let dated: Vec<_> = outdated.iter().map(|file| (file, modified(file))).collect();
        outdated.iter().for_each(|file| swapped::discard(file));
        build = run(&mut command)?;
        if let Some((file, _)) = dated.iter().find(|(file, date)| modified(file) == *date) {
            bail!(
                "cargo does not notice that {} is out of date; run `cargo clean`",
                show_path(file)
            );
        }
        // This time it only records what was built.
        build.outdated();
    }
    builder.record(build.files_read.iter().map(|file| executables[0].workspace_root.join(file)));
    Ok(build)
}

fn run(cargo: &mut Command) -> Result<Build> {
    let output = compiler::run(cargo)?;
    let mut build = Build::default();
    let mut errors = String::new();
    let mut warnings = HashMap::<PathBuf, String>::new();
    for line in output.stdout.split(|&byte| byte == b'\n') {
        let event: Value = serde_json::from_slice(line).unwrap_or_default();
        let source = PathBuf::from(event["target"]["src_path"].as_str().unwrap_or_default());
        let message = event["message"]["rendered"].as_str().unwrap_or_default();
        build.files_read.extend(files_read(&event));
        if event["target"]["kind"][0] == "lib"
            && let Some(built) = event["filenames"][0].as_str()
        {
            build.libraries.push((source.with_file_name(""), built.into()));
        } else if let Some(executable) = event["executable"].as_str() {
            let warnings = warnings.remove(&source).unwrap_or_default();
            build.executables.insert(source, (executable.into(), warnings));
        } else if event["message"]["level"] == "error" {
            errors += message;
        } else if event["message"]["level"] == "warning" {
            *warnings.entry(source).or_default() += message;
        }
    }
    if !errors.is_empty() {
        build.failure = Some(refusal(readable(errors.as_bytes())));
    } else if !output.status.success() {
        build.failure = Some(anyhow!("cargo failed:\n{}", readable(&output.stderr)));
    }
    Ok(build)
}

/// The user's files that one of cargo's messages tells of: those of a crate, or those with an error.
fn files_read(event: &Value) -> Vec<PathBuf> {
    if !event["package_id"].as_str().is_some_and(|id| id.starts_with("path+")) {
        return Vec::new();
    }
    let Some(built) = event["filenames"][0].as_str().map(Path::new) else {
        let spans = event["message"]["spans"].as_array().into_iter().flatten();
        return spans.filter_map(|span| Some(span["file_name"].as_str()?.into())).collect();
    };
    let list = built.with_extension("d");
    // The list for `libripple-1f.rlib` is `ripple-1f.d`.
    let name = list.file_name().unwrap_or_default().to_string_lossy();
    let of_library = list.with_file_name(name.strip_prefix("lib").unwrap_or(&name));
    Dependencies::read(if list.is_file() { &list } else { &of_library }).files
}
