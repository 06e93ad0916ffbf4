//! `judge bless`: writes the answers that a problem's cases lack.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::build::{Builder, CompileError, Program};
use crate::cases::{Answer, Case, Suite};
use crate::draft;
use crate::judging::{Flags, OUTPUT, in_order};
use crate::problem::{Repository, Role};
use crate::report::{self, RED};
use crate::run::{Job, Limits, Runner};
use crate::text::{self, count, escape, show_path};

/// A brute force is slow on purpose.
const BRUTE_TIME: Duration = Duration::from_secs(60);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge bless maze
  judge bless maze --force")]
pub(super) struct Args {
    /// The problem whose inputs need answers
    problem: String,
    /// Also overwrite the answers that exist
    #[arg(long)]
    force: bool,
}

enum Blessing {
    Written,
    Unchanged,
    Failed(String),
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let problem = Repository::find()?.problem(&args.problem)?;
    ensure!(
        problem.source(Role::Interactor)?.is_none(),
        "{} is interactive, so no program prints its answers",
        problem.name
    );
    let suite = Suite::find(&problem.testdata)?;
    ensure!(
        !suite.is_unpacked(),
        "the cases of {} are inside a CPH file; `judge import` makes files of them",
        problem.name
    );
    let mut wanted = Vec::new();
    for case in &suite.cases {
        match &case.answer {
            Answer::File(_) if !args.force => {}
            Answer::File(path) | Answer::Missing(path) => wanted.push((case, path.as_path())),
            Answer::Ambiguous(..) => {
                bail!("{}; remove one", case.answer_file().expect_err("it is ambiguous"))
            }
        }
    }
    let mut out = anstream::stdout();
    if wanted.is_empty() {
        writeln!(out, "every case of {} has an answer; --force overwrites them", problem.name)?;
        return Ok(0);
    }

    let has_brute = problem.source(Role::Brute)?.is_some();
    let (author, failure_status) = if has_brute { ("brute force", 2) } else { ("solution", 1) };
    let mut builder = Builder::default();
    let spinner = report::spinner(format!("building the {author}"));
    let built = builder
        .program(&problem, Role::Brute)
        .and_then(|brute| brute.map_or_else(|| builder.solution(&problem), Ok));
    drop(spinner);
    let program = match built {
        Err(error) if error.is::<CompileError>() => {
            report::error(&format!("the {author}: {error}"));
            return Ok(failure_status);
        }
        built => built?,
    };
    let limits = match has_brute {
        true => Limits { cpu: BRUTE_TIME, wall: 2 * BRUTE_TIME, ..problem.settings.tool_limits() },
        false => problem.settings.limits(),
    };

    let (mut written, mut failed) = (0, 0);
    in_order(
        &wanted,
        Flags::default().jobs(),
        |runner, &(case, answer)| {
            Ok((case, answer, bless(runner, &program, limits, case, answer)?))
        },
        |(case, answer, blessing)| {
            match blessing {
                Blessing::Written => {
                    written += 1;
                    writeln!(out, "wrote {}", show_path(answer))?;
                }
                Blessing::Unchanged => writeln!(out, "unchanged {}", show_path(answer))?,
                Blessing::Failed(reason) => {
                    failed += 1;
                    writeln!(
                        out,
                        "{RED}no answer{RED:#} for {}: the {author} got {reason}",
                        escape(&case.name)
                    )?;
                }
            }
            Ok(())
        },
    )?;
    writeln!(out, "{} written from the {author}", count(written, "answer"))?;
    if written > 0 && !has_brute {
        report::note(
            "these answers are only as right as the solution is; read them before you trust them",
        );
    }
    Ok(if failed == 0 { 0 } else { failure_status })
}

fn bless(
    runner: &mut Runner,
    program: &Program,
    limits: Limits,
    case: &Case,
    answer: &Path,
) -> Result<Blessing> {
    let input = text::without_mark(&case.input, &runner.file("decoded-input"))?;
    let output = runner.file(OUTPUT);
    let outcome = runner.run(Job::new(program, limits).stdin(&input).stdout(&output))?;
    if let Some(fault) = outcome.fault() {
        let stderr: String = outcome
            .stderr
            .lines()
            .take(5)
            .map(|line| format!("\n    {}", text::crop(line, 160)))
            .collect();
        return Ok(Blessing::Failed(format!("{}, {}{stderr}", fault.verdict, fault.message)));
    }
    let exact = crate::check::Comparison::new(Some(crate::check::Mode::Exact), None);
    if answer.is_file()
        && exact.first_mismatch(File::open(answer)?, File::open(&output)?)?.is_none()
    {
        return Ok(Blessing::Unchanged);
    }
    fs::create_dir_all(answer.parent().unwrap_or(answer))
        .and_then(|()| draft::replace(answer, File::open(&output)?))
        .with_context(|| format!("cannot write {}", show_path(answer)))?;
    Ok(Blessing::Written)
}
