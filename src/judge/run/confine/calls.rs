//! Which system calls a confined program may make, as filters for seccomp.
//!
//! What is not listed fails as if the kernel lacked it. So does `clone3`, whose flags a filter cannot
//! see, and for which every C library then takes `clone`.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::sync::LazyLock;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::confinement::Work;

/// These touch only the program itself, its open files, or paths that Landlock checks.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Open files
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_fstatfs,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_getdents64, SYS_copy_file_range, SYS_recvfrom,
    // Paths
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_execve,
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_msync, SYS_mincore, SYS_membarrier,
    // Threads and children
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu,
    SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid,
    // Its own signals
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_rt_sigpending, SYS_sigaltstack, SYS_restart_syscall, SYS_setitimer, SYS_getitimer,
    // Time and waiting
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2,
    // Facts
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getpgid, SYS_getrusage, SYS_uname,
    SYS_sysinfo, SYS_getrandom, SYS_umask,
];

/// Older forms of the same, which ARM64 never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLD_AND_HARMLESS: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_arch_prctl,
];
/// ARM64's `renameat`, for which `libc` has no name with every C library.
#[cfg(target_arch = "aarch64")]
const OLD_AND_HARMLESS: &[c_long] = &[38];

/// A call that the keeper decides on.
#[derive(Clone, Copy)]
pub(super) enum Question {
    NewTask,
    Signal,
    Limit,
    /// Landlock does not guard a file's permissions.
    ChangeMode,
    /// The path is the argument with this index, and the flags follow it.
    Open(usize),
}

pub(super) const QUESTIONS: &[(c_long, Question)] = &[
    (SYS_clone, Question::NewTask),
    (SYS_kill, Question::Signal),
    (SYS_tkill, Question::Signal),
    (SYS_tgkill, Question::Signal),
    (SYS_prlimit64, Question::Limit),
    (SYS_fchmod, Question::ChangeMode),
    (SYS_fchmodat, Question::ChangeMode),
    (SYS_openat, Question::Open(1)),
    #[cfg(target_arch = "x86_64")]
    (SYS_chmod, Question::ChangeMode),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, Question::Open(0)),
    #[cfg(target_arch = "x86_64")]
    (SYS_fork, Question::NewTask),
    #[cfg(target_arch = "x86_64")]
    (SYS_vfork, Question::NewTask),
];

/// A call with no rule always matches. Otherwise one of its rules must.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

pub(super) struct Filters {
    asking: BpfProgram,
    allowing: BpfProgram,
}

pub(super) fn filters(work: Work) -> &'static Filters {
    static COMPILING: LazyLock<Filters> = LazyLock::new(|| Filters::new(Work::Compiling));
    static SOLVING: LazyLock<Filters> = LazyLock::new(|| Filters::new(Work::Solving));
    match work {
        Work::Compiling => &COMPILING,
        Work::Solving => &SOLVING,
    }
}

impl Filters {
    fn new(work: Work) -> Self {
        let is_asked = |question| work == Work::Solving || !matches!(question, Question::Open(_));
        let asked = QUESTIONS.iter().filter(|(_, question)| is_asked(*question));
        let asked = asked.map(|(call, _)| (*call, Vec::new())).collect();
        // seccompiler has no name for the action that asks a listener, so another one stands in.
        let mut asking = compile(asked, SeccompAction::Trace(0), SeccompAction::Allow);
        for instruction in asking.iter_mut().filter(|it| it.k == SECCOMP_RET_TRACE) {
            instruction.k = SECCOMP_RET_USER_NOTIF;
        }
        let refusal = SeccompAction::Errno(ENOSYS as u32);
        Self { asking, allowing: compile(allowed(work), SeccompAction::Allow, refusal) }
    }

    /// From now on, this process's questions wait for whoever holds the returned file.
    pub(super) fn listen(&self) -> io::Result<OwnedFd> {
        let listener = install(&self.asking, SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: the kernel has just made this descriptor, and nothing else owns it.
        Ok(unsafe { OwnedFd::from_raw_fd(listener) })
    }

    pub(super) fn enforce(&self) -> io::Result<()> {
        install(&self.allowing, 0).map(drop)
    }
}

fn allowed(work: Work) -> Rules {
    let questions = QUESTIONS.iter().map(|(call, _)| call);
    let always = HARMLESS.iter().chain(OLD_AND_HARMLESS).chain(questions);
    let mut rules: Rules = always.map(|&call| (call, Vec::new())).collect();

    // Not `F_SETOWN`, which would have the kernel send signals, nor a lock or a larger pipe.
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    rules.insert(SYS_fcntl, one_of(1, &commands));
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    rules.insert(SYS_ioctl, one_of(1, &requests.map(|request| request as c_int)));
    rules.insert(SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME]));
    // Above these numbers lies advice that only root may give.
    rules.insert(SYS_madvise, vec![rule([argument(2, SeccompCmpOp::Lt, MADV_HWPOISON)])]);

    // Java and Rust make such pairs for their own use. Unlike a datagram's, they reach nobody else.
    let pair_of = |kind| {
        rule([
            argument(0, SeccompCmpOp::Eq, AF_UNIX),
            argument(1, SeccompCmpOp::MaskedEq(0xf), kind),
        ])
    };
    rules.insert(SYS_socketpair, vec![pair_of(SOCK_STREAM), pair_of(SOCK_SEQPACKET)]);
    rules.insert(SYS_sendto, vec![rule([is_null(4)])]);

    let namespaces = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC;
    let escapes = namespaces | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    let with_flags = |mask: c_int, flags| argument(0, SeccompCmpOp::MaskedEq(mask as u64), flags);
    match work {
        Work::Solving => {
            rules.retain(|call, _| !matches!(question_of(*call), Some(Question::NewTask)));
            rules.insert(SYS_clone, vec![rule([with_flags(escapes | CLONE_THREAD, CLONE_THREAD)])]);
        }
        Work::Compiling => {
            rules.insert(SYS_clone, vec![rule([with_flags(escapes, 0)])]);
            // Go needs these two. Another mode could fill the disk past the limit on a file's size.
            rules.insert(SYS_flock, Vec::new());
            rules.insert(SYS_fallocate, one_of(1, &[0]));
        }
    }
    rules
}

pub(super) fn question_of(call: c_long) -> Option<Question> {
    QUESTIONS.iter().find(|(number, _)| *number == call).map(|(_, question)| *question)
}

fn argument(index: u8, comparison: SeccompCmpOp, value: c_int) -> SeccompCondition {
    SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value as u64)
        .expect("a call has six arguments")
}

fn is_null(index: u8) -> SeccompCondition {
    SeccompCondition::new(index, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)
        .expect("a call has six arguments")
}

fn rule(conditions: impl Into<Vec<SeccompCondition>>) -> SeccompRule {
    SeccompRule::new(conditions.into()).expect("a rule has a condition")
}

fn one_of(index: u8, values: &[c_int]) -> Vec<SeccompRule> {
    values.iter().map(|&value| rule([argument(index, SeccompCmpOp::Eq, value)])).collect()
}

fn compile(rules: Rules, on_match: SeccompAction, otherwise: SeccompAction) -> BpfProgram {
    let processor = std::env::consts::ARCH.try_into().expect("this module is for two processors");
    let filter = SeccompFilter::new(rules, otherwise, on_match, processor);
    filter.and_then(BpfProgram::try_from).expect("the filter is small, and its actions differ")
}

/// seccompiler's own function cannot ask for a listener.
fn install(filter: &BpfProgram, flags: c_ulong) -> io::Result<RawFd> {
    let program = sock_fprog { len: filter.len() as u16, filter: filter.as_ptr() as *mut _ };
    // SAFETY: `program` describes a live array in the kernel's layout, which the kernel only reads.
    match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) } {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result as RawFd),
    }
}
