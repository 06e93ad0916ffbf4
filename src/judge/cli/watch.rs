//! `judge test --watch`: judges again after each save.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::contest::watch::Watch;
use crate::interrupt;
use crate::judging::Outdated;
use crate::language::Builder;
use crate::report::{Format, Report, Screen};
use crate::style::DIM;
use crate::test::{self, Selection};
use crate::text::{is_closed_pipe, show_path};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Ends on Ctrl-C, or on an error in the first round, which is then one of usage.
pub(super) fn run(selection: &Selection, format: Format) -> Result<u8> {
    let watch = Watch::start(selection)?;
    match watch.first().map_or(Ok(()), |round| judge(&watch, &round, format)) {
        Err(error) if error.is::<Outdated>() => {}
        first => first.map(|()| say_waiting())?,
    }
    loop {
        let (changed, round) = watch.next()?;
        announce(&changed, format)?;
        match judge(&watch, &round, format) {
            Err(error) if error.is::<Outdated>() => continue,
            Err(error) if interrupt::requested() || is_closed_pipe(&error) => return Err(error),
            Err(error) => super::print_error(&error),
            Ok(()) => {}
        }
        say_waiting();
    }
}

fn judge(watch: &Watch, round: &Selection, format: Format) -> Result<()> {
    let mut report = Report::on_stdout(format);
    report.is_brief = round.problems.len() > 1;
    report.screen = Screen::of_stdout();
    let builder = Builder::new();
    let result = test::run(round, &builder, &watch.outdated, &mut report);
    watch.look_at_files_of(&builder);
    result.and_then(|()| report.finish()).map(drop)
}

fn say_waiting() {
    anstream::eprintln!("{DIM}waiting for a save; Ctrl-C stops{DIM:#}");
}

fn announce(changed: &[PathBuf], format: Format) -> io::Result<()> {
    if format == Format::Human && io::stdout().is_terminal() {
        write!(anstream::stdout(), "{CLEAR_SCREEN}")?;
        io::stdout().flush()?;
    }
    let more = if changed.iter().any(|file| *file != changed[0]) { " and more" } else { "" };
    anstream::eprintln!("{DIM}changed: {}{more}{DIM:#}", show_path(&changed[0]));
    Ok(())
}
