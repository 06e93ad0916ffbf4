//! Waits until a file that matters has changed.
//!
//! Editors save in many ways, and a shared folder may send no events at all. So an event only
//! says when to look, and the files' dates and sizes say what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::cases::{self, Case, Suite};
use crate::language::{Language, is_script};
use crate::problem::{Role, folder_names};
use crate::text;

/// How often to look when no event comes.
const POLL: Duration = Duration::from_secs(1);
/// One save is several steps, and this is the time that it gets to finish.
const DEBOUNCE: Duration = Duration::from_millis(8);

/// Somewhere to look. What a solution or a shell writes there must not count, or a run would
/// set off the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// The source files and settings in a folder and its subfolders.
    Code(PathBuf),
    /// The same, without the subfolders.
    Shallow(PathBuf),
    File(PathBuf),
    /// The inputs and answers of whatever `--cases` reads.
    Cases(PathBuf),
    /// The same, for each folder in this one.
    CasesOfEach(PathBuf),
    /// The inputs and answers that lie right in a folder, beside the sources.
    Pairs(PathBuf),
}

impl Place {
    fn files(&self) -> Vec<PathBuf> {
        let code_in = |folder, depth| {
            let files = cases::files_under(folder, depth).unwrap_or_default();
            files.into_iter().filter(|file| is_code(file))
        };
        match self {
            Self::Code(folder) => code_in(folder, usize::MAX).collect(),
            Self::Shallow(folder) => code_in(folder, 1).collect(),
            // A compiler spells a header as it was included, such as `a/../lib/b.h`.
            Self::File(file) => Vec::from_iter(text::absolute(file)),
            Self::Cases(source) => files_of_cases(source),
            Self::Pairs(folder) => halves_of(&cases::pairs_in(folder, 1)).collect(),
            Self::CasesOfEach(parent) => {
                let names = folder_names(parent).unwrap_or_default();
                names.iter().flat_map(|name| files_of_cases(&parent.join(name))).collect()
            }
        }
    }

    /// The folder whose events tell of it.
    fn folder(&self) -> (&Path, RecursiveMode) {
        match self {
            Self::Code(folder) | Self::CasesOfEach(folder) => (folder, RecursiveMode::Recursive),
            Self::Cases(folder) if !folder.is_file() => (folder, RecursiveMode::Recursive),
            Self::Shallow(folder) | Self::Pairs(folder) => (folder, RecursiveMode::NonRecursive),
            // A file that is replaced would take its subscription with it.
            Self::File(file) | Self::Cases(file) => {
                (file.parent().unwrap_or(file), RecursiveMode::NonRecursive)
            }
        }
    }
}

fn files_of_cases(source: &Path) -> Vec<PathBuf> {
    let suite = if cases::is_zip(source) { None } else { Suite::find(source).ok() };
    let suite = suite.filter(|suite| !suite.is_unpacked()).unwrap_or_default();
    halves_of(&suite.cases).chain(source.is_file().then(|| source.to_owned())).collect()
}

fn halves_of(cases: &[Case]) -> impl Iterator<Item = PathBuf> {
    let halves = cases.iter().flat_map(|case| [Some(&*case.input), case.answer_file().ok()]);
    halves.flatten().map(Path::to_owned)
}

fn is_code(file: &Path) -> bool {
    let extension = file.extension().and_then(|extension| extension.to_str());
    let has_role = Role::ALL.iter().any(|role| file.file_stem() == Some(role.stem().as_ref()));
    Language::of(file).is_some()
        || matches!(extension, Some("h" | "hh" | "hpp" | "toml"))
        || (has_role && is_script(file))
}

/// The date and the size of a file.
type Stamp = (Option<SystemTime>, u64);

/// Notices changes from the moment that a place is added, also those between two waits.
pub(super) struct Changes {
    view: Mutex<View>,
    events: Mutex<Receiver<()>>,
    /// Also keeps the channel open where the system gives no watcher.
    wake: Sender<()>,
}

struct View {
    places: BTreeSet<Place>,
    seen: BTreeMap<PathBuf, Stamp>,
    watcher: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
}

impl Changes {
    pub(super) fn new() -> Self {
        let (wake, events) = mpsc::channel();
        let sender = wake.clone();
        // Without reads, which every look and every build would cause.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let view = View {
            places: BTreeSet::new(),
            seen: BTreeMap::new(),
            watcher: RecommendedWatcher::new(move |_| _ = sender.send(()), config).ok(),
            watched: BTreeSet::new(),
        };
        Self { view: Mutex::new(view), events: Mutex::new(events), wake }
    }

    /// Looks at `places` too. A file there that was saved after `read_at` counts as changed.
    pub(super) fn add(&self, places: impl IntoIterator<Item = Place>, read_at: SystemTime) {
        let mut view = lock(&self.view);
        let new: Vec<_> = places.into_iter().filter(|place| !view.places.contains(place)).collect();
        let files = stamps(&new);
        let since_then = read_at..=SystemTime::now();
        for (file, stamp) in files {
            if stamp.0.is_some_and(|saved| since_then.contains(&saved)) {
                let _ = self.wake.send(());
            } else {
                view.seen.entry(file).or_insert(stamp);
            }
        }
        view.places.extend(new);
        view.subscribe();
    }

    /// The files that were saved, added or removed since the last wait. There is at least one.
    pub(super) fn wait(&self) -> Vec<PathBuf> {
        let events = lock(&self.events);
        loop {
            if events.recv_timeout(POLL).is_ok() {
                std::thread::sleep(DEBOUNCE);
                events.try_iter().for_each(drop);
            }
            let changed = lock(&self.view).look();
            if !changed.is_empty() {
                return changed;
            }
        }
    }
}

impl View {
    fn look(&mut self) -> Vec<PathBuf> {
        self.subscribe();
        let mut before = std::mem::replace(&mut self.seen, stamps(&self.places));
        let saved = self.seen.iter().filter(|&(file, stamp)| before.remove(file) != Some(*stamp));
        let saved: Vec<_> = saved.map(|(file, _)| file.clone()).collect();
        saved.into_iter().chain(before.into_keys()).collect()
    }

    /// Asks for the events of each place. Where that fails, polling still finds the change.
    fn subscribe(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        self.watched.retain(|folder| folder.exists());
        for (folder, mode) in self.places.iter().map(Place::folder) {
            if !self.watched.contains(folder) && watcher.watch(folder, mode).is_ok() {
                self.watched.insert(folder.to_owned());
            }
        }
    }
}

fn stamps<'a>(places: impl IntoIterator<Item = &'a Place>) -> BTreeMap<PathBuf, Stamp> {
    let stamp = |file: PathBuf| {
        let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((file, (metadata.modified().ok(), metadata.len())))
    };
    places.into_iter().flat_map(Place::files).filter_map(stamp).collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
