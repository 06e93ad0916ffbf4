//! The results of a class for a terminal: the rules, the remarks, and last the ranking.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::cell;
use crate::grade::{Book, Grade, Student};
use crate::group::show_points;
use crate::style::{BOLD, DIM, YELLOW};

pub(super) fn write(book: &Book, out: &mut dyn Write) -> io::Result<()> {
    for problem in &book.problems {
        let points = show_points(problem.max_score);
        writeln!(out, "{BOLD}{}{BOLD:#}: {points} points, {}", problem.name, problem.rules)?;
    }
    let mut separator = "\n";
    for (student, problem, grade) in book.grades() {
        for line in remarks(grade) {
            writeln!(out, "{separator}{BOLD}{}, {}{BOLD:#}: {line}", student.name, problem.name)?;
            separator = "";
        }
    }
    writeln!(out)?;
    ranking(book, out)
}

fn remarks(grade: &Grade) -> Vec<String> {
    let mut lines: Vec<_> = grade.remarks.iter().map(|remark| remark.text.clone()).collect();
    if let Some((last, score)) = lines.last_mut().zip(grade.repaired_score) {
        *last += &format!(" {YELLOW}({} points if repaired){YELLOW:#}", show_points(score));
    }
    if let Some(failure) = grade.failure.as_ref().filter(|_| grade.is_in_doubt()) {
        lines.push(format!("FAIL: {}", failure.message.lines().next().unwrap_or_default()));
    }
    lines
}

fn ranking(book: &Book, out: &mut dyn Write) -> io::Result<()> {
    let mut heading = vec!["rank".to_owned(), "student".to_owned()];
    heading.extend(book.problems.iter().map(|problem| problem.name.clone()));
    heading.push("total".to_owned());
    let rows: Vec<_> = book.students.iter().map(row).collect();
    let width = |column: usize| rows.iter().chain([&heading]).map(|it| it[column].width()).max();
    let widths: Vec<_> = (0..heading.len()).filter_map(width).collect();
    let aligned = |row: &[String]| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, width))| {
            let padding = " ".repeat(width - text.width());
            if column == 1 { format!("{text}{padding}") } else { format!("{padding}{text}") }
        });
        cells.collect::<Vec<_>>().join("  ")
    };
    writeln!(out, "{DIM}{}{DIM:#}", aligned(&heading))?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", aligned(row)))
}

fn row(student: &Student) -> Vec<String> {
    let with_repair = |grade: &Grade| match grade.repaired_score {
        Some(score) => format!("({}) {}", show_points(score), cell(grade)),
        None => cell(grade),
    };
    let mut cells = vec![student.rank.to_string(), student.name.clone()];
    cells.extend(student.grades.iter().map(with_repair));
    cells.push(show_points(student.total));
    cells
}
