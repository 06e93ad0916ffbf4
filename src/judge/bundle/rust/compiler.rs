//! Compiles a bundle as a judge would: alone in a folder, with bare rustc and the judge's flags.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use fs_err::{self as fs, File};
use toml_edit::{Array, DocumentMut, InlineTable, value};

use super::Assembled;
use crate::bundle::file::{Rejected, write};
use crate::bundle::judges::{Judge, has_2024, minor_version};
use crate::judging::Observer;
use crate::language::rust::metadata;
use crate::language::rust::rustc::{self, Rustc};
use crate::language::{CompileError, Tool};
use crate::program::Program;
use crate::text::{crop, escape, show_path};

const SOURCE: &str = "bundle.rs";

pub(crate) struct Compiler {
    rustc: Rustc,
    /// The judge's flags, or a plain optimised build's.
    flags: &'static str,
    /// Whether the user named it, to stand for the judge's.
    is_chosen: bool,
}

/// What one run of the compiler is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Program,
    Edition2024,
    Clippy,
}

impl Compiler {
    /// The rustc at `path`, or else the one of `tool`.
    pub(crate) fn find(tool: &Tool, path: Option<&Path>, judge: Option<&Judge>) -> Result<Self> {
        let flags = judge.and_then(|judge| judge.flags).map_or("-O", |flags| flags.value);
        Ok(Self { rustc: Rustc::find(tool, path)?, flags, is_chosen: path.is_some() })
    }

    /// This compiler, beside the judge's.
    pub(crate) fn describe(&self, assembled: &Assembled, judge: Option<&Judge>) -> String {
        let fact = |fact: Option<String>| fact.unwrap_or("unknown".to_owned());
        let theirs = judge.map_or("not known; --for JUDGE names one".to_owned(), |judge| {
            let rustc = fact(judge.rustc.map(|it| it.to_string()));
            let edition = fact(judge.edition.map(|it| it.to_string()));
            format!("{}, rustc {rustc}, edition {edition}", judge.name)
        });
        let Self { rustc: Rustc { version, .. }, flags, .. } = self;
        let edition = assembled.edition;
        format!("compiler: rustc {version}, edition {edition}, {flags}\njudge:    {theirs}")
    }

    /// Builds the bundle in `folder`. A refusal is a [`CompileError`].
    pub(crate) fn compile(&self, assembled: &Assembled, folder: &Path) -> Result<Program> {
        self.run(assembled, Purpose::Program, folder)?;
        ensure!(
            executable_in(folder).is_file(),
            "`{}` made no program",
            show_path(&self.rustc.path)
        );
        Ok(Program::binary(executable_in(folder)))
    }

    /// Rejects what is too new for the judge's compiler, and tells of what its edition may refuse.
    pub(crate) fn check_against(
        &self,
        judge: &Judge,
        assembled: &Assembled,
        folder: &Path,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        let name = judge.name;
        if judge.may_use_2024()
            && let Some(error) = self.error_as_2024(assembled, folder)
        {
            observer.note(&format!(
                "{name} may use edition 2024, in which this does not compile:\n{error}"
            ));
        }
        let Some(theirs) = judge.rustc.filter(|_| !self.is_chosen) else { return Ok(()) };
        match self.find_too_new(assembled, theirs.value, folder) {
            None => observer.note(&format!(
                "nothing shows that {name}'s older rustc takes this; --rustc PATH would"
            )),
            Some(uses) => ensure!(
                uses.is_empty(),
                Rejected(format!(
                    "the bundle is too new for {name}, which has rustc {theirs}:\n{uses}\
                     If it has a newer one by now, verify the bundle with --rustc PATH."
                ))
            ),
        }
        Ok(())
    }

    /// The first error that a bundle of an older edition has as edition 2024.
    fn error_as_2024(&self, assembled: &Assembled, folder: &Path) -> Option<String> {
        if assembled.edition >= 2024 || !has_2024(&self.rustc.version) {
            return None;
        }
        let CompileError(said) =
            self.run(assembled, Purpose::Edition2024, folder).err()?.downcast().ok()?;
        said.lines().find(|line| line.contains("error")).map(str::to_owned)
    }

    /// Asks Clippy, which knows when each part of std appeared, for what rustc `theirs` lacks.
    /// Gives `None` where it cannot tell.
    fn find_too_new(&self, assembled: &Assembled, theirs: &str, folder: &Path) -> Option<String> {
        if minor_version(theirs) >= minor_version(&self.rustc.version) {
            return Some(String::new());
        }
        fs::write(folder.join("clippy.toml"), format!("msrv = \"{theirs}\"\n")).ok()?;
        let report = self.run(assembled, Purpose::Clippy, folder).ok()?;
        let uses = report.lines().filter_map(|line| {
            let (place, rest) = line.split_once(": warning: current MSRV")?;
            let number = place.split(':').nth(1)?.parse::<usize>().ok()?;
            let code = escape(assembled.bundle.as_text()?.lines().nth(number - 1)?.trim());
            let since = rest.rsplit('`').nth(1)?;
            Some(format!("{place} needs Rust {since}: {}\n", crop(&code, 100)))
        });
        Some(uses.collect())
    }

    /// Returns what the compiler said.
    fn run(&self, assembled: &Assembled, purpose: Purpose, folder: &Path) -> Result<String> {
        let edition = if purpose == Purpose::Edition2024 { 2024 } else { assembled.edition };
        if !assembled.outside.is_empty() {
            return self.run_cargo(assembled, edition, purpose, folder);
        }
        write(&folder.join(SOURCE), &assembled.bundle.bytes)?;
        let mut command = Command::new(self.driver(purpose));
        command.current_dir(folder).args([SOURCE, &format!("--edition={edition}")]);
        match purpose {
            Purpose::Program => command.arg("-o").arg(executable_in(folder)),
            _ => command.args(["--emit=metadata", "--error-format=short"]),
        };
        // `cargo judge` passes on variables that `env!` would not find on a judge.
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO") || name == "OUT_DIR" {
                command.env_remove(name);
            }
        }
        self.finish(&mut command, purpose, folder)
    }

    /// Builds with the kept crates, at the versions that the user's project has locked.
    fn run_cargo(
        &self,
        assembled: &Assembled,
        edition: u16,
        purpose: Purpose,
        folder: &Path,
    ) -> Result<String> {
        // The project stays under `target`, so that the kept crates are compiled only once.
        let project =
            assembled.workspace.as_ref().map_or(folder, |(_, target)| target).join("judge-keep");
        fs::create_dir_all(&project)?;
        let turn = File::create(project.join("turn"))?;
        turn.file().lock()?;
        write(&project.join("Cargo.toml"), manifest(assembled, edition))?;
        write(&project.join(SOURCE), &assembled.bundle.bytes)?;
        let mut command = metadata::command();
        if let Some((root, _)) = &assembled.workspace {
            command.current_dir(root);
            if let Ok(lock) = fs::read(root.join("Cargo.lock")) {
                write(&project.join("Cargo.lock"), lock)?;
            }
        }
        command.env("RUSTC", &self.rustc.path).env("CARGO_TARGET_DIR", project.join("target"));
        command.args(["rustc", "--release", "--quiet", "--color=never", "--manifest-path"]);
        command.arg(project.join("Cargo.toml"));
        command.args((purpose != Purpose::Program).then_some("--message-format=short"));
        if purpose == Purpose::Clippy {
            command.env("RUSTC_WORKSPACE_WRAPPER", self.driver(purpose));
        }
        let said = match self.finish(command.arg("--"), purpose, folder) {
            Err(error) => match error.downcast::<CompileError>()? {
                own if own.0.contains("could not compile `bundle`") => bail!(own),
                CompileError(other) => bail!("cargo cannot build the kept crates:\n{other}"),
            },
            Ok(said) => said,
        };
        if purpose == Purpose::Program {
            let built = executable_in(&project.join("target").join("release"));
            fs::copy(built, executable_in(folder))?;
        }
        Ok(said)
    }

    fn driver(&self, purpose: Purpose) -> PathBuf {
        match purpose {
            Purpose::Clippy => self.rustc.path.with_file_name(format!("clippy-driver{EXE_SUFFIX}")),
            _ => self.rustc.path.clone(),
        }
    }

    /// Adds the flags of rustc to `command`, and runs it.
    fn finish(&self, command: &mut Command, purpose: Purpose, folder: &Path) -> Result<String> {
        let mut flags: Vec<_> = self.flags.split(' ').collect();
        if purpose == Purpose::Clippy {
            command.env("CLIPPY_CONF_DIR", folder);
            flags.extend(["--cap-lints=allow", "--force-warn=clippy::incompatible_msrv"]);
        } else {
            flags.push("-Awarnings");
        }
        rustc::run(command, &flags)
    }
}

fn executable_in(folder: &Path) -> PathBuf {
    folder.join(format!("bundle{EXE_SUFFIX}"))
}

fn manifest(assembled: &Assembled, edition: u16) -> String {
    let mut dependencies = DocumentMut::new();
    for (kept, _) in &assembled.outside {
        let mut entry = InlineTable::new();
        match &kept.folder {
            Some(folder) => entry.insert("path", folder.display().to_string().into()),
            None => entry.insert("version", kept.version.as_str().into()),
        };
        let (default, others): (Vec<_>, Vec<_>) =
            kept.features.iter().partition(|it| *it == "default");
        entry.insert("default-features", (!default.is_empty()).into());
        entry.insert("features", Array::from_iter(others).into());
        dependencies[kept.package.as_str()] = value(entry);
    }
    format!(
        "bin = [{{ name = \"bundle\", path = \"{SOURCE}\" }}]\n[workspace]\n\
         [package]\nname = \"bundle\"\nversion = \"0.0.0\"\nedition = \"{edition}\"\n\
         [dependencies]\n{dependencies}"
    )
}
