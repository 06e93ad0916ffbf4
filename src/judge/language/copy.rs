//! Copies a source that a compiler could not read as it is.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cache::{Built, Compiled, Recipe};
use crate::text;

/// Notepad saves so under the name "Unicode", and so does `>` in Windows PowerShell.
pub(super) fn is_utf16(file: &Path) -> bool {
    let mut start = [0; 2];
    let is_read =
        file.is_file() && File::open(file).and_then(|mut it| it.read_exact(&mut start)).is_ok();
    is_read && matches!(start, [0xFF, 0xFE] | [0xFE, 0xFF])
}

/// A copy in the cache that has this `name`, and is UTF-8 if the source is UTF-16.
pub(super) fn decoded(source: &Path, name: &Path) -> Result<PathBuf> {
    let Built(folder) = Recipe::new(("a copy", name), source)?.built(|Built(folder)| {
        io::copy(&mut text::open(source)?, &mut fs_err::File::create(folder.join(name))?)?;
        Ok(Compiled::default())
    })?;
    Ok(folder.join(name))
}
