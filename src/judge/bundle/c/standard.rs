//! Finds the oldest C++ standard that a bundle fits, since the user must choose one on the form.

use std::path::Path;
use std::thread;

use crate::language::Tool;
use crate::standard::Standard;

/// No judge offers only an older one.
const OLDEST: Standard = Standard::Cpp11;

/// `source` compiles as `built`, and as every standard from the result up to that.
pub(in crate::bundle) fn oldest_standard(tool: &Tool, source: &Path, built: Standard) -> Standard {
    let older = Standard::ALL.into_iter().rev().filter(|it| (OLDEST..built).contains(it));
    thread::scope(|scope| {
        let trials = older.map(|it| scope.spawn(move || fits(tool, source, it).then_some(it)));
        let trials: Vec<_> = trials.collect();
        trials.into_iter().map_while(|trial| trial.join().ok()?).last().unwrap_or(built)
    })
}

/// A new compiler takes some later features with a mere warning, where an old one would refuse them.
fn fits(tool: &Tool, source: &Path, standard: Standard) -> bool {
    let is_about_standard = |line: &str| line.contains("-std=") || line.contains("[-Wc++");
    let warnings = tool.clone().with_standard(standard).check_syntax(source);
    warnings.is_ok_and(|said| !said.lines().any(is_about_standard))
}
