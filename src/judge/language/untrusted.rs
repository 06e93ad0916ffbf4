//! What it takes to build a source that is not trusted, in a process apart.

use std::path::PathBuf;

use super::tool::{Mode, Tool};
use super::{BUILT_IN, c};
use crate::program::Runtime;
use crate::standard::Standard;

/// They stop a program only where a plain build may crash, and leave its macros as they are.
const CRASH_CHECKS: [&str; 5] = [
    "-g",
    "-O0",
    "-fsanitize=address",
    "-fsanitize=return,integer-divide-by-zero",
    "-fno-sanitize-recover=all",
];

impl Tool {
    /// The commands that it starts, and the files that its command lines name.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &str> {
        let named = self.name.iter().chain(self.build.first()).chain(self.run.first());
        let arguments = self.build.iter().chain(&self.run).chain(&self.flags);
        named.chain(arguments.filter(|word| PathBuf::from(word).is_absolute())).map(String::as_str)
    }

    /// All its commands and flags.
    pub(crate) fn words(&self) -> [&[String]; 5] {
        [&self.name, &self.flags, &self.last_flags, &self.build, &self.run].map(Vec::as_slice)
    }

    /// The C++ standards to try in turn, where `None` leaves the choice as it is. School olympiads
    /// use C++14, and newer standards refuse some of its programs.
    pub(crate) fn standards(&self) -> &'static [Option<Standard>] {
        let is_chosen = self.flags.iter().chain(&self.last_flags).any(|it| it.contains("-std="));
        if self.language == &c::CPP && !is_chosen {
            &[Some(Standard::Cpp14), None]
        } else {
            &[None]
        }
    }

    /// The same compiler, for a program that names the line of its crash. `None` where all do.
    pub(crate) fn with_crash_checks(self) -> Option<Self> {
        if self.language != &c::CPP && self.language != &c::C {
            return None;
        }
        let mode = self.mode;
        let mut tool =
            c::without_obstacles(&Self { mode: Mode::Debug { may_reopen: false }, ..self });
        tool.last_flags.extend(CRASH_CHECKS.map(String::from));
        Some(Self { mode, ..tool })
    }
}

pub(crate) fn runtime_named(name: &str) -> Option<&'static Runtime> {
    BUILT_IN.iter().filter_map(|language| language.runtime).find(|runtime| runtime.name == name)
}
