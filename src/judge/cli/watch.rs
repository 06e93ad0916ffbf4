//! `judge test --watch`: judges again after each save.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::contest::watch::Watch;
use crate::interrupt;
use crate::judging::Outdated;
use crate::language::Builder;
use crate::report::{Format, Report};
use crate::style::DIM;
use crate::test::{self, Selection};
use crate::text::{is_closed_pipe, show_path};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Ends on Ctrl-C, or on an error in the first round, which is then one of usage.
pub(super) fn run(selection: &Selection, format: Format) -> Result<u8> {
    let watch = Watch::start(selection);
    let mut changed = Vec::new();
    let mut round = selection.clone();
    loop {
        let mut report = Report::on_stdout(format);
        let builder = Builder::new();
        let result = test::run(&round, &builder, &watch.outdated, &mut report);
        watch.look_at_files_of(&builder);
        match result.and_then(|()| report.finish()) {
            Err(error) if error.is::<Outdated>() => {}
            Err(error)
                if changed.is_empty() || interrupt::requested() || is_closed_pipe(&error) =>
            {
                return Err(error);
            }
            result => {
                result.err().iter().for_each(super::print_error);
                anstream::eprintln!("{DIM}waiting for a save; Ctrl-C stops{DIM:#}");
            }
        }
        (changed, round) = watch.next()?;
        announce(&changed, format)?;
    }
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
