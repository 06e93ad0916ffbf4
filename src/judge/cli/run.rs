//! `judge run`: runs a solution once, on the terminal, a pipe or one case.

use std::io::{self, IsTerminal};

use anyhow::Result;

use crate::judging::Observer;
use crate::report::{self, Report};
use crate::run_once::{Ended, RunOnce};
use crate::style::DIM;
use crate::text::escape;

pub(super) fn run(args: &RunOnce) -> Result<u8> {
    let plan = args.plan()?;
    plan.remark.iter().for_each(|remark| anstream::eprintln!("{remark}"));
    let name = plan.name.clone();
    let mut progress = Report::on_stderr();
    progress.working(&format!("building {}", escape(&name)));
    let ready = args.build(plan, &mut progress);
    drop(progress);
    let ready = match ready {
        Ok(ready) => ready,
        Err(error) => {
            return report::compile_error(&mut anstream::stderr(), &name, error);
        }
    };
    anstream::eprint!("{}", report::warnings(&ready.build, false));
    ready.notes.iter().for_each(|note| report::note(note));
    if ready.reads_stdin() && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let wait = if ready.reads_ahead() { ", and only then does the program start" } else { "" };
        anstream::eprintln!("{DIM}type the input; {end} ends it{wait}{DIM:#}");
    }
    let Ended { usage, fault, diagnosis, remark } = ready.run(&mut io::stdout())?;
    // The output may end in the middle of a line, where `3` and `2 ms` would read as `32 ms`.
    anstream::eprintln!();
    remark.iter().for_each(|remark| report::note(remark));
    anstream::eprint!("{}", report::run_ended(&usage, fault.as_ref(), &diagnosis));
    Ok(u8::from(fault.is_some()))
}
