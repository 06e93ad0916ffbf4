//! Confines a program on Linux, without root.
//!
//! Landlock decides which files it reaches. A seccomp filter refuses every system call that a
//! contest program has no use for, and so the network. A few calls are put to a thread of the
//! supervisor, which counts new threads and files, keeps signals within a process, and notes what is opened.

mod calls;
mod files;
mod keeper;

use std::io;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};

use self::keeper::Keeper;
use super::Job;
use crate::confinement::{Confinement, Opened};

/// The supervisor's side of one confined run.
pub(super) struct Guard {
    /// The child sends its listener through this socket.
    socket: UnixStream,
    keeper: Keeper,
}

impl Guard {
    /// Makes `command` confine itself before it becomes the program. The job's files must exist.
    pub(super) fn new(command: &mut Command, job: &Job, confinement: &Confinement) -> Result<Self> {
        let rules = files::rules(job, confinement)
            .context("this system lacks Landlock as Linux 6.2 has it, or has it turned off")?;
        let filters = calls::filters(confinement.work);
        let (socket, childs_socket) = UnixStream::pair()?;
        let confine = move || {
            close_inherited_files()?;
            files::enforce(&rules)?;
            keeper::send(&childs_socket, filters.listen()?)?;
            filters.enforce()
        };
        // SAFETY: the closure makes only system calls, which are allowed after a fork.
        unsafe { command.pre_exec(confine) };
        let folder = job.folder.clone().unwrap_or_default();
        Ok(Self { socket, keeper: Keeper::new(confinement, folder.into()) })
    }

    /// Call it as soon as the program has started, which waits for this at its first question.
    pub(super) fn watch(&self) -> Result<()> {
        let listener = keeper::receive(&self.socket).context("cannot watch a confined program")?;
        Ok(self.keeper.serve(listener)?)
    }

    pub(super) fn opened(&self) -> Vec<Opened> {
        self.keeper.opened()
    }
}

/// Whatever the user's shell has left open closes when the program starts.
fn close_inherited_files() -> io::Result<()> {
    // SAFETY: this call takes no pointer.
    let result =
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
