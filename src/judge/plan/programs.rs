//! Chooses the program for each role: a flag's, else a package's, else the one in the problem's folder.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::subject::Subject;
use super::typed::Typed;
use crate::cases::{Package, Suite};
use crate::language::{Languages, Source};
use crate::problem::Role;
use crate::text::show_path;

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
            (_, _, Some(folder)) => self.languages.program_in(folder, role)?,
            (_, _, None) => None,
        };
        file.map(|file| Source::of_file(&file, self.languages)).transpose()
    }

    /// Where a file that is named for `role` counts.
    fn folder_for(&self, role: Role) -> Option<&Path> {
        let of_problem = self.subject.problem.as_ref().map(|problem| problem.folder.as_path());
        if !matches!(role, Role::Checker | Role::Interactor) {
            return of_problem.or_else(|| self.subject.file.as_deref()?.parent());
        }
        // A package that brings a program of its own needs none of the problem's. And the folder of a
        // lone file may hold several problems, where another one's checker could accept anything.
        let tools = [&self.package.checker, &self.package.interactor];
        let is_complete = tools.into_iter().flatten().any(Result::is_ok);
        self.home.filter(|_| !is_complete && !self.is_set_aside(role))
    }

    fn packaged(&self, role: Role) -> Option<Result<Source>> {
        let tool = match role {
            Role::Checker if !self.is_set_aside(role) => self.package.checker.as_ref()?,
            Role::Interactor => self.package.interactor.as_ref()?,
            _ => return None,
        };
        Some(tool.clone().map(Source::Packaged).map_err(|reason| {
            let protocol = if self.package.is_kattis { " --protocol kattis" } else { "" };
            let otherwise = if role == Role::Checker { ", or --compare MODE" } else { "" };
            anyhow!("{reason}; give --{} PROGRAM{protocol}{otherwise}", role.name())
        }))
    }

    /// `--compare` replaces any checker that no flag names.
    fn is_set_aside(&self, role: Role) -> bool {
        role == Role::Checker && self.typed.flags.settings.compare.is_some()
    }
}
