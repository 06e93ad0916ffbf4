//! What can be set both by a flag and by a key of `problem.toml` or `judge.toml`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use serde::Deserialize;

use crate::limits::Limits;
use crate::text::{self, escape};

/// Makes the flag, the key, the default and the check of each setting from its one declaration.
macro_rules! settings {
    ($(
        #[doc = $help:literal]
        #[arg($($flag:tt)*)]
        $name:ident: $kind:ty $(= $default:expr)? $(, from $least:literal to $most:literal $unit:literal)?;
    )*) => {
        /// One layer of settings. Flags lie over a package, that over `problem.toml`, and that over `judge.toml`.
        #[derive(Clone, Debug, Default, clap::Args, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) struct Settings {$(
            #[arg(long, help = $help.trim().to_owned() $(+ &format!(" [default: {}]", $default))?)]
            #[arg($($flag)*)]
            pub(crate) $name: Option<$kind>,
        )*}

        impl Settings {
            $($(pub(crate) fn $name(&self) -> $kind {
                self.$name.unwrap_or($default)
            })?)*

            /// These settings, with the gaps filled from `below`.
            pub(crate) fn over(&self, below: &Self) -> Self {
                Self { $($name: self.$name.as_ref().or(below.$name.as_ref()).cloned(),)* }
            }

            /// Refuses a number that cannot be meant, such as a time limit in milliseconds.
            pub(crate) fn validate(&self) -> Result<()> {
                $($(if let Some(value) = self.$name.filter(|value| !($least..=$most).contains(value)) {
                    let key = stringify!($name).replace('_', "-");
                    bail!("{key} must be from {} to {}{}, not {value}", $least, $most, $unit);
                })?)*
                Ok(())
            }

            /// Every key, with its value if that is set.
            pub(crate) fn entries(&self) -> Vec<(String, Option<String>)> {
                vec![$((
                    stringify!($name).replace('_', "-"),
                    self.$name.as_ref().map(ToString::to_string),
                ),)*]
            }
        }
    };
}

settings! {
    /// CPU time for each case
    #[arg(value_name = "SECONDS", value_parser = number)]
    time_limit: f64 = 2.0, from 0.001 to 900.0 " seconds";

    /// Multiply the time limit by this, as for a slower language
    #[arg(value_name = "FACTOR", value_parser = number)]
    time_factor: f64 = 1.0, from 0.01 to 100.0 "";

    /// Resident memory, and the size of the stack
    #[arg(value_name = "MIB", value_parser = number)]
    memory_limit: f64 = 256.0, from 1.0 to 60_000.0 " MiB";

    /// Size of the output
    #[arg(value_name = "MIB", value_parser = number)]
    output_limit: f64 = 64.0, from 0.000_001 to 60_000.0 " MiB";

    /// How the output must match the answer
    #[arg(value_name = "MODE")]
    compare: Mode = Mode::Lines;

    /// Accept numbers within this absolute or relative error
    #[arg(value_name = "E")]
    float_tolerance: f64, from 0.0 to 1.0 "";

    /// Ignore letter case, so that YES matches yes
    #[arg(value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    ignore_case: bool;

    /// The problem is interactive, so only an interactor can judge it
    #[arg(value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    interactive: bool;

    /// How the checker or interactor is called
    #[arg(value_name = "PROTOCOL")]
    protocol: Protocol = Protocol::Testlib;

    /// The checker's best score on a case, where no package states it
    #[arg(value_name = "POINTS", value_parser = number)]
    full_marks: f64, from 0.000_001 to 1e18 "";

    /// The interactor's verdict is final, although no checker reads its output file
    #[arg(value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    interactor_decides: bool;

    /// How a Luogu subtask gets its score from those of its cases
    #[arg(value_name = "RULE")]
    subtask_score: SubtaskScore;

    /// Time for the checker or interactor on each case
    #[arg(value_name = "SECONDS", value_parser = number)]
    checker_time_limit: f64 = 10.0, from 0.001 to 900.0 " seconds";

    /// The solution reads PROBLEM.in and writes PROBLEM.out
    #[arg(value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    named_files: bool;

    /// The file that the solution reads in place of stdin
    #[arg(value_name = "NAME")]
    input_file: FileName;

    /// The file that the solution writes in place of stdout
    #[arg(value_name = "NAME")]
    output_file: FileName;
}

/// The name of a file, without a folder.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct FileName(String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_odd = |it: char| it.is_control() || r"/\:".contains(it);
        match name.trim_matches('.').is_empty() || name.contains(is_odd) {
            true => Err("expected a file's name without a folder, such as input.txt"),
            false => Ok(Self(name)),
        }
    }
}

impl FromStr for FileName {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        name.to_owned().try_into()
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

fn number(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "expected a number such as 2 or 0.5, without a unit")
}

/// How much white space matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    /// Byte for byte
    Exact,
    /// Ignore CR at the end of a line, and empty lines at the end
    Text,
    /// Ignore CR and spaces at the end of a line, and blank lines at the end
    Lines,
    /// Ignore how tokens are spaced within a line
    Words,
    /// Ignore how tokens are spaced
    Tokens,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    /// INPUT OUTPUT ANSWER; exits 0 to accept, 1 or 2 to reject
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, the output on stdin; exits 42 to accept, 43 to reject
    Kattis,
    /// INPUT OUTPUT ANSWER FULL_SCORE SCORE_FILE MESSAGE_FILE; exits 0, and writes a score
    Lemon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SubtaskScore {
    /// They add up
    Sum,
    /// The least counts
    Min,
}

impl fmt::Display for SubtaskScore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// `line 3`, for a place in `source`.
pub(crate) fn line_of(source: &str, span: Option<Range<usize>>) -> String {
    let before = &source[..span.unwrap_or_default().start];
    format!("line {}", before.matches('\n').count() + 1)
}

impl Settings {
    /// Reads the settings of a TOML file, in which `other_keys` may stand too.
    pub(crate) fn parse(source: &str, other_keys: &[&str]) -> Result<Self> {
        let own = Self::default().entries();
        let known = || own.iter().map(|(key, _)| key.as_str()).chain(other_keys.iter().copied());
        let document = toml_edit::Document::parse(source)?;
        let line = |key: &str| line_of(source, document.key(key).and_then(toml_edit::Key::span));
        if let Some((key, _)) = document.iter().find(|(key, _)| !known().any(|it| it == *key)) {
            let hint = match key {
                "checker" | "interactor" => {
                    format!("; a file named {key}.* beside the solution is found by itself")
                }
                _ => text::suggest(key, known()),
            };
            bail!("{}: unknown key `{}`{hint}", line(key), escape(key));
        }
        let settings: Self = toml_edit::de::from_str(source)?;
        if let Err(error) = settings.validate() {
            // The message starts with the key.
            let line = line(error.to_string().split(' ').next().unwrap_or_default());
            return Err(error).context(line);
        }
        Ok(settings)
    }

    /// These settings, with the two files that `named-files` gives to a problem called `name`.
    pub(crate) fn with_named_files(self, name: &str) -> Result<Self> {
        if self.named_files != Some(true) {
            return Ok(self);
        }
        let file = |ending| {
            let file = format!("{name}.{ending}").parse().ok().filter(|_| !name.is_empty());
            file.context("named-files needs a problem's name; give input-file and output-file")
        };
        let input_file = Some(self.input_file.map_or_else(|| file("in"), Ok)?);
        let output_file = Some(self.output_file.map_or_else(|| file("out"), Ok)?);
        Ok(Self { input_file, output_file, ..self })
    }

    /// The solution's limits.
    pub(crate) fn limits(&self) -> Limits {
        const MIB: f64 = 1024.0 * 1024.0;
        let cpu = Duration::from_secs_f64(self.time_limit() * self.time_factor());
        Limits {
            cpu,
            wall: 2 * cpu + Duration::from_secs(1),
            memory: (self.memory_limit() * MIB) as u64,
            overhead: 0,
            output: (self.output_limit() * MIB) as u64,
        }
    }

    /// The limits of every other program: loose, and only there to end a runaway.
    pub(crate) fn tool_limits(&self) -> Limits {
        let time = Duration::from_secs_f64(self.checker_time_limit());
        let solution = self.limits();
        Limits {
            cpu: time,
            wall: time,
            memory: solution.memory.max(2 << 30),
            overhead: 0,
            output: solution.output.max(1 << 30),
        }
    }

    /// The flags that give these settings.
    pub(crate) fn to_flags(&self) -> Vec<String> {
        let words = |(key, value): (String, Option<String>)| match value.as_deref() {
            None => Vec::new(),
            // A switch takes a value only in this form.
            Some(value @ ("true" | "false")) => vec![format!("--{key}={value}")],
            Some(value) => vec![format!("--{key}"), value.to_owned()],
        };
        self.entries().into_iter().flat_map(words).collect()
    }
}
