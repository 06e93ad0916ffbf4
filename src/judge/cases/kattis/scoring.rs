//! Turns the folders of a scored Kattis package into groups with points.
//!
//! Three sets of rules share these folders: the legacy format's, those of 2025-09, and DOMjudge's,
//! which reads the legacy keys in its own way.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::groups::Groups;
use super::layer::{Layer, has_group_file};
use super::manifest::{DOMJUDGE, Manifest};
use crate::cases::package::{MOST_SOURCE_KIB, read_small};
use crate::cases::{Case, Package, files_under};
use crate::check::Scale;
use crate::group::{Accepts, Combine, Grader, Group, Member, Stake};
use crate::text::escape;

/// A folder of `data`, with its cases and subfolders in the order in which Kattis runs them.
struct Folder<'a> {
    /// Its path under `data`.
    name: String,
    path: PathBuf,
    layer: Layer,
    entries: Vec<Entry<'a>>,
}

enum Entry<'a> {
    Case(&'a mut Case),
    Folder(Box<Folder<'a>>),
}

impl<'a> Folder<'a> {
    fn read(
        name: String,
        path: &Path,
        cases: Vec<&'a mut Case>,
        groups: &mut Groups,
    ) -> Result<Self> {
        let mut by_name: BTreeMap<OsString, Vec<&mut Case>> = BTreeMap::new();
        for case in cases {
            let first = case.input.strip_prefix(path)?.iter().next().unwrap_or_default();
            by_name.entry(first.to_owned()).or_default().push(case);
        }
        let mut entries = Vec::new();
        for (entry, cases) in by_name {
            let inner = path.join(&entry);
            if inner.is_dir() {
                let name = format!("{name}/{}", entry.display()).trim_start_matches('/').to_owned();
                entries.push(Entry::Folder(Box::new(Self::read(name, &inner, cases, groups)?)));
            } else {
                entries.extend(cases.into_iter().map(Entry::Case));
            }
        }
        Ok(Self { name, path: path.to_owned(), layer: groups.of_folder(path)?, entries })
    }

    fn subfolders(&self) -> impl Iterator<Item = &Self> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Folder(folder) => Some(&**folder),
            Entry::Case(_) => None,
        })
    }

    fn has_current_keys(&self) -> bool {
        self.layer.has_current_keys() || self.subfolders().any(Self::has_current_keys)
    }

    fn has_legacy_keys(&self) -> bool {
        let Layer { grader_flags, accept_score, range, .. } = &self.layer;
        let has_own = grader_flags.is_some() || accept_score.is_some() || range.is_some();
        has_own || self.subfolders().any(Self::has_legacy_keys)
    }

    fn is_sample(&self) -> bool {
        self.name.split('/').next() == Some("sample")
    }

    fn has_flag(&self, flag: &str) -> bool {
        self.layer.grader_flags.iter().flatten().any(|other| other == flag)
    }

    /// Of several flags, the last one holds.
    fn combine(&self) -> Combine {
        let mut flags = self.layer.grader_flags.iter().flatten().rev();
        let combine = flags.find_map(|flag| match flag.as_str() {
            "sum" => Some(Combine::Sum),
            "avg" => Some(Combine::Mean),
            "min" => Some(Combine::Min),
            "max" => Some(Combine::Max),
            _ => None,
        });
        combine.unwrap_or(Combine::Sum)
    }

    fn grader(&self) -> Grader {
        let modes = ["worst_error", "no_errors", "first_error", "always_accept"];
        let mut flags = self.layer.grader_flags.iter().flatten().rev();
        let accepts = match flags.find(|flag| modes.contains(&flag.as_str())) {
            Some(mode) if mode == "always_accept" => Accepts::Always,
            _ if self.has_flag("accept_if_any_accepted") => Accepts::IfAny,
            _ => Accepts::IfAll,
        };
        let stops_at_rejection = self.layer.breaks_on_reject.unwrap_or(true);
        Grader { accepts, stops_at_rejection, rejection_voids: false }
    }

    /// The cases in it and below it.
    fn into_cases(self) -> Vec<&'a mut Case> {
        let cases_of = |entry| match entry {
            Entry::Case(case) => vec![case],
            Entry::Folder(folder) => folder.into_cases(),
        };
        self.entries.into_iter().flat_map(cases_of).collect()
    }
}

/// The groups of the package at `root`. Also gives each of its `cases` a scale.
pub(super) fn read(
    root: &Path,
    manifest: &Manifest,
    groups: &mut Groups,
    cases: &mut [Case],
    package: &mut Package,
) -> Result<Group> {
    let data = Folder::read(String::new(), &root.join("data"), cases.iter_mut().collect(), groups)?;
    let is_current = manifest.version.starts_with("2025")
        || (!manifest.is_legacy() && (data.has_current_keys() || !data.has_legacy_keys()));
    if is_current {
        return current(data);
    }
    let is_domjudge = is_for_domjudge(root) && data.has_legacy_keys();
    let has_validator = package.checker.is_some() || package.interactor.is_some();
    let rules = Legacy {
        must_score: manifest.is("score"),
        may_score: manifest.is("score")
            || (has_validator && (is_domjudge || !manifest.is_legacy())),
        lower_is_better: manifest.lower_is_better,
    };
    if is_domjudge {
        package
            .notes
            .push("the package is DOMjudge's, so its points add up as they do there".into());
        return Ok(rules.as_domjudge(data));
    }
    Ok(rules.root(data))
}

/// Only DOMjudge knows its own file, and the tag with which an example solution states its score.
fn is_for_domjudge(root: &Path) -> bool {
    let states_score = |file: &PathBuf| {
        let code = read_small(file, MOST_SOURCE_KIB).unwrap_or_default();
        String::from_utf8_lossy(&code).contains("@EXPECTED_SCORE@")
    };
    let examples = files_under(&root.join("submissions"), 3).unwrap_or_default();
    root.join(DOMJUDGE).is_file() || examples.iter().filter(|file| file.is_file()).any(states_score)
}

struct Legacy {
    /// Whether the validator writes a score for each output that it accepts.
    must_score: bool,
    may_score: bool,
    lower_is_better: bool,
}

impl Legacy {
    fn root(&self, data: Folder) -> Group {
        let ignores_sample = data.has_flag("ignore_sample");
        let mut root = self.group(data, ignores_sample);
        root.grader.rejection_voids = true;
        if ignores_sample {
            // A sample that fails still ends the judging, under `on_reject: break`.
            let is_sample =
                |member: &Member| matches!(member, Member::Group(it) if it.name == "sample");
            root.members.retain(|member| root.grader.stops_at_rejection || !is_sample(member));
            root.combine = Combine::Sum;
            if root.grader.accepts == Accepts::IfAny {
                root.grader.accepts = Accepts::IfAll;
            }
            if !self.may_score {
                root.most = root.members.iter().map(Member::most).sum();
            }
        }
        root
    }

    fn group(&self, mut folder: Folder, ignores_sample: bool) -> Group {
        let is_ignored = ignores_sample && folder.is_sample();
        if is_ignored {
            folder.layer.accept_score = Some(0.0);
            folder.layer.reject_score = Some(0.0);
            folder.layer.range = Some([0.0, 0.0]);
        }
        let (combine, grader) = (folder.combine(), folder.grader());
        let scale = self.scale(&folder);
        let layer = folder.layer;
        let mut members = Vec::new();
        let mut is_unbounded = false;
        for entry in folder.entries {
            members.push(match entry {
                Entry::Case(case) => {
                    case.scale = scale;
                    is_unbounded = self.must_score && scale != Scale::Ignored;
                    Member::Case(Stake {
                        case: case.name.clone(),
                        points: layer.accept_score.unwrap_or(1.0),
                        if_failed: layer.reject_score.unwrap_or(0.0),
                    })
                }
                Entry::Folder(mut inner) => {
                    inner.layer = inner.layer.inheriting(&layer);
                    Member::Group(self.group(*inner, ignores_sample))
                }
            });
        }
        let mut group = Group { grader, ..Group::new(folder.name, combine, members) };
        if is_unbounded {
            group.most = f64::INFINITY;
        }
        self.bounded(group, &layer)
    }

    /// Where the validator gives the points, only the range tells what full marks are.
    fn bounded(&self, group: Group, layer: &Layer) -> Group {
        match layer.range {
            Some([_, most]) if self.may_score && most.is_finite() => Group { most, ..group },
            _ => group,
        }
    }

    /// The scale of the cases that lie in `folder` itself.
    fn scale(&self, folder: &Folder) -> Scale {
        let Layer { range, accept_score, .. } = folder.layer;
        let best = range.map(|[least, most]| if self.lower_is_better { least } else { most });
        let best = best.filter(|best| best.is_finite());
        let count = folder.entries.len() as f64;
        // A validator may weigh the cases of a sum as it likes, so the range tells little there.
        let stated = match folder.combine() {
            Combine::Sum if count > 1.0 => accept_score.filter(|each| Some(each * count) == best),
            _ => best,
        };
        let is_worthless = range.map_or(accept_score == Some(0.0), |range| range == [0.0, 0.0]);
        match () {
            _ if !self.may_score => Scale::Unknown,
            _ if is_worthless && folder.is_sample() => Scale::Ignored,
            _ if self.lower_is_better => Scale::Cost(stated),
            _ => Scale::Points(stated),
        }
    }

    /// There, `accept_score` is for a whole group, no key is inherited, a folder without a file of
    /// its own is no group, and a rejected solution keeps its points.
    fn as_domjudge(&self, folder: Folder) -> Group {
        let (combine, scale) = (folder.combine(), self.scale(&folder));
        let ignores_sample = folder.has_flag("ignore_sample");
        let Folder { name, layer, entries, .. } = folder;
        let mut subgroups = Vec::new();
        let mut cases = Vec::new();
        for entry in entries {
            match entry {
                Entry::Case(case) => cases.push(case),
                Entry::Folder(inner)
                    if inner.is_sample() && (ignores_sample || !inner.has_legacy_keys()) =>
                {
                    inner.into_cases().into_iter().for_each(|case| case.scale = Scale::Ignored);
                }
                Entry::Folder(inner) if has_group_file(&inner.path) || inner.has_legacy_keys() => {
                    subgroups.push(Member::Group(self.as_domjudge(*inner)));
                }
                Entry::Folder(inner) => cases.extend(inner.into_cases()),
            }
        }
        cases.iter_mut().for_each(|case| case.scale = scale);
        if !subgroups.is_empty() {
            return self.bounded(Group::new(name, combine, subgroups), &layer);
        }
        let names: Vec<_> = cases.iter().map(|case| case.name.clone()).collect();
        let group = match layer.accept_score {
            Some(points) if combine == Combine::Min => Group::worth(name, points, combine, &names),
            Some(points) if !self.must_score => {
                Group::worth(name, points, Combine::AllOrNothing, &names)
            }
            _ => {
                let most = if self.may_score { f64::INFINITY } else { 0.0 };
                Group { most, ..Group::worth(name, 0.0, combine, &names) }
            }
        };
        self.bounded(group, &layer)
    }
}

/// The rules of 2025-09: samples earn nothing, and `secret` holds either cases or groups.
fn current(data: Folder) -> Result<Group> {
    let mut groups = Vec::new();
    for entry in data.entries {
        let Entry::Folder(folder) = entry else { continue };
        if folder.is_sample() {
            let mut cases = folder.into_cases();
            cases.iter_mut().for_each(|case| case.scale = Scale::Ignored);
            let names: Vec<_> = cases.iter().map(|case| case.name.clone()).collect();
            groups.push(Group::worth("sample", 0.0, Combine::AllOrNothing, &names));
        } else {
            groups.push(current_group(*folder, "sum", 100.0)?);
        }
    }
    let root = Group::sum_of(groups);
    for name in root.all_groups().iter().flat_map(|group| &group.needs) {
        let is_known = name == "sample" || root.find(name).is_some();
        ensure!(is_known, "require_pass names `{}`, which is no group", escape(name));
    }
    Ok(root)
}

fn current_group(folder: Folder, aggregation: &str, most: f64) -> Result<Group> {
    let name = folder.name.clone();
    let most = folder.layer.max_score.unwrap_or(most);
    let combine = match folder.layer.aggregation.as_deref().unwrap_or(aggregation) {
        "sum" => Combine::Sum,
        "min" => Combine::Min,
        "pass-fail" => Combine::AllOrNothing,
        other => bail!("{} has the unknown score_aggregation `{}`", escape(name), escape(other)),
    };
    let is_bounded = most.is_finite();
    ensure!(
        is_bounded || combine != Combine::AllOrNothing,
        "the pass-fail group {} has no max_score",
        escape(name)
    );
    let in_data = |name: &String| match name == "sample" || name.starts_with("secret/") {
        true => name.clone(),
        false => format!("secret/{name}"),
    };
    let needs = folder.layer.require_pass.iter().map(in_data).collect();

    if folder.subfolders().any(|inner| has_group_file(&inner.path)) {
        let mut members = Vec::new();
        for entry in folder.entries {
            let Entry::Folder(inner) = entry else {
                bail!("{} holds both cases and groups", escape(name));
            };
            members.push(Member::Group(current_group(*inner, "pass-fail", f64::INFINITY)?));
        }
        return Ok(Group { most, needs, ..Group::new(name, combine, members) });
    }
    let mut cases = folder.into_cases();
    let names: Vec<_> = cases.iter().map(|case| case.name.clone()).collect();
    let group = Group::worth(name, if is_bounded { most } else { 0.0 }, combine, &names);
    for (case, member) in cases.iter_mut().zip(&group.members) {
        case.scale = match combine {
            Combine::AllOrNothing => Scale::Unknown,
            _ if is_bounded => Scale::OutOf(member.most()),
            _ => Scale::Points(None),
        };
    }
    Ok(Group { most, needs, ..group })
}
