//! `judge new`: makes a problem from the template.

use std::io::Write;

use anyhow::Result;

use crate::contest::details::{Details, Made};
use crate::contest::new::Maker;
use crate::plan::{Plan, Subject, Typed};
use crate::problem::Role;
use crate::report;
use crate::text::{count, escape, show_path};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge new b
  judge new b.py
  judge new rooms --title \"Counting Rooms\" --url https://cses.fi/problemset/task/1192

In a plain folder, this makes b.cpp and tests/b/. In a workspace, it makes problems/b/ and
testdata/b/. It never overwrites a file.")]
pub(super) struct Args {
    /// The problem's name, in ASCII letters, digits, `-` and `_`
    name: String,
    #[command(flatten)]
    choice: Choice,
    /// The problem's title [default: the name]
    #[arg(long)]
    title: Option<String>,
    /// The problem's page, which tells `judge submit` where the solution goes
    #[arg(long)]
    url: Option<String>,
}

#[derive(Debug, clap::Args)]
pub(super) struct Choice {
    /// The language, such as cpp, python or java [default: that of your template or last solution]
    #[arg(short, long)]
    language: Option<String>,
}

impl Choice {
    pub(super) fn maker(&self) -> Result<Maker> {
        Maker::new(self.language.as_deref())
    }
}

pub(super) fn run(args: &Args) -> Result<u8> {
    let mut maker = args.choice.maker()?;
    let name = maker.split_off_language(&args.name)?;
    let note = language_note(&maker)?;
    let details =
        Details { title: args.title.clone(), url: args.url.clone(), ..Details::default() };
    let made = maker.create(name, &details)?;
    let plan = plan_of(&made)?;
    writeln!(anstream::stdout(), "made {}", solution_path(&plan))?;
    note.iter().for_each(|note| report::note(note));
    let folder = show_path(&plan.cases_path);
    match plan.suite.cases.len() {
        cases @ 1.. => report::note(&format!("it has {} already", count(cases, "case"))),
        0 => report::note(&format!(
            "there are no cases yet; run `{}` to paste one, or put 1.in and 1.out into {folder}",
            report::command_line(&["add", &made.word])
        )),
    }
    Ok(0)
}

pub(super) fn plan_of(made: &Made) -> Result<Plan> {
    Plan::new(&Subject::find(&made.word)?, &Typed::default())
}

/// The file that the user opens next.
pub(super) fn solution_path(plan: &Plan) -> String {
    plan.file(Role::Solution).map_or_else(|| escape(&plan.name), |(file, _)| show_path(file))
}

/// Says how to choose a language, if nothing has chosen one.
pub(super) fn language_note(maker: &Maker) -> Result<Option<String>> {
    let starter = maker.starter()?;
    Ok(starter.is_default.then(|| {
        let name = starter.language.name;
        format!("new solutions are in {name}; --language chooses another language")
    }))
}
