//! Reads what Luogu keeps beside its cases: limits and points in `config.yml`, and `checker.cpp`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use yaml_rust2::Yaml;

use super::package::{MOST_SOURCE_KIB, Package, and_more, read_small, single_source};
use super::{Suite, files_under, folder_of, yaml};
use crate::check::Scale;
use crate::group::{Combine, Group, Member, show_points};
use crate::language::{Dialect, Language};
use crate::settings::Settings;
use crate::text::{escape, settings_file, show_path};

const CONFIG: &str = "config.yml";
const KEYS: [&str; 5] = ["timeLimit", "memoryLimit", "score", "subtaskId", "isPretest"];
const CHECKER: &str = "checker.cpp";
const LIBRARY: &str = "interactive_lib.cpp";

/// Adds to `suite` what lies beside the cases at `path`.
pub(super) fn read(suite: &mut Suite, path: &Path) -> Result<()> {
    let folder = folder_of(path);
    let config = settings_file(folder, CONFIG);
    let mut package = Package { format: "Luogu", ..Package::default() };
    if config.is_file() {
        let yaml = yaml::load(&config)?;
        limits(suite, &yaml, folder, &mut package).with_context(|| show_path(&config))?;
        if path.is_dir() {
            points(suite, &yaml, &mut package).with_context(|| show_path(&config))?;
        }
    }
    if has_programs(folder)? {
        programs(folder, &mut package)?;
        // Luogu takes testlib's points for a part of the case's score.
        suite.cases.iter_mut().for_each(|case| case.scale = Scale::OutOf(1.0));
    } else if !config.is_file() {
        return Ok(());
    }
    suite.package = Some(package);
    Ok(())
}

/// Whether `folder` has rules for its cases.
pub(super) fn is_root(folder: &Path) -> bool {
    has_config(folder) || has_programs(folder).unwrap_or(false)
}

fn has_config(folder: &Path) -> bool {
    settings_file(folder, CONFIG).is_file()
}

fn has_programs(folder: &Path) -> Result<bool> {
    // In a folder of solutions, a checker may be that of any problem.
    let is_foreign = |file: &PathBuf| {
        Language::of(file).is_some()
            && ![CHECKER, LIBRARY, "validator.cpp"].iter().any(|name| file.ends_with(name))
    };
    let has = |name| folder.join(name).is_file();
    Ok((has(CHECKER) || has(LIBRARY))
        && (has_config(folder) || !files_under(folder, 1)?.iter().any(is_foreign)))
}

/// A case is keyed by the name of its input or of its answer.
fn limits(suite: &mut Suite, yaml: &Yaml, folder: &Path, package: &mut Package) -> Result<()> {
    let mut by_file = HashMap::new();
    let mut unused = Vec::new();
    for (file, entry) in yaml::entries(yaml) {
        let number = |key| yaml::number(entry, key).with_context(|| escape(&file));
        let settings = Settings {
            time_limit: number("timeLimit")?.map(|milliseconds| milliseconds / 1000.0),
            memory_limit: number("memoryLimit")?.map(|kib| kib / 1024.0),
            ..Settings::default()
        };
        settings.validate().with_context(|| escape(&file))?;
        if !folder.join(&file).is_file() {
            unused.push(escape(&file));
        } else if !entry.is_hash() && !yaml::is_absent(entry) {
            bail!("{}: expected lines such as `timeLimit: 1000`", escape(&file));
        } else if let Some((key, _)) = yaml::entries(entry).find(|(key, _)| !KEYS.contains(&&**key))
        {
            unused.push(escape(format!("{file}: {key}")));
        }
        by_file.insert(file, settings);
    }
    for case in &mut suite.cases {
        let files = [Some(case.input.as_path()), case.answer_file().ok()].into_iter().flatten();
        let entries = files.filter_map(|file| by_file.get(file.file_name()?.to_str()?));
        case.settings = entries.fold(Settings::default(), |above, entry| above.over(entry));
    }
    if suite
        .cases
        .iter()
        .any(|case| case.settings.time_limit.or(case.settings.memory_limit).is_some())
    {
        package.notes.push(format!("{CONFIG} gives cases limits of their own"));
    }
    if let Some(first) = unused.first() {
        let more = and_more(unused.len());
        package.notes.push(format!("not applied from {CONFIG}: `{first}`{more}"));
    }
    Ok(())
}

/// The file does not say whether a subtask takes the sum of its cases or the least. So this takes
/// the reading under which full marks are 100.
fn points(suite: &mut Suite, yaml: &Yaml, package: &mut Package) -> Result<()> {
    let by_file: HashMap<_, _> = yaml::entries(yaml).collect();
    let mut subtasks: BTreeMap<u64, Vec<Member>> = BTreeMap::new();
    let mut names_subtasks = false;
    for case in &suite.cases {
        let files = [Some(case.input.as_path()), case.answer_file().ok()].into_iter().flatten();
        let mut score = None;
        let mut subtask = None;
        for entry in files.filter_map(|file| by_file.get(file.file_name()?.to_str()?)) {
            score = score.or(yaml::number(entry, "score").with_context(|| escape(&case.name))?);
            subtask =
                subtask.or(yaml::number(entry, "subtaskId").with_context(|| escape(&case.name))?);
        }
        names_subtasks |= subtask.is_some();
        let member = Member::case(&case.name, score.unwrap_or(0.0));
        subtasks.entry(subtask.unwrap_or(0.0) as u64).or_default().push(member);
    }
    let [as_sum, as_min] = [Combine::Sum, Combine::Min].map(|combine| {
        let group =
            |(id, members): (&u64, &Vec<_>)| Group::new(id.to_string(), combine, members.clone());
        Group::sum_of(subtasks.iter().map(group).collect())
    });
    let is_hundred = |root: &Group| (root.most - 100.0).abs() < 1e-6;
    if as_sum.most == 0.0 {
        return Ok(());
    } else if is_hundred(&as_sum)
        || as_sum.most == as_min.most
        || !(names_subtasks || is_hundred(&as_min))
    {
        suite.scoring = Some(as_sum.clone());
    } else if is_hundred(&as_min) {
        suite.scoring = Some(as_min.clone());
    } else {
        suite.unscored = Some(format!(
            "{CONFIG} does not say how a subtask is scored; full marks are {} under \
             --subtask-score sum, and {} under --subtask-score min",
            show_points(as_sum.most),
            show_points(as_min.most)
        ));
    }
    package.readings = Some([as_sum, as_min]);
    Ok(())
}

fn programs(folder: &Path, package: &mut Package) -> Result<()> {
    let text = |name| read_small(&folder.join(name), MOST_SOURCE_KIB);
    let has = |name| folder.join(name).is_file();
    if has(LIBRARY) && !text(LIBRARY)?.trim_ascii().is_empty() {
        package.added_code.push((None, LIBRARY.to_owned()));
    }
    if has(CHECKER) {
        // Checkers for other judges have this name too, and some exit 0 to reject.
        let tool =
            if has_config(folder) || String::from_utf8_lossy(&text(CHECKER)?).contains("testlib") {
                let mut tool = single_source("checker", &folder.join(CHECKER))?;
                if let Ok(program) = &mut tool {
                    program.dialect = Some(Dialect::OF_LUOGU_CHECKERS);
                }
                tool
            } else {
                Err(format!("{CHECKER} lies beside the cases, but may not follow testlib"))
            };
        // With a library, even an empty one, the checker talks with the solution.
        *if has(LIBRARY) { &mut package.interactor } else { &mut package.checker } = Some(tool);
    }
    Ok(())
}
