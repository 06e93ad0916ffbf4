//! The results of a class as one web page, which has no script and loads nothing.

use std::io::{self, Write};

use quick_xml::escape::escape as html;

use super::cell;
use crate::grade::{Book, Column, Grade, as_utf8, read_source};
use crate::group::show_points;
use crate::text::{count, escape_lines};

/// Tenths of full marks, and full marks themselves.
const BARS: usize = 11;

pub(super) fn write(book: &Book, out: &mut dyn Write) -> io::Result<()> {
    let title = html(&book.title);
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: results</title>\n<style>\n{}</style>\n<h1>{title}</h1>",
        include_str!("page.css")
    )?;
    ranking(book, out)?;
    writeln!(out, "<h2>Problems</h2>\n<div class=\"problems\">")?;
    for (index, problem) in book.problems.iter().enumerate() {
        let scores: Vec<_> = book.students.iter().map(|it| it.grades[index].score).collect();
        spread(problem, &scores, out)?;
    }
    writeln!(out, "</div>\n<h2>Students</h2>")?;
    for (row, student) in book.students.iter().enumerate() {
        let name = html(&student.name);
        let total = show_points(student.total);
        writeln!(out, "<section id=\"s{row}\">\n<h3>{name} <small>{total} points,")?;
        writeln!(out, "<a href=\"#r{row}\">rank {}</a></small></h3>", student.rank)?;
        for (column, (problem, grade)) in book.problems.iter().zip(&student.grades).enumerate() {
            writeln!(out, "<article id=\"s{row}p{column}\">")?;
            details(problem, grade, out)?;
            writeln!(out, "</article>")?;
        }
        writeln!(out, "</section>")?;
    }
    writeln!(out, "</html>")
}

fn ranking(book: &Book, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "<h2>Ranking</h2>\n<table>\n<thead><tr><th>Rank<th class=\"name\">Student")?;
    for problem in &book.problems {
        write!(out, "<th>{}", html(&problem.name))?;
    }
    writeln!(out, "<th>Total</thead>")?;
    for (row, student) in book.students.iter().enumerate() {
        write!(out, "<tr id=\"r{row}\"><td>{}", student.rank)?;
        write!(out, "<td class=\"name\"><a href=\"#s{row}\">{}</a>", html(&student.name))?;
        for (column, (problem, grade)) in book.problems.iter().zip(&student.grades).enumerate() {
            let shade = match grade.score {
                score if score >= problem.max_score => "full",
                score if score > 0.0 => "part",
                _ => "none",
            };
            let repaired = grade.repaired_score.map(show_points);
            let repaired = repaired.map(|it| format!("<small>({it})</small> ")).unwrap_or_default();
            let link = format!("<a href=\"#s{row}p{column}\">{repaired}{}</a>", cell(grade));
            write!(out, "<td class=\"{shade}\">{link}")?;
        }
        writeln!(out, "<td><b>{}</b>", show_points(student.total))?;
    }
    writeln!(out, "</table>")?;
    if book.grades().any(|(_, _, grade)| grade.repaired_score.is_some()) {
        writeln!(
            out,
            "<p class=\"quiet\">A number in brackets is what the solution would earn \
             with the right file names. It is not in the total.</p>"
        )?;
    }
    Ok(())
}

fn spread(problem: &Column, scores: &[f64], out: &mut dyn Write) -> io::Result<()> {
    // A package may set no bound.
    let best = scores.iter().copied().fold(0.0, f64::max);
    let top = if problem.max_score.is_finite() { problem.max_score } else { best };
    let mut bars = [0; BARS];
    for score in scores {
        bars[((score * 10.0 / top + 1e-9) as usize).min(BARS - 1)] += 1;
    }
    let mean = show_points(scores.iter().sum::<f64>() / scores.len() as f64);
    writeln!(out, "<figure>\n<figcaption><b>{}</b>: mean {mean},", html(&problem.name))?;
    writeln!(out, "best {}</figcaption>\n<div class=\"bars\">", show_points(best))?;
    let highest = bars.into_iter().max().unwrap_or_default().max(1);
    for (index, students) in bars.into_iter().enumerate() {
        let from = show_points(top * index as f64 / 10.0);
        let height = 80 * students / highest;
        let label = if students > 0 { students.to_string() } else { String::new() };
        write!(out, "<div title=\"{} from {from} points\">{label}", count(students, "student"))?;
        writeln!(out, "<i style=\"height:{height}px\"></i><small>{from}</small></div>")?;
    }
    writeln!(out, "</div>\n<p class=\"quiet\">{}</p>\n</figure>", html(&problem.rules))
}

fn details(problem: &Column, grade: &Grade, out: &mut dyn Write) -> io::Result<()> {
    let score = show_points(grade.score);
    let most = show_points(problem.max_score);
    writeln!(out, "<h4>{} <small>{score} of {most}</small></h4>", html(&problem.name))?;
    for remark in &grade.remarks {
        writeln!(out, "<p class=\"remark\">{}</p>", html(&remark.text))?;
    }
    if let Some(score) = grade.repaired_score {
        writeln!(out, "<p class=\"remark\"><b>{} points if repaired</b></p>", show_points(score))?;
    }
    if grade.source.is_none() && grade.remarks.is_empty() {
        writeln!(out, "<p class=\"quiet\">Nothing was handed in.</p>")?;
    }
    verdicts(problem, grade, out)?;
    if let Some(failure) = &grade.failure {
        let case = failure.case.as_ref().map(|name| format!(" on case {}", html(name)));
        writeln!(out, "<p>First failure: {}{}</p>", failure.verdict, case.unwrap_or_default())?;
        writeln!(out, "<pre>{}</pre>", html(&failure.message))?;
    }
    if let Some(source) = &grade.source {
        let code = read_source(&source.file).unwrap_or_else(|error| error.to_string().into());
        write!(out, "<details><summary>{}</summary><pre class=\"code\">", html(&source.name))?;
        for line in escape_lines(as_utf8(&code)).lines() {
            writeln!(out, "<span>{}</span>", html(line))?;
        }
        writeln!(out, "</pre></details>")?;
    }
    Ok(())
}

fn verdicts(problem: &Column, grade: &Grade, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "<div class=\"cases\">")?;
    for (name, result) in problem.cases.iter().zip(&grade.cases) {
        let name = html(name);
        match result {
            Some(result) => {
                let code = result.verdict.code();
                let cost = format!("{} ms, {} MiB", result.cpu.as_millis(), result.memory >> 20);
                write!(out, "<span class=\"{code}\" title=\"{cost}\">{name} <b>{code}</b></span>")?;
            }
            None => {
                write!(out, "<span title=\"It could not change the score\">{name} skipped</span>")?
            }
        }
    }
    writeln!(out, "</div>")
}
