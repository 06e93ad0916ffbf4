//! A program that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::confinement::Confinement;
use crate::limits::Limits;
use crate::settings::FileName;
use crate::standard::Standard;

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// The executable, then its arguments.
    words: Vec<OsString>,
    pub(crate) runtime: Option<&'static Runtime>,
    /// Where the script stands in the words, if this is Python.
    pub(crate) script_index: Option<usize>,
    /// What it needs in its environment.
    pub(crate) variables: Vec<(OsString, OsString)>,
    /// The main source file, if the judge has built it.
    pub(crate) source: Option<PathBuf>,
    /// The name that a stack trace gives that file, if a copy of it was compiled.
    pub(crate) compiled_as: Option<String>,
    /// The class that is started, in a language that has classes for that.
    pub(crate) main_class: Option<String>,
    /// The C++ standard that it was built with.
    pub(crate) standard: Option<Standard>,
    /// What the compiler said, escaped.
    pub(crate) warnings: String,
    /// How the build differs from what was asked for.
    pub(crate) notes: Vec<String>,
    /// What may lie behind an MLE of this program.
    pub(crate) memory_hint: Option<&'static str>,
    pub(crate) reopened: Reopened,
    /// It is `None` for a program that is trusted.
    pub(crate) confinement: Option<Confinement>,
}

/// The files that a debug build opens in place of stdin and stdout.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reopened {
    pub(crate) input: Option<FileName>,
    pub(crate) output: Option<FileName>,
}

impl Reopened {
    pub(crate) fn is_empty(&self) -> bool {
        self.input.is_none() && self.output.is_none()
    }
}

/// A virtual machine. It sizes its own heap and stack, so it must be told the memory limit.
#[derive(Debug)]
pub(crate) struct Runtime {
    /// The name of its executable.
    pub(crate) name: &'static str,
    pub(crate) flags: fn(&Limits) -> Vec<String>,
    /// The resident bytes that are its own, and do not count against the memory limit.
    pub(crate) overhead: fn(&Limits) -> u64,
}

impl Program {
    /// An executable that needs no building.
    pub(crate) fn binary(path: impl Into<PathBuf>) -> Self {
        Self::command([path.into()])
    }

    pub(crate) fn command(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// `interpreter` includes its flags.
    pub(crate) fn python(interpreter: Vec<OsString>, script: &Path) -> Self {
        let script_index = Some(interpreter.len());
        Self { script_index, ..Self::command(interpreter.into_iter().chain([script.into()])) }
    }

    pub(crate) fn with_arguments(mut self, arguments: &[OsString]) -> Self {
        self.words.extend_from_slice(arguments);
        self
    }

    pub(crate) fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub(crate) fn executable(&self) -> &Path {
        self.words[0].as_ref()
    }

    /// The command line that runs the program under `limits`.
    pub(crate) fn words(&self, limits: &Limits) -> Vec<OsString> {
        let mut words = self.words.clone();
        if let Some(runtime) = self.runtime {
            words.splice(1..1, (runtime.flags)(limits).into_iter().map(Into::into));
        }
        words
    }

    pub(crate) fn overhead(&self, limits: &Limits) -> u64 {
        self.runtime.map_or(0, |runtime| (runtime.overhead)(limits))
    }
}
