//! A problem: its `problem.toml`, the roles of its programs, and where its test data is.

pub(crate) mod bundle_mark;
mod description;
mod generated;
mod workspace;

use std::path::{Path, PathBuf};

use anyhow::Result;
pub(crate) use description::Description;
pub(crate) use generated::{GENERATED, GeneratedCase, Hashes};
pub(crate) use workspace::{TEMPLATE_FOLDER, Workspace, folder_names};

/// The subfolder of a problem for programs that were handed over already built.
pub(crate) const BUILT: &str = "built";

/// The keys of `problem.toml` that are no settings.
const OWN_KEYS: [&str; 6] = ["title", "url", "subtasks", "order", BUILT, GENERATED];

/// A folder in `problems/`.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) url: Option<String>,
    /// Its place in a course. Lower numbers come first.
    pub(crate) order: Option<u32>,
    /// The programs that it has as executables, without their source.
    pub(crate) built: Vec<Role>,
    pub(crate) generated: Vec<GeneratedCase>,
    /// The workspace's root.
    pub(crate) root: PathBuf,
    /// `problems/NAME`
    pub(crate) folder: PathBuf,
    /// `testdata/NAME`. It may not exist yet.
    pub(crate) testdata: PathBuf,
}

/// What a program in a problem's folder is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Solution,
    Generator,
    Brute,
    Checker,
    Validator,
    Interactor,
}

impl Role {
    pub(crate) const ALL: [Self; 6] = [
        Self::Solution,
        Self::Generator,
        Self::Brute,
        Self::Checker,
        Self::Validator,
        Self::Interactor,
    ];

    /// What messages call it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::Brute => "brute force",
            _ => self.stem(),
        }
    }

    /// The file's name without its extension.
    pub(crate) fn stem(self) -> &'static str {
        match self {
            Self::Solution => "main",
            Self::Generator => "generator",
            Self::Brute => "brute",
            Self::Checker => "checker",
            Self::Validator => "validator",
            Self::Interactor => "interactor",
        }
    }
}

impl Problem {
    /// The problem whose `problem.toml`, if it has one, is in `folder`.
    pub(crate) fn read(
        name: &str,
        root: &Path,
        folder: PathBuf,
        testdata: PathBuf,
    ) -> Result<Self> {
        let about = Description::read(&folder)?;
        Ok(Self {
            name: name.to_owned(),
            title: about.title.unwrap_or_else(|| name.to_owned()),
            url: about.url,
            order: about.order,
            built: about.built,
            generated: about.generated,
            root: root.to_owned(),
            folder,
            testdata,
        })
    }

    /// The cargo binary of a Rust program: `maze`, `maze-brute`.
    pub(crate) fn binary_name(&self, role: Role) -> String {
        match role {
            Role::Solution => self.name.clone(),
            _ => format!("{}-{}", self.name, role.stem()),
        }
    }
}
