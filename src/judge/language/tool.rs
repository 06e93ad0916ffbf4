//! Settles a language's compiler and flags, from `judge.toml` and the environment.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{BUILT_IN, Dialect, Language, Method};
use crate::config::Toolchain;
use crate::shell;
use crate::standard::Standard;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    /// Optimised, with `ONLINE_JUDGE` defined.
    Online,
    /// The same without that macro, for a judge that lacks it.
    Offline,
    /// `may_reopen` is false where the problem itself decides what stdin and stdout are.
    Debug { may_reopen: bool },
}

impl Mode {
    pub(crate) fn is_debug(self) -> bool {
        matches!(self, Self::Debug { .. })
    }
}

/// The variables that are set, of those that change how a program is built or which code it finds.
pub(crate) fn environment() -> Vec<(&'static str, String)> {
    let mut names = Vec::new();
    for language in BUILT_IN {
        if let Method::Driver(driver) = &language.method {
            names.extend(driver.compiler_variable);
            names.extend(driver.flags_variable);
            names.extend(driver.search_variables);
        }
    }
    names.extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"]);
    // Under cargo, rustup has set this one itself.
    names.extend(env::var_os("CARGO").is_none().then_some("RUSTUP_TOOLCHAIN"));
    let mut set = Vec::new();
    for name in names {
        let variable = (name, env::var(name).unwrap_or_default());
        if !variable.1.is_empty() && !set.contains(&variable) {
            set.push(variable);
        }
    }
    set
}

/// A compiler or interpreter as the user has set it up. Of two flags, the later wins.
#[derive(Clone)]
pub(crate) struct Tool {
    pub(super) language: &'static Language,
    pub(super) mode: Mode,
    /// The words before its first flag: `g++`, or `ccache g++`.
    pub(super) name: Vec<String>,
    /// From `judge.toml`. They follow the judge's own.
    pub(super) flags: Vec<String>,
    pub(super) debug_flags: Option<Vec<String>>,
    /// From the environment. They come last.
    pub(super) last_flags: Vec<String>,
    pub(super) include: Vec<PathBuf>,
    /// The user's folders, for a package's program that lacks a header such as `testlib.h`.
    pub(super) last_resort: Vec<PathBuf>,
    /// The folder of the user's source, if a copy of that is being compiled.
    pub(super) home: Option<PathBuf>,
    /// In place of the usual version of the language.
    pub(super) dialect: Option<Dialect>,
    pub(super) is_for_package: bool,
    /// The variables that it must not see.
    pub(super) unset: &'static [&'static str],
    /// A simple language has these two commands, and none of the above. The first may be empty.
    pub(super) build: Vec<String>,
    pub(super) run: Vec<String>,
}

impl Tool {
    pub(super) fn new(language: &'static Language, set: Toolchain, mode: Mode) -> Result<Self> {
        let mut tool = Self {
            language,
            mode,
            name: Vec::new(),
            flags: set.flags,
            debug_flags: set.debug_flags,
            last_flags: Vec::new(),
            include: set.include,
            last_resort: Vec::new(),
            home: None,
            dialect: None,
            is_for_package: false,
            unset: &[],
            build: Vec::new(),
            run: Vec::new(),
        };
        match &language.method {
            Method::Commands { build, run } => {
                tool.build = set.build.unwrap_or(shell::split(build.unwrap_or_default())?);
                tool.run = set.run.unwrap_or(shell::split(run)?);
            }
            Method::Driver(driver) => {
                let (named, named_flags) = split_at_flags(words_in(driver.compiler_variable)?);
                let (configured, configured_flags) = split_at_flags(set.compiler);
                // Flags that stand with one compiler's name are not for another.
                if named.is_empty() {
                    tool.flags.splice(0..0, configured_flags);
                }
                let name = [named, configured].into_iter().find(|name| !name.is_empty());
                tool.name = name.unwrap_or(vec![driver.compiler.to_owned()]);
                tool.last_flags = [named_flags, words_in(driver.flags_variable)?].concat();
            }
        }
        Ok(tool)
    }

    /// The same compiler with this C++ standard, whatever the user's flags say. One that does not
    /// know it takes the newest that it knows, and [`Program::standard`](crate::program::Program) tells which.
    pub(crate) fn with_standard(mut self, standard: Standard) -> Self {
        for flags in [&mut self.flags, &mut self.last_flags] {
            flags.retain(|flag| !flag.trim_start_matches('-').starts_with("std="));
        }
        Self { dialect: Some(Dialect::Cpp(standard)), ..self }
    }

    /// The folder in which `source` finds its own headers and modules.
    pub(super) fn home_of(&self, source: &Path) -> PathBuf {
        self.home.clone().unwrap_or_else(|| source.parent().unwrap_or(source).to_owned())
    }

    pub(super) fn is_debug(&self) -> bool {
        self.mode.is_debug()
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.name[0]);
        command.args(&self.name[1..]);
        for name in self.unset {
            command.env_remove(name);
        }
        command
    }

    /// What `--debug` adds, if it is on: the flags of `judge.toml`, or else `usual`.
    pub(super) fn debug_flags_or(&self, usual: &[&str]) -> Vec<String> {
        let usual = || usual.iter().map(|&flag| flag.to_owned()).collect();
        if self.is_debug() { self.debug_flags.clone().unwrap_or_else(usual) } else { Vec::new() }
    }

    pub(super) fn search_variables(&self) -> &'static [&'static str] {
        match &self.language.method {
            Method::Driver(driver) => driver.search_variables,
            Method::Commands { .. } => &[],
        }
    }
}

fn words_in(variable: Option<&str>) -> Result<Vec<String>> {
    let Some((name, Ok(value))) = variable.map(|name| (name, env::var(name))) else {
        return Ok(Vec::new());
    };
    // A path may have spaces.
    if Path::new(&value).is_file() {
        return Ok(vec![value]);
    }
    shell::split(&value).with_context(|| name.to_owned())
}

fn split_at_flags(mut words: Vec<String>) -> (Vec<String>, Vec<String>) {
    let first_flag = words.iter().position(|word| word.starts_with('-'));
    let flags = words.split_off(first_flag.unwrap_or(words.len()));
    (words, flags)
}
