//! What can be set both by a flag and by a key of `problem.toml`, and the defaults.

use std::time::Duration;

use anyhow::{Result, bail};
use clap::ValueEnum;
use serde::Deserialize;

use crate::check::{Comparison, Mode, Protocol};
use crate::run::Limits;

const MIB: f64 = 1024.0 * 1024.0;

/// One layer of settings. Flags lie over a Kattis package, and that over `problem.toml`.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Settings {
    /// CPU time for each case [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = number)]
    pub(crate) time_limit: Option<f64>,
    /// Resident memory, and the size of the stack [default: 256]
    #[arg(long, value_name = "MIB", value_parser = number)]
    pub(crate) memory_limit: Option<f64>,
    /// Size of the output [default: 64]
    #[arg(long, value_name = "MIB", value_parser = number)]
    pub(crate) output_limit: Option<f64>,
    /// How the output must match the answer [default: lines]
    #[arg(long, value_name = "MODE")]
    pub(crate) compare: Option<Mode>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "E")]
    pub(crate) float_tolerance: Option<f64>,
    /// How the checker or interactor is called [default: testlib]
    #[arg(long)]
    pub(crate) protocol: Option<Protocol>,
    /// Time for the checker or interactor on each case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = number)]
    pub(crate) checker_time_limit: Option<f64>,
}

fn number(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "expected a number such as 2 or 0.5, without a unit")
}

impl Settings {
    /// These settings, with the gaps filled from `below`.
    pub(crate) fn over(&self, below: &Self) -> Self {
        Self {
            time_limit: self.time_limit.or(below.time_limit),
            memory_limit: self.memory_limit.or(below.memory_limit),
            output_limit: self.output_limit.or(below.output_limit),
            compare: self.compare.or(below.compare),
            float_tolerance: self.float_tolerance.or(below.float_tolerance),
            protocol: self.protocol.or(below.protocol),
            checker_time_limit: self.checker_time_limit.or(below.checker_time_limit),
        }
    }

    /// Refuses a number that cannot be meant, such as a time limit in milliseconds.
    pub(crate) fn validate(&self) -> Result<()> {
        let ranges = [
            ("time-limit", self.time_limit, 0.001, 900.0, " seconds"),
            ("memory-limit", self.memory_limit, 1.0, 60_000.0, " MiB"),
            ("output-limit", self.output_limit, 0.000_001, 60_000.0, " MiB"),
            ("float-tolerance", self.float_tolerance, 0.0, 1.0, ""),
            ("checker-time-limit", self.checker_time_limit, 0.001, 900.0, " seconds"),
        ];
        for (key, value, least, most, unit) in ranges {
            if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
                bail!("{key} must be from {least} to {most}{unit}, not {value}");
            }
        }
        Ok(())
    }

    /// The solution's limits.
    pub(crate) fn limits(&self) -> Limits {
        let cpu = Duration::from_secs_f64(self.time_limit.unwrap_or(2.0));
        Limits {
            cpu,
            wall: 2 * cpu + Duration::from_secs(1),
            memory: (self.memory_limit.unwrap_or(256.0) * MIB) as u64,
            output: (self.output_limit.unwrap_or(64.0) * MIB) as u64,
        }
    }

    /// The limits of every other program: loose, and only there to end a runaway.
    pub(crate) fn tool_limits(&self) -> Limits {
        let time = Duration::from_secs_f64(self.checker_time_limit.unwrap_or(10.0));
        let solution = self.limits();
        Limits {
            cpu: time,
            wall: time,
            memory: solution.memory.max(2 << 30),
            output: solution.output.max(1 << 30),
        }
    }

    pub(crate) fn comparison(&self) -> Comparison {
        Comparison::new(self.compare, self.float_tolerance)
    }

    /// The flags that give these settings.
    pub(crate) fn to_flags(&self) -> Vec<String> {
        fn name(value: Option<impl ValueEnum>) -> Option<String> {
            Some(value?.to_possible_value()?.get_name().to_owned())
        }
        let number = |value: Option<f64>| value.map(|value| value.to_string());
        let flags = [
            ("--time-limit", number(self.time_limit)),
            ("--memory-limit", number(self.memory_limit)),
            ("--output-limit", number(self.output_limit)),
            ("--compare", name(self.compare)),
            ("--float-tolerance", number(self.float_tolerance)),
            ("--protocol", name(self.protocol)),
            ("--checker-time-limit", number(self.checker_time_limit)),
        ];
        let given = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        given.flatten().collect()
    }
}
