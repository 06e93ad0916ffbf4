//! Builds students' sources, each from a copy that is alone in a folder, and confines the programs.
//!
//! All builds read one cache, with the precompiled header in it. Only builds of the judge's own
//! templates may write there.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use fs_err as fs;
use tempfile::TempDir;

use super::order::{ARGUMENT, Manner, Order, Reply};
use super::reach::{self, Secrets};
use crate::confinement::{Confinement, Work};
use crate::interrupt::{scratch_folder, scratch_folder_in};
use crate::language::{self, CompileError, Language, SharedCache};
use crate::limits::Limits;
use crate::plan::Plan;
use crate::program::Program;
use crate::run::{Job, Runner};
use crate::settings::Settings;
use crate::text::{escape, escape_lines};

const BUILD_MEMORY: u64 = 2 << 30;
const LARGEST_BUILT_FILE: u64 = 512 << 20;
/// The judge's own templates get this long, whatever students get.
const TEMPLATE_TIME: Duration = Duration::from_secs(300);
/// Precompiling the header takes as long as two or three builds without it.
const BUILDS_BEFORE_PRECOMPILING: usize = 1;

/// A source, as it is compiled.
#[derive(Clone)]
pub(super) struct Code {
    pub(super) file_name: String,
    pub(super) language: &'static Language,
    pub(super) text: Vec<u8>,
}

/// A program, which lasts as long as this value.
pub(super) struct Built {
    pub(super) program: Program,
    pub(super) manner: Manner,
    _folder: TempDir,
}

/// Whose code a build is of.
#[derive(Clone, Copy, PartialEq)]
enum Author {
    Student,
    Judge { precompiles: bool },
}

/// What is known of building one language in one manner, under one `judge.toml`.
#[derive(Default)]
struct Line {
    /// Whether the language's template builds and runs.
    trial: OnceLock<Result<(), String>>,
    builds: AtomicUsize,
}

type LineName = (Option<PathBuf>, &'static str, Manner);

pub(super) struct Workshop {
    /// `None` if the teacher has turned confinement off.
    secrets: Option<Secrets>,
    build_time: Duration,
    scratch: TempDir,
    lines: Mutex<HashMap<LineName, Arc<Line>>>,
}

impl Workshop {
    /// Fails if there are `secrets`, and no program can be confined here.
    pub(super) fn new(
        mut secrets: Option<Secrets>,
        build_time: Duration,
        runner: &mut Runner,
    ) -> Result<Self> {
        let scratch = scratch_folder()?;
        fs::create_dir(scratch.path().join("cache"))?;
        if let Some(secrets) = &mut secrets {
            secrets.add(&env::temp_dir());
            secrets.add(&dirs::cache_dir().unwrap_or_default());
        }
        let workshop = Self { secrets, build_time, scratch, lines: Mutex::default() };
        workshop.try_confinement(runner).map_err(|error| {
            anyhow!(
                "students' programs cannot be confined here: {error:#}\n\
                 With --unconfined they run all the same, and can then read the answers, \
                 change your files and use the network"
            )
        })?;
        Ok(workshop)
    }

    fn try_confinement(&self, runner: &mut Runner) -> Result<()> {
        let mut judge = Program::binary(env::current_exe()?);
        judge.confinement = self.confinement(Work::Solving, [], [env::current_exe()?], []);
        let job = Job::new(&judge, Settings::default().tool_limits()).args(["--version"]);
        runner.run(job)?.fault().map_or(Ok(()), |fault| bail!(fault.message))
    }

    /// `software` is readable but for the secrets in it, and `own` is readable as a whole.
    fn confinement(
        &self,
        work: Work,
        software: impl IntoIterator<Item = PathBuf>,
        own: impl IntoIterator<Item = PathBuf>,
        writable: impl IntoIterator<Item = PathBuf>,
    ) -> Option<Confinement> {
        let software =
            self.secrets.as_ref()?.taken_from(reach::system().into_iter().chain(software));
        Some(Confinement {
            work,
            readable: software.into_iter().chain(own).map(Into::into).collect(),
            writable: writable.into_iter().map(Into::into).collect(),
        })
    }

    /// Tries each standard of the language in turn. If all refuse, the error is the [`CompileError`]
    /// of the one that finds the fewest mistakes, which the source is most likely written for.
    pub(super) fn build(&self, runner: &mut Runner, plan: &Plan, code: &Code) -> Result<Built> {
        let is_online = !plan.rules.has_named_files();
        let mut manner = Manner { is_online, standard: 0, has_crash_checks: false };
        self.try_language(runner, plan, code.language, manner)?;
        let mut refusals = Vec::new();
        while manner.tool(&plan.languages, code.language)?.is_some() {
            match self.build_in(runner, plan, code, manner) {
                Ok(built) => return Ok(built),
                // One that has broken a limit would do so again.
                Err(error) if error.is::<OverLimit>() => return Err(error),
                Err(error) => refusals.push(error.downcast::<CompileError>()?),
            }
            manner.standard += 1;
        }
        let mildest = refusals.into_iter().min_by_key(|refusal| errors_in(&refusal.0).count());
        Err(mildest.context("its language has no standard to try")?.into())
    }

    pub(super) fn build_in(
        &self,
        runner: &mut Runner,
        plan: &Plan,
        code: &Code,
        manner: Manner,
    ) -> Result<Built> {
        let earlier = self.line(plan, code.language, manner).builds.fetch_add(1, SeqCst);
        if earlier == BUILDS_BEFORE_PRECOMPILING && code.language == &language::c::CPP {
            // If this fails, builds only take longer.
            let author = Author::Judge { precompiles: true };
            let _ = self.carry_out(runner, plan, &template(code.language), manner, author);
        }
        self.carry_out(runner, plan, code, manner, Author::Student)
    }

    fn line(&self, plan: &Plan, language: &'static Language, manner: Manner) -> Arc<Line> {
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        lines.entry((plan.setup_file.clone(), language.key, manner)).or_default().clone()
    }

    /// A compiler that is missing, has a wrong flag or cannot work confined must not pass for the
    /// students' fault. A language that the teacher has added has no template to try.
    fn try_language(
        &self,
        runner: &mut Runner,
        plan: &Plan,
        language: &'static Language,
        manner: Manner,
    ) -> Result<()> {
        if language.template.code.is_empty() {
            return Ok(());
        }
        let mut try_template = || -> Result<()> {
            let author = Author::Judge { precompiles: false };
            let built = self.carry_out(runner, plan, &template(language), manner, author)?;
            let input = runner.file("template-input");
            fs::write(&input, "1\n")?;
            let limits =
                Limits { cpu: TEMPLATE_TIME, wall: TEMPLATE_TIME, ..Settings::default().limits() };
            let outcome = runner.run(Job::new(&built.program, limits).stdin(&input))?;
            outcome.fault().map_or(Ok(()), |it| bail!("{}\n{}", it.message, outcome.stderr.ends))
        };
        let line = self.line(plan, language, manner);
        let trial = line.trial.get_or_init(|| try_template().map_err(|it| format!("{it:#}")));
        trial.clone().map_err(|reason| {
            anyhow!("even a correct {} program fails on this machine: {reason}", language.name)
        })
    }

    fn carry_out(
        &self,
        runner: &mut Runner,
        plan: &Plan,
        code: &Code,
        manner: Manner,
        author: Author,
    ) -> Result<Built> {
        let folder = scratch_folder_in(self.scratch.path(), "build-")?;
        let [sources, output] = ["source", "output"].map(|name| folder.path().join(name));
        fs::create_dir(&sources)?;
        fs::create_dir(&output)?;
        let source = sources.join(&code.file_name);
        fs::write(&source, &code.text)?;

        let tool = manner.tool(&plan.languages, code.language)?.context("it cannot be built so")?;
        let mut software = tool.include_folders();
        // An empty entry of PYTHONPATH would open all of the teacher's current folder.
        software.retain(|folder| folder.is_absolute());
        software.extend(tool.programs().flat_map(|name| reach::installation_of(name.as_ref())));
        let cache = self.scratch.path().join("cache");
        let mut readable = vec![env::current_exe()?, sources, cache.clone()];
        readable.extend(plan.setup_file.clone());
        let mut writable = vec![output.clone()];
        writable.extend((author != Author::Student).then(|| cache.clone()));

        let mut builder = Program::binary(env::current_exe()?);
        builder.confinement =
            self.confinement(Work::Compiling, software.clone(), readable, writable);
        for name in ["TMPDIR", "XDG_CACHE_HOME", "GOCACHE"] {
            builder = builder.with_variable(name, &output);
        }
        for (name, value) in language::environment() {
            builder = builder.with_variable(name, value);
        }
        let order = Order {
            source: source.clone().into(),
            setup_file: plan.setup_file.clone().map(Into::into),
            manner,
            cache: SharedCache {
                folder: cache.clone().into(),
                private: (author == Author::Student).then(|| output.into()),
                precompiles: author == Author::Judge { precompiles: true },
            },
        };
        let time = if author == Author::Student { self.build_time } else { TEMPLATE_TIME };
        let description = match send(runner, &builder, &order, time)? {
            Reply::Built(description) => description,
            Reply::Refused(message) => bail!(CompileError(without_folders(&message, &source))),
            Reply::Failed(message) => bail!(without_folders(&message, &source)),
        };

        let executable = description.executable();
        let mut own = vec![folder.path().to_owned()];
        own.extend((author != Author::Student).then_some(cache));
        if executable.canonicalize().is_ok_and(|it| own.iter().any(|at| is_under(&it, at))) {
            make_executable(&executable)?;
        } else {
            software.extend(reach::installation_of(&executable));
        }
        let mut program = description.into_program(&source);
        program.confinement = self.confinement(Work::Solving, software, own, []);
        Ok(Built { program, manner, _folder: folder })
    }
}

/// Marks the [`CompileError`] of a compiler that was stopped.
#[derive(Debug)]
struct OverLimit;

impl std::fmt::Display for OverLimit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("the compiler was stopped")
    }
}

fn send(runner: &mut Runner, builder: &Program, order: &Order, time: Duration) -> Result<Reply> {
    let [order_file, reply_file] = ["order", "reply"].map(|name| runner.file(name));
    fs::write(&order_file, serde_json::to_vec(order)?)?;
    let limits = Limits {
        cpu: time,
        wall: 3 * time,
        memory: BUILD_MEMORY,
        overhead: 0,
        output: LARGEST_BUILT_FILE,
    };
    let job = Job::new(builder, limits).args([ARGUMENT]).stdin(&order_file).stdout(&reply_file);
    let outcome = runner.run(job)?;
    if let Some(limit) = outcome.broken_limit() {
        let error = CompileError(format!("the compiler was stopped: {}", limit.message));
        return Err(anyhow!(error).context(OverLimit));
    }
    let failed = || format!("the build ended without a result: {}", outcome.stderr.ends);
    serde_json::from_slice(&fs::read(reply_file)?).ok().with_context(failed)
}

/// The lines of a compiler's message that state an error, and do not just quote the source.
pub(super) fn errors_in(message: &str) -> impl Iterator<Item = &str> {
    let is_quoted = |line: &str| {
        line.trim_start_matches(|it: char| it.is_numeric() || it == ' ').starts_with('|')
    };
    message.lines().filter(move |line| {
        let is_error =
            line.contains("undefined reference") || line.to_lowercase().contains("error");
        is_error && !is_quoted(line)
    })
}

fn template(language: &'static Language) -> Code {
    let template = &language.template;
    Code { file_name: template.file.to_owned(), language, text: template.code.into() }
}

/// A message about the copy of a source, with the bare name of that.
fn without_folders(message: &str, copy: &Path) -> String {
    escape_lines(message)
        .replace(&escape(copy.with_file_name("").as_os_str().as_encoded_bytes()), "")
}

fn is_under(real_path: &Path, folder: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| real_path.starts_with(folder))
}

/// A confined linker cannot do this itself.
#[cfg(unix)]
fn make_executable(file: &Path) -> Result<()> {
    Ok(fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o700))?)
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> Result<()> {
    Ok(())
}
