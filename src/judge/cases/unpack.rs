//! Unpacks a zip into a temporary folder.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err::{self as fs, File};
use tempfile::TempDir;

use super::names::is_litter;
use crate::interrupt::scratch_folder;
use crate::text::show_path;

const MOST_GIB: u128 = 4;
const MOST_FILES: usize = 200_000;
const MOST_DIRECTORY_MIB: u64 = 16;

/// A `.kpp` is the zip of a Kattis package.
pub(crate) fn is_zip(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["zip", "kpp"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The zip crate refuses paths and links that lead out of the folder.
#[cfg(feature = "cli")]
pub(super) fn zip(path: &Path) -> Result<TempDir> {
    let mut file = File::open(path)?;
    ensure!(
        directory_size(&mut file)? <= MOST_DIRECTORY_MIB << 20,
        "its list of files is larger than {MOST_DIRECTORY_MIB} MiB; unpack it yourself"
    );
    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    ensure!(
        archive.len() <= MOST_FILES,
        "it holds more than {MOST_FILES} files; unpack it yourself"
    );
    let mut size = 0;
    for index in 0..archive.len() {
        size += u128::from(archive.by_index_data(index)?.size());
    }
    ensure!(size <= MOST_GIB << 30, "it holds more than {MOST_GIB} GiB; unpack it yourself");
    ensure!(!archive.has_duplicate_names(), "it holds two files of the same name");
    let folder = scratch_folder()?;
    archive.extract(folder.path()).with_context(|| format!("into {}", show_path(folder.path())))?;
    Ok(folder)
}

/// The size of the central directory, which the zip crate reads whole before it counts the files.
fn directory_size(file: &mut File) -> io::Result<u64> {
    // The end records are followed by a comment of at most 64 KiB.
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(65 << 10)))?;
    let mut end = Vec::new();
    file.read_to_end(&mut end)?;
    let field = |signature: &[u8], offset: usize, length: usize| {
        let record = end.windows(4).rposition(|bytes| bytes == signature)?;
        let bytes = end.get(record + offset..)?.get(..length)?;
        Some(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    };
    let (zip64, plain) = (field(b"PK\x06\x06", 40, 8), field(b"PK\x05\x06", 12, 4));
    Ok(plain.filter(|size| *size != u64::from(u32::MAX)).max(zip64).unwrap_or(0))
}

/// `cargo test` reads only the folders in `testdata/`, and is spared building the zip crate.
#[cfg(not(feature = "cli"))]
pub(super) fn zip(_: &Path) -> Result<TempDir> {
    anyhow::bail!("only the `judge` command reads a zip")
}

/// Steps into the single folder that archives often wrap their files in.
pub(super) fn content_root(folder: &Path) -> Result<PathBuf> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !is_litter(&entry.file_name()));
    match &entries[..] {
        [only] if only.file_type().is_ok_and(|it| it.is_dir()) => content_root(&only.path()),
        _ => Ok(folder.to_owned()),
    }
}
