//! The reports for programs: JSON and JUnit. Keys may be added, but never renamed or removed.

use std::time::Duration;

use anyhow::Result;
use quick_xml::escape::escape as xml;
use serde::Serialize;

use super::command::rerun;
use crate::failure;
use crate::group::Score;
use crate::judging::{CaseResult, ProblemResult};
use crate::text::escape;
use crate::verdict::Verdict;

#[derive(Serialize)]
struct Json<'a> {
    problems: Vec<JsonProblem<'a>>,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    name: &'a str,
    cases: Vec<JsonCase<'a>>,
    #[serde(flatten)]
    total: Option<JsonTotal<'a>>,
}

#[derive(Serialize)]
struct JsonTotal<'a> {
    #[serde(flatten)]
    score: JsonScore<'a>,
    groups: Vec<JsonGroup<'a>>,
}

#[derive(Serialize)]
struct JsonGroup<'a> {
    name: &'a str,
    #[serde(flatten)]
    score: JsonScore<'a>,
}

#[derive(Serialize)]
struct JsonScore<'a> {
    score: f64,
    /// Null if there is no bound.
    max_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

impl<'a> JsonScore<'a> {
    fn of(score: &'a Score) -> Self {
        let max_score = score.most.is_finite().then_some(score.most);
        Self { score: score.points, max_score, reason: score.reason.as_deref() }
    }
}

impl<'a> JsonTotal<'a> {
    fn of(total: &'a Score) -> Self {
        let group = |group: &'a Score| JsonGroup { name: &group.name, score: JsonScore::of(group) };
        let groups = total.all_groups().into_iter().map(group).collect();
        Self { score: JsonScore::of(total), groups }
    }
}

#[derive(Serialize)]
struct JsonCase<'a> {
    name: &'a str,
    verdict: &'a str,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rerun: Option<String>,
}

pub(super) fn json(problems: &[ProblemResult]) -> Result<String> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let problems = problems.iter().map(|problem| {
        let cases = problem.cases.iter().map(|case| JsonCase {
            name: &case.name,
            verdict: case.ruling.verdict.code(),
            cpu_ms: milliseconds(case.usage.cpu),
            wall_ms: milliseconds(case.usage.wall),
            memory_kib: case.usage.memory / 1024,
            message: &case.ruling.message,
            stderr: Some(&*case.diagnosis.stderr)
                .filter(|it| case.evidence.is_some() || !it.is_empty()),
            rerun: rerun(problem, case),
        });
        let total = problem.score.as_ref().map(JsonTotal::of);
        JsonProblem { name: &problem.name, cases: cases.collect(), total }
    });
    Ok(serde_json::to_string(&Json { problems: problems.collect() })? + "\n")
}

pub(super) fn junit(problems: &[ProblemResult]) -> String {
    let all: Vec<_> = problems.iter().flat_map(|problem| &problem.cases).collect();
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"judge\" {}>\n",
        totals(&all)
    );
    for problem in problems {
        let suite = attribute(&escape(&problem.name));
        let totals = totals(&problem.cases.iter().collect::<Vec<_>>());
        text += &format!("    <testsuite name=\"{suite}\" {totals} disabled=\"0\">\n");
        for case in &problem.cases {
            let (name, time) = (attribute(&escape(&case.name)), case.usage.wall.as_secs_f64());
            text += &format!(
                "        <testcase name=\"{name}\" classname=\"{suite}\" time=\"{time:.3}\">\n"
            );
            if let Some(tag) = junit_tag(case) {
                let (message, verdict) = (attribute(&case.ruling.message), case.ruling.verdict);
                let details =
                    xml(anstream::adapter::strip_str(&failure::details(case)).to_string());
                text += &format!(
                    "            <{tag} message=\"{message}\" type=\"{verdict}\">{details}</{tag}>\n"
                );
            }
            text += "        </testcase>\n";
        }
        text += "    </testsuite>\n";
    }
    text + "</testsuites>\n"
}

fn junit_tag(case: &CaseResult) -> Option<&'static str> {
    match case.ruling.verdict {
        Verdict::Accepted => None,
        Verdict::Fail => Some("error"),
        _ => Some("failure"),
    }
}

fn totals(cases: &[&CaseResult]) -> String {
    let [failures, errors] = ["failure", "error"]
        .map(|tag| cases.iter().filter(|case| junit_tag(case) == Some(tag)).count());
    let time: f64 = cases.iter().map(|case| case.usage.wall.as_secs_f64()).sum();
    let tests = cases.len();
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" time=\"{time:.3}\"")
}

/// A reader turns a bare newline in an attribute into a space.
fn attribute(text: &str) -> String {
    xml(text).replace('\n', "&#10;")
}
