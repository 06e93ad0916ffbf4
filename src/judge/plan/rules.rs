//! What decides a verdict, once all layers of settings are merged. It is plain data.

use anyhow::{Result, ensure};

use super::programs::Programs;
use super::typed::Flags;
use crate::cases::{Case, Suite};
use crate::check::Comparison;
use crate::language::{Mode, Source};
use crate::limits::Limits;
use crate::problem::Role;
use crate::settings::{Protocol, Settings};

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Those of the problem as a whole. Each case has its own, which mostly are the same.
    pub(crate) settings: Settings,
    pub(crate) decider: Decider,
    /// How the checker and the interactor are called.
    pub(crate) protocol: Protocol,
    pub(crate) is_debug: bool,
    /// Whether the solution gets a CRLF in an input as it is, because line ends count in its output.
    pub(crate) keeps_crlf: bool,
    /// The name of the package's format, if there is a package.
    format: &'static str,
    /// The flags for comparing, which also win over those of a Kattis case.
    flags: Settings,
}

/// What tells a right output from a wrong one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Decider {
    Comparison,
    /// Each case's validator flags say how to compare.
    KattisComparison,
    Checker,
    /// A checker may follow it.
    Interactor,
}

impl Rules {
    pub(super) fn new(
        settings: Settings,
        flags: &Flags,
        suite: &Suite,
        programs: &Programs,
    ) -> Result<Self> {
        let has_flags = suite.package.as_ref().is_some_and(|package| package.compares_by_flags);
        let decider = if programs.has(Role::Interactor) {
            Decider::Interactor
        } else if programs.has(Role::Checker) {
            Decider::Checker
        } else if has_flags && flags.settings.compare.is_none() {
            Decider::KattisComparison
        } else {
            Decider::Comparison
        };
        let mut rules = Self {
            protocol: protocol(&settings, suite, programs)?,
            settings,
            decider,
            is_debug: flags.debug,
            keeps_crlf: false,
            format: suite.package.as_ref().map_or("", |package| package.format),
            flags: flags.settings.clone(),
        };
        rules.refuse_contradictions()?;
        let of_cases = suite.cases.iter().flat_map(|case| rules.comparison_for(case));
        let mut comparisons = of_cases.chain([Comparison::of(&rules.settings)]);
        rules.keeps_crlf = comparisons.any(|comparison| !comparison.forgives_crlf().0);
        Ok(rules)
    }

    fn refuse_contradictions(&self) -> Result<()> {
        let compares = matches!(self.decider, Decider::Comparison | Decider::KattisComparison);
        for (flag, is_given) in [
            ("--float-tolerance", self.flags.float_tolerance.is_some()),
            ("--ignore-case", self.flags.ignore_case.is_some()),
        ] {
            ensure!(
                compares || !is_given,
                "{flag} has no effect where a checker or interactor decides"
            );
        }
        ensure!(
            !(self.is_interactive() && self.protocol == Protocol::Lemon),
            "the protocol lemon is for checkers only"
        );
        ensure!(
            !(self.is_interactive() && self.has_named_files()),
            "an interactive problem has no input-file or output-file"
        );
        Ok(())
    }

    pub(crate) fn is_interactive(&self) -> bool {
        self.decider == Decider::Interactor
    }

    pub(crate) fn has_named_files(&self) -> bool {
        self.settings.input_file.is_some() || self.settings.output_file.is_some()
    }

    /// The solution's limits where no case is at hand.
    pub(crate) fn limits(&self) -> Limits {
        self.limits_under(&self.settings)
    }

    pub(crate) fn limits_for(&self, case: &Case) -> Limits {
        self.limits_under(&case.settings)
    }

    fn limits_under(&self, settings: &Settings) -> Limits {
        let mut limits = settings.limits();
        if self.is_interactive() {
            // The solution also waits for the interactor, and for every message to be carried.
            limits.wall += limits.cpu;
        }
        if self.is_debug { limits.relaxed() } else { limits }
    }

    /// For any program but the solution.
    pub(crate) fn tool_limits(&self) -> Limits {
        self.settings.tool_limits()
    }

    pub(crate) fn comparison_for(&self, case: &Case) -> Result<Comparison> {
        Ok(match self.decider {
            Decider::KattisComparison => {
                Comparison::kattis(&case.validator_flags)?.with(&self.flags)
            }
            _ => Comparison::of(&self.settings),
        })
    }

    pub(crate) fn build_mode(&self) -> Mode {
        match self.is_debug {
            true => Mode::Debug { may_reopen: !self.has_named_files() && !self.is_interactive() },
            false => Mode::Online,
        }
    }

    /// For a heading: `2 s (default), 64 MiB, comparing lines`.
    pub(crate) fn describe(&self) -> String {
        let mark = |limit: Option<f64>| match limit {
            _ if self.is_debug => " (relaxed)",
            Some(_) => "",
            None => " (default)",
        };
        let limits = self.limits();
        let time = format!("{} s{}", limits.cpu.as_secs_f64(), mark(self.settings.time_limit));
        let memory = format!("{} MiB{}", limits.memory >> 20, mark(self.settings.memory_limit));
        format!("{time}, {memory}, {}", self.method())
    }

    pub(crate) fn method(&self) -> String {
        match self.decider {
            Decider::Interactor => "with an interactor".to_owned(),
            Decider::Checker => "with a checker".to_owned(),
            Decider::KattisComparison => format!("comparing as {} does", self.format),
            Decider::Comparison => format!("comparing {}", Comparison::of(&self.settings)),
        }
    }
}

/// A package's programs follow its own protocol, and the user's follow the setting.
fn protocol(settings: &Settings, suite: &Suite, programs: &Programs) -> Result<Protocol> {
    let protocol_of = |role| match (programs.get(role).ok()??, &suite.package) {
        (Source::Packaged(_), Some(package)) if package.has_programs() => Some(package.protocol()),
        _ => Some(settings.protocol()),
    };
    let interactor = protocol_of(Role::Interactor);
    let checker = protocol_of(Role::Checker);
    if let Some((interactor, checker)) = interactor.zip(checker) {
        ensure!(
            interactor == checker,
            "the interactor follows {interactor} and the checker {checker}, but they must agree"
        );
    }
    Ok(interactor.or(checker).unwrap_or(settings.protocol()))
}
