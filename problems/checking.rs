//! What the route checkers share: the testlib convention, and walking a word of moves.

// Each checker uses its own part of this file.
#![allow(dead_code)]

use ripple::{neighbours, Cell, Grid, Scanner, FOUR};
use std::fs::File;
use std::process::ExitCode;

/// Runs a checker as `CHECKER input output answer`.
///
/// `route` walks one printed route and returns its score, where less is better, or `None` for a
/// claim that there is no route. The expected answer gets the same walk as the output.
pub fn check<P>(
    read_problem: fn(&mut Scanner) -> ripple::Result<P>,
    route: fn(&P, &mut Scanner) -> ripple::Result<Option<usize>>,
) -> ExitCode {
    let open = |argument: usize| -> ripple::Result<Scanner> {
        let path = std::env::args_os().nth(argument).ok_or("usage: CHECKER input output answer")?;
        Ok(Scanner::new(File::open(path)?))
    };
    let score = |problem: &P, mut text: Scanner| {
        let score = route(problem, &mut text)?;
        match text.at_end()? {
            true => Ok(score),
            false => Err(text.expected("the end", "more")),
        }
    };
    let judge = || -> ripple::Result<Option<String>> {
        let problem = read_problem(&mut open(1)?).map_err(|error| format!("input: {error}"))?;
        let expected = score(&problem, open(3)?).map_err(|error| format!("answer: {error}"))?;
        Ok(match (score(&problem, open(2)?), expected) {
            (Err(error), _) => Some(error.to_string()),
            (Ok(found), _) if found == expected => None,
            (Ok(None), _) => Some("there is a route".to_string()),
            (Ok(Some(found)), Some(best)) if found > best => {
                Some(format!("the route's length is {found}, and the shortest is {best}"))
            }
            _ => return Err("the output has a valid route that beats the expected answer".into()),
        })
    };
    let (code, message) = match judge() {
        Ok(None) => (0, "ok".to_string()),
        Ok(Some(fault)) => (1, format!("wrong answer {fault}")),
        Err(error) => (3, format!("FAIL {error}")),
    };
    eprintln!("{message}");
    ExitCode::from(code)
}

/// A number as a judge wants it: digits alone, with no sign or leading zero.
pub fn plain_number(text: &mut Scanner, what: &str) -> ripple::Result<usize> {
    let word: String = text.read(what)?;
    let number = word.parse().ok().filter(|number: &usize| number.to_string() == word);
    number.ok_or_else(|| unexpected(text, what, &word))
}

/// The error for a word that should have been `what`.
pub fn unexpected(text: &Scanner, what: &str, word: &str) -> ripple::Error {
    text.expected(what, &format!("{:?}", word.chars().take(30).collect::<String>()))
}

/// Reads `NO`, or `YES`, a length and the moves, and returns the cells walked, `start` first.
pub fn walk(map: &Grid<u8>, start: Cell, text: &mut Scanner) -> ripple::Result<Option<Vec<Cell>>> {
    match text.read::<String>("YES or NO")?.as_str() {
        "YES" => {}
        "NO" => return Ok(None),
        other => return Err(unexpected(text, "YES or NO", other)),
    }
    let length = plain_number(text, "the length")?;
    let word: String = if length == 0 { String::new() } else { text.read("the moves")? };
    let mut cells = vec![start];
    for (step, letter) in (1..).zip(word.chars()) {
        let which = "DURL".find(letter).ok_or_else(|| format!("move {step} is {letter:?}"))?;
        let to = neighbours(map.size(), cells[step - 1], &FOUR[which..=which]).next();
        let to = to.ok_or_else(|| format!("move {step} leaves the grid"))?;
        if map[to] == b'#' {
            return Err(format!("move {step} walks into a wall").into());
        }
        cells.push(to);
    }
    if word.len() != length {
        return Err(text.expected(&format!("{length} moves"), &word.len().to_string()));
    }
    Ok(Some(cells))
}
