//! Those who judge a solution: a plan's rules, with its checker and interactor built.

use anyhow::Result;

use crate::language::Builder;
use crate::plan::{Plan, Rules};
use crate::problem::Role;
use crate::program::Program;

#[derive(Clone, Debug)]
pub(crate) struct Jury {
    pub(crate) rules: Rules,
    pub(crate) checker: Option<Program>,
    pub(crate) interactor: Option<Program>,
}

impl Jury {
    /// Fails if the plan's package has rules that cannot be applied.
    pub(crate) fn new(plan: &Plan, builder: &Builder) -> Result<Self> {
        plan.check_package()?;
        Ok(Self {
            rules: plan.rules.clone(),
            interactor: plan.build(Role::Interactor, builder)?,
            checker: plan.build(Role::Checker, builder)?,
        })
    }
}
