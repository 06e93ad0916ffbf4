//! The files that a workspace starts with.
//!
//! Those that cargo or the tests of this package would take for their own end in `.txt`.

use crate::language::Language;

pub(super) const CONFIG: &str = include_str!("templates/judge.toml");
/// It ends with the heading of its dependencies.
pub(super) const MANIFEST: &str = include_str!("templates/Cargo.toml.txt");
pub(super) const SOLUTION_ON_RIPPLE: &str = include_str!("templates/ripple.rs.txt");

/// The bundle, the folder that cargo and `judge submit` write to, and what else a build leaves.
pub(super) fn gitignore(language: &Language) -> String {
    format!("/submission.*\n/target\n{}", language.template.ignored)
}
