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
use super::{BUILT_IN, CompileError, Language, Method, Packaged, cache, commands, copy, package};
use crate::environment;
use crate::program::Program;
use crate::text::show_path;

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
                let Some(main) = &packaged.main else {
                    return package::run_in(&folder).map(with_usual_variables);
                };
                match Source::of_file(&folder.join(main), languages)? {
                    Source::File { path, language, .. } => {
                        let tool = languages.tool(language, mode)?.for_package(packaged.dialect);
                        self.compile(&tool, &path)
                    }
                    command => self.build(&command, languages, mode),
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
            _ if copy::is_utf16(source) && !tool.language.reads_utf16 => {
                self.compile_copy(tool, source, source.file_name().unwrap_or_default().as_ref())?
            }
            (None, Method::Commands { .. }) => commands::build(tool, source)?,
            (None, Method::Driver(driver)) => (driver.build)(self, tool, source)?,
        };
        program.source = Some(source.to_owned());
        Ok(with_usual_variables(program))
    }

    /// Builds a copy of `source` that is UTF-8 and has this `name`.
    pub(super) fn compile_copy(&self, tool: &Tool, source: &Path, name: &Path) -> Result<Program> {
        let copy = copy::decoded(source, name)?;
        let tool = Tool { home: Some(tool.home_of(source)), ..tool.clone() };
        let renamed = |message: &str| message.replace(&show_path(&copy), &show_path(source));
        let mut program =
            self.compile(&tool, &copy).map_err(|error| match error.downcast_ref() {
                Some(CompileError(message)) => CompileError(renamed(message)).into(),
                None => error,
            })?;
        program.warnings = renamed(&program.warnings);
        program.compiled_as = Some(copy.to_string_lossy().into_owned());
        Ok(program)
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

    /// The files of a package's program, but for the sources beside it that its build has not read.
    /// The program must have been built.
    pub(crate) fn files_needed_by(&self, packaged: &Packaged) -> Result<Vec<PathBuf>> {
        let folder = packaged.installed()?;
        let read = lock(&self.files_read);
        let is_needed = |name: &PathBuf| {
            let is_other_source = Language::of(name).is_some()
                && packaged.main.as_ref().is_some_and(|main| main != name);
            !is_other_source || read.contains(&folder.join(name))
        };
        let needed = packaged.files.iter().filter(|(name, _)| is_needed(name));
        Ok(needed.map(|(_, file)| file.clone()).collect())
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
