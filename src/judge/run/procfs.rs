//! Looks at running processes through Linux's `/proc`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use libc::pid_t;

use super::Usage;

/// A process and all its descendants, as they are now.
pub(super) struct Tree(Vec<(pid_t, Stat)>);

impl Tree {
    pub(super) fn of(root: pid_t) -> Self {
        let mut processes = Vec::new();
        let mut pending = vec![root];
        while let Some(pid) = pending.pop() {
            if let Some(stat) = Stat::of(pid) {
                processes.push((pid, stat));
                pending.extend(children(pid));
            }
        }
        Self(processes)
    }

    pub(super) fn usage(&self, (ticks_a_second, page): (u64, u64)) -> Usage {
        let ticks: u64 = self.0.iter().map(|(_, stat)| stat.ticks).sum();
        let memory = match &self.0[..] {
            [(_, alone)] => alone.pages * page,
            // After a fork they share pages, each of which must count once.
            several => several
                .iter()
                .map(|(pid, stat)| proportional_bytes(*pid).unwrap_or(stat.pages * page))
                .sum(),
        };
        Usage {
            cpu: Duration::from_millis(ticks * 1000 / ticks_a_second),
            memory,
            ..Usage::default()
        }
    }

    /// Whether one of its threads has a core, or waits for nothing but a core.
    pub(super) fn is_ready_to_run(&self) -> bool {
        self.0.iter().any(|(pid, stat)| stat.is_ready || ready_threads(*pid) > 0)
    }
}

/// How many threads of a process have a core, or wait for nothing but a core.
pub(super) fn ready_threads(pid: pid_t) -> usize {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let stats = threads.filter_map(|thread| Stat::read(&thread.path().join("stat")));
    stats.filter(|stat| stat.is_ready).count()
}

/// The resident memory, in which a page that n processes share counts as one nth.
fn proportional_bytes(pid: pid_t) -> Option<u64> {
    match fs::read_to_string(format!("/proc/{pid}/smaps_rollup")) {
        Ok(sums) => Some(kib_after(&sums, "\nPss:").unwrap_or(0) << 10),
        // It has just ended.
        Err(error) if error.raw_os_error() == Some(libc::ESRCH) || Stat::of(pid).is_none() => {
            Some(0)
        }
        Err(_) => None,
    }
}

fn kib_after(text: &str, label: &str) -> Option<u64> {
    text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

/// The size of the main thread's stack.
pub(super) fn stack_bytes(pid: pid_t) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(kib_after(&status, "VmStk:")? << 10)
}

/// Whether a process waits for a pipe. Its children tell first, as it may only be waiting for them.
/// `None` if none is seen to sleep.
pub(super) fn waits_for_pipe(pid: pid_t) -> Option<bool> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    // `wchan` names the function of the kernel in which a thread sleeps.
    let places = threads.flat_map(|thread| fs::read_to_string(thread.path().join("wchan")));
    let own =
        places.filter(|place| place != "0").map(|it| it.contains("pipe") || it.contains("poll"));
    children(pid).into_iter().filter_map(waits_for_pipe).min().or_else(|| own.max())
}

/// Quick, but may miss a child that is being born or adopted.
fn children(pid: pid_t) -> Vec<pid_t> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_whitespace().flat_map(str::parse).collect()
}

/// Slow, but misses none: it looks at every process on the machine.
pub(super) fn own_children() -> Vec<pid_t> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let own = u64::from(std::process::id());
    pids.filter(|&pid| Stat::of(pid).is_some_and(|stat| stat.parent == own)).collect()
}

struct Stat {
    is_ready: bool,
    parent: u64,
    /// User and system time, with that of the children it has waited for.
    ticks: u64,
    pages: u64,
}

impl Stat {
    fn of(pid: pid_t) -> Option<Self> {
        Self::read(format!("/proc/{pid}/stat").as_ref())
    }

    fn read(file: &Path) -> Option<Self> {
        let line = fs::read(file).ok()?;
        // The second field is the program's name in brackets, and may hold any byte.
        let after_name = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        // Numbered as in `man proc_pid_stat`.
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            is_ready: fields.first() == Some(&"R"),
            parent: field(4)?,
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            pages: field(24)?,
        })
    }
}
