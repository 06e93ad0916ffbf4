//! `judge completions`: prints a script with which a shell asks the judge how a word may go on.

use std::ffi::OsStr;
use std::io::Write;

use anyhow::{Context, Result};
use clap::{Arg, Command, CommandFactory};
use clap_complete::engine::{
    ArgValueCompleter, CompletionCandidate, PathCompleter, ValueCompleter,
};
use clap_complete::env::Shells;
use clap_complete::{CompleteEnv, Shell};

use crate::plan::Here;
use crate::text::escape;

/// The script sets this variable when it asks.
const VARIABLE: &str = "JUDGE_COMPLETE";

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples, each a line for the file that your shell reads when it starts:
  source <(judge completions bash)
  source <(judge completions zsh)
  judge completions fish | source
  judge completions powershell | Out-String | Invoke-Expression

The shell then completes commands, flags and the names of problems.")]
pub(super) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let shells = Shells::builtins();
    let shell = shells.completer(&args.shell.to_string()).context("this shell is not supported")?;
    let mut script = Vec::new();
    shell.write_registration(VARIABLE, "judge", "judge", "judge", &mut script)?;
    std::io::stdout().write_all(&script)?;
    Ok(0)
}

/// If a shell has started the judge to complete a word, prints the choices and exits.
pub(super) fn answer_shell() {
    CompleteEnv::with_factory(command).var(VARIABLE).complete();
}

fn command() -> Command {
    // The many flags would bury the names, so they are offered only after a dash.
    let has_dash =
        std::env::args_os().last().is_some_and(|word| word.as_encoded_bytes().starts_with(b"-"));
    let prepare = |argument: Arg| {
        let is_hidden = argument.is_hide_set() || !(argument.is_positional() || has_dash);
        with_completer(argument).hide(is_hidden)
    };
    super::Cli::command().mut_subcommands(|command| command.mut_args(prepare))
}

/// What an argument takes follows from its placeholder in `--help`.
fn with_completer(argument: Arg) -> Arg {
    let placeholder = argument.get_value_names().and_then(<[_]>::first).map(ToString::to_string);
    match placeholder.as_deref() {
        Some("PROBLEM" | "PROBLEM|FILE") => argument.add(ArgValueCompleter::new(solutions)),
        Some("PROGRAM") => argument.add(ArgValueCompleter::new(PathCompleter::any())),
        _ => argument,
    }
}

/// The problems or solutions whose names start so, or else the files.
fn solutions(start: &OsStr) -> Vec<CompletionCandidate> {
    let solutions = Here::find().and_then(|here| here.solutions()).unwrap_or_default();
    let words = solutions.into_iter().map(|solution| solution.word);
    let fits = |word: &String| word.starts_with(&*start.to_string_lossy()) && escape(word) == *word;
    let names: Vec<_> = words.filter(fits).map(CompletionCandidate::new).collect();
    if names.is_empty() { PathCompleter::any().complete(start) } else { names }
}
