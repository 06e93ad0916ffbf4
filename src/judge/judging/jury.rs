//! Those who judge a solution: a plan's rules, with its checker and interactor built.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::probe::Probe;
use crate::language::{Builder, Source};
use crate::plan::{Plan, Rules};
use crate::problem::Role;
use crate::program::Program;

#[derive(Clone, Debug)]
pub(crate) struct Jury {
    pub(crate) rules: Rules,
    pub(crate) checker: Option<Program>,
    pub(crate) interactor: Option<Program>,
    /// For a checker whose protocol neither a package nor a setting states.
    pub(super) probe: Option<Arc<Probe>>,
    /// Whether the interactor may accept while no checker reads its output file.
    pub(super) interactor_decides: bool,
}

impl Jury {
    /// Fails if the plan's package has rules that cannot be applied.
    pub(crate) fn new(plan: &Plan, builder: &Builder) -> Result<Self> {
        plan.check_package()?;
        let settings = &plan.rules.settings;
        let is_packaged = |role| {
            plan.suite.package.is_some()
                && matches!(plan.source(role), Ok(Some(Source::Packaged(_))))
        };
        let is_stated = settings.protocol.is_some() || is_packaged(Role::Checker);
        let needs_probe = plan.has(Role::Checker) && !is_stated;
        let lacks_checker = plan.suite.package.as_ref().is_some_and(|it| it.checker.is_none());
        let is_alone = is_packaged(Role::Interactor) && lacks_checker;
        Ok(Self {
            rules: plan.rules.clone(),
            interactor: build(plan, Role::Interactor, builder)?,
            checker: build(plan, Role::Checker, builder)?,
            probe: needs_probe.then(|| Arc::new(Probe::new(&plan.suite))),
            interactor_decides: settings.interactor_decides.unwrap_or(is_alone),
        })
    }
}

/// Most judges supply `testlib.h` themselves, so their test data comes without it.
fn build(plan: &Plan, role: Role, builder: &Builder) -> Result<Option<Program>> {
    plan.build(role, builder).map_err(|error| {
        let message = format!("{error:#}");
        // g++ says the first in any language, and clang the second.
        let is_missing = |line: &str| {
            line.contains(": testlib.h: ") || line.contains("'testlib.h' file not found")
        };
        if !message.lines().any(is_missing) {
            return error;
        }
        anyhow!(
            "the {0} needs testlib.h; get it from https://github.com/MikeMirzayanov/testlib, \
             and put it in the same folder as the {0}'s source file",
            role.name()
        )
    })
}
