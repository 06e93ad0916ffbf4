//! The folder in the cache that holds one problem's generated cases.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use xxhash_rust::xxh64::Xxh64;

use crate::draft;
use crate::language::cache;
use crate::plan::Plan;
use crate::problem::{GeneratedCase, Problem, Role};

pub(super) struct Store {
    folder: PathBuf,
    /// While one judge makes the cases, another waits here and then finds them made.
    _lock: File,
}

impl Store {
    pub(super) fn open(problem: &Problem, authors: &Plan) -> Result<Self> {
        // The solution is no part of the key, so the cases outlast a student's edits to it.
        let source_of = |role| {
            let file = authors.languages.program_in(&problem.folder, role).ok()??;
            std::fs::read(file).ok()
        };
        let sources = [Role::Generator, Role::Validator].map(source_of);
        let key = cache::hash((&problem.generated, sources));
        let folder = cache::writable_folder()?.join(format!("cases-{key:016x}"));
        fs_err::create_dir_all(&folder)?;
        let lock = File::from(fs_err::File::create(folder.join("lock"))?);
        lock.lock()?;
        // A new file dates the folder, which keeps it in the cache.
        draft::replace(&folder.join("used"), io::empty())?;
        Ok(Self { folder, _lock: lock })
    }

    /// Where the input and the answer are, once they are made.
    pub(super) fn files(&self, case: &GeneratedCase) -> [PathBuf; 2] {
        ["in", "out"].map(|extension| self.folder.join(format!("{}.{extension}", case.name)))
    }

    /// Reports name these files, so someone may have edited them. They are hashed at each use.
    pub(super) fn has(&self, case: &GeneratedCase) -> bool {
        let Some(recorded) = case.hashes else { return false };
        let found = self.files(case).map(|file| hash(&file).ok());
        found == [Some(recorded.input), Some(recorded.answer)]
    }

    /// Copies the input and the answer in. Good files stay untouched, as a judge may be using them.
    pub(super) fn keep(&self, case: &GeneratedCase, made: &[PathBuf; 2]) -> Result<()> {
        if !self.has(case) {
            for (from, to) in made.iter().zip(self.files(case)) {
                draft::replace(&to, fs_err::File::open(from)?)?;
            }
        }
        Ok(())
    }
}

/// XXH64, which is the same in every release and on every system.
pub(super) fn hash(file: &Path) -> Result<u64> {
    let mut file = fs_err::File::open(file)?;
    let mut hasher = Xxh64::new(0);
    let mut block = vec![0; 1 << 16];
    loop {
        match file.read(&mut block)? {
            0 => return Ok(hasher.digest()),
            length => hasher.update(&block[..length]),
        }
    }
}
