//! Collects the cases of a package that lists its files, so that one listed twice runs once.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Answer, Case, Package, Suite};
use crate::check::Scale;
use crate::group::Group;
use crate::settings::Settings;
use crate::text::{self, escape, show_path};

pub(super) const MOST_CASES: usize = 20_000;

pub(super) struct Listing {
    /// The folder from which cases are named.
    base: PathBuf,
    cases: Vec<Case>,
    /// The indexes of the cases with each input.
    by_input: HashMap<PathBuf, Vec<usize>>,
    names: HashSet<String>,
}

impl Listing {
    pub(super) fn new(base: &Path) -> Self {
        let base = base.to_owned();
        Self { base, cases: Vec::new(), by_input: HashMap::new(), names: HashSet::new() }
    }

    /// Returns the name of the case. The same files under other rules are another case.
    pub(super) fn add(
        &mut self,
        input: PathBuf,
        answer: PathBuf,
        settings: Settings,
        scale: Scale,
    ) -> Result<String> {
        ensure!(self.cases.len() < MOST_CASES, "it lists more than {MOST_CASES} cases");
        ensure!(input.is_file(), "it lists {}, which is missing", show_path(&input));
        settings.validate()?;
        let answer = if answer.is_file() { Answer::File(answer) } else { Answer::Missing(answer) };
        let twins = self.by_input.entry(input.clone()).or_default();
        let is_same = |case: &&Case| {
            case.answer == answer
                && case.scale == scale
                && case.settings.entries() == settings.entries()
        };
        if let Some(case) = twins.iter().map(|&index| &self.cases[index]).find(is_same) {
            return Ok(case.name.clone());
        }
        twins.push(self.cases.len());
        let mut names = text::numbered(name_of(&input, &self.base));
        let name = names.find(|name| self.names.insert(name.clone())).expect("it has no end");
        self.cases.push(Case { settings, scale, ..Case::new(&name, input, answer) });
        Ok(name)
    }

    /// The limits that all cases share become the suite's, so that a report's heading shows them.
    pub(super) fn into_suite(self, scoring: Group, mut package: Package) -> Suite {
        let shared = |limit: fn(&Settings) -> Option<f64>| {
            let first = limit(&self.cases.first()?.settings)?;
            self.cases.iter().all(|case| limit(&case.settings) == Some(first)).then_some(first)
        };
        let settings = Settings {
            time_limit: shared(|settings| settings.time_limit),
            memory_limit: shared(|settings| settings.memory_limit),
            ..Settings::default()
        };
        let differs = |case: &Case| {
            case.settings.time_limit != settings.time_limit
                || case.settings.memory_limit != settings.memory_limit
        };
        if self.cases.iter().any(differs) {
            package.notes.push("the package gives cases limits of their own".to_owned());
        }
        Suite {
            cases: self.cases,
            scoring: Some(scoring),
            settings,
            package: Some(package),
            ..Suite::default()
        }
    }
}

/// The file at `relative` under `root`. A package made on Windows may write `\`.
pub(super) fn inside(root: &Path, relative: &str) -> Result<PathBuf> {
    let path = PathBuf::from(relative.replace('\\', "/"));
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    ensure!(path.components().all(is_inside), "{} is outside the package", escape(relative));
    Ok(root.join(path).components().collect())
}

/// The input's path under `base`, without an extension that holds no digit.
pub(super) fn name_of(input: &Path, base: &Path) -> String {
    let mut name = input.strip_prefix(base).unwrap_or(input).to_owned();
    if name.extension().is_some_and(|end| !end.to_string_lossy().contains(char::is_numeric)) {
        name.set_extension("");
    }
    let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}
