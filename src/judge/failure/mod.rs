//! One failed case as text, for the judge's reports and for `cargo test` alike.

pub(crate) mod diff;

use anstyle::Style;

use crate::judging::{CaseResult, Diagnosis};
use crate::style::{BOLD, DIM, GREEN, RED, YELLOW};
use crate::text::{count, crop, escape, show_path};
use crate::verdict::Verdict;

pub(crate) fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN.bold(),
        Verdict::Fail => YELLOW.bold(),
        _ => RED.bold(),
    }
}

/// A failed case in full.
pub(crate) fn in_full(case: &CaseResult) -> String {
    let (verdict, style) = (case.ruling.verdict, style_of(case.ruling.verdict));
    let reason = crop(case.ruling.message.lines().next().unwrap_or_default(), 400);
    format!(
        "{style}{verdict}{style:#} {BOLD}{}{BOLD:#}: {reason}\n{}",
        escape(&case.name),
        details(case)
    )
}

/// All that is known of a failed case, but its name and verdict.
pub(crate) fn details(case: &CaseResult) -> String {
    let mut text = indented(case.ruling.message.split_once('\n').unwrap_or_default().1, 12, "  ");
    let Some(evidence) = &case.evidence else {
        return text;
    };
    text += &calls(&case.diagnosis);
    let file = |index: usize| evidence.files.get(index).map(|path| show_path(path));
    let input = file(0).map_or("input".to_owned(), |path| format!("input {path}"));
    if evidence.input.is_empty() || evidence.input.lines().count() > 30 {
        text +=
            &format!("  {DIM}{input}: {}{DIM:#}\n", count(evidence.input_size as usize, "byte"));
    } else {
        text += &section(&input, &evidence.input, 30);
    }
    if let Some(difference) = &evidence.difference {
        text += &diff::render(difference, file(1).as_deref());
    }
    text += &section("output", &evidence.output, 10);
    if let (Some(answer), None, Verdict::WrongAnswer) =
        (file(1), &evidence.difference, case.ruling.verdict)
    {
        text += &format!("  {DIM}answer {answer}{DIM:#}\n");
    }
    text +=
        &section("end of the conversation (> solution, < interactor)", &evidence.conversation, 20);
    text += &stderr(&case.diagnosis);
    if evidence.input_has_cr {
        text += &format!(
            "  {YELLOW}note:{YELLOW:#} the input has CRLF line ends, and the solution reads them as they are\n"
        );
    }
    text
}

/// The source lines of a crash.
pub(crate) fn calls(diagnosis: &Diagnosis) -> String {
    let lines = diagnosis.calls.lines().enumerate().map(|(index, line)| {
        let label = if index == 0 { "at" } else { "called from" };
        format!("  {DIM}{label}{DIM:#} {}\n", crop(line, 160))
    });
    lines.collect()
}

pub(crate) fn stderr(diagnosis: &Diagnosis) -> String {
    section("stderr", &diagnosis.prints, 16) + &sanitizer(diagnosis)
}

/// Its lines are hardly cropped, since they end with the file and the line.
pub(crate) fn sanitizer(diagnosis: &Diagnosis) -> String {
    let lines = diagnosis.sanitizer.lines().filter(|line| !line.is_empty()).take(40);
    let body: String = lines.map(|line| format!("    {}\n", crop(line, 1000))).collect();
    if body.is_empty() { body } else { format!("  {DIM}sanitizer:{DIM:#}\n{body}") }
}

pub(crate) fn section(title: &str, body: &str, most_lines: usize) -> String {
    if body.is_empty() {
        return String::new();
    }
    format!("  {DIM}{title}:{DIM:#}\n{}", indented(body, most_lines, "    "))
}

/// The first and the last lines of `body`, cropped.
pub(crate) fn indented(body: &str, most_lines: usize, indent: &str) -> String {
    let mut lines: Vec<String> = body.lines().map(|line| crop(line, 160)).collect();
    if lines.len() > most_lines {
        lines.splice(most_lines / 2..lines.len() - most_lines / 2, ["…".to_owned()]);
    }
    lines.iter().map(|line| format!("{indent}{line}\n")).collect()
}
