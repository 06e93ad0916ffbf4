//! Takes the place of `confine` on a system where no program can be confined.

use std::process::Command;

use anyhow::{Result, bail};

use super::Job;
use crate::confinement::{Confinement, Opened};

/// There is never one.
pub(super) enum Guard {}

impl Guard {
    pub(super) fn new(_: &mut Command, _: &Job, _: &Confinement) -> Result<Self> {
        bail!("programs can be confined only on Linux, on x86-64 or ARM64")
    }

    pub(super) fn watch(&self) -> Result<()> {
        match *self {}
    }

    pub(super) fn opened(&self) -> Vec<Opened> {
        match *self {}
    }
}
