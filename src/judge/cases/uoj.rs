//! Reads UOJ's test data: the cases, limits, subtasks and checker in `problem.conf`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::listing::{Listing, MOST_CASES, inside};
use super::package::single_source;
use super::{Package, Suite, folder_of, yaml};
use crate::check::Scale;
use crate::group::{Combine, Group, Member, Stake};
use crate::settings::Settings;
use crate::text::{escape, settings_file, show_path};

const CONFIG: &str = "problem.conf";
/// The keys that are applied or change no verdict, without the numbers that may follow them.
const KEYS: &str = "n_tests n_ex_tests n_sample_tests input_pre input_suf output_pre output_suf \
    time_limit memory_limit output_limit use_builtin_judger use_builtin_checker interaction_mode \
    with_implementer submit_answer point_score n_subtasks subtask_end subtask_score subtask_type \
    subtask_dependence checker_time_limit checker_memory_limit interactor_time_limit \
    interactor_memory_limit validator_time_limit validator_memory_limit standard_time_limit";
/// What the first failure among the extra tests costs.
const PENALTY: f64 = 3.0;

pub(super) fn is_root(folder: &Path) -> bool {
    settings_file(folder, CONFIG).is_file()
}

/// The cases at `path`, if that is UOJ's test data within `fence`, or a file of it.
pub(super) fn read(path: &Path, fence: &Path) -> Result<Option<Suite>> {
    let root = folder_of(path);
    if !is_root(root) || !root.starts_with(fence) {
        return Ok(None);
    }
    let file = settings_file(root, CONFIG);
    let text = yaml::read(&file)?;
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let words: Vec<_> = lines.flat_map(str::split_whitespace).collect();
    let (pairs, rest) = words.as_chunks::<2>();
    ensure!(rest.is_empty(), "{}: expected a key and a value on each line", show_path(&file));
    let config = Config { root, values: pairs.iter().map(|[key, value]| (*key, *value)).collect() };
    let suite = config.suite().with_context(|| show_path(&file))?.narrowed_to(path);
    Ok(Some(suite).filter(|suite| path == root || !suite.cases.is_empty()))
}

struct Config<'a> {
    root: &'a Path,
    values: BTreeMap<&'a str, &'a str>,
}

impl Config<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).copied()
    }

    /// `KEY_N` wins over `KEY`.
    fn text_for(&self, key: &str, number: impl std::fmt::Display) -> Option<&str> {
        self.text(&format!("{key}_{number}")).or_else(|| self.text(key))
    }

    fn number_for(&self, key: &str, number: impl std::fmt::Display) -> Result<Option<f64>> {
        let parse = |text: &str| {
            let value = text.parse().ok().filter(|value: &f64| value.is_finite());
            value.with_context(|| format!("{key}: `{}` is not a number", escape(text)))
        };
        self.text_for(key, number).map(parse).transpose()
    }

    fn count(&self, key: &str, default: usize) -> Result<usize> {
        let Some(text) = self.text(key) else { return Ok(default) };
        let count = text.parse().ok().filter(|count| *count <= MOST_CASES);
        count.with_context(|| format!("{key} must be from 0 to {MOST_CASES}, not {}", escape(text)))
    }

    fn is_on(&self, key: &str) -> bool {
        self.text(key) == Some("on")
    }

    fn suite(&self) -> Result<Suite> {
        let mut listing = Listing::new(self.root);
        let tests = self.tests("", self.count("n_tests", 10)?, &mut listing)?;
        let extra = self.tests("ex_", self.count("n_ex_tests", 0)?, &mut listing)?;
        ensure!(!tests.is_empty(), "n_tests is 0");
        let mut groups = self.subtasks(&tests)?;
        groups.extend(last_group(&groups, &tests, &extra));

        let mut suite = listing.into_suite(Group::sum_of(groups), self.package()?);
        if let Some(name) =
            self.text("use_builtin_checker").filter(|_| !self.is_on("interaction_mode"))
        {
            suite.use_stock_checker(name);
        }
        Ok(suite)
    }

    /// Adds the ordinary tests, or with the prefix `ex_` the extra ones, and returns their names.
    fn tests(&self, prefix: &str, count: usize, listing: &mut Listing) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for number in 1..=count {
            let file = |side: &str| {
                let start = self.text(&format!("{side}_pre")).unwrap_or(side);
                let end = self.text(&format!("{side}_suf")).unwrap_or("txt");
                inside(self.root, &format!("{prefix}{start}{number}.{end}"))
            };
            // UOJ counts the extra tests from -1 down.
            let id = if prefix.is_empty() { number.to_string() } else { format!("-{number}") };
            let settings = Settings {
                time_limit: self.number_for("time_limit", &id)?,
                memory_limit: self.number_for("memory_limit", &id)?,
                output_limit: self.number_for("output_limit", &id)?,
                ..Settings::default()
            };
            names.push(listing.add(file("input")?, file("output")?, settings, Scale::Uoj)?);
        }
        Ok(names)
    }

    fn subtasks(&self, tests: &[String]) -> Result<Vec<Group>> {
        let count = self.count("n_subtasks", 0)?;
        let kind = |number| self.text_for("subtask_type", number).unwrap_or("packed");
        if count == 0 {
            let mut members = Vec::new();
            for (number, test) in (1..).zip(tests) {
                let points = self.number_for("point_score", number)?;
                members.push(Member::case(test, points.unwrap_or((100 / tests.len()) as f64)));
            }
            return Ok(vec![Group {
                rounds_down: true,
                ..Group::new("tests", Combine::Sum, members)
            }]);
        } else if count == 1 && kind(1) == "packed" {
            return Ok(vec![Group::worth("1", 100.0, Combine::AllOrNothing, tests)]);
        }
        ensure!(count <= 1000, "n_subtasks is more than 1000");
        let mut groups: Vec<Group> = Vec::new();
        let mut start = 0;
        for number in 1..=count {
            let end = self.count(&format!("subtask_end_{number}"), 0)?;
            let own = tests.get(start..end).filter(|own| !own.is_empty());
            let own =
                own.with_context(|| format!("subtask_end_{number} gives no range of tests"))?;
            start = end;
            let points = self.number_for("subtask_score", number)?.unwrap_or((100 / count) as f64);
            let needed = self.dependencies(number, &groups)?;
            let name = number.to_string();
            groups.push(match kind(number) {
                "packed" => Group {
                    needs: needed.iter().map(|group| group.name.clone()).collect(),
                    ..Group::worth(name, points, Combine::AllOrNothing, own)
                },
                "min" => {
                    // It starts from the least share of the `min` subtasks that it depends on.
                    let caps = needed.iter().filter(|group| group.combine == Combine::Min);
                    let mut cases: Vec<_> =
                        caps.flat_map(|it| it.cases()).map(str::to_owned).collect();
                    cases.sort();
                    cases.dedup();
                    cases.extend_from_slice(own);
                    Group { rounds_down: true, ..Group::worth(name, points, Combine::Min, &cases) }
                }
                other => bail!("subtask {number} has the unknown type `{}`", escape(other)),
            });
        }
        Ok(groups)
    }

    fn dependencies<'a>(&self, number: usize, earlier: &'a [Group]) -> Result<Vec<&'a Group>> {
        let key = format!("subtask_dependence_{number}");
        let names: Vec<_> = match self.text(&key) {
            Some("many") => (1..).map_while(|place| self.text(&format!("{key}_{place}"))).collect(),
            name => name.into_iter().collect(),
        };
        let find = |name: &str| {
            let group = earlier.iter().find(|group| group.name == name);
            group.with_context(|| format!("{key}: `{}` is no earlier subtask", escape(name)))
        };
        names.into_iter().take_while(|name| !["0", "none"].contains(name)).map(find).collect()
    }

    fn package(&self) -> Result<Package> {
        let mut package = Package { format: "UOJ", ..Package::default() };
        package.defaults.time_limit = Some(1.0);
        package.defaults.memory_limit = Some(256.0);
        package.defaults.output_limit = Some(64.0);
        if !self.is_on("use_builtin_judger") {
            package.unsupported.push("a judger of its own (use_builtin_judger)".to_owned());
        }
        if self.is_on("submit_answer") {
            package.unsupported.push("a task with answers only (submit_answer)".to_owned());
        }
        if self.is_on("with_implementer") {
            package.added_code.push((None, "its implementer".to_owned()));
        }
        for key in self.values.keys() {
            let stem = key.trim_end_matches(|it: char| it.is_ascii_digit() || "_-".contains(it));
            if !KEYS.split(' ').any(|known| known == stem) {
                package.unsupported.push(format!("the key {} in {CONFIG}", escape(key)));
            }
        }
        if self.is_on("interaction_mode") {
            package.interactor =
                Some(single_source("interactor", &self.root.join("interactor.cpp"))?);
        } else {
            package.checker = Some(single_source("checker", &self.root.join("chk.cpp"))?);
        }
        Ok(package)
    }
}

/// A solution that passes all `tests` has 100, whatever they add up to, less a penalty if it then
/// fails an `extra` one.
fn last_group(subtasks: &[Group], tests: &[String], extra: &[String]) -> Option<Group> {
    let rest = 100.0 - subtasks.iter().map(|group| group.most).sum::<f64>();
    if extra.is_empty() {
        return (rest != 0.0).then(|| Group::worth("all", rest, Combine::AllOrNothing, tests));
    }
    let stake =
        |case: &String| Stake { case: case.clone(), points: rest, if_failed: rest - PENALTY };
    Some(Group {
        needs: subtasks.iter().map(|group| group.name.clone()).collect(),
        ..Group::new("extra", Combine::Min, extra.iter().map(stake).map(Member::Case).collect())
    })
}
