//! What the user has typed besides the name of a problem or a file.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::problem::Role;
use crate::settings::Settings;

/// The flags of every command that judges.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct Flags {
    /// How many cases run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub(crate) jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub(crate) settings: Settings,
    /// A program that decides whether an output is right
    #[arg(long, value_name = "PROGRAM")]
    pub(crate) checker: Option<String>,
    /// A program that talks with the solution and decides
    #[arg(long, value_name = "PROGRAM")]
    pub(crate) interactor: Option<String>,
    /// Judge a package's cases without its limits, checker and points
    #[arg(long)]
    pub(crate) bare_cases: bool,
    /// Build the solution with sanitizers and checks, to name the line of a bug
    #[arg(short, long)]
    pub(crate) debug: bool,
}

impl Flags {
    pub(super) fn jobs(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

/// A command fills in what it has flags for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Typed {
    pub(crate) solution: Option<String>,
    pub(crate) brute: Option<String>,
    pub(crate) generator: Option<String>,
    pub(crate) validator: Option<String>,
    /// `--cases`
    pub(crate) cases: Option<PathBuf>,
    /// The folder that is being graded. Its `judge.toml` comes before any other.
    pub(crate) class: Option<PathBuf>,
    /// Each `--case`.
    pub(crate) picks: Vec<String>,
    pub(crate) flags: Flags,
}

impl Typed {
    /// The PROGRAM that a flag gives for `role`.
    pub(crate) fn program(&self, role: Role) -> Option<&str> {
        match role {
            Role::Solution => self.solution.as_deref(),
            Role::Brute => self.brute.as_deref(),
            Role::Generator => self.generator.as_deref(),
            Role::Validator => self.validator.as_deref(),
            Role::Checker => self.flags.checker.as_deref(),
            Role::Interactor => self.flags.interactor.as_deref(),
        }
    }

    /// The flags that can change a verdict, as words of a command line.
    pub(super) fn to_words(&self) -> Vec<String> {
        let program = |role: Role| {
            let flag = if role == Role::Solution { "solution" } else { role.stem() };
            self.program(role).map(|program| option(flag, program)).unwrap_or_default()
        };
        let mut words =
            [Role::Solution, Role::Brute, Role::Generator, Role::Validator].map(program).concat();
        if let Some(cases) = &self.cases {
            words.extend(option("cases", &cases.to_string_lossy()));
        }
        words.extend(self.flags.bare_cases.then(|| "--bare-cases".to_owned()));
        words.extend(self.flags.settings.to_flags());
        words.extend([Role::Checker, Role::Interactor].map(program).concat());
        words.extend(self.flags.debug.then(|| "--debug".to_owned()));
        words
    }
}

/// A value that starts with a dash must be joined to its flag.
fn option(flag: &str, value: &str) -> Vec<String> {
    match value.starts_with('-') {
        true => vec![format!("--{flag}={value}")],
        false => vec![format!("--{flag}"), value.to_owned()],
    }
}
