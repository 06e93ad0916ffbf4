//! Reads a Kattis (ICPC) problem package, legacy or current, with DOMjudge's additions.

mod groups;
mod layer;
mod manifest;
mod scoring;
mod validator;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::package::Package;
use super::{Answer, Case, Suite, folder_of, layout};
use crate::language::Language;
use crate::problem::folder_names;
use crate::settings::{Protocol, Settings};
use crate::text::escape;
use groups::Groups;
use manifest::{DOMJUDGE, MANIFEST, Manifest};

pub(super) fn is_root(folder: &Path) -> bool {
    folder.join(DOMJUDGE).is_file()
        || (folder.join(MANIFEST).is_file() && folder.join("data").is_dir())
}

/// The package that `path` is, or whose cases it lies among.
pub(super) fn root_of(path: &Path) -> Option<PathBuf> {
    let holds = |root: &&Path| {
        let data = root.join("data");
        let is_inside =
            if data.is_dir() { path.starts_with(data) } else { folder_of(path) == *root };
        (*root == path || is_inside) && is_root(root)
    };
    path.ancestors().find(holds).map(Path::to_owned)
}

/// The cases at `path` in the package at `root`.
pub(super) fn read(root: &Path, path: &Path) -> Result<Suite> {
    let mut package = Package {
        format: "Kattis",
        protocol: Some(Protocol::Kattis),
        compares_by_flags: true,
        // What the format calls the typical defaults of a system.
        defaults: Settings {
            memory_limit: Some(2048.0),
            output_limit: Some(8.0),
            checker_time_limit: Some(60.0),
            ..Settings::default()
        },
        ..Package::default()
    };
    let manifest = Manifest::read(root, &mut package)?;
    let data = root.join("data");
    let mut suite = if !data.is_dir() {
        // DOMjudge's older packages keep their cases at the top.
        layout::scan_where(path, |file| file.parent() == Some(root))?
    } else {
        layout::scan_where(if path == root { &data } else { path }, |it| is_case_file(&data, it))?
    };
    if path == root && data.is_dir() {
        misplaced_cases(root, &data).iter().for_each(|case| suite.note_unjudged(case));
    }
    let mut groups = Groups::new(root, &manifest);
    for case in &mut suite.cases {
        groups.apply(case, &mut package)?;
        if let Answer::Missing(path) = &mut case.answer {
            path.set_extension("ans");
        }
    }
    validator::find(root, &manifest, &mut package)?;
    included_code(root, &mut package)?;
    let is_scored = (manifest.is("scoring") || manifest.is("score")) && data.is_dir();
    if is_scored && (path == root || path == data) {
        let mut scoring =
            scoring::read(root, &manifest, &mut groups, &mut suite.cases, &mut package)?;
        scoring.rename_cases(&merge_links(&mut suite.cases, &package));
        suite.unscored = why_unscored(&manifest);
        suite.scoring = suite.unscored.is_none().then_some(scoring);
    } else if is_scored {
        // What a case is worth depends on those around it.
        let mut all = layout::scan_where(&data, |it| is_case_file(&data, it))?.cases;
        scoring::read(root, &manifest, &mut groups, &mut all, &mut package)?;
        let scales: HashMap<_, _> = all.into_iter().map(|case| (case.input, case.scale)).collect();
        for case in &mut suite.cases {
            case.scale = scales.get(&case.input).copied().unwrap_or_default();
        }
    }
    Ok(Suite { settings: manifest.settings, package: Some(package), ..suite })
}

/// The pairs that Kattis would pass over, although they are not there to test a validator.
fn misplaced_cases(root: &Path, data: &Path) -> Vec<Case> {
    let is_accounted_for = |case: &Case| {
        let is_for_a_validator =
            case.name.starts_with("invalid") || case.name.starts_with("valid_");
        let is_attached = case.input.ancestors().any(|at| at.extension() == Some("files".as_ref()));
        is_case_file(data, &case.input) || is_for_a_validator || is_attached
    };
    let mut cases = layout::pairs_in(data, usize::MAX);
    cases.retain(|case| !is_accounted_for(case));
    cases.extend(layout::pairs_in(root, 1));
    cases
}

fn why_unscored(manifest: &Manifest) -> Option<String> {
    if manifest.lower_is_better {
        return Some("a total under `objective: min` is not supported".to_owned());
    }
    Some(format!("grading.{} in {MANIFEST} is not supported", manifest.old_grading_key?))
}

/// Groups share a case through links. This keeps the first of each, and returns the name of that
/// one for the name of each other.
fn merge_links(cases: &mut Vec<Case>, package: &Package) -> HashMap<String, String> {
    let has_validator = package.checker.is_some() || package.interactor.is_some();
    let mut new_names = HashMap::new();
    let mut by_files: HashMap<_, Vec<usize>> = HashMap::new();
    let mut kept: Vec<Case> = Vec::new();
    for case in cases.drain(..) {
        let real = |file: &Path| file.canonicalize().ok();
        let files = (real(&case.input), case.answer_file().ok().and_then(real));
        let twins = by_files.entry(files).or_default();
        let is_same = |other: &Case| {
            other.validator_flags == case.validator_flags
                && (other.scale == case.scale || !has_validator)
        };
        match twins.iter().find(|&&index| is_same(&kept[index])) {
            Some(&index) => {
                new_names.insert(case.name.clone(), kept[index].name.clone());
                kept[index].other_names.push(case.name);
            }
            None => {
                twins.push(kept.len());
                kept.push(case);
            }
        }
    }
    *cases = kept;
    new_names
}

/// Other folders of `data`, such as invalid_input/, test the package's own validators.
fn is_case_file(data: &Path, file: &Path) -> bool {
    let has_extension = |path: &Path, wanted: &str| path.extension().is_some_and(|it| it == wanted);
    let Ok(file) = file.strip_prefix(data) else { return false };
    (file.starts_with("sample") || file.starts_with("secret"))
        && (has_extension(file, "in") || has_extension(file, "ans"))
        && !file.ancestors().any(|folder| has_extension(folder, "files"))
}

fn included_code(root: &Path, package: &mut Package) -> Result<()> {
    let include = root.join("include");
    if !include.is_dir() {
        return Ok(());
    }
    for code in folder_names(&include)? {
        let language = language_of_code(&code);
        if (language.is_some() || code == "default")
            && !layout::files_under(&include.join(&code), 1)?.is_empty()
        {
            package.added_code.push((language, format!("include/{}", escape(code))));
        }
    }
    Ok(())
}

/// The language that one of Kattis's codes stands for, if we build it.
fn language_of_code(code: &str) -> Option<&'static Language> {
    // A code may name a version or a library too.
    let extras = ["gmp", "algs4", "3numpy", "3"];
    Language::named(extras.iter().find_map(|extra| code.strip_suffix(extra)).unwrap_or(code))
}
