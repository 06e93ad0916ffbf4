//! `judge new`: makes a problem from the template.

use std::io::Write;

use anyhow::{Context, Result};

use crate::contest::new::{self, Details};
use crate::plan::Plan;
use crate::problem::{Role, Workspace};
use crate::report;
use crate::text::{count, show_path};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge new castle
  judge new rooms --title \"Counting Rooms\" --url https://cses.fi/problemset/task/1192

The files come from template/, which is yours to edit.")]
pub(super) struct Args {
    /// Its folder and its binary: ASCII letters, digits, `-` and `_`
    name: String,
    /// The title that `judge list` shows [default: the name]
    #[arg(long)]
    title: Option<String>,
    /// The problem's page, which also tells its judge
    #[arg(long)]
    url: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let workspace = Workspace::find()?;
    let details =
        Details { title: args.title.clone(), url: args.url.clone(), ..Details::default() };
    let problem = new::create(&workspace, &args.name, &details)?;
    let plan = Plan::of(&problem)?;
    writeln!(anstream::stdout(), "made {}", solution_path(&plan)?)?;
    note_missing_template(&workspace);
    let testdata = show_path(&problem.testdata);
    match plan.suite.cases.len() {
        cases @ 1.. => report::note(&format!("{testdata} has {}", count(cases, "case"))),
        0 => report::note(&format!(
            "no cases yet: put 1.in and 1.out into {testdata}, or run `{}`",
            report::command_line(&["import", &problem.name, "SOURCE"])
        )),
    }
    Ok(0)
}

/// The file that the user opens next.
pub(super) fn solution_path(plan: &Plan) -> Result<String> {
    let problem = plan.problem.as_ref().context("it is no problem")?;
    let file = plan.languages.program_in(&problem.folder, Role::Solution)?;
    Ok(show_path(&file.context("the solution is gone")?))
}

pub(super) fn note_missing_template(workspace: &Workspace) {
    if !new::has_template(workspace) {
        report::note(&format!(
            "there is no template/, so solutions start in Rust; `{}` makes one for C++",
            report::command_line(&["init", &show_path(&workspace.root), "--language", "cpp"])
        ));
    }
}
