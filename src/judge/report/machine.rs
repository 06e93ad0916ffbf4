//! The reports for programs: JSON and JUnit. Keys may be added, but never renamed or removed.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use super::{ProblemResult, human};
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
            stderr: case.evidence.as_ref().map(|evidence| evidence.stderr.as_str()),
            rerun: problem.rerun(case),
        });
        JsonProblem { name: &problem.name, cases: cases.collect() }
    });
    Ok(serde_json::to_string(&Json { problems: problems.collect() })? + "\n")
}

pub(super) fn junit(problems: &[ProblemResult]) -> Result<String> {
    let mut report = quick_junit::Report::new("judge");
    for problem in problems {
        let mut suite = TestSuite::new(escape(&problem.name));
        for case in &problem.cases {
            let mut status = match case.ruling.verdict {
                Verdict::Accepted => TestCaseStatus::success(),
                Verdict::Fail => TestCaseStatus::non_success(NonSuccessKind::Error),
                _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
            };
            let details = anstream::adapter::strip_str(&human::details(case)).to_string();
            status
                .set_type(case.ruling.verdict.code())
                .set_message(&case.ruling.message)
                .set_description(details);
            let mut test = TestCase::new(escape(&case.name), status);
            test.set_classname(escape(&problem.name)).set_time(case.usage.wall);
            suite.add_test_case(test);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}
