//! The command line: one file for each subcommand, whose `run` returns the exit status.

mod add;
mod bless;
mod bundle;
mod completions;
mod grade;
mod import;
mod init;
mod list;
mod listen;
mod new;
mod remove;
mod run;
mod stopped;
mod stress;
mod submit;
mod sync;
mod test;
mod verify;
mod watch;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::grade::order;
use crate::interrupt;
use crate::report;
use crate::run::supervisor;
use crate::text::{escape_lines, is_closed_pipe};

/// A local judge for contest programs. Only `grade` confines the code that it runs.
#[derive(Parser)]
#[command(name = "judge", version)]
#[command(after_help = "Examples:
  judge listen       take a problem or a contest from the browser
  judge test -w      judge a solution each time that you save it
  judge add          paste a case of your own
  judge submit       check the solution, and copy it for the online judge

Exit status: 0 when all is accepted, 1 when the solution is at fault, 2 for anything else.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant)] // There is only ever one value.
enum Command {
    /// Judge solutions on their cases
    #[command(visible_alias = "t")]
    Test(test::Args),
    /// Run a solution once, on typed input or one case
    Run(crate::run_once::RunOnce),
    /// Add a case by pasting its input and its answer
    Add(add::Args),
    /// Write the missing answers of a problem's cases
    Bless(bless::Args),
    /// Find an input on which a solution fails, and shrink it
    Stress(crate::stress::Options),
    /// Check a problem's cases and programs, as its author would
    Verify(crate::verify::Options),
    /// Judge a whole class, confined, and explain lost points
    Grade(grade::Args),
    /// Make one source file of a solution and its libraries, and verify it
    Bundle(bundle::Args),
    /// Bundle and verify a solution, then send it to Kattis or copy it for pasting
    Submit(submit::Args),
    /// Make a folder of your own for problems, in any language
    Init(init::Args),
    /// Take problems from the Competitive Companion browser extension
    Listen(listen::Args),
    /// Make a problem from the template
    New(new::Args),
    /// Copy cases into a problem, keeping those that it has
    Import(import::Args),
    /// Show each problem's title, judge, limits and cases
    List(list::Args),
    /// Delete a problem and its cases, after asking
    Remove(remove::Args),
    /// Update Cargo.toml after a program in problems/ was added or deleted by hand
    Sync(sync::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

fn dispatch(command: Command) -> Result<u8> {
    interrupt::install(stopped::say)?;
    match command {
        Command::Test(args) => test::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Add(args) => add::run(&args),
        Command::Bless(args) => bless::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::Submit(args) => submit::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Listen(args) => listen::run(&args),
        Command::New(args) => new::run(&args),
        Command::Import(args) => import::run(&args),
        Command::List(args) => list::run(&args),
        Command::Remove(args) => remove::run(&args),
        Command::Sync(args) => sync::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}

/// Runs the `judge` command with this process's arguments.
pub fn main() -> ExitCode {
    let first = std::env::args_os().nth(1).unwrap_or_default();
    let result = if first == supervisor::ARGUMENT {
        supervisor::serve().map(|()| 0)
    } else if first == order::ARGUMENT {
        order::serve(io::stdin(), io::stdout()).map(|()| 0)
    } else {
        completions::answer_shell();
        #[cfg(unix)]
        crate::run::lift_address_limits();
        dispatch(Cli::parse().command)
    };
    ExitCode::from(match result {
        Ok(status) => status,
        // Ctrl-C also ends compilers and removes files, and those errors are no news.
        Err(_) if interrupt::requested() => {
            stopped::say();
            interrupt::EXIT_STATUS
        }
        Err(error) => {
            if !is_closed_pipe(&error) {
                print_error(&error);
            }
            2
        }
    })
}

fn print_error(error: &anyhow::Error) {
    report::error(&escape_lines(format!("{error:#}")));
}

/// Asks on stderr. Only `y` and `yes` agree.
fn agrees(question: &str) -> Result<bool> {
    anstream::eprint!("{question} [y/N] ");
    let mut answer = String::new();
    let length = io::stdin().read_line(&mut answer).context("cannot read the answer")?;
    if length == 0 || !io::stdin().is_terminal() {
        anstream::eprintln!();
    }
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
