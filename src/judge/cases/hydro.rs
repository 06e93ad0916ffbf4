//! Reads Hydro's test data: the subtasks, limits and checker in `config.yaml` or `config.yml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use yaml_rust2::Yaml;

use super::listing::{Listing, inside};
use super::package::{MOST_SOURCE_KIB, Tool, read_small, single_source};
use super::{Answer, Package, Suite, folder_of, layout, yaml};
use crate::check::Scale;
use crate::group::{Combine, Group, Member};
use crate::language::Language;
use crate::settings::{Mode, Protocol, Settings};
use crate::text::{escape, settings_file, show_path};

/// Luogu's `config.yml` has none of these, since its keys are the names of files.
const KEYS: &str = "type time memory filename checker_type checker interactor subtasks cases \
    user_extra_files judge_extra_files langs time_limit_rate memory_limit_rate multi_pass";

/// The id under which the cases without a number in their names are gathered.
const UNNUMBERED: &str = "";

/// The configuration in `folder`, if that is Hydro's.
fn config_in(folder: &Path) -> Result<Option<(PathBuf, Yaml)>> {
    let files = ["config.yaml", "config.yml"].map(|name| settings_file(folder, name));
    let Some(file) = files.into_iter().find(|file| file.is_file()) else { return Ok(None) };
    let config = yaml::load(&file)?;
    let is_hydros = KEYS.split(' ').any(|key| !config[key].is_badvalue());
    Ok(is_hydros.then_some((file, config)))
}

pub(super) fn is_root(folder: &Path) -> bool {
    config_in(folder).is_ok_and(|config| config.is_some())
}

/// The cases at `path`, if that is Hydro's test data within `fence`, or some of its cases.
pub(super) fn read(path: &Path, fence: &Path) -> Result<Option<Suite>> {
    let folder = folder_of(path);
    let above = folder.parent().filter(|above| above.starts_with(fence) && is_root(above));
    let root = if config_in(folder)?.is_some() { Some(folder) } else { above };
    let Some(root) = root else { return Ok(None) };
    let Some((file, config)) = config_in(root)? else { return Ok(None) };
    let suite = Reader { root, config: &config }.suite();
    let suite = suite.with_context(|| show_path(&file))?.narrowed_to(path);
    Ok(Some(suite).filter(|suite| path == root || !suite.cases.is_empty()))
}

struct Reader<'a> {
    root: &'a Path,
    config: &'a Yaml,
}

/// A subtask as the file gives it, or as the names of the cases imply it.
struct Subtask<'a> {
    id: String,
    keys: &'a Yaml,
    combine: Combine,
    cases: Vec<Listed<'a>>,
}

struct Listed<'a> {
    input: String,
    answer: Option<String>,
    keys: &'a Yaml,
}

impl<'a> Reader<'a> {
    fn suite(&self) -> Result<Suite> {
        let mut package = self.package()?;
        let mut subtasks = self.listed_subtasks()?;
        if subtasks.iter().all(|subtask| subtask.cases.is_empty()) {
            subtasks = self.subtasks_by_name(subtasks)?;
        }
        let unnumbered = subtasks.pop_if(|subtask| subtask.id == UNNUMBERED);
        let stated = subtasks.iter().map(|subtask| yaml::number(subtask.keys, "score"));
        let points = shared(100.0, &stated.collect::<Result<Vec<_>>>()?);
        let mut listing = Listing::new(self.root);
        let mut groups = Vec::new();
        for (subtask, points) in subtasks.iter().zip(points) {
            let group = self.group(subtask, points, &mut listing);
            groups.push(group.with_context(|| format!("subtask {}", escape(&subtask.id)))?);
        }
        if let Some(subtask) = unnumbered {
            // Hydro would pass these cases over. Here they are judged, but earn nothing.
            self.group(&subtask, 0.0, &mut listing)?;
        }
        package.defaults.time_limit = Some(1.0);
        package.defaults.memory_limit = Some(256.0);

        let mut suite = listing.into_suite(Group::sum_of(groups), package);
        if let Some(name) = yaml::scalar(&self.config["filename"]).filter(|name| !name.is_empty()) {
            let file = |end| format!("{name}.{end}").parse().map_err(anyhow::Error::msg);
            suite.settings.input_file = Some(file("in").context("filename")?);
            suite.settings.output_file = Some(file("out").context("filename")?);
        }
        match (self.checker_type(), self.program_name("checker")) {
            ("default", _) => suite.settings.compare = Some(Mode::Lines),
            ("strict", _) => suite.settings.compare = Some(Mode::Text),
            ("testlib", Some(name)) if !name.contains('.') => suite.use_stock_checker(&name),
            _ => {}
        }
        Ok(suite)
    }

    fn listed_subtasks(&self) -> Result<Vec<Subtask<'a>>> {
        let cases_of = |keys: &'a Yaml| -> Result<Vec<Listed<'a>>> {
            let case = |keys: &'a Yaml| {
                let file = |key: &str| yaml::scalar(&keys[key]).filter(|name| name != "/dev/null");
                let input = file("input").context("a case without an input is not supported")?;
                Ok(Listed { input, answer: file("output"), keys })
            };
            yaml::list(keys, "cases")?.iter().map(case).collect()
        };
        let cases = cases_of(self.config)?;
        if !cases.is_empty() {
            let only = Subtask { id: "1".into(), keys: &Yaml::Null, combine: Combine::Sum, cases };
            return Ok(vec![only]);
        }
        let mut subtasks = Vec::new();
        for (place, keys) in (1..).zip(yaml::list(self.config, "subtasks")?) {
            let combine = match keys["type"].as_str().unwrap_or("min") {
                "min" => Combine::Min,
                "max" => Combine::Max,
                "sum" => Combine::Sum,
                other => bail!("a subtask has the unknown type `{}`", escape(other)),
            };
            let id = yaml::scalar(&keys["id"]).unwrap_or(format!("{place}"));
            subtasks.push(Subtask { id, keys, combine, cases: cases_of(keys)? });
        }
        subtasks.sort_by(|left, right| alphanumeric_sort::compare_str(&left.id, &right.id));
        Ok(subtasks)
    }

    /// `a2-3.in` is in subtask 2, which takes the least. Any other case is in subtask 1, a sum.
    fn subtasks_by_name(&self, listed: Vec<Subtask<'a>>) -> Result<Vec<Subtask<'a>>> {
        let numbered = listed.into_iter().filter_map(|it| Some((it.id.parse().ok()?, it)));
        let mut subtasks: BTreeMap<u64, Subtask> = numbered.collect();
        let relative = |file: &Path| Some(file.strip_prefix(self.root).ok()?.to_str()?.to_owned());
        let mut unnumbered = Vec::new();
        for case in layout::scan(self.root)?.cases {
            let answer = match &case.answer {
                Answer::Missing(_) => None,
                _ => relative(case.answer_file()?),
            };
            let input = relative(&case.input).context("the name of a case is not valid text")?;
            let listed = Listed { input, answer, keys: &Yaml::Null };
            if !case.name.contains(|it: char| it.is_ascii_digit()) {
                unnumbered.push(listed);
                continue;
            }
            let stem = case.name.trim_end_matches(|it: char| it.is_ascii_digit());
            let before = stem.strip_suffix(['-', '_']).filter(|_| stem != case.name);
            let digits = before.and_then(|it| it.rsplit(|it: char| !it.is_ascii_digit()).next());
            let number = digits.and_then(|digits| digits.parse().ok());
            let id = number.unwrap_or(1);
            let subtask = subtasks.entry(id).or_insert_with(|| Subtask {
                id: id.to_string(),
                keys: &Yaml::Null,
                combine: if number.is_some() { Combine::Min } else { Combine::Sum },
                cases: Vec::new(),
            });
            subtask.cases.push(listed);
        }
        let id = UNNUMBERED.to_owned();
        let last = Subtask { id, keys: &Yaml::Null, combine: Combine::Sum, cases: unnumbered };
        Ok(subtasks.into_values().chain([last]).collect())
    }

    fn group(&self, subtask: &Subtask, most: f64, listing: &mut Listing) -> Result<Group> {
        let stated = subtask.cases.iter().map(|case| yaml::number(case.keys, "score"));
        let stated = stated.collect::<Result<Vec<_>>>()?;
        let own = |points: &Option<f64>| points.filter(|it| *it != 0.0).unwrap_or(most);
        let each = match subtask.combine {
            Combine::Sum => shared(most, &stated),
            Combine::Min => stated.iter().map(|points| own(points).min(most)).collect(),
            _ => stated.iter().map(own).collect(),
        };
        let mut members = Vec::new();
        for (case, points) in subtask.cases.iter().zip(each) {
            let settings = limits(case.keys)?.over(&limits(subtask.keys)?);
            let settings = settings.over(&limits(self.config)?);
            let scale = match self.checker_type() {
                "lemon" if points > 0.0 => Scale::OutOf(points),
                "lemon" => Scale::Unknown,
                _ => Scale::Hydro,
            };
            let input = inside(self.root, &case.input)?;
            let answer = case.answer.as_ref().map(|name| inside(self.root, name)).transpose()?;
            let answer = answer.unwrap_or_else(|| input.with_extension("out"));
            members.push(Member::case(listing.add(input, answer, settings, scale)?, points));
        }
        Ok(Group {
            needs: yaml::words(subtask.keys, "if")?,
            rounds_down: true,
            ..Group::new(&subtask.id, subtask.combine, members)
        })
    }

    fn checker_type(&self) -> &str {
        self.config["checker_type"].as_str().filter(|kind| !kind.is_empty()).unwrap_or("default")
    }

    /// A program is a file's name, or a map that holds one.
    fn program_name(&self, role: &str) -> Option<String> {
        yaml::scalar(&self.config[role]).or_else(|| yaml::scalar(&self.config[role]["file"]))
    }

    fn package(&self) -> Result<Package> {
        let mut package = Package { format: "Hydro", ..Package::default() };
        match (self.config["type"].as_str().unwrap_or("default"), self.checker_type()) {
            ("interactive", _) => package.interactor = Some(self.tool("interactor")?),
            ("default", "default" | "strict") => {}
            ("default", "testlib") => package.checker = Some(self.tool("checker")?),
            ("default", "lemon") => {
                package.checker = Some(self.tool("checker")?);
                package.protocol = Some(Protocol::Lemon);
            }
            ("default", other) => {
                let reason = format!("Hydro's checker_type `{}` is not supported", escape(other));
                package.checker = Some(Err(reason));
            }
            (other, _) => package.unsupported.push(format!("the type `{}`", escape(other))),
        }
        if yaml::number(self.config, "multi_pass")?.is_some_and(|passes| passes > 1.0) {
            package.unsupported.push("multi_pass".to_owned());
        }
        // A header beside the checker is found anyway.
        let is_needed = |name: &String| !name.ends_with(".h") && !name.ends_with(".hpp");
        if yaml::words(self.config, "judge_extra_files")?.iter().any(is_needed) {
            package.unsupported.push("judge_extra_files".to_owned());
        }
        if !yaml::words(self.config, "user_extra_files")?.is_empty() {
            package.added_code.push((None, "its user_extra_files".to_owned()));
        }
        for key in ["time_limit_rate", "memory_limit_rate"] {
            for (code, _) in yaml::entries(&self.config[key]) {
                if yaml::number(&self.config[key], &code)? != Some(1.0) {
                    let language = language_of_code(&code);
                    package.unsupported_in.extend(language.map(|language| (language, key)));
                }
            }
        }
        let codes = yaml::words(self.config, "langs")?;
        if !codes.is_empty() {
            package.languages = Some(codes.iter().flat_map(|it| language_of_code(it)).collect());
        }
        Ok(package)
    }

    fn tool(&self, role: &str) -> Result<Tool> {
        let Some(name) = self.program_name(role) else {
            return Ok(Err(format!("the package names no {role}")));
        };
        let source = inside(self.root, &name)?;
        let tool = single_source(role, &source)?;
        if tool.is_ok() {
            let code = read_small(&source, MOST_SOURCE_KIB)?;
            let code = String::from_utf8_lossy(&code);
            if code.contains("\"score(") || code.contains("\"status(") {
                return Ok(Err(format!(
                    "the {role} uses Hydro's score() or status() in a message"
                )));
            }
        }
        Ok(tool)
    }
}

/// A code starts with the extension of its language: `cc.cc14o2`, `py.py3`.
fn language_of_code(code: &str) -> Option<&'static Language> {
    Language::of(&Path::new("main").with_extension(code.split('.').next()?))
}

/// Those without points share the rest of `total` in whole numbers. The last get the remainder.
fn shared(total: f64, stated: &[Option<f64>]) -> Vec<f64> {
    let stated = stated.iter().map(|points| points.filter(|points| *points != 0.0));
    let mut rest = (total - stated.clone().flatten().sum::<f64>()).max(0.0);
    let mut waiting = stated.clone().filter(Option::is_none).count();
    let mut next_share = || {
        let share = (rest / waiting as f64).floor();
        rest -= share;
        waiting -= 1;
        share
    };
    stated.map(|points| points.unwrap_or_else(&mut next_share)).collect()
}

fn limits(keys: &Yaml) -> Result<Settings> {
    let times = [("", 0.001), ("ms", 0.001), ("s", 1.0), ("us", 0.000_001)];
    let sizes = [("", 1.0), ("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0)];
    Ok(Settings {
        time_limit: with_unit(keys, "time", &times)?,
        memory_limit: with_unit(keys, "memory", &sizes)?.map(f64::ceil),
        ..Settings::default()
    })
}

/// A value such as `1.5s` or `256MB`, times the factor of its unit. Hydro takes 0 for none.
fn with_unit(keys: &Yaml, key: &str, units: &[(&str, f64)]) -> Result<Option<f64>> {
    let Some(text) = yaml::scalar(&keys[key]) else { return Ok(None) };
    let lower = text.trim().to_lowercase();
    let digits = lower.trim_end_matches(char::is_alphabetic);
    let unit = lower[digits.len()..].trim_end_matches('b');
    let factor = units.iter().find(|(name, _)| *name == unit).map(|(_, factor)| factor);
    let value = digits.trim().parse::<f64>().ok().zip(factor);
    ensure!(value.is_some(), "{key}: `{}` is not a limit such as 1s or 256m", escape(&text));
    let product = value.map(|(number, factor)| (number * factor * 1e6).round() / 1e6);
    Ok(product.filter(|limit| *limit != 0.0))
}
