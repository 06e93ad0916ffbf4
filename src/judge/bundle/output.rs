//! The file that a bundle is saved in. Only an earlier bundle is ever replaced.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::file::Bundle;
use crate::draft;
use crate::problem::bundle_mark::is_untouched_bundle;
use crate::text::{real_path, show_path};

/// Fails unless a bundle may be written to `path`.
pub(crate) fn check(path: &Path) -> Result<()> {
    let shown = show_path(path);
    let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!path.is_dir() && !ends_in_slash, "-o needs a file, and {shown} is a folder");
    if let Ok(old) = path.metadata() {
        if !old.is_file() {
            return Ok(());
        }
        ensure!(
            is_untouched_bundle(path),
            "{shown} exists, and is not an unedited bundle; choose another name, or delete it first"
        );
        ensure!(!old.permissions().readonly(), "{shown} is read-only");
    }
    let real = real_path(path).or_else(|_| std::path::absolute(path))?;
    let folder = real.parent().unwrap_or(&real);
    ensure!(folder.is_dir(), "cannot write {shown}: there is no folder {}", show_path(folder));
    tempfile::tempfile_in(folder).with_context(|| format!("cannot write {shown}"))?;
    Ok(())
}

/// Writes it whole or not at all.
pub(crate) fn save(bundle: &Bundle, path: &Path) -> Result<()> {
    let shown = show_path(path);
    ensure!(
        !real_path(path).is_ok_and(|real| bundle.files.contains(&real)),
        "{shown} is a source of this bundle; choose another name"
    );
    // The file may have changed while the bundle was verified.
    check(path)?;
    // A device or a pipe must not be replaced by a file.
    let written = match path.exists() && !path.is_file() {
        true => fs::write(path, &bundle.bytes),
        false => draft::replace(path, &bundle.bytes[..]),
    };
    written.with_context(|| format!("cannot write {shown}"))
}
