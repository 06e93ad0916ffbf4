//! Builds a program so that it runs on another computer, which may have another system.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Builder, Language, Languages, Mode, Tool};
use crate::problem::Role;
use crate::program::Program;

/// How a language builds an executable for a system, with no need for any library there.
pub(super) type Portable = fn(&Builder, Tool, &Path, &System) -> Result<Program>;

#[derive(Clone, Debug)]
pub(crate) struct System {
    /// As Rust names its targets: `x86_64-pc-windows-gnu`.
    pub(crate) triple: String,
    pub(super) processor: String,
    /// `linux`, `windows` or `macos`.
    pub(super) os: &'static str,
}

impl System {
    pub(crate) fn here() -> Self {
        let rest = match OS {
            "windows" => "pc-windows-gnu",
            "macos" => "apple-darwin",
            _ => "unknown-linux-gnu",
        };
        Self { triple: format!("{ARCH}-{rest}"), processor: ARCH.to_owned(), os: OS }
    }

    /// For the value of a flag.
    pub(crate) fn parse(triple: &str) -> Result<Self, &'static str> {
        let parts: Vec<&str> = triple.split('-').collect();
        let is_plain = |part: &&str| part.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        let names = [("windows", "windows"), ("linux", "linux"), ("darwin", "macos")];
        match names.iter().find(|(part, _)| parts[1..].contains(part)) {
            Some(&(_, os)) if parts.iter().all(is_plain) => {
                Ok(Self { triple: triple.to_owned(), processor: parts[0].to_owned(), os })
            }
            _ => Err("expected a target such as x86_64-pc-windows-gnu or x86_64-unknown-linux-gnu"),
        }
    }

    /// Whether the same programs run on both.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.processor == other.processor && self.os == other.os
    }

    /// `checker-x86_64-windows.exe`
    pub(crate) fn file_name(&self, role: Role) -> String {
        format!("{}-{}-{}{}", role.stem(), self.processor, self.os, self.suffix())
    }

    /// Whether `contents` start as this system's executables do.
    pub(crate) fn runs(&self, contents: &[u8]) -> bool {
        let start: &[u8] = match self.os {
            "windows" => b"MZ",
            "macos" => b"\xcf\xfa\xed\xfe",
            _ => b"\x7fELF",
        };
        // Anything shorter is cut off within its headers.
        contents.starts_with(start) && contents.len() >= 4096
    }

    fn suffix(&self) -> &'static str {
        if self.os == "windows" { ".exe" } else { "" }
    }
}

impl Builder {
    /// The executable of `source` for `system`, or `None` if its language makes no such file.
    pub(crate) fn portable(
        &self,
        source: &Path,
        language: &'static Language,
        languages: &Languages,
        system: &System,
    ) -> Result<Option<PathBuf>> {
        let Some(build) = language.portable else { return Ok(None) };
        let program = build(self, languages.tool(language, Mode::Online)?, source, system)
            .with_context(|| format!("cannot build it for {}", system.triple))?;
        // A compiler names its output as the other system wants it.
        let named_here = program.executable();
        let stem = named_here.file_stem().unwrap_or_default().display();
        let named_there = named_here.with_file_name(format!("{stem}{}", system.suffix()));
        Ok(Some(if named_there.is_file() { named_there } else { named_here.to_owned() }))
    }
}
