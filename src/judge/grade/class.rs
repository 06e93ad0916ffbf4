//! Finds the students and the problems in the folder that the teacher has named.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Options;
use super::handed_in::{Finding, HandedIn, Wanted, shown};
use super::reach::Secrets;
use super::task::Task;
use crate::cases::{is_zip, lemon};
use crate::generated::{self, Cached};
use crate::judging::Observer;
use crate::language::Builder;
use crate::plan::{Flags, Plan, Setup, Subject, Typed};
use crate::problem::{Problem, Role, Workspace};
use crate::settings::FileName;
use crate::text::{self, escape, show_path};

const SOURCE: &str = "source";
const DATA: &str = "data";

pub(crate) struct Class {
    pub(super) folder: PathBuf,
    pub(super) title: String,
    /// Their folders, in natural order.
    pub(super) students: Vec<PathBuf>,
    pub(super) tasks: Vec<Task>,
}

/// A problem, before its cases are read.
struct Entry {
    name: String,
    wanted: Wanted,
    subject: Subject,
    cases: Option<PathBuf>,
}

impl Entry {
    fn of(problem: Problem) -> Self {
        let name = problem.name.clone();
        let wanted = Wanted::anywhere(&name);
        Self { name, wanted, subject: problem.into(), cases: None }
    }
}

impl Class {
    pub(crate) fn find(options: &Options, observer: &mut dyn Observer) -> Result<Self> {
        let named = text::real_path(&options.folder)
            .ok()
            .with_context(|| format!("{} does not exist", show_path(&options.folder)))?;
        let folder = if named.is_file() { named.with_file_name("") } else { named.clone() };
        let source = folder.join(SOURCE);
        ensure!(
            source.is_dir(),
            "{} does not exist; put each student's folder there, and the cases into {}",
            show_path(&source),
            show_path(&folder.join(DATA).join("PROBLEM"))
        );
        // Settings and problems are also looked for in the current folder.
        if text::real_path(".".as_ref())?.starts_with(text::real_path(&source)?) {
            env::set_current_dir(&folder)?;
        }
        let title = shown(folder.file_name().unwrap_or_default().as_ref());
        let mut class = Self { folder, title, students: Vec::new(), tasks: Vec::new() };
        class.find_students(observer)?;

        let entries = match lemon::Contest::find(&named)? {
            Some(contest) => class.lemon_entries(&contest),
            None if named.is_file() => {
                bail!("{} is no folder, and no Lemon contest", show_path(&named))
            }
            None => class.data_entries(observer)?,
        };
        for entry in class.chosen(entries, &options.problems)? {
            let name = escape(&entry.name);
            class.add(entry, options, observer).with_context(|| format!("problem {name}"))?;
        }
        Ok(class)
    }

    fn find_students(&mut self, observer: &mut dyn Observer) -> Result<()> {
        let source = self.folder.join(SOURCE);
        let (folders, files): (Vec<_>, _) =
            visible(&source)?.into_iter().partition(|it| it.is_dir());
        ensure!(
            !folders.is_empty(),
            "no students in {}: expected a folder for each, as in source/ada/sum.cpp",
            show_path(&source)
        );
        note_ignored(&files, "in no student's folder", observer);
        self.students = folders;
        Ok(())
    }

    fn lemon_entries(&mut self, contest: &lemon::Contest) -> Vec<Entry> {
        if !contest.title.trim().is_empty() {
            self.title = escape(&contest.title);
        }
        let entry = |task: &lemon::Task| Entry {
            name: task.name.clone(),
            wanted: Wanted {
                stem: task.source_name.clone(),
                may_be_loose: !task.is_in_subfolder,
                may_be_in_folder: task.is_in_subfolder,
            },
            subject: Subject { word: Some(task.source_name.clone()), ..Subject::default() },
            cases: Some(task.cases_path()),
        };
        contest.tasks.iter().map(entry).collect()
    }

    /// Each folder or zip in `data/` is a problem. A folder may hold its checker and `problem.toml`.
    fn data_entries(&self, observer: &mut dyn Observer) -> Result<Vec<Entry>> {
        let data = self.folder.join(DATA);
        let mut entries: Vec<Entry> = Vec::new();
        let mut ignored = Vec::new();
        for path in if data.is_dir() { visible(&data)? } else { Vec::new() } {
            let is_packed = path.is_file() && is_zip(&path) && path.extension().is_some();
            let name = if is_packed { path.file_stem() } else { path.file_name() };
            let name = shown(name.unwrap_or_default().as_ref());
            if is_packed && !path.with_extension("").is_dir() {
                let wanted = Wanted::anywhere(&name);
                let subject = Subject { word: Some(name.clone()), ..Subject::default() };
                entries.push(Entry { name, wanted, subject, cases: Some(path) });
            } else if path.is_dir() {
                entries.push(Entry::of(Problem::read(&name, &self.folder, path.clone(), path)?));
            } else if !is_packed {
                ignored.push(path);
            }
        }
        note_ignored(&ignored, "in no problem's folder or zip", observer);
        Ok(entries)
    }

    /// The problems that `names` ask for. Without any, they are the folder's own, or else those of
    /// the workspace that a student has solved.
    fn chosen(&self, mut own: Vec<Entry>, names: &[String]) -> Result<Vec<Entry>> {
        let workspace = Workspace::around(&self.folder).or_else(|| Workspace::find().ok());
        if names.is_empty() {
            let entries = match workspace.filter(|_| own.is_empty()) {
                Some(workspace) => self.handed_in_for(&workspace)?,
                None => own,
            };
            ensure!(
                !entries.is_empty(),
                "no problems in {}: expected a folder for each, as in data/sum/1.in and data/sum/1.out",
                show_path(&self.folder.join(DATA))
            );
            return Ok(entries);
        }
        let hint = |name| text::suggest(name, own.iter().map(|entry| entry.name.as_str()));
        let hints: Vec<_> = names.iter().map(|name| hint(name)).collect();
        let mut entries: Vec<Entry> = Vec::new();
        for (name, hint) in names.iter().zip(hints) {
            let is_named = |entry: &Entry| entry.name == *name || entry.wanted.stem == *name;
            if let Some(index) = own.iter().position(is_named) {
                entries.push(own.remove(index));
            } else if !entries.iter().any(is_named) {
                let unknown = || format!("no problem is named `{}`{hint}", escape(name));
                entries.push(Entry::of(workspace.as_ref().with_context(unknown)?.problem(name)?));
            }
        }
        Ok(entries)
    }

    fn handed_in_for(&self, workspace: &Workspace) -> Result<Vec<Entry>> {
        let languages = Setup::nearest(std::slice::from_ref(&self.folder))?.languages;
        let problems = workspace.names()?.into_iter().map(|name| workspace.problem(&name));
        let mut unseen: Vec<_> = problems.map(|it| it.map(Entry::of)).collect::<Result<_>>()?;
        let mut entries = Vec::new();
        for student in &self.students {
            let handed_in = HandedIn::list(student);
            entries.extend(unseen.extract_if(.., |entry| {
                matches!(handed_in.find(&entry.wanted, &[], &languages), Finding::InPlace { .. })
            }));
        }
        entries.sort_by(|first, second| alphanumeric_sort::compare_str(&first.name, &second.name));
        Ok(entries)
    }

    fn add(&mut self, entry: Entry, options: &Options, observer: &mut dyn Observer) -> Result<()> {
        let stem = &entry.wanted.stem;
        ensure!(stem.parse::<FileName>().is_ok(), "`{}` is no name for a source", escape(stem));
        let flags = Flags {
            jobs: options.jobs,
            settings: options.settings.clone(),
            bare_cases: options.bare_cases,
            ..Flags::default()
        };
        let typed = Typed {
            cases: entry.cases,
            class: Some(self.folder.clone()),
            flags,
            ..Typed::default()
        };
        let mut plan = Plan::new(&entry.subject, &typed)?;
        if !options.bare_cases && options.settings.compare.is_none() {
            refuse_unused_checker(&plan, stem)?;
        }
        generated::add(&mut plan, Cached::Reuse, &Builder::new(), observer)?;
        let notes = plan.check_package()?.into_iter().chain(plan.suite.stray_note());
        let task = Task::new(entry.name, entry.wanted, plan)?;
        notes.for_each(|note| observer.note(&format!("{}: {note}", escape(&task.name))));
        self.tasks.push(task);
        Ok(())
    }

    /// Whether `file`, which need not exist, lies among what is only ever read.
    pub(super) fn protects(&self, file: &Path) -> Result<bool> {
        let folder = text::real_path(&std::path::absolute(file)?.with_file_name(""))?;
        let file = text::real_path(file).unwrap_or(folder);
        let protected = [SOURCE, DATA].map(|name| text::real_path(&self.folder.join(name)));
        Ok(protected.iter().flatten().any(|folder| file.starts_with(folder)))
    }

    pub(super) fn secrets(&self) -> Secrets {
        let mut secrets = Secrets::default();
        for name in ["", SOURCE, DATA, super::memory::FOLDER] {
            secrets.add(&self.folder.join(name));
        }
        for plan in self.tasks.iter().map(|task| &task.plan) {
            // A workspace has the teacher's solutions.
            plan.problem.iter().for_each(|problem| secrets.add(&problem.root));
            for case in &plan.suite.cases {
                secrets.add(&case.input);
                case.answer_file().into_iter().for_each(|answer| secrets.add(answer));
            }
        }
        secrets
    }
}

fn note_ignored(files: &[PathBuf], place: &str, observer: &mut dyn Observer) {
    if let Some(first) = files.first() {
        let (files, first) = (text::count(files.len(), "file"), show_path(first));
        observer.note(&format!("not graded: {files} {place}, such as {first}"));
    }
}

/// A checker under a name of the teacher's own would be passed over, and right outputs would get WA.
fn refuse_unused_checker(plan: &Plan, problem: &str) -> Result<()> {
    let folder = plan.suite.folder(&plan.cases_path)?;
    if plan.has(Role::Checker) || plan.has(Role::Interactor) || !folder.is_dir() {
        return Ok(());
    }
    for file in visible(&folder)?.iter().filter(|file| plan.languages.of(file).is_some()) {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut words = stem.split(|it: char| !it.is_alphabetic());
        ensure!(
            stem.eq_ignore_ascii_case(problem)
                || !words.any(|word| ["chk", "check", "checker", "spj"].contains(&word)),
            "{} looks like a checker, but is not used; name it like checker.cpp, or move it away",
            shown(file.file_name().unwrap_or_default().as_ref())
        );
    }
    Ok(())
}

/// The entries of a folder in natural order, but for those that systems and archivers leave.
fn visible(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs_err::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        let is_litter = ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|it| name == *it);
        if !is_litter && !name.as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    alphanumeric_sort::sort_path_slice(&mut paths);
    Ok(paths)
}
