//! `judge add`: adds a case that is pasted into the terminal, or comes from a pipe.

use std::io::{self, IsTerminal, Read, Write};

use anyhow::{Context, Result, ensure};

use super::{import, stopped};
use crate::contest::add;
use crate::plan::{Plan, Subject, Typed};
use crate::report;
use crate::style::BOLD;
use crate::text::{self, escape, show_path};

/// A terminal drops the rest of a line of this length, without a word. This is the figure of Linux.
const LONGEST_PASTED_LINE: usize = 4095;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge add                  paste the input, and then the answer if you know it
  judge add b < big.txt      a file or a pipe gives only the input")]
pub(super) struct Args {
    /// The problem or source file that gets the case [default: the one that you are working on]
    #[arg(value_name = "PROBLEM|FILE")]
    problem: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let plan = Plan::new(&Subject::pick(args.problem.as_deref())?, &Typed::default())?;
    plan.remark.iter().for_each(|remark| anstream::eprintln!("{remark}"));
    let folder = add::folder(&plan)?;

    let input = read("the input")?;
    ensure!(!add::is_blank(&input), "the input is empty, so no case was added");
    let mut answer = Vec::new();
    if io::stdin().is_terminal() {
        anstream::eprintln!("If you do not know the answer, leave it empty.");
        answer = read("the answer")?;
    }

    let stored = add::add(&plan, &input, &answer)?;
    let mut out = anstream::stdout();
    match stored.added.first() {
        Some(name) => writeln!(out, "added the case {} to {}", escape(name), show_path(&folder))?,
        None if stored.answered > 0 => writeln!(out, "added the answer to a case that had none")?,
        None => writeln!(out, "{} has this case already", show_path(&folder))?,
    }
    import::note_names(&stored);
    if let Some(name) = stored.added.first().filter(|_| stored.unanswered > 0)
        && !plan.rules.is_interactive()
    {
        let answer = show_path(&folder.join(format!("{name}.out")));
        let run = report::command_line(&["run", &plan.name, "--case", name]);
        report::note(&format!(
            "the case has no answer until you write {answer}; `{run}` shows your output"
        ));
    }
    Ok(0)
}

fn read(what: &str) -> Result<Vec<u8>> {
    let is_pasted = io::stdin().is_terminal();
    if is_pasted {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        anstream::eprintln!("Paste {BOLD}{what}{BOLD:#}, then press {end} on an empty line.");
    }
    let mut bytes = Vec::new();
    stopped::meaning("; no case was added", || io::stdin().read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {what}"))?;
    let is_cut = |line: &[u8]| line.len() >= LONGEST_PASTED_LINE;
    ensure!(
        !(is_pasted && bytes.split(|&byte| byte == b'\n').any(is_cut)),
        "a line of {what} is too long for the terminal, which may have cut it, so no case was \
         added; save the input in a file, and run `judge add < FILE`"
    );
    let mut decoded = Vec::new();
    text::decoded(&bytes[..]).read_to_end(&mut decoded)?;
    Ok(decoded)
}
