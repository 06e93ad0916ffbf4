//! Remembers every run of one student on one problem, so that only what has changed runs again.
//!
//! A run is known by a hash of all that it depends on. Its points are not kept, but worked out anew.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::confinement::Opened;
use crate::group::Mark;
use crate::judging::CaseResult;
use crate::text::crop;
use crate::verdict::{Ruling, Verdict};
use crate::{draft, interrupt};

/// In the contest's folder.
pub(super) const FOLDER: &str = ".grades";

const LONGEST_MESSAGE: usize = 600;

/// What is kept of a run, or of a build that failed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) verdict: Verdict,
    pub(super) message: String,
    pub(super) mark: Mark,
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    pub(super) has_output: bool,
    /// `None` if the program was not confined, and so not watched.
    pub(super) opened: Option<Vec<Opened>>,
    /// What crashed and on which line, if the program has said so.
    pub(super) crash: Option<String>,
}

impl Run {
    pub(super) fn of(result: CaseResult, is_watched: bool) -> Self {
        let CaseResult { ruling, usage, diagnosis, .. } = result;
        let crash = diagnosis.finding.filter(|_| !diagnosis.calls.is_empty());
        Self {
            verdict: ruling.verdict,
            message: crop(&ruling.message, LONGEST_MESSAGE),
            mark: ruling.mark(),
            cpu: usage.cpu,
            memory: usage.memory,
            has_output: usage.output > 0,
            opened: is_watched.then_some(diagnosis.opened),
            crash: crash.map(|text| crop(text.lines().next().unwrap_or_default(), LONGEST_MESSAGE)),
        }
    }

    pub(super) fn not_started(ruling: Ruling) -> Self {
        Self {
            verdict: ruling.verdict,
            mark: Mark::Failed,
            message: ruling.message,
            cpu: Duration::ZERO,
            memory: 0,
            has_output: false,
            opened: None,
            crash: None,
        }
    }

    pub(super) fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

pub(super) struct Memory {
    file: PathBuf,
    runs: BTreeMap<u64, Run>,
    /// Those of the last time that have not been asked for yet. The rest of them is forgotten.
    earlier: BTreeMap<u64, Run>,
    has_news: bool,
}

impl Memory {
    pub(super) fn empty(folder: &Path, name: impl Hash) -> Self {
        let file = folder.join(format!("{:016x}.json", hash(name)));
        Self { file, runs: BTreeMap::new(), earlier: BTreeMap::new(), has_news: false }
    }

    /// A file that is missing or damaged holds nothing.
    pub(super) fn load(&mut self) {
        let bytes = fs::read(&self.file).unwrap_or_default();
        self.earlier = serde_json::from_slice(&bytes).unwrap_or_default();
    }

    pub(super) fn recall(&mut self, key: u64) -> Option<Run> {
        self.runs.extend(self.earlier.remove_entry(&key));
        self.runs.get(&key).cloned()
    }

    /// Whether runs were asked for, and all of them were known.
    pub(super) fn has_known_all(&self) -> bool {
        !self.has_news && !self.runs.is_empty()
    }

    /// A FAIL is not kept: its cause may be gone by the next time.
    pub(super) fn keep(&mut self, key: u64, run: &Run) {
        self.has_news = true;
        if run.verdict != Verdict::Fail {
            self.runs.insert(key, run.clone());
        }
    }

    pub(super) fn save(&self) -> Result<()> {
        // Ctrl-C removes the files of a run, and what then comes of it is no result.
        let _whole = interrupt::postpone();
        if self.has_news && !interrupt::requested() {
            fs_err::create_dir_all(self.file.with_file_name(""))?;
            draft::replace(&self.file, &serde_json::to_vec(&self.runs)?[..])?;
        }
        Ok(())
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Of a file's contents, which may be too large to hold.
pub(super) fn hash_of_file(file: &Path) -> io::Result<u64> {
    let mut file = fs_err::File::open(file)?;
    let mut hasher = DefaultHasher::new();
    let mut block = Vec::new();
    while (&mut file).take(1 << 16).read_to_end(&mut block)? > 0 {
        hasher.write(&block);
        block.clear();
    }
    Ok(hasher.finish())
}
