//! `judge listen`: makes a problem of each post from the Competitive Companion browser extension.

use std::io::Write;

use anyhow::Result;

use super::{import, new};
use crate::contest::listen::{Event, Listener, Progress, Received};
use crate::interrupt;
use crate::plan::Here;
use crate::report;
use crate::style::BOLD;
use crate::text::{count, escape};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge listen
  judge listen --once --language python

Then press the extension's green plus on the page of a problem or of a contest.

In a plain folder, problem B becomes b.cpp and tests/b/. In a workspace, it becomes a folder in
problems/ and one in testdata/. No file is ever overwritten.")]
pub(super) struct Args {
    #[command(flatten)]
    choice: new::Choice,
    /// The port on localhost; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// Stop after the first problem or whole contest
    #[arg(long)]
    once: bool,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let maker = args.choice.maker()?;
    // A mistake in judge.toml shows now, and not when the contest has begun.
    let note = new::language_note(&maker)?;
    let mut listener = Listener::start(maker, args.port)?;
    let port = listener.port;
    anstream::eprintln!("listening on localhost:{port} for Competitive Companion; Ctrl-C stops");
    note.iter().for_each(|note| report::note(note));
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
            progress.first.iter().for_each(|first| say_what_is_next(&listener.maker.here, first));
            if args.once {
                return Ok(if progress.has_failure { 2 } else { 0 });
            }
        }
    }
}

fn announce(Received { made, notes }: &Received, progress: &Progress) -> Result<()> {
    let Progress { posted, size, .. } = progress;
    let place = if *size > 1 { format!("[{posted}/{size}] ") } else { String::new() };
    let name = escape(&made.word);
    let mut out = anstream::stdout();
    if let Some(stored) = &made.known {
        writeln!(
            out,
            "{place}{BOLD}{name}{BOLD:#}: you have it already; {}",
            import::summary(stored)
        )?;
        import::note_names(stored);
        return Ok(());
    }
    // The rest of the contest must arrive even if this problem cannot be judged as it is.
    let plan = match new::plan_of(made) {
        Ok(plan) => plan,
        Err(error) => {
            writeln!(out, "{place}{BOLD}{name}{BOLD:#}")?;
            report::note(&format!("{name}: {error:#}"));
            return Ok(());
        }
    };
    let limits = plan.rules.limits();
    let mut facts = vec![
        match plan.rules.is_interactive() {
            true => "interactive".to_owned(),
            false => count(plan.suite.cases.len(), "sample"),
        },
        format!("{} s", limits.cpu.as_secs_f64()),
        format!("{} MiB", limits.memory >> 20),
    ];
    facts.extend(plan.problem.is_some().then(|| new::solution_path(&plan)));
    writeln!(out, "{place}{BOLD}{name}{BOLD:#}: {}", facts.join(", "))?;
    notes.iter().for_each(|note| report::note(&format!("{name}: {note}")));
    Ok(())
}

fn say_what_is_next(here: &Here, first: &str) {
    let command = match here {
        // Without a name, it would watch the problem of this folder.
        Here::Problem(..) => report::command_line(&["test", first, "-w"]),
        _ => report::command_line(&["test", "-w"]),
    };
    anstream::eprintln!("next: `{command}` judges a solution each time that you save it");
}
