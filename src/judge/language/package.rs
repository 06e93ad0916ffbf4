//! Builds the checker or interactor that came with a package, from a copy in the cache.
//!
//! The copy is named for its contents, so a zip that is unpacked anew is not built anew, and a
//! `build` script leaves nothing in the user's package.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fs_err::{self as fs, File};

use super::{Dialect, cache, script};
use crate::program::Program;

/// Kattis's scripts: `build` is run once, and `run` is then the program.
pub(crate) const SCRIPTS: [&str; 2] = ["build", "run"];

/// Twice what Kattis's format allows, since this machine may be slower.
const BUILD_TIME: Duration = Duration::from_secs(120);

/// The files of one program.
#[derive(Clone, Debug)]
pub(crate) struct Packaged {
    /// Where each file is, by its path within the program's folder.
    pub(crate) files: BTreeMap<PathBuf, PathBuf>,
    /// The source file to build, unless [`SCRIPTS`] say how.
    pub(super) main: Option<PathBuf>,
    /// What its package says that it is written in.
    pub(crate) dialect: Option<Dialect>,
}

impl Packaged {
    pub(crate) fn new(folder: &Path, files: Vec<PathBuf>, main: Option<PathBuf>) -> Self {
        let entry = |file: PathBuf| Some((file.strip_prefix(folder).ok()?.to_owned(), file));
        Self { files: files.into_iter().filter_map(entry).collect(), main, dialect: None }
    }

    /// A program that is one file, and needs no building.
    pub(crate) fn executable(file: &Path) -> Self {
        let name = PathBuf::from(file.file_name().unwrap_or_default());
        Self {
            files: [(name.clone(), file.to_owned())].into(),
            main: Some(name),
            dialect: Default::default(),
        }
    }

    /// The folder with the copy, in which the script `build` has been run.
    pub(super) fn installed(&self) -> Result<PathBuf> {
        let contents: Vec<_> =
            self.files.values().map(|file| fingerprint(file)).collect::<Result<_>>()?;
        let key = cache::hash((self.files.keys().collect::<Vec<_>>(), contents, &self.main));
        let home = cache::folder()?.join(format!("package-{key:016x}"));
        let folder = home.join("program");
        let done = home.join("done");
        // A script may keep the path of its folder, so that cannot be renamed into place.
        fs::create_dir_all(&home)?;
        let lock = File::create(home.join("lock"))?;
        lock.file().lock()?;
        // Making `done` anew also dates the folder, which keeps it in the cache.
        if fs::remove_file(&done).is_err() {
            let _ = fs::remove_dir_all(&folder);
            self.install_in(&folder)?;
        }
        File::create(done)?;
        Ok(folder)
    }

    fn install_in(&self, folder: &Path) -> Result<()> {
        for (name, source) in &self.files {
            copy(source, &folder.join(name))?;
        }
        let [build, run] = SCRIPTS.map(|name| folder.join(name));
        if self.main.is_none() && build.is_file() {
            script::run(&words_to_run(&build)?, folder, BUILD_TIME)
                .context("its script `build` failed")?;
            ensure!(run.is_file(), "its script `build` left no file `run`");
        }
        Ok(())
    }
}

/// The program `run` in an installed folder.
pub(super) fn run_in(folder: &Path) -> Result<Program> {
    Ok(Program::command(words_to_run(&folder.join(SCRIPTS[1]))?))
}

/// The command that runs a file which is either a binary or, with or without `#!`, a script.
fn words_to_run(path: &Path) -> Result<Vec<OsString>> {
    let mut start = Vec::new();
    File::open(path)?.take(64).read_to_end(&mut start)?;
    let runs_itself = start.contains(&0) || (cfg!(unix) && start.starts_with(b"#!"));
    Ok(if runs_itself { vec![path.into()] } else { vec!["sh".into(), path.into()] })
}

/// An archive or a checkout on Windows may have cost a script its mode and its line ends.
fn copy(source: &Path, target: &Path) -> io::Result<()> {
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    let mut options = File::options();
    #[cfg(unix)]
    fs::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    let mut file = options.write(true).create_new(true).open(target)?;
    let is_script =
        SCRIPTS.iter().any(|name| source.ends_with(name)) && source.metadata()?.len() < 1 << 20;
    match is_script.then(|| fs::read_to_string(source)) {
        Some(Ok(text)) => io::copy(&mut text.replace("\r\n", "\n").as_bytes(), &mut file),
        _ => io::copy(&mut File::open(source)?, &mut file),
    }
    .map(drop)
}

fn fingerprint(path: &Path) -> Result<u64> {
    let mut file = File::open(path)?;
    let mut sum = 0;
    loop {
        let mut block = Vec::new();
        if file.by_ref().take(1 << 20).read_to_end(&mut block)? == 0 {
            return Ok(sum);
        }
        sum = cache::hash((sum, block));
    }
}
