//! Reads a contest of Lemon or LemonLime: `NAME.cdf`, beside `data/` and `source/`.
//!
//! [`Contest::find`] lists the tasks. A task's [`Task::cases_path`] is what `--cases` takes, so
//! `Typed { cases: Some(task.cases_path()), .. }` gives a plan with the task's limits, named files,
//! checker and points.

mod task;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::package::read_small;
use super::{Suite, files_under, folder_of};
use crate::text::{self, escape, show_path};
pub(crate) use task::Task;

/// The file also holds the results of every contestant.
const MOST_KIB: u64 = 64 << 10;
/// What a file of Lemon's own, before LemonLime, starts with.
const OLD_FORMAT: [u8; 4] = [0x20, 0x11, 0x11, 0x27];

#[derive(Debug, Deserialize)]
pub(crate) struct Contest {
    #[serde(default, rename = "contestTitle")]
    pub(crate) title: String,
    pub(crate) tasks: Vec<Task>,
    #[serde(skip)]
    file: PathBuf,
}

impl Contest {
    /// The contest whose `.cdf` file is `path`, or lies in the folder `path`.
    pub(crate) fn find(path: &Path) -> Result<Option<Self>> {
        if is_contest_file(path) {
            return Self::read(path).map(Some);
        } else if !is_root(path) {
            return Ok(None);
        }
        match &contest_files(path)[..] {
            [first, second, ..] => {
                let (first, second) = (show_path(first), show_path(second));
                bail!("{first} and {second} are both Lemon contests; name one of them")
            }
            files => files.first().map(|file| Self::read(file)).transpose(),
        }
    }

    fn read(file: &Path) -> Result<Self> {
        let shown = show_path(file);
        let bytes = read_small(file, MOST_KIB)?;
        ensure!(
            !bytes.starts_with(&OLD_FORMAT),
            "{shown} is in Lemon's old binary format; open it in LemonLime and save it again"
        );
        let mut contest: Self = serde_json::from_slice(&bytes).context(shown)?;
        contest.file = file.to_owned();
        for (index, task) in contest.tasks.iter_mut().enumerate() {
            task.contest_file = file.to_owned();
            task.number = index + 1;
        }
        Ok(contest)
    }

    /// The task with this number, title or name of its source file.
    fn task(&self, name: &str) -> Result<&Task> {
        let by_number = self.tasks.iter().find(|task| task.number.to_string() == name);
        let is_named = |task: &&Task| task.name == name || task.source_name == name;
        by_number.or_else(|| self.tasks.iter().find(is_named)).with_context(|| {
            let hint = text::suggest(name, self.tasks.iter().map(|task| task.name.as_str()));
            format!("{} has no task named `{}`{hint}", show_path(&self.file), escape(name))
        })
    }

    /// The one task among `tasks`, if there is any.
    fn only<'a>(&self, tasks: &[&'a Task]) -> Result<Option<&'a Task>> {
        let [first, _, ..] = tasks else { return Ok(tasks.first().copied()) };
        let names: Vec<_> = tasks.iter().map(|task| escape(&task.name)).collect();
        bail!(
            "the Lemon contest has the tasks {}; name one, as in --cases {}",
            names.join(", "),
            show_path(&self.file.join(&first.source_name))
        )
    }
}

/// Whether `folder` holds a contest.
pub(super) fn is_root(folder: &Path) -> bool {
    folder.join("data").is_dir() && !contest_files(folder).is_empty()
}

fn is_contest_file(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("cdf")) && path.is_file()
}

fn contest_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_under(folder, 1).unwrap_or_default();
    files.retain(|file| is_contest_file(file));
    files.sort();
    files
}

/// The cases of the task that a path of the form `NAME.cdf/TASK` stands for.
pub(super) fn read_named(path: &Path) -> Result<Option<Suite>> {
    let Some(file) = path.parent().filter(|file| is_contest_file(file)) else { return Ok(None) };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Contest::read(file)?.task(&name)?.suite().map(Some)
}

/// The cases at `path`, if that is a contest within `fence`, or holds some of a task's data.
pub(super) fn read(path: &Path, fence: &Path) -> Result<Option<Suite>> {
    if let Some(contest) = Contest::find(path)? {
        let tasks: Vec<_> = contest.tasks.iter().collect();
        return contest.only(&tasks)?.map(Task::suite).transpose();
    }
    let holds = |root: &&Path| {
        root.starts_with(fence) && path.starts_with(root.join("data")) && is_root(root)
    };
    let Some(root) = folder_of(path).ancestors().find(holds) else { return Ok(None) };
    let Some(contest) = Contest::find(root)? else { return Ok(None) };
    let tasks: Vec<_> = contest.tasks.iter().filter(|task| task.has_file_in(path)).collect();
    let Some(task) = contest.only(&tasks)? else { return Ok(None) };
    Ok(Some(task.suite()?.narrowed_to(path)))
}
