//! The results of a class. All text in them is escaped.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use crate::verdict::Verdict;

pub(crate) struct Book {
    pub(crate) title: String,
    pub(crate) problems: Vec<Column>,
    /// The best comes first.
    pub(crate) students: Vec<Student>,
}

pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) max_score: f64,
    /// Its limits and its files, in words.
    pub(crate) rules: String,
    pub(crate) cases: Vec<String>,
}

pub(crate) struct Student {
    pub(crate) name: String,
    /// From 1. Equal totals share one.
    pub(crate) rank: usize,
    pub(crate) total: f64,
    /// One for each problem.
    pub(crate) grades: Vec<Grade>,
}

/// One student's result on one problem.
#[derive(Default)]
pub(crate) struct Grade {
    pub(crate) score: f64,
    /// What it would earn with the slips in `remarks` repaired, if that is more.
    pub(crate) repaired_score: Option<f64>,
    /// It may be a misplaced one.
    pub(crate) source: Option<SourceFile>,
    /// `None` for a case that was skipped. It is empty if nothing ran.
    pub(crate) cases: Vec<Option<CaseGrade>>,
    pub(crate) failure: Option<Failure>,
    pub(crate) remarks: Vec<Remark>,
}

pub(crate) struct SourceFile {
    /// Its path from the student's folder.
    pub(crate) name: String,
    pub(crate) file: PathBuf,
}

#[derive(Clone, Copy)]
pub(crate) struct CaseGrade {
    pub(crate) verdict: Verdict,
    pub(crate) cpu: Duration,
    pub(crate) memory: u64,
}

pub(crate) struct Failure {
    /// `None` if no case could run.
    pub(crate) case: Option<String>,
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
}

#[derive(Serialize)]
pub(crate) struct Remark {
    pub(crate) cause: Cause,
    pub(crate) text: String,
}

/// What a remark is about.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cause {
    /// The source's name or place.
    Source,
    /// The input and output files.
    Files,
    Compiler,
    Crash,
}

impl Grade {
    pub(super) fn remark(&mut self, cause: Cause, text: String) {
        self.remarks.push(Remark { cause, text });
    }

    pub(super) fn could_earn(&mut self, score: f64) {
        if score > self.repaired_score.unwrap_or(self.score) {
            self.repaired_score = Some(score);
        }
    }

    /// That of the first failure. It is `None` if there is no source to judge.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        let if_all_passed = (!self.cases.is_empty()).then_some(Verdict::Accepted);
        self.failure.as_ref().map(|failure| failure.verdict).or(if_all_passed)
    }

    /// Whether the score may be too low, through no fault of the student's.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.verdict() == Some(Verdict::Fail)
    }
}

impl Book {
    /// A row is a name, with a grade for every problem. Equals keep their order.
    pub(super) fn new(
        title: String,
        problems: Vec<Column>,
        rows: Vec<(String, Vec<Grade>)>,
    ) -> Self {
        let student = |(name, grades): (String, Vec<Grade>)| {
            let total = rounded(grades.iter().map(|grade| grade.score).sum());
            Student { name, rank: 0, total, grades }
        };
        let mut students: Vec<_> = rows.into_iter().map(student).collect();
        students.sort_by(|first, second| second.total.total_cmp(&first.total));
        for index in 0..students.len() {
            students[index].rank =
                1 + students.partition_point(|it| it.total > students[index].total);
        }
        Self { title, problems, students }
    }

    /// Every grade, with its student and its problem.
    pub(crate) fn grades(&self) -> impl Iterator<Item = (&Student, &Column, &Grade)> {
        self.students.iter().flat_map(|student| {
            let grades = self.problems.iter().zip(&student.grades);
            grades.map(move |(problem, grade)| (student, problem, grade))
        })
    }
}

/// Thirds of a point must add up to the same total in any order. Adding zero turns -0 into 0.
fn rounded(score: f64) -> f64 {
    (score * 1e6).round() / 1e6 + 0.0
}
