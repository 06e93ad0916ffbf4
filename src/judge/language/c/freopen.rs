//! Finds the files that a C or C++ source opens when it is built for the user's own machine.
//!
//! Many put `freopen` under `#ifndef ONLINE_JUDGE`, and a debug build turns that on. The judge must
//! then know the names, to put the case into one file and to take the output from the other.

use std::path::Path;

use super::lines;
use crate::program::Reopened;

/// `None` if the source may open a file whose name or purpose the judge cannot tell.
pub(super) fn reopened_in(source: &Path) -> Option<Reopened> {
    let mut reopened = Reopened::default();
    // For each `#if` that is open, whether it tells the user's machine from the judge's.
    let mut conditions = Vec::new();
    for line in lines::lines(&lines::read(source)) {
        match line.directive() {
            Some((name, condition)) if name.starts_with("if") => {
                conditions.push(condition.contains("ONLINE_JUDGE") || condition.contains("LOCAL"));
            }
            Some(("endif", _)) => drop(conditions.pop()),
            Some(("include", _)) => continue,
            _ => {}
        }
        let is_local = conditions.contains(&true);
        if is_local && ["fstream", "fopen", ".open("].iter().any(|sign| line.code.contains(sign)) {
            return None;
        }
        for arguments in calls(&line.code) {
            let (name, slot) = match arguments[..] {
                [name, _, "stdin"] => (name, &mut reopened.input),
                [name, _, "stdout"] => (name, &mut reopened.output),
                _ => return None,
            };
            let name = name.strip_prefix('"')?.strip_suffix('"')?.trim_start_matches("./");
            let is_second = slot.replace(name.parse().ok()?).is_some();
            if is_second || name.contains('"') || !is_local {
                return None;
            }
        }
    }
    Some(reopened)
}

/// Whether a header has a call, and not just the declaration.
pub(super) fn is_called_in(header: &Path) -> bool {
    let code = lines::read(header);
    if !code.contains("freopen") {
        return false;
    }
    let code: Vec<_> = lines::lines(&code).into_iter().map(|line| line.code).collect();
    calls(&code.join(" ")).flatten().any(|argument| argument.starts_with("std"))
}

/// The arguments of each `freopen` in code without comments.
fn calls(code: &str) -> impl Iterator<Item = Vec<&str>> {
    code.split("freopen").skip(1).map(|call| {
        let statement = call.split(';').next().unwrap_or_default();
        let arguments = statement.trim().trim_start_matches('(').split(',');
        arguments.map(|text| text.split(')').next().unwrap_or_default().trim()).take(3).collect()
    })
}
