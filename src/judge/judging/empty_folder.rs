//! Tells when a program may have failed because it runs in an empty folder.

use std::path::Path;

use crate::language::Language;
use crate::program::Program;
use crate::run::Outcome;
use crate::text::{self, escape};
use crate::verdict::Verdict;

/// How programs say that a file or a module is not there.
const NOT_FOUND: [&str; 4] =
    ["No such file", "FileNotFound", "No module named", "Cannot find module"];

/// A line to add to the message of a run that has crashed, or printed nothing.
pub(crate) fn hint(program: &Program, outcome: &Outcome) -> Option<String> {
    match outcome.fault() {
        Some(fault) if fault.verdict == Verdict::RuntimeError => {}
        None if outcome.usage.output == 0 => {}
        _ => return None,
    }
    let misses_a_file = NOT_FOUND.iter().any(|words| outcome.stderr.searchable().contains(words));
    match program.source.as_deref().map(file_named_in) {
        Some(Some(name)) => Some(format!("it runs in an empty folder, and so cannot open {name}")),
        Some(None) if !misses_a_file => None,
        // Nothing is known of what a command needs.
        _ => Some(
            "it runs in an empty folder, so it finds your files only by their full paths".into(),
        ),
    }
}

/// A string in `source` that names a file beside it or in the current folder.
fn file_named_in(source: &Path) -> Option<String> {
    let code = text::read_lossy(source).ok()?;
    let is_import =
        |line: &str| ["include", "require(", "import "].iter().any(|word| line.contains(word));
    let lines = code.lines().filter(|line| !is_import(line));
    let mut strings = lines.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let is_file = |name: &&str| {
        let path = Path::new(name);
        // A bundle names its modules.
        path.is_relative()
            && Language::of(path).is_none()
            && (path.is_file() || source.with_file_name("").join(path).is_file())
    };
    strings.find(is_file).map(escape)
}
