//! What the user asks of a stress test, and the plans and the schedule that follow from it.

use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Failure, Programs, Schedule};
use crate::judging::Jury;
use crate::language::Builder;
use crate::plan::{self, Flags, Plan, Subject, Typed};
use crate::problem::{Role, Workspace};
use crate::text::{self, escape, show_path};
use crate::verdict::Verdict;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const SHRINK_TIME: Duration = Duration::from_secs(60);
/// Each step of shrinking a TLE waits for a limit, and only an endless loop gets really small.
const TLE_SHRINK_TIME: Duration = Duration::from_secs(10);
/// A TLE that needs a generated input of more bytes is taken for a slow algorithm.
const MOST_TLE_BYTES: usize = 10_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge stress a.cpp                     uses gen.py and brute.py beside it
  judge stress a.cpp --max-size 200000   also looks for a TLE
  judge stress a.cpp --from big.in       shrinks an input that you have
  judge stress --solution a.cpp --brute slow.py --generator random_tree.py")]
pub(crate) struct Options {
    /// A problem or a source file [default: the one that you are working on, or all in a workspace]
    #[arg(value_name = "PROBLEM|FILE")]
    problem: Option<String>,
    /// A source file or a command to use instead of the problem's own solution
    #[arg(long, value_name = "PROGRAM")]
    solution: Option<String>,
    /// A slow but correct solution; without one, only crashes and broken limits are found
    #[arg(long, value_name = "PROGRAM")]
    brute: Option<String>,
    /// A program that prints one input when it is called as `GENERATOR SEED SIZE`
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<String>,
    /// A program that reads an input, and exits with 0 if it is valid
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<String>,
    /// Shrink this failing case or input file instead of searching for one
    #[arg(long, value_name = "CASE", conflicts_with_all = ["runs", "time"])]
    pub(crate) from: Option<String>,
    /// The seed of the first run; each run adds one [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after this many seconds [default: 10, or no limit with --runs]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The largest SIZE for the generator [default: 30, or 1000 without a brute force]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    max_size: Option<u64>,
    /// Stop shrinking after this many seconds; 0 turns it off [default: 60, or 10 for a TLE]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,
    /// Save the failing case here [default: with the other cases]
    #[arg(long, value_name = "FOLDER")]
    pub(super) save: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

fn seconds(text: &str) -> Result<Duration> {
    let number = text.parse().ok().filter(|number| (0.0..=1e6).contains(number));
    number.map(Duration::from_secs_f64).context("expected seconds, from 0 to a million")
}

/// A solution to stress.
pub(crate) struct Target {
    pub(crate) plan: Plan,
    subject: Subject,
    typed: Typed,
}

impl Target {
    fn new(subject: Subject, typed: &Typed) -> Result<Self> {
        Ok(Self { plan: Plan::new(&subject, typed)?, subject, typed: typed.clone() })
    }

    /// The plan that `judge test` would make now.
    pub(super) fn plan_of_test(&self) -> Result<Plan> {
        let typed = Typed { brute: None, generator: None, validator: None, ..self.typed.clone() };
        Plan::new(&self.subject, &typed)
    }
}

impl Options {
    pub(crate) fn targets(&self) -> Result<Vec<Target>> {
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
        let for_one = [&self.generator, &self.brute, &self.validator, &self.from];
        let subject = if let Some(word) = &self.problem {
            plan::subjects(slice::from_ref(word), self.solution.as_deref())?.remove(0)
        } else if self.solution.is_some() {
            Subject::default()
        } else if for_one.iter().any(|flag| flag.is_some()) || !Subject::is_all_by_default() {
            Subject::pick(None)?
        } else {
            return whole_workspace(&typed);
        };
        Ok(vec![Target::new(subject, &typed)?])
    }

    /// The input that `--from` names: a case of the plan, or else a file.
    pub(super) fn given_input(&self, plan: &Plan) -> Result<Option<Vec<u8>>> {
        let Some(name) = &self.from else { return Ok(None) };
        let file = match plan.suite.named(name)[..] {
            _ if Path::new(name).is_file() => Path::new(name),
            [case] => &case.input,
            [first, second, ..] => bail!(
                "--from needs one case, but this name fits both {} and {}",
                escape(&first.name),
                escape(&second.name)
            ),
            [] => {
                let hint = text::suggest(name, plan.suite.cases.iter().map(|case| &*case.name));
                bail!("no case or file is named `{}`{hint}", escape(name))
            }
        };
        let mut input = Vec::new();
        text::open(file)?.read_to_end(&mut input)?;
        Ok(Some(input))
    }

    /// Only the solution's failure to compile stays a `CompileError`.
    pub(super) fn build<'a>(&self, plan: &'a Plan, builder: &Builder) -> Result<Programs<'a>> {
        if let Some(missing) = plan.missing_interactor() {
            return Err(missing);
        }
        ensure!(
            plan.has(Role::Generator) || self.from.is_some(),
            "there is no generator beside the solution; add one such as generator.py, \
             or give --generator PROGRAM"
        );
        let generator = plan.build(Role::Generator, builder)?;
        let brute = plan.build(Role::Brute, builder)?;
        let validator = plan.build(Role::Validator, builder)?;
        let mut jury = Jury::new(plan, builder)?;
        // A problem's checker counts on an answer. One that is named here is trusted to need none.
        if brute.is_none() && self.flags.checker.is_none() {
            jury.checker = None;
        }
        Ok(Programs {
            plan,
            generator,
            solution: plan.build_solution(builder)?,
            brute,
            validator,
            jury,
            brute_limits: plan.rules.tool_limits(),
            time_factor: 1.0,
        })
    }

    pub(super) fn schedule(&self, programs: &Programs) -> Schedule {
        Schedule {
            // Small enough for a generator that reads it into an `int`.
            first_seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
            max_size: self.max_size.unwrap_or(if programs.checks_output() { 30 } else { 1000 }),
            runs: self.runs,
            time: self.time.or(self.runs.is_none().then_some(DEFAULT_TIME)),
        }
    }

    /// It is `None` where shrinking is not worth the wait.
    pub(super) fn shrink_time(&self, failure: &Failure) -> Option<Duration> {
        let is_large = self.from.is_none() && failure.input.len() > MOST_TLE_BYTES;
        self.shrink_time.or(match failure.ruling.verdict {
            Verdict::TimeLimit if is_large => None,
            Verdict::TimeLimit => Some(TLE_SHRINK_TIME),
            _ => Some(SHRINK_TIME),
        })
    }

    /// The arguments that make `judge` repeat the first `runs` runs.
    pub(super) fn rerun(&self, plan: &Plan, schedule: &Schedule, runs: u64) -> Vec<String> {
        let runs = runs.max(schedule.runs_until_leap());
        let is_search = self.from.is_none();
        let mut words = vec!["stress".to_owned()];
        words.extend_from_slice(&plan.arguments);
        let flags = [
            ("--from", self.from.as_ref().map(|name| as_argument(name.as_ref()))),
            ("--save", self.save.as_deref().map(as_argument)),
            ("--max-size", self.max_size.map(|size| size.to_string())),
            ("--seed", is_search.then(|| schedule.first_seed.to_string())),
            ("--runs", is_search.then(|| runs.to_string())),
        ];
        for (flag, value) in flags {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        words
    }

    /// The arguments that make `judge` compare the solution with the brute force on one input.
    pub(super) fn run_once(&self, plan: &Plan, input: &Path) -> Vec<String> {
        let mut words = vec!["stress".to_owned()];
        words.extend_from_slice(&plan.arguments);
        words.extend(["--from", &as_argument(input), "--shrink-time", "0"].map(String::from));
        words
    }
}

/// Relative to the current folder where that is possible, and never like a flag.
pub(super) fn as_argument(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let word = path.strip_prefix(here).unwrap_or(path).display().to_string();
    if word.starts_with('-') { format!("./{word}") } else { word }
}

/// Each problem that has a generator.
fn whole_workspace(typed: &Typed) -> Result<Vec<Target>> {
    let workspace = Workspace::find()?;
    let mut targets = Vec::new();
    for name in workspace.names()? {
        targets.push(Target::new(workspace.problem(&name)?.into(), typed)?);
    }
    targets.retain(|target| target.plan.has(Role::Generator));
    ensure!(!targets.is_empty(), "no problem has a generator, such as generator.py, in its folder");
    Ok(targets)
}
