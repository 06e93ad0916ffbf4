//! What `judge run` does: builds a solution and runs it once, with nothing between it and the user.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use fs_err::File;

use crate::cases::Case;
use crate::generated;
use crate::judging::{Build, Diagnosis, Observer, Streams, notes_on};
use crate::language::Builder;
use crate::plan::{Flags, Plan, Subject, Typed};
use crate::program::Program;
use crate::run::{Job, Runner, Usage};
use crate::settings::Settings;
use crate::text::{self, escape};
use crate::verdict::Ruling;

/// What is to be run, as the command line says it.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  judge run a.cpp                  type the input
  judge run maze --case sample
  judge run a.cpp --debug --case 2

Exit status: 0, or 1 if the program fails. Its output is not checked.")]
pub(crate) struct RunOnce {
    /// The problem or the source file to run [default: the one that you are working on]
    #[arg(value_name = "PROBLEM|FILE")]
    problem: Option<String>,
    /// Read this case or input file, in place of stdin
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Look for the case here, in place of the problem's own
    #[arg(long, value_name = "FOLDER|ZIP", requires = "case")]
    cases: Option<PathBuf>,
    /// Build with sanitizers and checks, to name the line of a bug
    #[arg(short, long)]
    debug: bool,
    #[command(flatten)]
    settings: Settings,
}

/// A solution that is built, with its input found.
pub(crate) struct Ready {
    plan: Plan,
    program: Program,
    streams: Streams,
    /// Without one, the input is the judge's own stdin.
    case: Option<Case>,
    pub(crate) build: Build,
    pub(crate) notes: Vec<String>,
}

pub(crate) struct Ended {
    pub(crate) usage: Usage,
    pub(crate) fault: Option<Ruling>,
    pub(crate) diagnosis: Diagnosis,
    pub(crate) remark: Option<String>,
}

impl RunOnce {
    pub(crate) fn plan(&self) -> Result<Plan> {
        let flags =
            Flags { settings: self.settings.clone(), debug: self.debug, ..Flags::default() };
        let typed = Typed { cases: self.cases.clone(), flags, ..Typed::default() };
        Plan::new(&Subject::pick(self.problem.as_deref())?, &typed)
    }

    pub(crate) fn build(&self, mut plan: Plan, observer: &mut dyn Observer) -> Result<Ready> {
        if let Some(name) = self.case.as_ref().filter(|name| plan.suite.named(name).is_empty()) {
            generated::add_named(&mut plan, name, observer)?;
        }
        let case = self.case.as_ref().map(|name| find_case(&mut plan, name)).transpose()?;
        let program = plan.build_solution(&Builder::new())?;
        Ok(Ready {
            streams: Streams::of_solution(&plan.rules, &program),
            build: Build::of(&program, self.debug),
            notes: notes_on(&program, &plan.rules),
            plan,
            program,
            case,
        })
    }
}

/// The plan's case of this name, or else one that has the file of this name for its input.
fn find_case(plan: &mut Plan, name: &str) -> Result<Case> {
    ensure!(
        !plan.rules.is_interactive(),
        "a case of {} is for its interactor; use `judge test`, or leave out --case and reply yourself",
        escape(&plan.name)
    );
    if plan.suite.named(name).is_empty() && Path::new(name).is_file() {
        return Ok(plan.new_case(name.into(), None));
    }
    plan.require_cases()?;
    plan.suite.keep(&[name.to_owned()])?;
    if let [first, second, ..] = &plan.suite.cases[..] {
        let [first, second] = [first, second].map(|case| escape(&case.name));
        bail!("--case must pick one case, not both {first} and {second}");
    }
    Ok(plan.suite.cases[0].clone())
}

impl Ready {
    /// Whether all of stdin is read before the program starts.
    pub(crate) fn reads_ahead(&self) -> bool {
        self.case.is_none() && self.streams.reads_file()
    }

    pub(crate) fn reads_stdin(&self) -> bool {
        self.case.is_none()
    }

    /// If the program writes a named file, that is copied to `out` at the end.
    pub(crate) fn run(&self, out: &mut dyn Write) -> Result<Ended> {
        let mut runner = Runner::unsupervised(Duration::ZERO)?;
        let rules = &self.plan.rules;
        let limits = self.case.as_ref().map_or(rules.limits(), |case| rules.limits_for(case));
        let mut job = Job::new(&self.program, limits);
        if let Some(input) = self.input(&runner.file("input"))? {
            // Where the input is a named file, stdin is empty, as it is on the judge.
            File::create(runner.file("empty"))?;
            job = self.streams.feed(&runner, job.stdin(&runner.file("empty")), &input)?;
        }
        let outcome = runner.run_attached(job)?;
        let remark = match self.streams.output_file(&runner) {
            Some(file) if file.is_file() => {
                io::copy(&mut File::open(file)?, out)?;
                out.flush()?;
                None
            }
            Some(file) => {
                let name = file.file_name().unwrap_or_default().as_encoded_bytes();
                Some(format!("the program wrote no file {}", escape(name)))
            }
            None => self.streams.file_left(&runner).map(|name| {
                format!(
                    "the program wrote the file {name} in its own empty folder; if the problem uses \
                     files, give --input-file NAME --output-file {name}"
                )
            }),
        };
        let (diagnosis, fault) =
            Diagnosis::new(&outcome, outcome.fault(), &self.program, rules.is_debug);
        Ok(Ended { usage: outcome.usage, fault, diagnosis, remark })
    }

    /// The file with the input, unless the program reads the judge's stdin. `spare` is for a copy.
    fn input(&self, spare: &Path) -> Result<Option<PathBuf>> {
        match &self.case {
            Some(case) => text::without_mark(&case.input, spare).map(Some),
            // After `< 1.in` it reads a case too, which must not depend on how it was saved.
            None if self.reads_ahead() || Path::new("/dev/stdin").is_file() => {
                io::copy(&mut text::decoded(io::stdin()), &mut File::create(spare)?)?;
                Ok(Some(spare.to_owned()))
            }
            None => Ok(None),
        }
    }
}
