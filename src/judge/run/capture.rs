//! Drains a program's stderr, so that debug output neither blocks it nor counts against a limit.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStderr};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::language::c::UNDEFINED_BEHAVIOUR;
use crate::text::escape_lines;

/// How many bytes are kept of the start, and of the end.
const KEPT: usize = 4096;

/// How many bytes at the end are searched for the report of a crash, which can have long frames.
const SEARCHED: usize = 256 << 10;

/// How long a pipe may stay open after its program is gone, held by a child that got away.
pub(super) const LINGER: Duration = Duration::from_secs(2);

/// What is kept of a program's stderr.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stderr {
    /// The start and the end, escaped.
    pub(crate) ends: String,
    /// If that is not all: much more of the end, after what a sanitizer has said before it.
    longer: String,
}

impl Stderr {
    pub(super) fn read(mut stream: impl Read) -> Self {
        let (mut start, mut end, mut reports) = (Vec::new(), Vec::new(), Vec::new());
        let mut buffer = [0; 4 * KEPT];
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            start.extend(&buffer[..length.min(KEPT - start.len())]);
            end.extend(&buffer[..length]);
            if end.len() > 2 * SEARCHED {
                let whole_lines = end[..SEARCHED].iter().rposition(|&byte| byte == b'\n');
                let cut = whole_lines.map_or(SEARCHED, |newline| newline + 1);
                let dropped = String::from_utf8_lossy(&end[..cut]).into_owned();
                if reports.len() < KEPT && dropped.contains(UNDEFINED_BEHAVIOUR) {
                    let lines = dropped.split_inclusive('\n');
                    reports.extend(
                        lines.filter(|it| it.contains(UNDEFINED_BEHAVIOUR)).flat_map(str::bytes),
                    );
                }
                end.drain(..cut);
            }
        }
        if end.len() <= 2 * KEPT {
            return Self { ends: escape_lines(end), longer: String::new() };
        }
        let ends = escape_lines([&start, "…\n…".as_bytes(), &end[end.len() - KEPT..]].concat());
        // Escaped only where it is used, since most of it never is.
        Self { ends, longer: String::from_utf8_lossy(&[reports, end].concat()).into_owned() }
    }

    /// The text in which the report of a crash would be. It is **not** escaped.
    pub(crate) fn searchable(&self) -> &str {
        if self.longer.is_empty() { &self.ends } else { &self.longer }
    }
}

/// Hands on to the judge's own stderr all that is read through it.
struct Echo(ChildStderr);

impl Read for Echo {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        let _ = io::stderr().write_all(&buffer[..length]);
        Ok(length)
    }
}

pub(super) struct Capture {
    /// The pipe, until a thread takes it.
    pipe: Option<ChildStderr>,
    drained: Option<Receiver<Stderr>>,
}

impl Capture {
    /// Reads nothing yet. Most runs end before the pipe is full, and are spared the cost of a thread.
    pub(super) fn new(child: &mut Child) -> Self {
        Self { pipe: child.stderr.take(), drained: None }
    }

    /// Keeps the pipe empty from now on.
    pub(super) fn drain(&mut self) {
        if let Some(pipe) = self.pipe.take() {
            self.read_in_thread(pipe);
        }
    }

    /// Like [`Self::drain`], but the user sees it too.
    pub(super) fn pass_through(&mut self) {
        if let Some(pipe) = self.pipe.take() {
            self.read_in_thread(Echo(pipe));
        }
    }

    fn read_in_thread(&mut self, stream: impl Read + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(Stderr::read(stream)));
        self.drained = Some(receiver);
    }

    /// Call once the program has ended. Unless all its children have too, call [`Self::drain`] first.
    pub(super) fn finish(self) -> Stderr {
        let drained = || self.drained?.recv_timeout(LINGER).ok();
        self.pipe.map(Stderr::read).or_else(drained).unwrap_or_default()
    }
}

/// The start and the end of a stream of any length, escaped.
pub(crate) fn both_ends(mut stream: impl Read) -> String {
    let mut kept = Vec::new();
    let mut cut = false;
    let mut buffer = [0; 4 * KEPT];
    while let Ok(length @ 1..) = stream.read(&mut buffer) {
        kept.extend(&buffer[..length]);
        if kept.len() > 2 * KEPT {
            kept.drain(KEPT..kept.len() - KEPT);
            cut = true;
        }
    }
    if cut {
        kept.splice(KEPT..KEPT, "…\n…".bytes());
    }
    escape_lines(kept)
}
