//! The languages, each in one module: how to build a source, which files that reads, how to find
//! the line of a crash, and a template. The other modules here are what they share.

mod alone;
mod builder;
pub(crate) mod c;
pub(crate) mod cache;
mod commands;
mod compiler;
mod copy;
mod crash;
mod dependencies;
mod dialect;
mod go;
pub(crate) mod java;
mod javascript;
mod known;
mod kotlin;
mod package;
mod portable;
pub(crate) mod python;
pub(crate) mod rust;
mod script;
mod source;
mod tool;
mod untrusted;
#[cfg(windows)]
mod windows;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub(crate) use builder::Builder;
pub(crate) use cache::SharedCache;
pub(crate) use compiler::{CompileError, find as find_command};
pub(crate) use crash::{Cause, Crash};
pub(crate) use dialect::Dialect;
pub(crate) use known::{Languages, is_script};
pub(crate) use package::{Packaged, SCRIPTS};
pub(crate) use portable::System;
pub(crate) use source::Source;
pub(crate) use tool::{Mode, Tool, environment};
pub(crate) use untrusted::runtime_named;

use crate::program::{Program, Runtime};

/// The order is that in which a report of a crash is tried.
const BUILT_IN: &[&Language] = &[
    &c::CPP,
    &c::C,
    &rust::RUST,
    &python::PYTHON,
    &java::JAVA,
    &go::GO,
    &javascript::JAVASCRIPT,
    &kotlin::KOTLIN,
];

pub(crate) struct Language {
    /// Its name in `judge.toml` and on the command line.
    pub(crate) key: &'static str,
    pub(crate) name: &'static str,
    /// The usual one comes first.
    extensions: &'static [&'static str],
    pub(crate) template: Template,
    /// How many times the time limit of C++ a plain solution needs, with room for a slow computer.
    pub(crate) time_factor: u8,
    method: Method,
    /// Whether its driver takes a source in UTF-16. Any other gets a decoded copy.
    reads_utf16: bool,
    /// For a language whose programs can be handed over as executables.
    portable: Option<portable::Portable>,
    /// How its virtual machine is told the limits.
    runtime: Option<&'static Runtime>,
    /// What every run gets in its environment, since a command may be in any language.
    variables: &'static [(&'static str, &'static str)],
    /// The headers or modules beside a source that it uses, as far as its text tells.
    own_files: fn(&Path) -> Vec<PathBuf>,
    read_crash: for<'a> fn(&'a [&'a str]) -> Option<Crash<'a>>,
    /// What a program says when an allocation is refused.
    out_of_memory: &'static [&'static str],
}

/// What a new problem starts from. It needs only the language's standard library.
pub(crate) struct Template {
    pub(crate) file: &'static str,
    pub(crate) code: &'static str,
    /// The lines of a `.gitignore` for what a build by hand leaves behind.
    pub(crate) ignored: &'static str,
}

enum Method {
    /// A simple language is two command lines, which `judge.toml` can replace.
    Commands {
        build: Option<&'static str>,
        run: &'static str,
    },
    Driver(Driver),
}

/// For a language that has code of its own to run its compiler.
struct Driver {
    compiler: &'static str,
    /// The environment variables that name another compiler, and that add flags.
    compiler_variable: Option<&'static str>,
    flags_variable: Option<&'static str>,
    /// Those that list folders with the user's own code.
    search_variables: &'static [&'static str],
    build: fn(&Builder, &Tool, &Path) -> Result<Program>,
}

impl Language {
    /// Supplies what a language leaves unsaid.
    const BLANK: Self = Self {
        key: "",
        name: "",
        extensions: &[],
        template: Template { file: "", code: "", ignored: "" },
        method: Method::Commands { build: None, run: "" },
        reads_utf16: false,
        time_factor: 1,
        portable: None,
        runtime: None,
        variables: &[],
        own_files: |_| Vec::new(),
        read_crash: |_| None,
        out_of_memory: &[],
    };

    /// The built-in language of a file. [`Languages::of`] also knows the user's own.
    pub(crate) fn of(path: &Path) -> Option<&'static Self> {
        Self::among(BUILT_IN, path)
    }

    /// Letter case counts only where it tells two languages apart, as in `a.c` and `a.C`.
    fn among(languages: &[&'static Self], path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        let having = |wanted: &str| {
            languages.iter().copied().find(|language| language.extensions.contains(&wanted))
        };
        having(extension).or_else(|| having(&extension.to_ascii_lowercase()))
    }

    /// The built-in language with this key, name or usual extension.
    pub(crate) fn named(word: &str) -> Option<&'static Self> {
        BUILT_IN.iter().copied().find(|language| {
            let names = [language.key, language.name, language.extension()];
            names.iter().any(|name| name.eq_ignore_ascii_case(word))
        })
    }

    pub(crate) fn extension(&self) -> &'static str {
        self.extensions[0]
    }

    /// Whether it is only two command lines.
    pub(crate) fn is_simple(&self) -> bool {
        matches!(self.method, Method::Commands { .. })
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// The headers or modules beside `source` that it uses. It needs no build, and may miss some.
pub(crate) fn own_files(source: &Path) -> Vec<PathBuf> {
    Language::of(source).map_or_else(Vec::new, |language| (language.own_files)(source))
}

/// The report of a crash among the lines of stderr, in the words of any language.
pub(crate) fn find_crash<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    BUILT_IN.iter().find_map(|language| (language.read_crash)(lines))
}

/// Whether `stderr` says that an allocation was refused, in the words of any language.
pub(crate) fn says_out_of_memory(stderr: &str) -> bool {
    let mut signs = BUILT_IN.iter().flat_map(|language| language.out_of_memory);
    signs.any(|sign| stderr.contains(sign))
}
