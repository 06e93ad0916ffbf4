//! `judge stress`: looks for an input on which the solution fails, shrinks it and saves it.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::build::{Builder, CompileError, Program};
use crate::interrupt;
use crate::judging::{Flags, Rules};
use crate::problem::{Problem, Repository, Role};
use crate::report::{self, BOLD, DIM, human, stress as show};
use crate::run::{Runner, Start};
use crate::stress::{self, Cast, Failure, Plan, Reduced};
use crate::text::{escape, shell_line, show_path};
use crate::verdict::Verdict;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge stress cses-labyrinth --runs 1000
  judge stress --solution a.cpp --brute slow.py --generator gen.py")]
pub(super) struct Args {
    /// The problem to stress [default: all that have a generator]
    problem: Option<String>,
    /// A source file (.rs, .cpp, .c, .py, .java) or a command, in place of the problem's own
    #[arg(long, value_name = "PROGRAM")]
    solution: Option<String>,
    /// A slow, sure solution; without one, only crashes and broken limits are found
    #[arg(long, value_name = "PROGRAM")]
    brute: Option<String>,
    /// Prints one input when called as `GENERATOR SEED SIZE`; it may ignore the size
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<String>,
    /// Reads an input, and exits 0 if it is valid
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<String>,
    /// The seed of the first run; each run adds one [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after this long [default: 10, or never with --runs]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The largest SIZE for the generator [default: 30, or 1000 where outputs are not checked]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    max_size: Option<u64>,
    /// Stop shrinking after this long; 0 keeps the input as it was found
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    shrink_time: Duration,
    /// Where the failing case is saved [default: testdata/PROBLEM]
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

fn seconds(text: &str) -> Result<Duration> {
    let number = text.parse().ok().filter(|number| (0.0..=1e6).contains(number));
    number.map(Duration::from_secs_f64).context("expected seconds, from 0 to a million")
}

pub(super) fn run(args: &Args) -> Result<u8> {
    args.flags.settings.validate()?;
    if let Some(folder) = args.save.as_ref().filter(|path| path.exists() && !path.is_dir()) {
        bail!("--save needs a folder, and {} is a file", show_path(folder));
    }
    let mut builder = Builder::default();
    if let Some(name) = &args.problem {
        let named = super::misplaced::problems(slice::from_ref(name), args.solution.as_deref())?;
        return stress(args, named.first(), &mut builder);
    }
    let programs = [&args.solution, &args.generator, &args.brute, &args.validator];
    let repository = Repository::around(Path::new("."));
    let Some(repository) = repository.filter(|_| programs.iter().all(|flag| flag.is_none())) else {
        return stress(args, None, &mut builder);
    };

    let mut problems = Vec::new();
    for name in repository.names()? {
        let problem = repository.problem(&name)?;
        problems.extend(problem.source(Role::Generator)?.map(|_| problem));
    }
    ensure!(!problems.is_empty(), "no problem has a generator.* beside its main.rs");
    let spinner = report::spinner("building".to_owned());
    builder.prepare(&problems.iter().collect::<Vec<_>>(), &Role::ALL);
    drop(spinner);
    let mut status = 0;
    for problem in problems.iter().take_while(|_| !interrupt::requested()) {
        let result = stress(args, Some(problem), &mut builder);
        status = status.max(result.with_context(|| escape(&problem.name))?);
    }
    Ok(status)
}

/// Only the solution's failure to compile stays a [`CompileError`].
fn build(args: &Args, problem: Option<&Problem>, builder: &mut Builder) -> Result<Cast> {
    match (problem, &args.solution, &args.generator) {
        (None, None, None) => {
            bail!("name a problem, or give --solution PROGRAM and --generator PROGRAM")
        }
        (None, None, _) => bail!("--solution PROGRAM is missing, or the name of a problem"),
        (None, _, None) => bail!("--generator PROGRAM is missing, or the name of a problem"),
        _ => {}
    }
    let _spinner = report::spinner("building".to_owned());
    if let Some(problem) = problem.filter(|_| args.problem.is_some()) {
        let mut roles = Role::ALL.to_vec();
        roles.retain(|&role| role != Role::Solution || args.solution.is_none());
        builder.prepare(&[problem], &roles);
    }
    let generator = builder
        .tool(args.generator.as_deref(), problem, Role::Generator)?
        .context("there is no generator.* beside main.rs; add one, or give --generator PROGRAM")?;
    let brute = builder.tool(args.brute.as_deref(), problem, Role::Brute)?;
    let validator = builder.tool(args.validator.as_deref(), problem, Role::Validator)?;
    let mut rules = Rules::new(&args.flags, problem, None, builder)?;
    // A problem's checker counts on an answer. One that is named here is trusted to need none.
    if brute.is_none() && args.flags.checker.is_none() {
        rules.checker = None;
    }
    let solution = match (&args.solution, problem) {
        (None, Some(problem)) => builder.solution(problem)?,
        (solution, _) => Program::from_argument(solution.as_deref().unwrap_or_default())?,
    };
    Ok(Cast { generator, solution, brute, validator, rules })
}

fn stress(args: &Args, problem: Option<&Problem>, builder: &mut Builder) -> Result<u8> {
    let mut out = anstream::stdout();
    let name = args.solution.as_ref().or(problem.map(|problem| &problem.name));
    let name = name.map_or("", String::as_str);
    let cast = match build(args, problem, builder).map_err(anyhow::Error::downcast) {
        Ok(cast) => cast,
        Err(Ok(CompileError(message))) => {
            write!(out, "{}", human::compile_error(name, &message))?;
            return Ok(Verdict::CompileError.exit_status());
        }
        Err(Err(error)) => return Err(error),
    };
    let plan = Plan {
        // Small enough for a generator that reads it into an `int`.
        first_seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
        max_size: args.max_size.unwrap_or(if cast.checks_output() { 30 } else { 1000 }),
        runs: args.runs,
        time: args.time.or(args.runs.is_none().then_some(DEFAULT_TIME)),
    };
    let (seed, rules) = (plan.first_seed, cast.rules.describe());
    let limits = rules.rsplit_once(", ").map_or("", |(limits, _)| limits);
    let rules = if cast.checks_output() { &rules } else { limits };
    writeln!(out, "{BOLD}{}{BOLD:#}: from seed {seed}, {rules}", escape(name))?;
    if !cast.checks_output() {
        report::note("there is no brute force, so wrong answers go unseen; give --brute PROGRAM");
    }

    let mut runners =
        (0..args.flags.jobs()).map(|_| Runner::new(Start::Quick)).collect::<Result<Vec<_>>>()?;
    let counter = show::counter()?;
    interrupt::defer();
    let search = stress::search(&cast, &plan, &mut runners, || counter.inc(1))?;
    drop(counter);
    let Some((draw, original)) = &search.found else {
        write!(out, "{}", show::no_failure(&search, cast.checks_output()))?;
        if search.is_monotonous {
            report::note(
                "every input was the same: the generator ignores its first argument, the seed",
            );
        }
        if search.is_mute {
            report::note(
                "the brute force never printed anything; do the programs write to a file?",
            );
        }
        return Ok(if interrupt::requested() { interrupt::EXIT_STATUS } else { 0 });
    };
    write!(out, "{}", show::found(&search, *draw, original))?;

    let mut result = Ok(original.ruling.verdict.exit_status());
    if original.ruling.verdict == Verdict::Fail {
        write!(out, "{}", show::failure(original))?;
    } else {
        let spinner = report::spinner("shrinking".to_owned());
        let on_step = |step: &Failure| {
            spinner.set_message(format!("shrinking: {}", show::extent(&step.input)))
        };
        let Reduced { failure, notes } = stress::reduce(
            &cast,
            &plan,
            (*draw, original),
            args.shrink_time,
            &mut runners,
            &on_step,
        )?;
        drop(spinner);
        if failure.input != original.input {
            let (from, to) = (show::extent(&original.input), show::extent(&failure.input));
            writeln!(out, "shrunk from {from} to {to}")?;
        }
        notes.into_iter().for_each(report::note);
        write!(out, "{}", show::failure(&failure))?;
        result = keep(args, problem, &cast, &failure).and(result);
    }
    writeln!(out, "  {DIM}rerun:{DIM:#} {}", rerun_command(args, problem, seed, search.runs)?)?;
    result
}

fn keep(args: &Args, problem: Option<&Problem>, cast: &Cast, failure: &Failure) -> Result<()> {
    let Some(folder) = args.save.as_ref().or(problem.map(|problem| &problem.testdata)) else {
        report::note("--save FOLDER would keep this as a case");
        return Ok(());
    };
    // A checker or interactor that has judged without an answer will do so again.
    let answer = failure.answer.as_deref().or(cast.checks_output().then_some(b""));
    let saved = stress::save(folder, &failure.input, answer)?;
    write!(anstream::stdout(), "{}", show::saved(&saved))?;
    if answer.is_none() {
        report::note(
            "the case has no answer yet: write its .out, or mend the solution and run `judge bless`",
        );
    }
    Ok(())
}

fn rerun_command(args: &Args, problem: Option<&Problem>, seed: u64, runs: u64) -> Result<String> {
    let mut words = super::own_command();
    words.push("stress".to_owned());
    words.extend(problem.map(|problem| problem.name.clone()));
    let flags = [
        ("--solution", args.solution.clone()),
        ("--brute", args.brute.clone()),
        ("--generator", args.generator.clone()),
        ("--validator", args.validator.clone()),
        ("--save", args.save.as_ref().map(|folder| folder.to_string_lossy().into_owned())),
        ("--max-size", args.max_size.map(|size| size.to_string())),
        ("--seed", Some(seed.to_string())),
        ("--runs", Some(runs.to_string())),
    ];
    words.extend(
        flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten(),
    );
    words.extend(args.flags.to_words());
    shell_line(words)
}
