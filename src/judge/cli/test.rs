//! `judge test`: judges the workspace's problems, or any program on any cases.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use crate::language::Builder;
use crate::report::{Format, Report};
use crate::test::{self, Selection};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge test b           judge problem B
  judge test -w          judge each solution when you save it
  judge test --solution a.cpp --cases tests.zip --time-limit 1

Without a name, it judges the problem whose folder you are in. In a plain folder, it judges the
solution that you saved last. At the root of a workspace, it judges every problem.")]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// How results are printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Judge again after each save of a solution, the library or a case
    #[arg(short, long)]
    watch: bool,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    if args.watch {
        return super::watch::run(&args.selection, args.format);
    }
    let mut report = Report::on_stdout(args.format);
    report.is_brief = args.selection.is_whole_workspace();
    test::run(&args.selection, &Builder::new(), &AtomicBool::new(false), &mut report)?;
    report.finish()
}
