//! What the user asks of a stress test, and the plans and the schedule that follow from it.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Programs, Schedule};
use crate::judging::Jury;
use crate::language::Builder;
use crate::plan::{self, Flags, Plan, Subject, Typed};
use crate::problem::{Role, Workspace};
use crate::text::show_path;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge stress cses-labyrinth --runs 1000
  judge stress --solution a.cpp --brute slow.py --generator gen.py")]
pub(crate) struct Options {
    /// The problem or source file to stress [default: all that have a generator]
    problem: Option<String>,
    /// A source file or a command, in place of the problem's own solution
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
    pub(crate) shrink_time: Duration,
    /// Where the failing case is saved [default: testdata/PROBLEM]
    #[arg(long, value_name = "FOLDER")]
    pub(super) save: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

fn seconds(text: &str) -> Result<Duration> {
    let number = text.parse().ok().filter(|number| (0.0..=1e6).contains(number));
    number.map(Duration::from_secs_f64).context("expected seconds, from 0 to a million")
}

impl Options {
    /// The plan of each problem to stress.
    pub(crate) fn plans(&self) -> Result<Vec<Plan>> {
        self.flags.settings.validate()?;
        if let Some(folder) = self.save.as_ref().filter(|path| path.exists() && !path.is_dir()) {
            bail!("--save needs a folder, and {} is a file", show_path(folder));
        }
        let typed = Typed {
            solution: self.solution.clone(),
            brute: self.brute.clone(),
            generator: self.generator.clone(),
            validator: self.validator.clone(),
            flags: self.flags.clone(),
            ..Typed::default()
        };
        if let Some(word) = &self.problem {
            let subjects = plan::subjects(slice::from_ref(word), self.solution.as_deref())?;
            return Ok(vec![Plan::new(&subjects[0], &typed)?]);
        } else if self.solution.is_some() {
            return Ok(vec![Plan::new(&Subject::default(), &typed)?]);
        }
        let tools = [&self.generator, &self.brute, &self.validator];
        ensure!(
            tools.iter().all(|flag| flag.is_none()),
            "--solution PROGRAM is missing, or the name of a problem"
        );
        let workspace = Workspace::around(Path::new("."))
            .context("name a problem, or give --solution PROGRAM and --generator PROGRAM")?;
        let mut plans = Vec::new();
        for name in workspace.names()? {
            plans.push(Plan::new(&workspace.problem(&name)?.into(), &typed)?);
        }
        plans.retain(|plan| plan.has(Role::Generator));
        ensure!(!plans.is_empty(), "no problem has a generator.* beside its solution");
        Ok(plans)
    }

    /// Only the solution's failure to compile stays a `CompileError`.
    pub(crate) fn build<'a>(&self, plan: &'a Plan, builder: &Builder) -> Result<Programs<'a>> {
        let generator = plan.build(Role::Generator, builder)?.context(
            "there is no generator.* beside the solution; add one, or give --generator PROGRAM",
        )?;
        let brute = plan.build(Role::Brute, builder)?;
        let validator = plan.build(Role::Validator, builder)?;
        let mut jury = Jury::new(plan, builder)?;
        // A problem's checker counts on an answer. One that is named here is trusted to need none.
        if brute.is_none() && self.flags.checker.is_none() {
            jury.checker = None;
        }
        let solution = plan.build_solution(builder)?;
        Ok(Programs { plan, generator, solution, brute, validator, jury, time_factor: 1.0 })
    }

    pub(crate) fn schedule(&self, programs: &Programs) -> Schedule {
        Schedule {
            // Small enough for a generator that reads it into an `int`.
            first_seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
            max_size: self.max_size.unwrap_or(if programs.checks_output() { 30 } else { 1000 }),
            runs: self.runs,
            time: self.time.or(self.runs.is_none().then_some(DEFAULT_TIME)),
        }
    }

    /// The arguments that make `judge` repeat `runs` runs from `seed`.
    pub(crate) fn arguments(&self, plan: &Plan, seed: u64, runs: u64) -> Vec<String> {
        let mut words = vec!["stress".to_owned()];
        words.extend_from_slice(&plan.arguments);
        let flags = [
            ("--save", self.save.as_ref().map(|folder| folder.to_string_lossy().into_owned())),
            ("--max-size", self.max_size.map(|size| size.to_string())),
            ("--seed", Some(seed.to_string())),
            ("--runs", Some(runs.to_string())),
        ];
        for (flag, value) in flags {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        words
    }
}
