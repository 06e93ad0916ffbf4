//! Makes a problem where the user is: in a workspace, or in a plain folder.
//!
//! A problem appears whole or not at all, even if the judge is killed. Its cases are put in place
//! first and its solution last, each in one step, and a second try uses what the first has left.

use std::path::Path;

use anyhow::{Result, ensure};

use super::details::{Details, Made};
use super::starter::Starter;
use super::{in_folder, in_workspace};
use crate::plan::Here;
use crate::text::escape;

pub(crate) struct Maker {
    pub(crate) here: Here,
    /// The value of `--language`.
    language: Option<String>,
}

impl Maker {
    pub(crate) fn new(language: Option<&str>) -> Result<Self> {
        Ok(Self { here: Here::find()?, language: language.map(str::to_owned) })
    }

    /// It is chosen anew each time, since the user may edit the template while the judge listens.
    pub(crate) fn starter(&self) -> Result<Starter> {
        Starter::choose(self.language.as_deref(), &self.here, &self.here.setup()?)
    }

    /// Takes the language from a name such as `b.py`, and returns the name without it.
    pub(crate) fn split_off_language<'a>(&mut self, name: &'a str) -> Result<&'a str> {
        let language = self.here.setup()?.languages.of(Path::new(name));
        match (language, name.rsplit_once('.')) {
            (Some(language), Some((stem, _))) => {
                ensure!(
                    self.language.is_none() || self.starter()?.language == language,
                    "`{}` is in {}, and --language names another language",
                    escape(name),
                    language.name
                );
                self.language = Some(language.key.to_owned());
                Ok(stem)
            }
            _ => Ok(name),
        }
    }

    /// Makes a problem of this name, which must be free.
    pub(crate) fn create(&self, name: &str, details: &Details) -> Result<Made> {
        let starter = self.starter()?;
        match &self.here {
            Here::Folder(folder) => in_folder::create(folder, name, details, &starter),
            Here::Workspace(workspace) | Here::Problem(workspace, _) => {
                in_workspace::create(workspace, name, details, &starter)
            }
        }
    }

    /// Makes the problem under a free name. If it is there already, adds what it lacks.
    pub(super) fn receive(&self, details: &Details) -> Result<Made> {
        let starter = self.starter()?;
        match &self.here {
            Here::Folder(_) => in_folder::receive(&self.here, details, &starter),
            Here::Workspace(workspace) | Here::Problem(workspace, _) => {
                in_workspace::receive(workspace, details, &starter)
            }
        }
    }
}
