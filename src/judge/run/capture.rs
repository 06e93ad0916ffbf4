//! Drains a program's stderr, so that debug output neither blocks it nor counts against a limit.

use std::io::Read;
use std::process::{Child, ChildStderr};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::text::escape_lines;

/// How many bytes are kept of the start, and of the end.
const KEPT: usize = 4096;

/// How long a pipe may stay open after its program is gone, held by a child that got away.
pub(super) const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Capture {
    /// The pipe, until a thread takes it.
    pipe: Option<ChildStderr>,
    drained: Option<Receiver<String>>,
}

impl Capture {
    /// Reads nothing yet. Most runs end before the pipe is full, and are spared the cost of a thread.
    pub(super) fn new(child: &mut Child) -> Self {
        Self { pipe: child.stderr.take(), drained: None }
    }

    /// Keeps the pipe empty from now on.
    pub(super) fn drain(&mut self) {
        if let Some(pipe) = self.pipe.take() {
            let (sender, receiver) = mpsc::channel();
            thread::spawn(move || sender.send(both_ends(pipe)));
            self.drained = Some(receiver);
        }
    }

    /// Call once the program has ended. Unless all its children have too, call [`Self::drain`] first.
    pub(super) fn finish(self) -> String {
        let drained = || self.drained?.recv_timeout(LINGER).ok();
        self.pipe.map(both_ends).or_else(drained).unwrap_or_default()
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
