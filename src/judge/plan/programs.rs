//! Chooses the program for each role: a flag's, else a package's, else the one in the problem's folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::course;
use super::neighbours::sources_in;
use super::subject::Subject;
use super::typed::Typed;
use crate::cases::{Package, Suite};
use crate::language::{Languages, Source};
use crate::problem::Role;
use crate::settings::{Protocol, Settings};
use crate::text::show_path;

const SHORT_GENERATOR: &str = "gen";

/// What is wrong with a program is kept as a message, since only a command that needs it may fail.
#[derive(Debug, Default)]
pub(super) struct Programs(BTreeMap<Role, Result<Source, String>>);

impl Programs {
    pub(super) fn find(
        subject: &Subject,
        home: Option<&Path>,
        typed: &Typed,
        suite: &Suite,
        languages: &Languages,
    ) -> Self {
        let none = Package::default();
        let search = Places {
            subject,
            home,
            typed,
            package: suite.package.as_ref().unwrap_or(&none),
            languages,
        };
        let mut programs = Self::default();
        for role in Role::ALL {
            let own = search.own(role).map_err(|error| match role {
                Role::Solution => error,
                _ => super::blame(role, &error),
            });
            if let Some(source) = own.transpose().or_else(|| search.packaged(role)) {
                programs.set(role, source);
            }
        }
        programs
    }

    pub(super) fn set(&mut self, role: Role, source: Result<Source>) {
        self.0.insert(role, source.map_err(|error| format!("{error:#}")));
    }

    /// The solution and the brute force find the problem's named files in their own folders.
    pub(super) fn keep_named_files_relative(&mut self, settings: &Settings) {
        let names = [&settings.input_file, &settings.output_file].into_iter().flatten();
        let names: Vec<_> = names.map(ToString::to_string).collect();
        for role in [Role::Solution, Role::Brute] {
            if let Some(Ok(source)) = self.0.get_mut(&role) {
                source.keep_relative(&names);
            }
        }
    }

    pub(super) fn get(&self, role: Role) -> Result<Option<&Source>> {
        self.0.get(&role).map(Result::as_ref).transpose().map_err(|reason| anyhow!(reason.clone()))
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.0.contains_key(&role)
    }
}

struct Places<'a> {
    subject: &'a Subject,
    /// The folder with the problem's checker and interactor.
    home: Option<&'a Path>,
    typed: &'a Typed,
    package: &'a Package,
    languages: &'a Languages,
}

impl Places<'_> {
    /// The user's own program for `role`.
    fn own(&self, role: Role) -> Result<Option<Source>> {
        if let Some(argument) = self.typed.program(role) {
            return Source::of_argument(argument, self.languages).map(Some);
        }
        let file = match (role, &self.subject.file, self.folder_for(role)) {
            (Role::Solution, Some(file), _) => Some(file.clone()),
            (Role::Solution, None, Some(folder)) => {
                let missing = || format!("{} has no solution named main", show_path(folder));
                Some(self.languages.program_in(folder, role)?.with_context(missing)?)
            }
            (Role::Generator | Role::Brute | Role::Validator, _, Some(folder)) => {
                self.helper_in(folder, role)?
            }
            (_, _, Some(folder)) => self.languages.program_in(folder, role)?,
            (_, _, None) => None,
        };
        match (file, &self.subject.problem) {
            (Some(file), _) => Source::of_file(&file, self.languages).map(Some),
            (None, Some(problem)) if self.folder_for(role).is_some() => {
                course::built_program(problem, role)
            }
            (None, _) => Ok(None),
        }
    }

    /// In a folder of several problems, a helper with the solution's name in its own comes first, as
    /// `a_gen.py` does for a.cpp. So does one that lies with the solution's own cases.
    fn helper_in(&self, folder: &Path, role: Role) -> Result<Option<PathBuf>> {
        if let Some(file) = self.source_named(folder, &self.names_with_the_solutions(role))? {
            return Ok(Some(file));
        }
        for folder in self.home.into_iter().chain([folder]) {
            let mut found = self.languages.program_in(folder, role)?;
            if found.is_none() && role == Role::Generator {
                found = self.source_named(folder, &[SHORT_GENERATOR.to_owned()])?;
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn names_with_the_solutions(&self, role: Role) -> Vec<String> {
        let Some(own) = self.subject.file.as_deref().and_then(Path::file_stem) else {
            return Vec::new();
        };
        let own = own.display();
        let short = (role == Role::Generator).then_some(SHORT_GENERATOR);
        let mut names = Vec::new();
        for stem in short.into_iter().chain([role.stem()]) {
            names.push(format!("{stem}{own}"));
            for joint in ["_", "-"] {
                names.extend([format!("{own}{joint}{stem}"), format!("{stem}{joint}{own}")]);
            }
        }
        names
    }

    /// The source in `folder` that has one of `stems`.
    fn source_named(&self, folder: &Path, stems: &[String]) -> Result<Option<PathBuf>> {
        let mut found = sources_in(folder, self.languages)?;
        found.retain(|file| {
            stems
                .iter()
                .any(|stem| file.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem)))
        });
        if let [first, second, ..] = &found[..] {
            bail!("both {} and {} exist; keep one", show_path(first), show_path(second));
        }
        Ok(found.pop())
    }

    /// Where a file that is named for `role` counts.
    fn folder_for(&self, role: Role) -> Option<&Path> {
        let of_problem = self.subject.problem.as_ref().map(|problem| problem.folder.as_path());
        if !matches!(role, Role::Checker | Role::Interactor) {
            return of_problem.or_else(|| self.subject.file.as_deref()?.parent());
        }
        // A package that brings a program of its own needs none of the problem's. And the folder of a
        // lone file may hold several problems, where another one's checker could accept anything.
        self.home.filter(|_| !self.package.has_programs() && !self.is_set_aside(role))
    }

    fn packaged(&self, role: Role) -> Option<Result<Source>> {
        let tool = match role {
            Role::Checker if !self.is_set_aside(role) => self.package.checker.as_ref()?,
            Role::Interactor => self.package.interactor.as_ref()?,
            _ => return None,
        };
        Some(tool.clone().map(Source::Packaged).map_err(|reason| {
            // `judge grade` has no flags that name programs.
            match (&self.typed.class, self.home, role.name()) {
                (Some(_), Some(_), name) => {
                    return anyhow!(
                        "{reason}; to use another {name}, put {name}.cpp beside the cases"
                    );
                }
                (Some(_), None, _) => return anyhow!(reason),
                (None, ..) => {}
            }
            let protocol = match self.package.protocol() {
                Protocol::Testlib => String::new(),
                other => format!(" --protocol {other}"),
            };
            let otherwise = if role == Role::Checker { ", or --compare MODE" } else { "" };
            anyhow!("{reason}; give --{} PROGRAM{protocol}{otherwise}", role.name())
        }))
    }

    /// `--compare` replaces any checker that no flag names.
    fn is_set_aside(&self, role: Role) -> bool {
        role == Role::Checker && self.typed.flags.settings.compare.is_some()
    }
}
