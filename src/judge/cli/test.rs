//! `judge test`: judges the repository's problems, or any program on any cases.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::build::{Builder, CompileError, Program};
use crate::cases::Suite;
use crate::interrupt;
use crate::judging::{Flags, Rules};
use crate::problem::{Problem, Repository, Role};
use crate::report::{self, Format, Outdated, Report};
use crate::text::{count, escape, escape_lines, show_path};
use crate::verdict::Verdict;

/// Where `oj download` puts samples.
pub(super) const LOOSE_CASES: &str = "test";

#[derive(Clone, Debug, Default, clap::Args)]
#[command(after_help = "Examples:
  judge test maze
  judge test maze --watch
  judge test --solution a.cpp --cases tests.zip --time-limit 1")]
pub(super) struct Args {
    /// The problems to judge [default: all]
    #[arg(value_name = "PROBLEM")]
    pub(super) problems: Vec<String>,
    /// A source file (.rs, .cpp, .c, .py, .java) or a command, in place of the problem's own
    #[arg(long, value_name = "PROGRAM")]
    pub(super) solution: Option<String>,
    /// A folder, zip, Kattis package or single input, in place of the problem's own
    #[arg(long, value_name = "FOLDER|ZIP|FILE")]
    pub(super) cases: Option<PathBuf>,
    /// Only this case, or the cases in this subfolder; may be repeated
    #[arg(long, value_name = "NAME")]
    pub(super) case: Vec<String>,
    /// How results are printed
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    /// Judge again after each save of a solution, the library or a case
    #[arg(short, long)]
    watch: bool,
    #[command(flatten)]
    pub(super) flags: Flags,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    if args.watch {
        super::watch::run(args)
    } else {
        run_once(args, Report::on_stdout(args.format))
    }
}

pub(super) fn run_once(args: &Args, mut report: Report) -> Result<u8> {
    args.flags.settings.validate()?;
    let mut builder = Builder::default();
    if let (Some(solution), []) = (&args.solution, &args.problems[..]) {
        let result = judge(args, None, &mut builder, &mut report);
        record(&mut report, solution, result)?;
        return report.finish();
    }

    let problems = chosen_problems(args)?;
    if args.solution.is_none() {
        let _spinner = report::spinner(format!("building {}", count(problems.len(), "problem")));
        let sound: Vec<_> = problems.iter().flat_map(|(_, problem)| problem).collect();
        builder.prepare(&sound, &[Role::Solution, Role::Checker, Role::Interactor]);
    }
    let is_one_of_many = problems.len() > 1;
    for (name, problem) in problems {
        report.separate()?;
        let mut result =
            problem.and_then(|problem| judge(args, Some(&problem), &mut builder, &mut report));
        if is_one_of_many && !result.as_ref().is_err_and(super::is_closed_pipe) {
            result = result.with_context(|| escape(&name));
        }
        record(&mut report, &name, result)?;
    }
    report.finish()
}

/// The problems to judge. When all are, one that cannot be loaded does not stop the others.
fn chosen_problems(args: &Args) -> Result<Vec<(String, Result<Problem>)>> {
    if !args.problems.is_empty() {
        let named = super::misplaced::problems(&args.problems, args.solution.as_deref())?;
        ensure!(
            named.len() == 1 || (args.cases.is_none() && args.solution.is_none()),
            "--solution and --cases go with one problem at most"
        );
        return Ok(named.into_iter().map(|problem| (problem.name.clone(), Ok(problem))).collect());
    }
    ensure!(args.cases.is_none(), "--cases needs --solution PROGRAM, or the name of a problem");
    let repository = Repository::around(Path::new(".")).context(
        "no problems/ folder here or above; outside a repository, \
         use `judge test --solution PROGRAM --cases FOLDER`",
    )?;
    let mut problems: Vec<_> = repository
        .names()?
        .into_iter()
        .map(|name| (name.clone(), repository.problem(&name)))
        .collect();
    ensure!(
        !problems.is_empty(),
        "there is no problem in {}",
        show_path(&repository.root.join("problems"))
    );
    if !args.case.is_empty() {
        let has_cases = |problem: &Problem| {
            Suite::find(&problem.testdata).is_ok_and(|mut suite| suite.keep(&args.case).is_ok())
        };
        problems.retain(|(_, problem)| problem.as_ref().map_or(true, has_cases));
        ensure!(
            !problems.is_empty(),
            "no problem has a case named `{}`",
            escape(args.case.join("` and `"))
        );
    }
    Ok(problems)
}

/// Turns a failure to judge into a result, so that every format and the exit status show it.
fn record(report: &mut Report, name: &str, result: Result<()>) -> Result<()> {
    let Err(error) = result else { return Ok(()) };
    if interrupt::requested() || super::is_closed_pipe(&error) || error.is::<Outdated>() {
        return Err(error);
    }
    let ruling = match error.downcast_ref::<CompileError>() {
        Some(CompileError(message)) => Verdict::CompileError.because(message),
        None => Verdict::Fail.because(escape_lines(format!("{error:#}"))),
    };
    report.give_up(name, ruling)
}

fn judge(
    args: &Args,
    problem: Option<&Problem>,
    builder: &mut Builder,
    report: &mut Report,
) -> Result<()> {
    let source = match (&args.cases, problem) {
        (Some(source), _) => source,
        (None, Some(problem)) => &problem.testdata,
        (None, None) if Path::new(LOOSE_CASES).is_dir() => Path::new(LOOSE_CASES),
        (None, None) => bail!("--solution needs --cases FOLDER, or the name of a problem"),
    };
    let mut suite = Suite::find(source)?;
    suite.keep(&args.case)?;
    note_strays(&suite);

    if suite.cases.iter().any(|case| case.settings.time_limit.is_some()) {
        report::note("config.yml gives cases limits of their own");
    } else if suite.package.is_some()
        && args.flags.settings.over(&suite.settings).time_limit.is_none()
        && problem.is_none()
    {
        report::note("the package states no time limit; --time-limit sets one");
    }

    let name = problem
        .map(|problem| &problem.name)
        .or(args.solution.as_ref())
        .context("nothing to judge")?;
    let spinner = report::spinner(format!("building {}", escape(name)));
    let rules = Rules::new(&args.flags, problem, Some(&suite), builder)?;
    let solution = match (&args.solution, problem) {
        (None, Some(problem)) => builder.solution(problem)?,
        _ => Program::from_argument(args.solution.as_ref().unwrap_or(name))?,
    };
    drop(spinner);
    if let Some(source) = args.solution.as_ref().and_then(|binary| newer_source(Path::new(binary)))
    {
        report::note(&format!(
            "{} is newer than the program; give it as --solution to have it built",
            show_path(&source)
        ));
    }
    report.judge(name, &solution, &suite, &rules, args.flags.jobs(), rerun_command(args, problem))
}

pub(super) fn note_strays(suite: &Suite) {
    if let [first, others @ ..] = &suite.strays[..] {
        let others =
            if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
        report::note(&format!(
            "{}{others} looks like an answer, but has no input",
            show_path(first)
        ));
    }
}

/// A source file beside an executable, of the same name, that was saved after it was built.
fn newer_source(binary: &Path) -> Option<PathBuf> {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let built = modified(binary).filter(|_| crate::build::Language::of(binary).is_none())?;
    let sources = ["cpp", "cc", "c", "rs"].map(|extension| binary.with_extension(extension));
    sources.into_iter().find(|source| modified(source) > Some(built))
}

fn rerun_command(args: &Args, problem: Option<&Problem>) -> Vec<String> {
    let mut words = super::own_command();
    words.push("test".to_owned());
    words.extend(problem.map(|problem| problem.name.clone()));
    if let Some(solution) = &args.solution {
        words.extend(["--solution".to_owned(), solution.clone()]);
    }
    if let Some(cases) = &args.cases {
        words.extend(["--cases".to_owned(), cases.to_string_lossy().into_owned()]);
    }
    words.extend(args.flags.to_words());
    words
}
