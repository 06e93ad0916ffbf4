//! Which files a confined program reaches, as rules for Landlock.

use std::io;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, path_beneath_rules,
};

use crate::confinement::{Confinement, Work};
use crate::run::Job;

/// That of Linux 6.2. Under an older one, a program could still empty any file of the user's.
const VERSION: ABI = ABI::V3;

/// Fails unless the kernel can enforce all of them. A path that does not exist is left out.
pub(super) fn rules(job: &Job, confinement: &Confinement) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(VERSION);
    let rewrite = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    // Never a link, which the judge might follow, nor a device or a pipe.
    let mut write = read | rewrite | AccessFs::MakeReg;
    if confinement.work == Work::Compiling {
        // A solution removes nothing, so that counting its files tells how much it can have written.
        write |= AccessFs::RemoveFile | AccessFs::MakeDir | AccessFs::RemoveDir | AccessFs::Refer;
    }
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(&confinement.readable, read))?
        .add_rules(path_beneath_rules(confinement.writable.iter().chain(&job.folder), write))?
        // Many programs open their streams again, as /dev/stdin and /dev/stdout.
        .add_rules(path_beneath_rules(&job.stdin, AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(&job.stdout, rewrite))?
        .add_rules(path_beneath_rules(["/dev/null"], rewrite))
}

/// For the child, after the fork. It may read its own part of /proc, and no other process's.
pub(super) fn enforce(rules: &RulesetCreated) -> io::Result<()> {
    let own = PathFd::new("/proc/self").map_err(|_| io::Error::last_os_error())?;
    let own = PathBeneath::new(own, AccessFs::ReadFile | AccessFs::ReadDir);
    match rules.try_clone()?.add_rule(own).and_then(RulesetCreated::restrict_self) {
        Ok(status) if status.ruleset == RulesetStatus::FullyEnforced => Ok(()),
        _ => Err(io::Error::from_raw_os_error(libc::ENOTSUP)),
    }
}
