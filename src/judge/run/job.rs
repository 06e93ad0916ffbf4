//! What is to be run: the command, its files and its limits.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::confinement::Confinement;
use crate::environment;
use crate::limits::Limits;
use crate::program::Program;
use crate::settings::FileName;
use crate::text::show_path;

/// One run of one program. Without files, it reads nothing and its output is dropped.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(super) words: Vec<OsString>,
    pub(super) variables: Vec<(OsString, OsString)>,
    /// The empty folder that it runs in. The runner sets it.
    pub(super) folder: Option<OsString>,
    /// The name and the original of the one file that this folder holds.
    pub(super) input_file: Option<(String, OsString)>,
    pub(super) stdin: Option<OsString>,
    pub(super) stdout: Option<OsString>,
    pub(super) limits: Limits,
    pub(super) start: Start,
    /// Where the script stands in `words`, if a running Python may fork for it.
    pub(super) warm_script: Option<usize>,
    /// Whether it shares the judge's terminal.
    pub(super) is_attached: bool,
    /// Only a supervisor enforces it.
    pub(super) confinement: Option<Confinement>,
}

/// How a program is started. Its peak memory counts from what it has of its parent at that moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Start {
    /// By a fork, which brings along less than any real program needs.
    #[default]
    Exact,
    /// Without a fork, which is quicker, but no peak is then below the supervisor's own size.
    Quick,
}

impl Job {
    pub(crate) fn new(program: &Program, limits: Limits) -> Self {
        Self {
            words: program.words(&limits),
            variables: program.variables.clone(),
            folder: None,
            input_file: None,
            stdin: None,
            stdout: None,
            limits: Limits { overhead: limits.overhead + program.overhead(&limits), ..limits },
            start: Start::default(),
            warm_script: None,
            is_attached: false,
            confinement: program.confinement.clone(),
        }
    }

    /// For a generator, a brute force or a validator, which runs often and is not being measured.
    pub(crate) fn repeated(program: &Program, limits: Limits) -> Self {
        let mut job = Self { warm_script: program.script_index, ..Self::new(program, limits) };
        // Or the order of a set of strings, and with it the input of a seed, would change with each start.
        if job.warm_script.is_some() {
            job.variables.push(("PYTHONHASHSEED".into(), "0".into()));
        }
        job
    }

    /// The program finds a copy of `file` in its folder, under `name`.
    pub(crate) fn input_file(self, name: &FileName, file: &Path) -> Self {
        Self { input_file: Some((name.to_string(), file.into())), ..self }
    }

    pub(crate) fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(arguments.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    pub(crate) fn stdin(self, file: &Path) -> Self {
        Self { stdin: Some(file.into()), ..self }
    }

    /// The file is replaced.
    pub(crate) fn stdout(self, file: &Path) -> Self {
        Self { stdout: Some(file.into()), ..self }
    }

    /// The bare command, without files or limits.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        environment::restrict(&mut command)
            .args(&self.words[1..])
            .envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Opens stdin, and makes a new file for stdout: ext4 would flush a truncated one to the disk.
    pub(super) fn open_files(&self) -> Result<(Option<File>, Option<File>)> {
        let replace = |path: &Path| {
            let _ = fs::remove_file(path);
            fs_err::File::create(path).map(File::from)
        };
        let stdin = self.stdin.as_ref().map(|path| fs_err::File::open(path).map(File::from));
        let stdout = self.stdout.as_ref().map(|path| replace(path.as_ref()));
        Ok((stdin.transpose()?, stdout.transpose()?))
    }

    pub(super) fn cannot_start(&self, error: &io::Error) -> anyhow::Error {
        let path = Path::new(&self.words[0]);
        let reason = match error.kind() {
            ErrorKind::NotFound if path.is_file() => "its #! line names no program",
            _ if path.is_dir() => "it is a folder, not a program",
            ErrorKind::NotFound => "no such file or command",
            ErrorKind::PermissionDenied if cfg!(unix) => "it is not executable; try chmod +x",
            _ => &error.to_string(),
        };
        anyhow!("cannot run `{}`: {reason}", show_path(path))
    }
}
