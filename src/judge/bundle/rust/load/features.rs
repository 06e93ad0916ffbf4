//! Works out which features and optional dependencies are on, as `cargo build` would.

use std::collections::BTreeSet;

use crate::language::rust::metadata::{Declaration, Package};

/// The features of one package, with the `dep:name` and `name/feature` entries that they list.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Features(BTreeSet<String>);

impl Features {
    pub fn enable(&mut self, package: &Package, feature: &str) {
        if self.0.insert(feature.to_owned()) {
            for implied in package.features.get(feature).into_iter().flatten() {
                self.enable(package, implied);
            }
            if let Some((dependency, _)) = feature.split_once('/') {
                self.enable(package, dependency);
                self.enable(package, &format!("dep:{dependency}"));
            }
        }
    }

    pub fn has(&self, feature: &str) -> bool {
        self.0.contains(feature)
    }

    /// The features that are asked of a dependency, or nothing if it is off.
    pub fn asked_of(&self, dependency: &Declaration) -> Option<Vec<String>> {
        if dependency.optional && !self.has(&format!("dep:{}", dependency.key())) {
            return None;
        }
        let forwarded = (self.0.iter().filter_map(|entry| entry.split_once('/')))
            .filter(|(key, _)| key.trim_end_matches('?') == dependency.key())
            .map(|(_, feature)| feature);
        let default = dependency.uses_default_features.then_some("default");
        let listed = dependency.features.iter().map(String::as_str);
        Some(listed.chain(forwarded).chain(default).map(str::to_owned).collect())
    }
}
