//! Reads `problem.yaml`, `domjudge-problem.ini` and `.timelimit`.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use yaml_rust2::Yaml;

use super::language_of_code;
use crate::cases::package::Package;
use crate::cases::yaml;
use crate::settings::Settings;
use crate::text::{crop, escape, is_among, show_path};

pub(super) const MANIFEST: &str = "problem.yaml";
pub(super) const DOMJUDGE: &str = "domjudge-problem.ini";

/// The keys that are applied, or that change no verdict.
const KEYS: &str = "problem_format_version type validation validator_flags limits languages \
    constants grading scoring allow_file_writing name uuid version author credits source source_url \
    license rights_owner embargo_until embargo-until keywords";
const LIMITS: &str = "time_limit memory output code validation_time validation_passes \
    time_multiplier time_multipliers time_safety_margin time_resolution";
const KINDS: &str = "pass-fail scoring interactive default custom score";

#[derive(Default)]
pub(super) struct Manifest {
    /// Empty if the package names none, which makes it a legacy one.
    pub(super) version: String,
    /// The words of `type` and `validation`.
    kinds: Vec<String>,
    pub(super) validator_flags: Vec<String>,
    pub(super) lower_is_better: bool,
    /// A key for all groups that only the oldest packages have here.
    pub(super) old_grading_key: Option<&'static str>,
    constants: HashSet<String>,
    pub(super) domjudge: HashMap<String, String>,
    pub(super) settings: Settings,
}

impl Manifest {
    pub(super) fn read(root: &Path, package: &mut Package) -> Result<Self> {
        let path = root.join(MANIFEST);
        let yaml = if path.is_file() { yaml::load(&path)? } else { Yaml::Null };
        let mut manifest = Self::of(&yaml, package).with_context(|| show_path(&path))?;
        manifest.domjudge = optional(&root.join(DOMJUDGE))?.map(ini).unwrap_or_default();
        // Legacy packages have no key for the time limit, so contest systems keep it in a file.
        let beside = [
            (DOMJUDGE, manifest.domjudge.get("timelimit").cloned()),
            (".timelimit", optional(&root.join(".timelimit"))?),
        ];
        for (file, text) in beside {
            if let (None, Some(text)) = (manifest.settings.time_limit, text) {
                let seconds = text.trim().parse().with_context(|| {
                    let (file, text) = (show_path(&root.join(file)), escape(text.trim()));
                    format!("{file}: the time limit `{}` is not a number", crop(&text, 40))
                });
                manifest.settings.time_limit = Some(seconds?);
            }
        }
        Ok(manifest)
    }

    fn of(yaml: &Yaml, package: &mut Package) -> Result<Self> {
        let version = yaml::scalar(&yaml["problem_format_version"]).unwrap_or_default();
        let known = ["", "legacy", "legacy-icpc", "draft", "2023-07", "2025-09"];
        if !known.contains(&version.trim_end_matches("-draft")) {
            package.unsupported.push(format!("the problem_format_version {}", escape(&version)));
        }
        let kinds = [yaml::words(yaml, "type")?, yaml::words(yaml, "validation")?].concat();
        let others = kinds.iter().filter(|kind| !is_among(kind, KINDS));
        package.unsupported.extend(others.map(|kind| format!("a {} problem", escape(kind))));

        let limits = &yaml["limits"];
        ensure!(yaml::is_absent(limits) || limits.is_hash(), "limits is not a map");
        for (map, prefix, known) in [(yaml, "", KEYS), (limits, "limits.", LIMITS)] {
            let unused = yaml::entries(map).filter(|(key, _)| !is_among(key, known));
            let unused: Vec<_> = unused.map(|(key, _)| format!("{prefix}{key}")).collect();
            if !unused.is_empty() {
                let keys = crop(&escape(unused.join(", ")), 200);
                package.notes.push(format!("not applied from {MANIFEST}: {keys}"));
            }
        }
        let limit = |key| yaml::number(limits, key).map_err(|it| anyhow!("limits.{it}"));
        package.most_source_kib = limit("code")?;
        let languages = yaml::words(yaml, "languages")?;
        if !languages.is_empty() && languages != ["all"] {
            package.languages =
                Some(languages.iter().flat_map(|it| language_of_code(it)).collect());
        }
        let objective = ["grading", "scoring"].map(|key| yaml[key]["objective"].as_str());
        Ok(Self {
            version,
            kinds,
            validator_flags: yaml::words(yaml, "validator_flags")?,
            lower_is_better: objective.contains(&Some("min")),
            old_grading_key: ["accept_score", "reject_score", "on_reject"]
                .into_iter()
                .find(|key| !yaml::is_absent(&yaml["grading"][*key])),
            constants: yaml::entries(&yaml["constants"]).map(|(name, _)| name).collect(),
            domjudge: HashMap::new(),
            settings: Settings {
                time_limit: limit("time_limit")?,
                memory_limit: limit("memory")?,
                output_limit: limit("output")?,
                checker_time_limit: limit("validation_time")?,
                ..Settings::default()
            },
        })
    }

    pub(super) fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|word| word == kind)
    }

    pub(super) fn is_legacy(&self) -> bool {
        self.version.is_empty() || self.version.starts_with("legacy")
    }

    pub(super) fn has_constants(&self) -> bool {
        !self.constants.is_empty()
    }

    /// Names the first `{{constant}}` in the text of `file`, which Kattis would replace.
    pub(super) fn constant_in(&self, text: &str, file: &Path) -> Option<String> {
        let mut names = text.split("}}").filter_map(|before| before.rsplit_once("{{"));
        let is_defined = |name: &str| name.split('.').take(1).any(|it| self.constants.contains(it));
        let (_, name) = names.find(|(_, name)| is_defined(name))?;
        let file = escape(file.file_name()?.as_encoded_bytes());
        Some(format!("the constant {{{{{}}}}} in {file}", crop(&escape(name), 40)))
    }
}

fn optional(path: &Path) -> Result<Option<String>> {
    path.is_file().then(|| yaml::read(path)).transpose()
}

/// Lines of `key = value`. A value may be quoted, or followed by a comment.
fn ini(text: String) -> HashMap<String, String> {
    let entry = |line: &str| {
        let (key, value) = line.split_once('=')?;
        let value = value.split([';', '#']).next()?.trim().trim_matches(['"', '\'']).trim();
        (!value.is_empty()).then(|| (key.trim().to_lowercase(), value.to_owned()))
    };
    text.split(['\r', '\n']).filter_map(entry).collect()
}
