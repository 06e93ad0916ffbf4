//! One YAML file of a Kattis case or group.

use std::path::Path;

use anyhow::{Context, Result, bail};
use yaml_rust2::Yaml;

use crate::cases::yaml;
use crate::text::escape;

/// A key that the file lacks is `None`.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub(super) validator_flags: Option<Vec<String>>,
    pub(super) has_arguments: Option<bool>,
    pub(super) has_grader: Option<bool>,

    // The legacy format's keys for scoring.
    pub(super) grader_flags: Option<Vec<String>>,
    pub(super) breaks_on_reject: Option<bool>,
    pub(super) accept_score: Option<f64>,
    pub(super) reject_score: Option<f64>,
    /// The lowest and the highest score of the whole group.
    pub(super) range: Option<[f64; 2]>,

    // Those of 2025-09.
    pub(super) aggregation: Option<String>,
    pub(super) max_score: Option<f64>,
    pub(super) require_pass: Vec<String>,
}

/// The names of a group's file, the current one first.
pub(super) const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

pub(super) fn has_group_file(folder: &Path) -> bool {
    GROUP_FILES.iter().any(|name| folder.join(name).is_file())
}

impl Layer {
    pub(super) fn of(yaml: &Yaml) -> Result<Self> {
        let has = |key: &str| !yaml[key].is_badvalue();
        let validator_flags = match &yaml["output_validator_flags"] {
            _ if has("output_validator_args") => Some(yaml::words(yaml, "output_validator_args")?),
            Yaml::BadValue => None,
            map @ Yaml::Hash(_) => {
                if yaml::entries(map).any(|(key, _)| key != "name" && key != "flags") {
                    bail!("output_validator_flags as a map takes only `name` and `flags`");
                }
                Some(yaml::words(map, "flags")?)
            }
            _ => Some(yaml::words(yaml, "output_validator_flags")?),
        };
        let range = match &yaml::words(yaml, "range")?[..] {
            [] => None,
            [least, most] => Some([bound(least)?, bound(most)?]),
            words => bail!("`{}` is not a range of scores", escape(words.join(" "))),
        };
        // The drafts kept the keys of today in a map.
        let scoring = &yaml["scoring"];
        let aggregation = [&yaml["score_aggregation"], &scoring["aggregation"]];
        let max_score = [&yaml["max_score"], &scoring["max_score"], &scoring["score"]];
        let max_score = max_score.into_iter().find_map(yaml::scalar);
        let mut require_pass = yaml::words(yaml, "require_pass")?;
        require_pass.extend(yaml::words(scoring, "require_pass")?);
        require_pass.extend(yaml::words(scoring, "require-pass")?);
        Ok(Self {
            validator_flags,
            has_arguments: has("args").then_some(!yaml::words(yaml, "args")?.is_empty()),
            has_grader: yaml["grading"].as_str().map(|grading| grading != "default"),
            grader_flags: has("grader_flags").then_some(yaml::words(yaml, "grader_flags")?),
            breaks_on_reject: yaml["on_reject"].as_str().map(|policy| policy == "break"),
            accept_score: yaml::number(yaml, "accept_score")?,
            reject_score: yaml::number(yaml, "reject_score")?,
            range,
            aggregation: aggregation.into_iter().find_map(yaml::scalar),
            max_score: max_score.as_deref().map(bound).transpose()?,
            require_pass,
        })
    }

    pub(super) fn has_current_keys(&self) -> bool {
        self.aggregation.is_some() || self.max_score.is_some() || !self.require_pass.is_empty()
    }

    /// With the legacy keys that it lacks taken from `parent`. A range bounds only its own group.
    pub(super) fn inheriting(self, parent: &Self) -> Self {
        Self {
            grader_flags: self.grader_flags.or_else(|| parent.grader_flags.clone()),
            breaks_on_reject: self.breaks_on_reject.or(parent.breaks_on_reject),
            accept_score: self.accept_score.or(parent.accept_score),
            reject_score: self.reject_score.or(parent.reject_score),
            ..self
        }
    }
}

fn bound(text: &str) -> Result<f64> {
    let number = text.replace("unbounded", "inf").parse().ok().filter(|it: &f64| !it.is_nan());
    number.with_context(|| format!("`{}` is not a score", escape(text)))
}
