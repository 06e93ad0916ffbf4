//! Keeps built programs, keyed by the contents of all that went into them, never by a date.
//!
//! The *recipe* is the compiler, its flags and the main source. `RECIPE.json` lists the other files
//! that its last build read, and the build lies in a folder named for the recipe and those files'
//! contents. A folder appears by one rename and never changes, so judges can share the cache.

use std::cmp::Reverse;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::text::show_path;
use crate::{draft, interrupt};

const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);
const MOST_BYTES: u64 = 1 << 30;
/// A build that was used this lately may be running, and stays even if the cache is full.
const IN_USE: Duration = Duration::from_secs(10 * 60);

const OWN_FILES: &str = "own";

/// Takes the place of the user's cache, in a process that builds for `judge grade`.
#[derive(Serialize, Deserialize)]
pub(crate) struct SharedCache {
    pub(crate) folder: OsString,
    /// If this is set, `folder` is only read, and all that is new goes here.
    pub(crate) private: Option<OsString>,
    /// Whether a header is precompiled at once. Otherwise it never is.
    pub(crate) precompiles: bool,
}

pub(super) static SHARED: OnceLock<SharedCache> = OnceLock::new();

impl SharedCache {
    pub(crate) fn install(self) {
        SHARED.get_or_init(|| self);
    }
}

/// What a compiler has done.
#[derive(Default)]
pub(super) struct Compiled {
    /// With those that it would have read, had they existed.
    pub(super) files_read: Vec<PathBuf>,
    pub(super) variables_read: Vec<String>,
    /// Whether it may have read other files too. Such a build is never used again.
    pub(super) is_incomplete: bool,
    pub(super) warnings: String,
}

/// The files and the environment variables that a build has read.
#[derive(Default, Serialize, Deserialize)]
struct Inputs {
    files: Vec<StoredPath>,
    variables: Vec<String>,
}

/// JSON has no string for a path that is not Unicode. The other form takes four times the space.
#[derive(Hash, Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    Other(OsString),
}

impl StoredPath {
    fn new(path: &Path) -> Self {
        path.to_str().map_or_else(|| Self::Other(path.into()), |text| Self::Text(text.to_owned()))
    }

    fn path(&self) -> &Path {
        match self {
            Self::Text(text) => text.as_ref(),
            Self::Other(name) => name.as_ref(),
        }
    }
}

/// A folder in the cache.
pub(super) struct Built(pub(super) PathBuf);

impl Built {
    pub(super) fn executable(&self) -> PathBuf {
        self.0.join(format!("program{}", env::consts::EXE_SUFFIX))
    }

    pub(super) fn warnings(&self) -> String {
        fs::read_to_string(self.0.join("warnings")).unwrap_or_default()
    }
}

/// One way to build one source file.
pub(super) struct Recipe<'a> {
    source: &'a Path,
    code: Vec<u8>,
    /// `RECIPE.json`
    list: PathBuf,
}

impl<'a> Recipe<'a> {
    /// `how` is the compiler's identity and its flags.
    pub(super) fn new(how: impl Hash, source: &'a Path) -> Result<Self> {
        let code = fs_err::read(source)?;
        // The number counts the layouts that a build's folder has had.
        let key = hash((env!("CARGO_PKG_VERSION"), 3, how, source, &code));
        Ok(Self { source, code, list: folder()?.join(format!("{key:016x}.json")) })
    }

    fn last_inputs(&self) -> Option<Inputs> {
        serde_json::from_slice(&fs::read(&self.list).ok()?).ok()
    }

    /// The files that the last build of this recipe read.
    pub(super) fn files_read(&self) -> Vec<PathBuf> {
        self.last_inputs()
            .unwrap_or_default()
            .files
            .iter()
            .map(|file| file.path().to_owned())
            .collect()
    }

    pub(super) fn cached(&self) -> Option<Built> {
        let folder = Some(self.place(&self.last_inputs()?)).filter(|folder| folder.is_dir())?;
        for used in [&folder.join("warnings"), &self.list] {
            // Windows sets a date only through a handle that may write.
            let file = File::options().append(true).open(used);
            let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        }
        Some(Built(folder))
    }

    /// If there is no build yet, `compile` fills a folder with one.
    pub(super) fn built(&self, compile: impl FnOnce(&Built) -> Result<Compiled>) -> Result<Built> {
        if let Some(built) = self.cached() {
            return Ok(built);
        }
        let cache = writable_folder()?;
        let started = SystemTime::now();
        remove_unused(&cache, MOST_BYTES);
        let fresh = interrupt::scratch_folder_in(&cache, "new-")?;
        let Compiled { files_read, variables_read, is_incomplete, warnings } =
            compile(&Built(fresh.path().to_owned()))?;
        fs_err::write(fresh.path().join("warnings"), warnings)?;
        let files = files_read.iter().map(|file| StoredPath::new(file)).collect();
        let inputs = Inputs { files, variables: variables_read };
        let fresh = fresh.keep();
        if cache != folder()? {
            return Ok(Built(fresh));
        }
        let target = self.place(&inputs);
        // A file saved during the build may not be what the compiler read.
        let during = started..=SystemTime::now();
        let is_edited = |file: &PathBuf| {
            !file.starts_with(&cache) && modified(file).is_some_and(|time| during.contains(&time))
        };
        let is_sure = !is_incomplete
            && !files_read.iter().any(is_edited)
            && fs::read(self.source).is_ok_and(|now| now == self.code);
        if !is_sure {
            return Ok(Built(fresh));
        }
        if fs::rename(&fresh, &target).is_err() {
            if !target.is_dir() {
                return Ok(Built(fresh));
            }
            // Another judge has just built the same.
            let _ = fs::remove_dir_all(fresh);
        }
        fs_err::write(&self.list, serde_json::to_vec(&inputs)?)?;
        Ok(Built(target))
    }

    /// A file that stands for this recipe before anything is built.
    pub(super) fn marker(&self) -> PathBuf {
        self.list.with_extension("wanted")
    }

    fn place(&self, Inputs { files, variables }: &Inputs) -> PathBuf {
        let contents: Vec<_> = files.iter().map(|file| fingerprint(file.path())).collect();
        let values: Vec<_> = variables.iter().map(env::var_os).collect();
        self.list.with_file_name(format!("{:016x}", hash((&self.list, files, contents, values))))
    }
}

/// `None` if there is nothing at `path`, and `Some(None)` for a folder or a device.
fn fingerprint(path: &Path) -> Option<Option<u64>> {
    let is_file = path.metadata().ok()?.is_file();
    Some(is_file.then(|| hash(fs::read(path).ok())))
}

/// The answer to a question about a compiler. It is forgotten when it is as old as an unused build.
pub(super) struct Fact(PathBuf);

impl Fact {
    pub(super) fn new(question: impl Hash) -> Result<Self> {
        Ok(Self(folder()?.join(format!("{:016x}.fact", hash(question)))))
    }

    pub(super) fn known(&self) -> Option<bool> {
        fs::read_to_string(&self.0).ok()?.parse().ok()
    }

    pub(super) fn remember(&self, answer: bool) {
        let _ = fs::write(&self.0, answer.to_string());
    }
}

/// Puts a file of the judge's own where a compiler can read it.
pub(super) fn own_file(name: &str, contents: &str) -> Result<PathBuf> {
    let path = folder()?.join(OWN_FILES).join(name);
    if fs::read(&path).is_ok_and(|found| found == contents.as_bytes()) {
        return Ok(path);
    }
    let path = writable_folder()?.join(OWN_FILES).join(name);
    fs_err::create_dir_all(path.with_file_name(""))?;
    draft::replace(&path, contents.as_bytes())
        .with_context(|| format!("cannot write {}", show_path(&path)))?;
    Ok(path)
}

pub(crate) fn writable_folder() -> Result<PathBuf> {
    let private = SHARED.get().and_then(|shared| shared.private.as_ref());
    private.map_or_else(folder, |private| Ok(private.into()))
}

pub(super) fn folder() -> Result<PathBuf> {
    if let Some(shared) = SHARED.get() {
        return Ok(shared.folder.clone().into());
    }
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let base = named
        .or_else(dirs::cache_dir)
        .context("no folder for built programs; set XDG_CACHE_HOME")?;
    let folder = base.join("ripple-judge");
    let failed =
        || format!("cannot make {}; set XDG_CACHE_HOME to another folder", show_path(&folder));
    fs::create_dir_all(&folder).with_context(failed)?;
    Ok(folder)
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(super) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// Removes what is old, and then the least recently used builds until the rest fit.
fn remove_unused(cache: &Path, most_bytes: u64) {
    let entries = fs::read_dir(cache).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut entries: Vec<_> = entries.filter(|path| !path.ends_with(OWN_FILES)).collect();
    let last_use = |path: &Path| modified(&path.join("warnings")).or_else(|| modified(path));
    entries.sort_by_cached_key(|path| Reverse(last_use(path)));
    let mut total = 0;
    for path in entries {
        let files = WalkDir::new(&path).into_iter().flatten().flat_map(|file| file.metadata());
        total += files.map(|file| file.len()).sum::<u64>();
        let age = last_use(&path).and_then(|time| time.elapsed().ok()).unwrap_or_default();
        if age > KEPT_FOR || (total > most_bytes && age > IN_USE) {
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_builds_go_until_the_rest_fit() {
        let cache = tempfile::tempdir().unwrap();
        let build = |name: &str, bytes: u64, minutes_ago: u64| {
            fs::create_dir(cache.path().join(name)).unwrap();
            let file = File::create(cache.path().join(name).join("warnings")).unwrap();
            file.set_len(bytes).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(60 * minutes_ago)).unwrap();
        };
        let left_under = |most_bytes: u64| {
            remove_unused(cache.path(), most_bytes);
            let names = ["running", "newer", "older", "ancient"].into_iter();
            names.filter(|name| cache.path().join(name).exists()).collect::<Vec<_>>()
        };
        build("running", 1 << 20, 1);
        build("newer", 1 << 20, 20);
        build("older", 1 << 20, 30);
        build("ancient", 1, 15 * 24 * 60);
        assert_eq!(left_under(9 << 20), ["running", "newer", "older"]);
        assert_eq!(left_under(5 << 19), ["running", "newer"]);
        assert_eq!(left_under(0), ["running"]);
    }
}
