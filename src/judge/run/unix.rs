//! Starting, measuring and killing processes on Linux and macOS. The macOS side is untested.

use std::io::{self, Read};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

use libc::{c_int, pid_t};

use super::{Exit, Job, Start, Usage};

/// The socket that the signal handler writes to.
static ALARM: AtomicI32 = AtomicI32::new(-1);

extern "C" fn ring(_: c_int) {
    // SAFETY: `write` is allowed in a signal handler, and the byte outlives the call.
    unsafe { libc::write(ALARM.load(Relaxed), [0u8].as_ptr().cast(), 1) };
}

/// Lets the supervisor sleep, yet wake the moment that a child exits.
pub(super) struct Watcher(UnixStream);

impl Watcher {
    pub(super) fn new() -> io::Result<Self> {
        let (bell, alarm) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        alarm.set_nonblocking(true)?;
        ALARM.store(alarm.into_raw_fd(), Relaxed);
        // A signal meant for every `judge` must not end the supervisor before it has cleaned up.
        for signal in [libc::SIGCHLD, libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // SAFETY: the handler only calls `write`.
            unsafe { libc::signal(signal, ring as *const () as libc::sighandler_t) };
        }
        // Orphans become our children, so even one that left its process group can be found.
        // SAFETY: this call takes no pointer.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong)
        };
        Ok(Self(bell))
    }

    /// Sleeps for at most `time`. Returns false if the judge has closed our stdin.
    pub(super) fn pause(&self, time: Duration) -> bool {
        let mut watched = [libc::STDIN_FILENO, self.0.as_raw_fd()].map(|fd| libc::pollfd {
            fd,
            events: libc::POLLIN,
            revents: 0,
        });
        // SAFETY: the array holds the two entries that the call is told of.
        unsafe { libc::poll(watched.as_mut_ptr(), 2, time.as_millis() as c_int) };
        let _ = (&self.0).read(&mut [0; 64]);
        watched[0].revents == 0
    }
}

fn set_stack_limit(bytes: u64) {
    let most = if cfg!(target_os = "macos") { 63 << 20 } else { bytes };
    set_limit(libc::RLIMIT_STACK as _, bytes.min(most));
}

/// The most stack that a program can be given, where `ulimit -s` has set that for good.
pub(super) fn stack_ceiling() -> Option<u64> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer leads to a live `rlimit`.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    (limit.rlim_max != libc::RLIM_INFINITY).then_some(limit.rlim_max as _)
}

/// A JVM or Go reserves far more addresses than a shell's `ulimit -v` may allow, even to compile.
/// The judge limits the memory that a solution really uses.
pub(crate) fn lift_address_limits() {
    set_limit(libc::RLIMIT_AS as _, u64::MAX);
    set_limit(libc::RLIMIT_DATA as _, u64::MAX);
}

/// Sets one of this process's limits, as far as it may.
fn set_limit(resource: c_int, value: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a pointer to a live `rlimit`.
    unsafe {
        libc::getrlimit(resource as _, &mut limit);
        limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
        libc::setrlimit(resource as _, &limit);
    }
}

/// For a program that no supervisor starts.
pub(super) fn give_stack(command: &mut Command, bytes: u64) {
    let set_limits = move || {
        set_stack_limit(bytes);
        set_limit(libc::RLIMIT_CORE as _, 0);
        Ok(())
    };
    // SAFETY: the closure makes only system calls, which are allowed after a fork.
    unsafe { command.pre_exec(set_limits) };
}

/// A child at the head of a process group of its own.
pub(super) struct Process {
    pub(super) child: Child,
    is_reaped: bool,
}

impl Process {
    pub(super) fn spawn(mut command: Command, job: &Job) -> io::Result<Self> {
        let limits = &job.limits;
        // The supervisor takes the limits itself and hands them down: without a fork, nothing can
        // be set in the child.
        set_stack_limit(limits.memory);
        // One byte more, so that the size of the file shows that the limit was passed.
        set_limit(libc::RLIMIT_FSIZE as _, limits.output + 1);
        set_limit(libc::RLIMIT_CORE as _, 0);
        if job.start == Start::Exact {
            // SAFETY: the closure does nothing. Having one is what makes `spawn` fork.
            unsafe { command.pre_exec(|| Ok(())) };
        }
        if !job.is_attached {
            command.process_group(0);
        }
        let process = Self { child: command.spawn()?, is_reaped: false };
        // Only a backstop for when the supervisor is killed: this limit fires early.
        #[cfg(target_os = "linux")]
        {
            let seconds = (limits.cpu.as_secs() + 3) as libc::rlim_t;
            let limit = libc::rlimit { rlim_cur: seconds, rlim_max: seconds };
            // SAFETY: the first pointer leads to a live `rlimit`, and the second may be null.
            unsafe { libc::prlimit(process.pid(), libc::RLIMIT_CPU, &limit, std::ptr::null_mut()) };
        }
        Ok(process)
    }

    fn pid(&self) -> pid_t {
        self.child.id() as pid_t
    }

    /// Once the process has ended, kills the rest of its group and tells what it used.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<(Exit, Usage)>> {
        let ended = try_reap(self.pid())?;
        if ended.is_some() {
            kill(-self.pid());
            self.is_reaped = true;
        }
        Ok(ended)
    }

    /// What the process and its descendants use now. Only Linux can tell.
    pub(super) fn sample(&self) -> Usage {
        #[cfg(target_os = "linux")]
        return super::procfs::Tree::of(self.pid()).usage(units());
        #[cfg(not(target_os = "linux"))]
        Usage::default()
    }

    pub(super) fn kill(&mut self) {
        if !self.is_reaped {
            kill(-self.pid());
            kill(self.pid());
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Kills every process that is left, and tells what they used.
pub(super) fn sweep() -> Usage {
    let mut total = Usage::default();
    // Ends with an error when no child is left, which is almost always at once.
    while let Ok(ended) = try_reap(-1) {
        if let Some((_, usage)) = ended {
            total.cpu += usage.cpu;
            total.memory = total.memory.max(usage.memory);
            continue;
        }
        #[cfg(target_os = "linux")]
        if super::procfs::own_children().into_iter().filter(|&pid| kill(pid)).count() == 0 {
            break;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    total
}

/// A negative `pid` names a process group. Returns whether the signal was sent.
fn kill(pid: pid_t) -> bool {
    // SAFETY: this call takes no pointer.
    unsafe { libc::kill(pid, libc::SIGKILL) == 0 }
}

fn try_reap(pid: pid_t) -> io::Result<Option<(Exit, Usage)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers lead to live values.
    match unsafe { libc::wait4(pid, &mut status, libc::WNOHANG, &mut used) } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => {
            let time =
                |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
            let usage = Usage {
                cpu: time(used.ru_utime) + time(used.ru_stime),
                memory: used.ru_maxrss as u64 * unit,
                ..Usage::default()
            };
            Ok(Some((ExitStatus::from_raw(status).into(), usage)))
        }
    }
}

/// The clock ticks in a second and the bytes in a page: the units of `/proc`.
#[cfg(target_os = "linux")]
fn units() -> (u64, u64) {
    // SAFETY: these calls take no pointer.
    unsafe { (libc::sysconf(libc::_SC_CLK_TCK) as u64, libc::sysconf(libc::_SC_PAGESIZE) as u64) }
}
