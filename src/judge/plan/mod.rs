//! Turns what the user typed into a plan: this solution, on these cases, under these rules.
//!
//! Every command starts here. Nothing after it looks for a problem's files, or merges settings.

mod beside;
mod course;
mod gather;
mod here;
mod misplaced;
mod neighbours;
mod pick;
mod programs;
mod rules;
mod setup;
mod subject;
mod typed;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

pub(crate) use beside::CASE_FOLDERS;
pub(crate) use here::Here;
pub(crate) use rules::{Decider, Rules};
pub(crate) use setup::Setup;
pub(crate) use subject::Subject;
pub(crate) use typed::{Flags, Typed};

use self::programs::Programs;
use crate::cases::{Answer, Case, Suite};
use crate::language::{Builder, Language, Languages, Mode, Source, rust};
use crate::problem::{Description, GeneratedCase, Problem, Role, Workspace};
use crate::program::Program;
use crate::shell::quoted;
use crate::text::{escape, show_path};

#[derive(Debug)]
pub(crate) struct Plan {
    /// What reports call it: the problem's name, or else the solution as it was typed.
    pub(crate) name: String,
    /// The workspace's problem that the solution is for, if it is for one.
    pub(crate) problem: Option<Problem>,
    /// Tells the user what was taken, if it was not named in full.
    pub(crate) remark: Option<String>,
    /// The problem's page.
    pub(crate) url: Option<String>,
    /// The cases and their points. It is empty where there are none yet.
    pub(crate) suite: Suite,
    /// The cases that are still to be made and added to the suite, by a command that wants them.
    pub(crate) generated: Vec<GeneratedCase>,
    /// Why some of those could not be made. The text is safe to print.
    pub(crate) unmade: Option<String>,
    /// Where the cases are, or else where they would be found.
    pub(crate) cases_path: PathBuf,
    pub(crate) rules: Rules,
    pub(crate) languages: Languages,
    /// The `judge.toml` that holds, if there is one.
    pub(crate) setup_file: Option<PathBuf>,
    /// How many cases run at once.
    pub(crate) jobs: usize,
    /// The arguments that give this plan again, with all its cases.
    pub(crate) arguments: Vec<String>,
    programs: Programs,
}

impl Plan {
    pub(crate) fn new(subject: &Subject, typed: &Typed) -> Result<Self> {
        typed.flags.settings.validate()?;
        let setup = Setup::nearest(&subject.places(typed))?;
        let subject = subject.clone().completed(typed, &setup.languages)?;
        let problem = subject.problem.clone();

        let cases_path = match &typed.cases {
            Some(path) => path.clone(),
            None => subject.cases_path(typed, &setup.languages),
        };
        let mut suite = gather::suite(&cases_path, &subject, typed, &setup.languages)?;

        let home = subject.home(&suite.folder(&cases_path)?, typed, &setup.languages);
        let description = home.as_deref().map(Description::read).transpose()?.unwrap_or_default();

        // This is the one place where the layers of settings are merged.
        let mut settings = typed.flags.settings.over(&suite.settings);
        settings = settings.over(&description.settings);
        settings = settings.over(&setup.settings);
        if let Some(package) = &suite.package {
            settings = settings.over(&package.defaults);
        }
        settings = settings.with_named_files(&subject.stem())?;
        settings.validate()?;
        suite.settle_scoring(&settings, &description.subtasks);
        if !suite.cases.is_empty() {
            suite.keep(&typed.picks)?;
        }
        let generated = course::take_generated(problem.as_ref(), typed, &mut suite);
        for case in &mut suite.cases {
            case.settings = typed.flags.settings.over(&case.settings).over(&settings);
        }

        let mut programs =
            Programs::find(&subject, home.as_deref(), typed, &suite, &setup.languages);
        programs.keep_named_files_relative(&settings);
        if settings.interactive == Some(true) && !programs.has(Role::Interactor) {
            programs.set(Role::Interactor, Err(no_interactor(home.as_deref())));
        }
        Ok(Self {
            name: subject.name(typed),
            arguments: subject.word.iter().cloned().chain(typed.to_words()).collect(),
            rules: Rules::new(settings, &typed.flags, &suite, &programs)?,
            jobs: typed.flags.jobs(),
            languages: setup.languages,
            setup_file: setup.file,
            remark: subject.remark,
            url: description.url,
            problem,
            suite,
            generated,
            unmade: None,
            cases_path,
            programs,
        })
    }

    /// The plan of `judge test PROBLEM`.
    pub(crate) fn of(problem: &Problem) -> Result<Self> {
        Self::new(&problem.clone().into(), &Typed::default())
    }

    /// The program that plays `role`, if any. An error says why the one that there is cannot be used.
    pub(crate) fn source(&self, role: Role) -> Result<Option<&Source>> {
        self.programs.get(role)
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.programs.has(role)
    }

    /// Why no case can be judged, if the problem is interactive and has no interactor to run.
    /// The solution can still be built, run by hand and submitted.
    pub(crate) fn missing_interactor(&self) -> Option<anyhow::Error> {
        self.source(Role::Interactor).err()
    }

    /// Puts another program in the place of the one that plays `role`.
    pub(crate) fn replace(&mut self, role: Role, source: Result<Source>) {
        self.programs.set(role, source);
    }

    pub(crate) fn solution(&self) -> Result<&Source> {
        self.source(Role::Solution)?.context("name a problem or a source file")
    }

    /// The source file of the program that plays `role`, with its language.
    pub(crate) fn file(&self, role: Role) -> Option<(&Path, &'static Language)> {
        self.source(role).ok()??.file(&self.languages)
    }

    /// Where the solution is to blame, the error is a `CompileError`. It alone gets a debug build.
    pub(crate) fn build_solution(&self, builder: &Builder) -> Result<Program> {
        builder.build(self.solution()?, &self.languages, self.rules.build_mode())
    }

    /// Builds a program other than the solution, if there is one for `role`.
    pub(crate) fn build(&self, role: Role, builder: &Builder) -> Result<Option<Program>> {
        let Some(source) = self.source(role)? else { return Ok(None) };
        let program = builder.build(source, &self.languages, Mode::Online);
        program.map(Some).map_err(|error| blame(role, &error))
    }

    /// Fails unless there is a case, and says where one would be found.
    pub(crate) fn require_cases(&self) -> Result<()> {
        let shown = show_path(&self.cases_path);
        if !self.suite.cases.is_empty() {
            Ok(())
        } else if let Some(unjudged) = self.suite.unjudged_message() {
            bail!("no cases in {shown}; {unjudged}")
        } else if let Some(reason) = &self.unmade {
            bail!(reason.clone())
        } else if self.cases_path.exists() {
            bail!("no cases in {shown}: expected pairs such as 1.in and 1.out")
        } else if self.problem.is_some() {
            bail!("no cases: {shown} does not exist")
        } else {
            let name = escape(&self.name);
            let otherwise = match Workspace::find() {
                Ok(_) => {
                    format!(", or use a problem's with `judge test PROBLEM --solution {name}`")
                }
                Err(_) => String::new(),
            };
            bail!("no cases for {name}: put them in {shown}, or give --cases FOLDER{otherwise}")
        }
    }

    /// A case that is not the problem's own, under the rules of its last one. In a package, that is
    /// a secret case and no sample.
    pub(crate) fn new_case(&self, input: PathBuf, answer: Option<PathBuf>) -> Case {
        let answer = answer.map_or(Answer::Missing(input.with_extension("out")), Answer::File);
        let mut case = Case::new("", input, answer);
        case.settings = self.rules.settings.clone();
        if let Some(last) = self.suite.cases.last() {
            case.settings = last.settings.clone();
            case.validator_flags = last.validator_flags.clone();
            if self.suite.cases.iter().all(|other| other.scale == last.scale) {
                case.scale = last.scale;
            }
        }
        case
    }

    /// Fails if a package asks for something that would change a verdict, and that we do not do.
    /// Otherwise returns what to tell of it.
    pub(crate) fn check_package(&self) -> Result<Vec<String>> {
        let Some(package) = &self.suite.package else { return Ok(Vec::new()) };
        if let Some(feature) = package.unsupported.first() {
            bail!(
                "the package has {feature}, which is not supported; \
                 --bare-cases judges the cases without the package's rules"
            );
        }
        let mut notes = package.notes.clone();
        notes.extend(package.admit(self.file(Role::Solution))?);
        if self.suite.cases.iter().all(|case| case.settings.time_limit.is_none()) {
            let note =
                "the package states no time limit, so our default applies; --time-limit sets one";
            notes.push(note.to_owned());
        }
        Ok(notes)
    }
}

/// What each of `words` stands for. `solution` is the value of `--solution`.
pub(crate) fn subjects(words: &[String], solution: Option<&str>) -> Result<Vec<Subject>> {
    let mut subjects: Vec<Subject> = Vec::new();
    for word in words {
        let subject = Subject::pick(Some(word)).and_then(|subject| {
            // Beside `--solution` or a problem's name, a file is not meant as one more problem.
            let has_solution =
                solution.is_some() || subjects.iter().any(|other| other.file.is_none());
            let is_stray = subject.file.is_some()
                && (has_solution || (!subjects.is_empty() && !subject.is_program()));
            ensure!(!is_stray, "{} is not the name of a problem", quoted([word]));
            Ok(subject)
        });
        subjects.push(
            subject.map_err(|error| misplaced::explain(error, word, solution, subjects.last()))?,
        );
    }
    Ok(subjects)
}

/// Builds the Rust programs of several plans at once, which is quicker than one by one.
pub(crate) fn prepare(plans: &[&Plan], roles: &[Role], builder: &Builder) {
    let mut sources = Vec::new();
    for plan in plans {
        let is_plain = |role: &&Role| **role != Role::Solution || !plan.rules.is_debug;
        let files = roles.iter().filter(is_plain).filter_map(|&role| plan.file(role));
        sources
            .extend(files.filter(|(_, language)| *language == &rust::RUST).map(|(file, _)| file));
    }
    if let [first, others @ ..] = plans
        && others.iter().all(|other| other.setup_file == first.setup_file)
        && let Ok(tool) = first.languages.tool(&rust::RUST, Mode::Online)
    {
        rust::cargo::prepare(builder, &tool, &sources);
    }
}

fn no_interactor(home: Option<&Path>) -> anyhow::Error {
    let remedy = match home {
        Some(home) => format!("put one into {}, named like interactor.py", show_path(home)),
        None => "give one with --interactor PROGRAM".to_owned(),
    };
    anyhow!("the problem is interactive, so only an interactor can judge it; {remedy}")
}

/// A new error, so that a checker that does not compile is never taken for the solution's CE.
fn blame(role: Role, error: &anyhow::Error) -> anyhow::Error {
    anyhow!("the {}: {error:#}", role.name())
}
