//! Grades a class: every student's source for every problem, confined, and with lost points explained.

mod book;
mod class;
mod examiner;
mod explain;
mod files_used;
mod handed_in;
mod memory;
pub(crate) mod order;
mod reach;
mod task;
mod workshop;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub(crate) use book::{Book, Cause, Column, Grade, Remark, Student};
pub(crate) use class::Class;
pub(crate) use handed_in::{as_utf8, read_source};

use self::examiner::Examiner;
use self::handed_in::{HandedIn, shown};
use self::memory::Memory;
use self::task::Task;
use self::workshop::Workshop;
use crate::run::{Pool, Runner};
use crate::settings::Settings;
use crate::text::show_path;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The folder with source/STUDENT/ and data/PROBLEM/, or a Lemon contest
    folder: PathBuf,
    /// Grade this problem, of FOLDER or of the workspace; may be repeated [default: all]
    #[arg(short, long = "problem", value_name = "NAME")]
    problems: Vec<String>,
    /// Judge everything again, also what has not changed
    #[arg(long)]
    again: bool,
    /// Trust the students: their programs can then do whatever you can
    #[arg(long)]
    unconfined: bool,
    /// Judge the cases of packages without their limits, checkers and points
    #[arg(long)]
    bare_cases: bool,
    /// CPU time for compiling one source
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    compile_time_limit: u64,
    /// How many sources are judged at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    settings: Settings,
}

/// Hears how grading is going.
pub(crate) trait Progress {
    fn note(&mut self, text: &str);
    /// There are so many pairs of a student and a problem.
    fn started(&mut self, pairs: usize) -> Result<()>;
    fn graded(&mut self);
}

/// `report` is the file that the results will go to, if any.
pub(crate) fn run(
    class: &Class,
    options: &Options,
    report: Option<&Path>,
    progress: &mut dyn Progress,
) -> Result<Book> {
    if let Some(file) = report {
        let shown = show_path(file);
        let is_protected = class.protects(file).with_context(|| format!("cannot write {shown}"))?;
        ensure!(!is_protected, "{shown} is among the sources or the cases; choose another place");
    }
    let pairs = class.students.len() * class.tasks.len();
    let mut pool = Pool::new(class.tasks[0].plan.jobs, pairs)?;
    let secrets = (!options.unconfined).then(|| class.secrets());
    let build_time = Duration::from_secs(options.compile_time_limit);
    let workshop = Workshop::new(secrets, build_time, pool.runner())?;
    let grader = Grader { class, workshop, options };

    progress.started(pairs)?;
    let mut grades = Vec::new();
    let mut unchanged = 0;
    let mut unsaved = None;
    pool.each(
        class.students.iter().flat_map(|student| class.tasks.iter().map(move |it| (student, it))),
        |runner, (student, task)| Ok(grader.grade(runner, student, task)),
        |graded| {
            unchanged += usize::from(graded.is_unchanged);
            unsaved = unsaved.take().or(graded.saved.err());
            grades.push(graded.grade);
            progress.graded();
            Ok(())
        },
    )?;
    if unchanged > 0 {
        let sources = grades.iter().filter(|grade| grade.source.is_some()).count();
        progress.note(&format!(
            "{unchanged} of {sources} results are from an earlier run; --again judges them anew"
        ));
    }
    if let Some(error) = unsaved {
        progress.note(&format!("the next run must judge everything again: {error:#}"));
    }

    let mut grades = grades.into_iter();
    let rows = class.students.iter().map(|folder| {
        let name = shown(folder.file_name().unwrap_or_default().as_ref());
        (name, grades.by_ref().take(class.tasks.len()).collect())
    });
    Ok(Book::new(
        class.title.clone(),
        class.tasks.iter().map(Task::column).collect(),
        rows.collect(),
    ))
}

struct Grader<'a> {
    class: &'a Class,
    workshop: Workshop,
    options: &'a Options,
}

struct Graded {
    grade: Grade,
    /// Whether there is a source, and nothing had to run.
    is_unchanged: bool,
    saved: Result<()>,
}

impl Grader<'_> {
    fn grade(&self, runner: &mut Runner, student: &Path, task: &Task) -> Graded {
        let handed_in = HandedIn::list(student);
        let all: Vec<_> = self.class.tasks.iter().map(|task| &task.wanted).collect();
        let finding = handed_in.find(&task.wanted, &all, &task.plan.languages);
        let folder = self.class.folder.join(memory::FOLDER);
        // What an unconfined program has earned may have been read from the answers.
        let name = (student.file_name(), &task.name, self.options.unconfined);
        let mut memory = Memory::empty(&folder, name);
        if !self.options.again {
            memory.load();
        }
        let mut examiner = Examiner::new(task, memory, &self.workshop, runner);
        let grade = explain::grade(&mut examiner, &handed_in, finding);
        let is_known = examiner.memory.has_known_all() && !grade.is_in_doubt();
        Graded {
            is_unchanged: grade.source.is_some() && is_known,
            saved: examiner.memory.save(),
            grade,
        }
    }
}
