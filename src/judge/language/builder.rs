//! Turns a [`Source`] into something that can be run.

use std::collections::{BTreeSet, HashMap};
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::Result;

use super::known::Languages;
use super::source::Source;
use super::tool::{Mode, Tool};
use super::{BUILT_IN, Method, cache, commands, package};
use crate::environment;
use crate::program::Program;

/// The variables through which a command such as `java Main` finds code in the current folder.
const SEARCH_PATHS: [&str; 2] = ["CLASSPATH", "PYTHONPATH"];

/// Builds programs. It remembers what it has learned of the files, so make a new one after an edit.
pub(crate) struct Builder {
    /// When the command that the user is waiting for began.
    pub(crate) started: SystemTime,
    /// The programs that were built ahead, several at once, by their sources.
    prepared: Mutex<HashMap<PathBuf, Program>>,
    files_read: Mutex<BTreeSet<PathBuf>>,
}

impl Builder {
    pub(crate) fn new() -> Self {
        Self {
            started: SystemTime::now(),
            prepared: Mutex::default(),
            files_read: Mutex::default(),
        }
    }

    /// Where the source is to blame, the error is a [`CompileError`](super::CompileError).
    pub(crate) fn build(
        &self,
        source: &Source,
        languages: &Languages,
        mode: Mode,
    ) -> Result<Program> {
        match source {
            Source::File { path, language, arguments } => {
                let program = self.compile(&languages.tool(language, mode)?, path)?;
                Ok(program.with_arguments(arguments))
            }
            Source::Command(words) => {
                let mut program = with_usual_variables(Program::command(words));
                for name in SEARCH_PATHS {
                    let folders = environment::search_path(name, &[env::current_dir()?]);
                    program = program.with_variable(name, folders?);
                }
                if mode.is_debug() {
                    let note = "--debug can add checks only to a source file, not to a command";
                    program.notes.push(note.to_owned());
                }
                Ok(program)
            }
            Source::Packaged(packaged) => {
                let folder = packaged.installed()?;
                match &packaged.main {
                    Some(main) => self.build(
                        &Source::of_file(&folder.join(main), languages)?,
                        languages,
                        mode,
                    ),
                    None => package::run_in(&folder).map(with_usual_variables),
                }
            }
        }
    }

    /// Builds one source file, whose path is absolute.
    pub(crate) fn compile(&self, tool: &Tool, source: &Path) -> Result<Program> {
        let prepared =
            lock(&self.prepared).get(source).cloned().filter(|_| tool.mode == Mode::Online);
        let mut program = match (prepared, &tool.language.method) {
            (Some(program), _) => program,
            (None, Method::Commands { .. }) => commands::build(tool, source)?,
            (None, Method::Driver(driver)) => (driver.build)(self, tool, source)?,
        };
        program.source = Some(source.to_owned());
        Ok(with_usual_variables(program))
    }

    /// The headers, modules and classes that the builds so far have read or looked for, also
    /// those of a build that failed.
    pub(crate) fn files_read(&self) -> BTreeSet<PathBuf> {
        let mut files = lock(&self.files_read).clone();
        if let Ok(cache) = cache::folder() {
            files.retain(|file| !file.starts_with(&cache));
        }
        files
    }

    pub(super) fn keep_prepared(&self, source: &Path, program: Program) {
        lock(&self.prepared).insert(source.to_owned(), program);
    }

    pub(super) fn record(&self, files: impl IntoIterator<Item = PathBuf>) {
        lock(&self.files_read).extend(files);
    }
}

fn with_usual_variables(program: Program) -> Program {
    let variables = BUILT_IN.iter().flat_map(|language| language.variables);
    variables.fold(program, |program, (name, value)| program.with_variable(name, value))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
