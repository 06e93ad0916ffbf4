//! The results of a class as CSV and as JSON. Keys may be added, but never renamed or removed.

use std::io::Write;

use anyhow::Result;
use serde::{Serialize, Serializer};

use crate::grade::{Book, Column, Grade, Remark, Student};
use crate::group::show_points;

/// Without it, Excel reads the file in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn csv(book: &Book, out: &mut dyn Write) -> Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    let problems = book.problems.iter().map(|problem| as_text(&problem.name));
    table
        .write_record(["student".to_owned()].into_iter().chain(problems).chain(["total".into()]))?;
    for student in &book.students {
        let scores = student.grades.iter().map(|grade| grade.score).chain([student.total]);
        table.write_record([as_text(&student.name)].into_iter().chain(scores.map(show_points)))?;
    }
    Ok(table.flush()?)
}

/// An apostrophe keeps a spreadsheet from running a name as a formula. In many countries a semicolon
/// starts a new cell, so it counts there too.
fn as_text(name: &str) -> String {
    let defused = |cell: &str| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{cell}") } else { cell.to_owned() }
    };
    name.split(';').map(defused).collect::<Vec<_>>().join(";")
}

#[derive(Serialize)]
struct Json<'a> {
    title: &'a str,
    problems: Vec<JsonProblem<'a>>,
    students: Students<'a>,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    name: &'a str,
    max_score: f64,
}

/// Written one by one, since a large class has very many cases.
struct Students<'a>(&'a Book);

impl Serialize for Students<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.students.iter().map(|it| JsonStudent::of(it, self.0)))
    }
}

#[derive(Serialize)]
struct JsonStudent<'a> {
    name: &'a str,
    rank: usize,
    total: f64,
    problems: Vec<JsonGrade<'a>>,
}

#[derive(Serialize)]
struct JsonGrade<'a> {
    name: &'a str,
    score: f64,
    repaired_score: Option<f64>,
    source: Option<&'a str>,
    verdict: Option<&'a str>,
    failed_case: Option<&'a str>,
    message: &'a str,
    remarks: &'a [Remark],
    cases: Vec<JsonCase<'a>>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    name: &'a str,
    verdict: &'a str,
    cpu_ms: f64,
    memory_kib: u64,
}

impl<'a> JsonStudent<'a> {
    fn of(student: &'a Student, book: &'a Book) -> Self {
        let problems = book.problems.iter().zip(&student.grades).map(JsonGrade::of).collect();
        Self { name: &student.name, rank: student.rank, total: student.total, problems }
    }
}

impl<'a> JsonGrade<'a> {
    fn of((problem, grade): (&'a Column, &'a Grade)) -> Self {
        let cases = problem.cases.iter().zip(&grade.cases).filter_map(|(name, result)| {
            result.map(|result| JsonCase {
                name,
                verdict: result.verdict.code(),
                cpu_ms: result.cpu.as_micros() as f64 / 1000.0,
                memory_kib: result.memory / 1024,
            })
        });
        Self {
            name: &problem.name,
            score: grade.score,
            repaired_score: grade.repaired_score,
            source: grade.source.as_ref().map(|source| &*source.name),
            verdict: grade.verdict().map(|verdict| verdict.code()),
            failed_case: grade.failure.as_ref().and_then(|failure| failure.case.as_deref()),
            message: grade.failure.as_ref().map_or("", |failure| &failure.message),
            remarks: &grade.remarks,
            cases: cases.collect(),
        }
    }
}

pub(super) fn json(book: &Book, out: &mut dyn Write) -> Result<()> {
    let problems =
        book.problems.iter().map(|it| JsonProblem { name: &it.name, max_score: it.max_score });
    let json = Json { title: &book.title, problems: problems.collect(), students: Students(book) };
    serde_json::to_writer(&mut *out, &json).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}
