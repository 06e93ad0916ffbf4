//! The command line: one file for each subcommand, whose `run` returns the exit status.

mod bless;
mod bundle;
mod proof;
mod submit;
mod test;

use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::interrupt;
use crate::report::RED;
use crate::run::supervisor;
use crate::text::escape_lines;

/// A local judge for contest programs. It runs trusted code and is no sandbox.
#[derive(Parser)]
#[command(name = "judge", version)]
#[command(
    after_help = "Exit status: 0 when all is accepted, 1 when the solution is at fault, 2 for anything else."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant)] // There is only ever one value.
enum Command {
    /// Judge solutions on their cases
    Test(test::Args),
    /// Write the missing answers of a problem's cases
    Bless(bless::Args),
    /// Make one source file of a solution and its libraries, and prove it
    Bundle(bundle::Args),
    /// Bundle and prove a solution, then send it to Kattis or copy it for pasting
    Submit(submit::Args),
}

fn dispatch(command: Command) -> Result<u8> {
    interrupt::install()?;
    match command {
        Command::Test(args) => test::run(&args),
        Command::Bless(args) => bless::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::Submit(args) => submit::run(&args),
    }
}

/// Runs the `judge` command with this process's arguments.
pub fn main() -> ExitCode {
    let is_supervisor =
        std::env::args_os().nth(1).is_some_and(|first| first == supervisor::ARGUMENT);
    let result = if is_supervisor {
        supervisor::serve().map(|()| 0)
    } else {
        dispatch(Cli::parse().command)
    };
    ExitCode::from(match result {
        Ok(status) => status,
        // Ctrl-C also ends compilers and removes files, and those errors are no news.
        Err(_) if interrupt::requested() => interrupt::EXIT_STATUS,
        Err(error) => {
            if !is_closed_pipe(&error) {
                anstream::eprintln!("{RED}error:{RED:#} {}", escape_lines(format!("{error:#}")));
            }
            2
        }
    })
}

/// Whether the reader of our output has left, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().count() == 1
        && error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// The words that start this program, for a command that the user can paste.
fn own_command() -> Vec<String> {
    if std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME")) {
        return vec!["cargo".to_owned(), "judge".to_owned()];
    }
    vec![
        std::env::args_os()
            .next()
            .map_or("judge".to_owned(), |name| name.to_string_lossy().into_owned()),
    ]
}
