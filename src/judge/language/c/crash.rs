//! Reads the report of a sanitizer, a failed assertion or an uncaught exception.

use crate::language::crash::{Crash, after};

/// What the undefined-behaviour sanitizer puts after a line and a column. The program may go on.
pub(crate) const UNDEFINED_BEHAVIOUR: &str = ": runtime error: ";

pub(super) fn read<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    address_sanitizer(lines).or_else(|| undefined_behaviour(lines)).or_else(|| abort(lines))
}

fn address_sanitizer<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    let first =
        lines.iter().position(|it| it.contains("==ERROR: ") && it.contains("Sanitizer: "))?;
    let report = &lines[first..];
    let summary = report.iter().position(|line| line.starts_with("SUMMARY: "));
    let report = &report[..summary.map_or(report.len(), |index| index + 1)];
    // Later traces tell where the memory was allocated or freed.
    let trace = report.split(|line| line.is_empty()).next()?;
    let kind = after(summary.map_or(report[0], |index| report[index]), "Sanitizer: ")?;
    let mut crash = match kind.split([' ', ':']).next()? {
        "ABRT" => abort(&lines[..first]).unwrap_or(Crash::new("aborted", first, &[])),
        "SEGV" => Crash::new(
            "segmentation fault: a bad pointer, or an index far out of range",
            first,
            &[],
        ),
        "stack-overflow" => Crash { sanitizer: report, ..Crash::stack_overflow(first, &[]) },
        kind => Crash { sanitizer: report, ..Crash::new(kind, first, &[]) },
    };
    crash.trace = trace.to_vec();
    crash.is_certain = true;
    Some(crash)
}

fn undefined_behaviour<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    let is_finding = |line: &str| {
        let place = line.split_once(UNDEFINED_BEHAVIOUR).unwrap_or_default().0;
        place.ends_with(|it: char| it.is_ascii_digit())
    };
    let first = lines.iter().position(|line| is_finding(line))?;
    let is_part = |line: &&&str| is_finding(line) || line.trim_start().starts_with('#');
    let sanitizer = &lines[first..][..lines[first..].iter().take_while(is_part).count()];
    let crash = Crash::new(after(lines[first], UNDEFINED_BEHAVIOUR)?, first, sanitizer);
    Some(Crash { sanitizer, is_certain: true, ..crash })
}

/// What the C and C++ libraries print before they abort.
fn abort<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    // libstdc++'s debug mode wraps its message over several lines, below the name of its header.
    if let Some(start) = lines.iter().rposition(|it| it.contains("/c++/") && it.ends_with(':'))
        && let Some(error) = lines[start..].iter().position(|line| line.starts_with("Error: "))
    {
        let words = lines[start + error..].iter().take_while(|line| !line.is_empty());
        let message = words.map(|line| line.trim()).collect::<Vec<_>>().join(" ");
        return Some(Crash::new(after(&message, "Error: ")?.trim_end_matches('.'), start, &[]));
    }
    old_debug_mode(lines).or_else(|| mingw_assertion(lines)).or_else(|| one_line_abort(lines))
}

/// Before g++ 6, the message follows the name of the header at once.
fn old_debug_mode<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    let start =
        lines.iter().rposition(|line| line.contains("/c++/") && line.contains("/debug/"))?;
    let words = lines[start..].iter().take_while(|line| !line.is_empty()).map(|line| line.trim());
    let message = words.collect::<Vec<_>>().join(" ");
    Some(Crash::new(after(&message, "error: ")?.trim_end_matches('.'), start, &[]))
}

fn mingw_assertion<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    let start = lines.iter().rposition(|line| line.ends_with("Assertion failed!"))?;
    let condition = lines[start..].iter().find_map(|line| line.strip_prefix("Expression: "))?;
    Some(Crash::new(format!("assertion `{condition}' failed"), start, &lines[start..]))
}

fn one_line_abort<'a>(lines: &'a [&'a str]) -> Option<Crash<'a>> {
    lines.iter().enumerate().rev().find_map(|(index, line)| {
        let what = if let Some(kind) = after(line, "terminate called after throwing an instance of")
        {
            let reason = lines.get(index + 1).and_then(|next| after(next, "what():"));
            format!("uncaught {}: {}", kind.trim_matches('\''), reason.unwrap_or_default())
        } else if let Some(rest) = after(line, "due to uncaught exception of type") {
            format!("uncaught {rest}")
        } else {
            let rest = after(line, "Assertion ").or_else(|| after(line, ": assertion "));
            format!("assertion {}", rest.filter(|rest| rest.contains("failed"))?)
        };
        Some(Crash::new(what.trim_end_matches([':', ' ', '.']), index, &lines[index..=index]))
    })
}
