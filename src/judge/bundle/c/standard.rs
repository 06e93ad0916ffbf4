//! Finds the C++ standards that a bundle fits, since the user must choose one on the form.

use std::path::Path;
use std::{fmt, thread};

use crate::language::Tool;
use crate::standard::Standard;

/// No judge offers only an older one.
const OLDEST: Standard = Standard::Cpp11;
/// Many compilers know no later one.
const NEWEST_TRIED: Standard = Standard::Cpp20;

pub(in crate::bundle) struct Standards {
    oldest: Standard,
    /// Where a later one refuses it, as C++17 does with a global named `size`.
    newest: Option<Standard>,
}

impl Standards {
    /// `source` compiles as `built`.
    pub(in crate::bundle) fn of(tool: &Tool, source: &Path, built: Standard) -> Self {
        let older = Standard::ALL.into_iter().rev().filter(|it| (OLDEST..built).contains(it));
        let newer = Standard::ALL.into_iter().filter(|it| built < *it && *it <= NEWEST_TRIED);
        let oldest = last_that_fits(tool, source, older).unwrap_or(built);
        let newest = last_that_fits(tool, source, newer).unwrap_or(built);
        Self { oldest, newest: (newest < NEWEST_TRIED).then_some(newest) }
    }
}

impl fmt::Display for Standards {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.newest {
            None => write!(formatter, "{} or later", self.oldest),
            Some(newest) if newest == self.oldest => write!(formatter, "{newest}"),
            Some(newest) => write!(formatter, "{} to {newest}", self.oldest),
        }
    }
}

/// The last of `standards` before the first that does not fit.
fn last_that_fits(
    tool: &Tool,
    source: &Path,
    standards: impl Iterator<Item = Standard>,
) -> Option<Standard> {
    thread::scope(|scope| {
        let trials = standards.map(|it| scope.spawn(move || fits(tool, source, it).then_some(it)));
        let trials: Vec<_> = trials.collect();
        trials.into_iter().map_while(|trial| trial.join().ok()?).last()
    })
}

/// A new compiler takes some later features with a mere warning, where an old one would refuse them.
fn fits(tool: &Tool, source: &Path, standard: Standard) -> bool {
    let is_about_standard = |line: &str| line.contains("-std=") || line.contains("[-Wc++");
    let warnings = tool.clone().with_standard(standard).check_syntax(source);
    warnings.is_ok_and(|said| !said.lines().any(is_about_standard))
}
