//! `judge bless`: writes the answers that a problem's cases lack.

use std::io::Write;

use anyhow::Result;

use crate::bless::{self, Author, Blessing};
use crate::failure::indented;
use crate::language::CompileError;
use crate::plan::{Plan, Subject, Typed};
use crate::problem::Role;
use crate::report;
use crate::style::RED;
use crate::text::{count, escape, show_path};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge bless maze
  judge bless maze --force")]
pub(super) struct Args {
    /// The problem whose inputs need answers, or the source file that prints them
    problem: String,
    /// Also overwrite the answers that exist
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let plan = Plan::new(&Subject::find(&args.problem)?, &Typed::default())?;
    let wanted = bless::wanted(&plan, args.force)?;
    let mut out = anstream::stdout();
    if wanted.is_empty() {
        writeln!(
            out,
            "every case of {} has an answer; --force overwrites them",
            escape(&plan.name)
        )?;
        return Ok(0);
    }
    let spinner = report::spinner("building".to_owned());
    let author = Author::build(&plan);
    drop(spinner);
    let author = match author {
        Err(error) if error.is::<CompileError>() => {
            report::error(&format!("the solution: {error}"));
            return Ok(1);
        }
        author => author?,
    };

    let (name, is_solution) = (author.role.name(), author.role == Role::Solution);
    let (mut written, mut status) = (0, 0);
    author.bless_all(&wanted, |case, answer, blessing| {
        match blessing {
            Blessing::Written => {
                written += 1;
                writeln!(out, "wrote {}", show_path(answer))?;
            }
            Blessing::Unchanged => writeln!(out, "unchanged {}", show_path(answer))?,
            Blessing::Failed { fault, stderr } => {
                status = if is_solution { 1 } else { 2 };
                let (case, reason) =
                    (escape(&case.name), format!("{}, {}", fault.verdict, fault.message));
                writeln!(out, "{RED}no answer{RED:#} for {case}: the {name} got {reason}")?;
                write!(out, "{}", indented(&stderr, 6, "    "))?;
            }
        }
        Ok(())
    })?;
    writeln!(out, "{} written from the {name}", count(written, "answer"))?;
    if written > 0 && is_solution {
        report::note(
            "these answers are only as right as the solution is; read them before you trust them",
        );
    }
    Ok(status)
}
