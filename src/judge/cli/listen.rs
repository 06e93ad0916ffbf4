//! `judge listen`: makes a problem of each post from the Competitive Companion browser extension.

use std::io::Write;

use anyhow::Result;

use super::{import, new};
use crate::contest::listen::{Event, Listener, Progress, Received};
use crate::interrupt;
use crate::plan::Plan;
use crate::problem::Workspace;
use crate::report;
use crate::style::BOLD;
use crate::text::{count, escape};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge listen
  judge listen --once --port 4244

Then press the extension's green plus on the page of a problem or of a contest.")]
pub(super) struct Args {
    /// The port on localhost; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// Stop after the first problem or whole contest
    #[arg(long)]
    once: bool,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let workspace = Workspace::find()?;
    let mut listener = Listener::start(workspace.clone(), args.port)?;
    let port = listener.port;
    new::note_missing_template(&workspace);
    anstream::eprintln!("listening on localhost:{port} for Competitive Companion; Ctrl-C stops");
    loop {
        let (received, progress) = match listener.wait()? {
            Event::Posted(received, progress) => (received, progress),
            Event::Refused(reason) => {
                report::note(&format!("refused a request: {reason}"));
                continue;
            }
        };
        match received {
            Ok(received) => announce(&received, &progress)?,
            Err(error) if interrupt::requested() => return Err(error),
            Err(error) => super::print_error(&error),
        }
        if progress.is_complete() {
            if let Some(first) = &progress.first {
                anstream::eprintln!("next: {}", report::command_line(&["test", first, "--watch"]));
            }
            if args.once {
                return Ok(if progress.has_failure { 2 } else { 0 });
            }
        }
    }
}

fn announce(received: &Received, Progress { posted, size, .. }: &Progress) -> Result<()> {
    let mut out = anstream::stdout();
    let place = if *size > 1 { format!("[{posted}/{size}] ") } else { String::new() };
    match received {
        Received::New { problem, samples, notes } => {
            let plan = Plan::of(problem)?;
            let name = &problem.name;
            let limits = plan.rules.limits();
            writeln!(
                out,
                "{place}{BOLD}{name}{BOLD:#}: {}, {} s, {} MiB, {}",
                count(*samples, "sample"),
                limits.cpu.as_secs_f64(),
                limits.memory >> 20,
                new::solution_path(&plan)?
            )?;
            notes.iter().for_each(|note| report::note(&format!("{name}: {note}")));
        }
        Received::Known { problem, stored } => {
            let (name, cases) = (escape(&problem.name), import::summary(stored));
            writeln!(out, "{place}{BOLD}{name}{BOLD:#}: kept as it is; {cases}")?;
            import::remark_on(stored, problem);
        }
    }
    Ok(())
}
