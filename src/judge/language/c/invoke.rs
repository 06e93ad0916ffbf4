//! Runs one C or C++ compiler, and finds out what a run has read.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, anyhow, bail};

use super::headers::SearchPath;
use super::spelling::{self, Spelling};
use super::{C, installed};
use crate::language::Tool;
use crate::language::cache::{self, Compiled};
use crate::language::compiler::{self, CompileError, reworded};
use crate::language::dependencies::Dependencies;
use crate::text::escape;

/// In a build's folder: the compiler's list of the files that it read.
const LIST: &str = "program.d";

/// These make a compiler use other parts of itself, or other libraries.
const VARIABLES: [&str; 4] = ["GCC_EXEC_PREFIX", "COMPILER_PATH", "LIBRARY_PATH", "SDKROOT"];

pub(super) struct Compiler {
    pub(super) tool: Tool,
    pub(super) identity: u64,
    pub(super) spelling: Spelling,
    /// On Windows, a `PATH` that starts with the compiler's folder. Its own parts need the DLLs
    /// there, and so do the programs that it builds.
    pub(super) path_variable: Option<OsString>,
}

/// What a compiler has done, whether it succeeded or not.
pub(super) struct Attempt {
    /// Its warnings, or else its refusal.
    pub(super) said: Result<String>,
    pub(super) compiled: Compiled,
}

impl Compiler {
    pub(super) fn new(mut tool: Tool, source: &Path) -> Result<Self> {
        let mut path_variable = None;
        if cfg!(windows)
            && let [name] = &mut tool.name[..]
            && let Some(file) = compiler::find(name).or_else(|| installed::find(name))
        {
            let folder = spelling::plain_name(&file.with_file_name(""));
            *name = folder.join(file.file_name().unwrap_or_default()).display().to_string();
            path_variable = Some(path_starting_with(folder)?);
        }
        let identity = compiler::identity(&tool).map_err(|error| {
            let key = tool.language.key;
            anyhow!("{error}\n{}, or set {key}.compiler in judge.toml.", installed::HOW_TO_INSTALL)
        })?;
        let mut folders = vec![tool.home_of(source)];
        folders.extend(tool.include_folders());
        folders.push(cache::folder()?);
        Ok(Self { spelling: Spelling::new(&folders)?, tool, identity, path_variable })
    }

    pub(super) fn is_for_c(&self) -> bool {
        self.tool.language == &C
    }

    pub(super) fn language_flag(&self) -> OsString {
        if self.is_for_c() { "-xc" } else { "-xc++" }.into()
    }

    fn command(&self, arguments: &[OsString]) -> Command {
        let mut command = self.tool.command();
        command.envs(self.path_variable.iter().map(|path| ("PATH", path)));
        self.spelling.apply(&mut command, arguments);
        command
    }

    /// Returns the warnings.
    pub(super) fn run(&self, arguments: &[OsString]) -> Result<String> {
        let said = compiler::compile(&mut self.command(arguments));
        if let Some(CompileError(message)) = said.as_ref().err().and_then(|it| it.downcast_ref())
            && let Some(path) = self.spelling.garbled(arguments, message)
        {
            bail!(
                "the compiler cannot open `{}`, because of the letters in that name. Use a folder \
                 with an English name; XDG_CACHE_HOME moves the judge's own folder",
                escape(path.as_encoded_bytes())
            );
        }
        reworded(said, |message| self.spelling.true_message(message))
    }

    /// Compiles `source` to `output`. The flags `before` and `after` stand around the source.
    pub(super) fn compile(
        &self,
        before: &[OsString],
        source: &Path,
        after: &[OsString],
        output: &Path,
    ) -> Result<Attempt> {
        let list = output.with_file_name(LIST);
        let outputs = ["-MD".into(), "-MF".into(), list.into(), "-o".into(), output.into()];
        let said = self.run(&[&outputs, before, &[source.into()], after].concat());

        let flags = [before, after].concat();
        let listed = self.files_read_for(output);
        let mut compiled = Compiled {
            is_incomplete: !listed.are_complete(),
            variables_read: VARIABLES.map(String::from).to_vec(),
            files_read: listed.files,
            ..Compiled::default()
        };
        // A compiler that misses a header writes no list.
        compiled.files_read.push(source.to_owned());
        match self.search_path(&flags)? {
            Some(search_path) => search_path.add_places_tried(&mut compiled, source, &flags),
            None => compiled.is_incomplete = true,
        }
        Ok(Attempt { said, compiled })
    }

    /// The files that the compiler listed when it wrote `output`.
    pub(super) fn files_read_for(&self, output: &Path) -> Dependencies {
        let mut listed = Dependencies::read(&output.with_file_name(LIST));
        listed.files.iter_mut().for_each(|file| *file = self.spelling.true_path(file));
        listed
    }

    /// Asks where it looks for headers under these flags.
    fn search_path(&self, flags: &[OsString]) -> Result<Option<SearchPath>> {
        let mut arguments = Vec::new();
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            if flag == "-include" {
                // It would only cost time to read that file.
                flags.next();
            } else {
                arguments.push(flag.clone());
            }
        }
        arguments.extend(["-E".into(), "-v".into(), self.language_flag(), "-".into()]);
        let said = compiler::run(&mut self.command(&arguments))?.stderr;
        Ok(SearchPath::parse(&said, |name| self.spelling.true_path(name)))
    }
}

fn path_starting_with(folder: PathBuf) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([folder].into_iter().chain(env::split_paths(&path)))?)
}
