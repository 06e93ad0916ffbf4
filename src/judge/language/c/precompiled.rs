//! Precompiles `bits/stdc++.h`, together with the [`Preamble`] above it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::invoke::{Attempt, Compiler};
use super::lines;
use super::preamble::Preamble;
use crate::language::CompileError;
use crate::language::cache::{self, Built, Compiled, Recipe};

/// The compiler looks for `all.h.gch` beside `all.h`, and reads the latter if that does not fit.
const HEADER: &str = "all.h";
const PRECOMPILED: &str = "all.h.gch";
const BEFORE_SOURCE: &str = "before.h";
const STAND_INS: &str = "include";

/// The header as one compiler with one set of flags has parsed it.
pub(super) struct Precompiled<'a> {
    compiler: &'a Compiler,
    flags: &'a [OsString],
    preamble: Preamble,
}

impl<'a> Precompiled<'a> {
    /// It is `None` unless the preamble is the first thing that the compiler reads.
    pub(super) fn new(
        compiler: &'a Compiler,
        flags: &'a [OsString],
        source: &Path,
    ) -> Option<Self> {
        let reads_more = |flag: &OsString| {
            ["-include", "-imacros", "-iquote"]
                .iter()
                .any(|name| flag.to_string_lossy().contains(name))
        };
        // In quotes, the header's name would stand for this one.
        let has_own_header = compiler.tool.home_of(source).join("bits/stdc++.h").exists();
        if compiler.is_for_c() || flags.iter().any(reads_more) || has_own_header {
            return None;
        }
        Some(Self { compiler, flags, preamble: Preamble::of(&lines::read(source))? })
    }

    /// Calls `compile` with the flags that load the header, or with none. Precompiling takes
    /// seconds, so it waits until a command before the one that `started` has wanted the same.
    pub(super) fn compile(
        &self,
        source: &Path,
        started: SystemTime,
        compile: impl Fn(&[OsString]) -> Result<Attempt>,
    ) -> Result<Attempt> {
        let text = self.preamble.header();
        let header = cache::own_file(&format!("preambles/{:016x}.h", cache::hash(&text)), &text)?;
        let how = (self.compiler.identity, &self.compiler.spelling.folder, self.flags);
        let recipe = Recipe::new(how, &header)?;
        let is_wanted_again = cache::modified(&recipe.marker()).is_some_and(|time| time < started);
        let built = if cache::SHARED.get().map_or(is_wanted_again, |shared| shared.precompiles) {
            recipe.built(|built| self.precompile(&header, &built.0)).ok()
        } else {
            recipe.cached()
        };
        let Some(Built(folder)) = built.filter(|built| built.0.join(PRECOMPILED).is_file()) else {
            let attempt = compile(&[])?;
            if attempt.said.is_ok() {
                let _ = fs::write(recipe.marker(), "");
            }
            return Ok(attempt);
        };

        let loading = [("-include", HEADER), ("-include", BEFORE_SOURCE), ("-I", STAND_INS)];
        let loading = loading.map(|(flag, name)| [flag.into(), folder.join(name).into()]);
        let mut attempt = compile(loading.as_flattened())?;
        if attempt.said.as_ref().is_err_and(|error| !blames(error, source)) {
            return compile(&[]);
        }
        let compiled = &mut attempt.compiled;
        compiled.files_read.retain(|file| !file.starts_with(&folder));
        compiled.files_read.extend(recipe.files_read());
        compiled.is_incomplete |= recipe.cached().is_none_or(|built| built.0 != folder);
        Ok(attempt)
    }

    /// Leaves no precompiled file if it fails or is not safe, so that this is not tried again.
    fn precompile(&self, header: &Path, folder: &Path) -> Result<Compiled> {
        fs_err::copy(header, folder.join(HEADER))?;
        fs_err::write(folder.join(BEFORE_SOURCE), self.preamble.before_source())?;
        let bits = folder.join(STAND_INS).join("bits");
        fs_err::create_dir_all(&bits)?;
        fs_err::write(bits.join("stdc++.h"), self.preamble.stand_in())?;

        let output = folder.join(PRECOMPILED);
        let before = ["-c".into(), "-xc++-header".into()];
        let Attempt { said, compiled } =
            self.compiler.compile(&before, header, self.flags, &output)?;
        let own_folders = self.compiler.tool.include_folders();
        let is_own = |file: &&PathBuf| own_folders.iter().any(|folder| file.starts_with(folder));
        let is_safe = !compiled.files_read.iter().filter(is_own).any(|file| has_state(file));
        if said.is_err() || !is_safe || compiled.is_incomplete {
            let _ = fs::remove_file(output);
        }
        Ok(Compiled { is_incomplete: false, ..compiled })
    }
}

/// Whether one of the user's headers does something that a precompiled header would not keep.
fn has_state(header: &Path) -> bool {
    let code = lines::read(header).replace("pragma once", "");
    ["pragma", "_Pragma", "__BASE_FILE__", "__INCLUDE_LEVEL__"].iter().any(|it| code.contains(it))
}

/// Whether the first error is in the source itself. Any other may come from the precompiled header:
/// clang refuses one that it finds out of date, and an old MinGW may crash on one.
fn blames(error: &anyhow::Error, source: &Path) -> bool {
    let Some(CompileError(message)) = error.downcast_ref() else { return false };
    let name = format!("{}:", source.file_name().unwrap_or_default().display());
    let first = message.lines().find_map(|line| line.split_once(": error: "));
    first.is_some_and(|(place, _)| place.contains(&name))
}
