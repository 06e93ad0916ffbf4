//! The supervisor's thread that answers a confined program's questions. Without it, they all fail.
//!
//! It decides only by a call's numbers, never by memory, which the program could change afterwards.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use libc::{c_int, seccomp_notif, seccomp_notif_resp};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::calls::{Question, question_of};
use crate::confinement::{Confinement, Opened, Work};

/// In the folder of a solution. Each may be as large as the output limit.
const MOST_FILES: usize = 16;
const MOST_NAMES: usize = 8;
const LONGEST_NAME: usize = 256;
/// Runtimes open many files of their own, all by absolute paths, and few with such an ending.
const DATA_ENDINGS: [&str; 4] = [".in", ".out", ".ans", ".txt"];

/// How many threads and processes a run may start, all told.
fn most_tasks(work: Work) -> usize {
    match work {
        // Go builds its standard library first, with a process and many threads for each package.
        Work::Compiling => 4096,
        Work::Solving => 256,
    }
}

enum Answer {
    Proceed,
    /// Nothing is done, and the call succeeds.
    Pretend,
    Fail(c_int),
}

#[derive(Clone)]
pub(super) struct Keeper {
    work: Work,
    /// Where the program runs.
    folder: PathBuf,
    /// What the program looks for there is its runtime's business, such as Python's `pybuilddir.txt`.
    software: Vec<OsString>,
    opened: Arc<Mutex<Vec<Opened>>>,
}

impl Keeper {
    pub(super) fn new(confinement: &Confinement, folder: PathBuf) -> Self {
        let software = confinement.readable.clone();
        Self { work: confinement.work, folder, software, opened: Arc::default() }
    }

    /// Answers in a thread, until the program and all its children are gone.
    pub(super) fn serve(&self, listener: OwnedFd) -> io::Result<()> {
        let keeper = self.clone();
        let serve = move || {
            let mut tasks_left = most_tasks(keeper.work);
            while is_called(&listener) {
                if let Some(request) = next_request(&listener) {
                    reply(&listener, &request, keeper.answer(&request, &mut tasks_left));
                }
            }
        };
        thread::Builder::new().spawn(serve).map(drop)
    }

    pub(super) fn opened(&self) -> Vec<Opened> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn answer(&self, request: &seccomp_notif, tasks_left: &mut usize) -> Answer {
        let arguments = request.data.args;
        match question_of(request.data.nr.into()) {
            Some(Question::NewTask) if *tasks_left == 0 => Answer::Fail(libc::EAGAIN),
            Some(Question::NewTask) => {
                *tasks_left -= 1;
                Answer::Proceed
            }
            Some(Question::Signal) if is_same_process(arguments[0] as i32, request.pid) => {
                Answer::Proceed
            }
            Some(Question::Limit) => on_limit(arguments),
            Some(Question::ChangeMode) => Answer::Pretend,
            Some(Question::Open(path)) => {
                let flags = arguments[path + 1] as c_int;
                self.note(request.pid, arguments[path], flags);
                if self.has_room_for(flags) { Answer::Proceed } else { Answer::Fail(libc::EMFILE) }
            }
            Some(Question::Signal) | None => Answer::Fail(libc::EPERM),
        }
    }

    /// A file without a name could not be counted.
    fn has_room_for(&self, flags: c_int) -> bool {
        let has_room = || fs::read_dir(&self.folder).is_ok_and(|files| files.count() < MOST_FILES);
        flags & libc::O_TMPFILE != libc::O_TMPFILE && (flags & libc::O_CREAT == 0 || has_room())
    }

    fn note(&self, thread: u32, address: u64, flags: c_int) {
        let Some(path) = string_at(thread, address) else { return };
        let has_ending = DATA_ENDINGS.iter().any(|end| path.ends_with(end));
        let is_software = || self.software.iter().any(|at| Path::new(&path).starts_with(at));
        let is_data = !path.starts_with('/') || (has_ending && !is_software());
        let file = Opened {
            name: path.trim_start_matches("./").to_owned(),
            is_for_writing: flags & libc::O_ACCMODE == libc::O_WRONLY || flags & libc::O_CREAT != 0,
        };
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let is_file = flags & libc::O_DIRECTORY == 0;
        if is_data && is_file && opened.len() < MOST_NAMES && !opened.contains(&file) {
            opened.push(file);
        }
    }
}

/// A program may read its own limits, and set those that the judge does not count on.
fn on_limit([process, resource, new_limit, ..]: [u64; 6]) -> Answer {
    match resource as _ {
        _ if process as i32 != 0 => Answer::Fail(libc::EPERM),
        _ if new_limit == 0 => Answer::Proceed,
        libc::RLIMIT_STACK | libc::RLIMIT_NOFILE | libc::RLIMIT_AS | libc::RLIMIT_DATA => {
            Answer::Proceed
        }
        // A sanitizer gives up if it cannot turn off core dumps, which are off already.
        libc::RLIMIT_CORE => Answer::Pretend,
        _ => Answer::Fail(libc::EPERM),
    }
}

/// False for 0 and below, which stand for whole groups of processes.
fn is_same_process(target: i32, thread: u32) -> bool {
    Path::new(&format!("/proc/{target}/task/{thread}")).exists()
}

fn string_at(thread: u32, address: u64) -> Option<String> {
    let mut bytes = [0; LONGEST_NAME];
    let memory = File::open(format!("/proc/{thread}/mem")).ok()?;
    let length = memory.read_at(&mut bytes, address).ok()?;
    let string = bytes[..length].split(|&byte| byte == 0).next()?;
    Some(String::from_utf8_lossy(string).into_owned())
}

/// Waits for a question. False once nobody is left who could ask one.
fn is_called(listener: &OwnedFd) -> bool {
    let mut watched = libc::pollfd { fd: listener.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer leads to the one live entry that the call is told of.
    while unsafe { libc::poll(&mut watched, 1, -1) } < 0 {}
    watched.revents & (libc::POLLHUP | libc::POLLNVAL) == 0
}

/// `None` if the thread that asked has been interrupted or killed since.
fn next_request(listener: &OwnedFd) -> Option<seccomp_notif> {
    // SAFETY: the request is plain numbers, and the kernel wants them all to be zero.
    let mut request: seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer leads to a live value of the type that this command fills.
    let result =
        unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request) };
    (result == 0).then_some(request)
}

fn reply(listener: &OwnedFd, request: &seccomp_notif, answer: Answer) {
    let mut response = seccomp_notif_resp { id: request.id, val: 0, error: 0, flags: 0 };
    match answer {
        Answer::Proceed => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
        Answer::Pretend => {}
        Answer::Fail(error) => response.error = -error,
    }
    // SAFETY: the pointer leads to a live value of the type that this command reads.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
}

/// For the child, after the fork: hands its listener to the supervisor, and keeps no copy.
pub(super) fn send(socket: &UnixStream, listener: OwnedFd) -> io::Result<()> {
    let files = [listener.as_fd()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&files));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

pub(super) fn receive(socket: &UnixStream) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, flags)?;
    let listener = match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(mut files)) => files.next(),
        _ => None,
    };
    listener.ok_or(io::ErrorKind::UnexpectedEof.into())
}
