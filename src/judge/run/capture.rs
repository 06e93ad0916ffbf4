//! Drains a program's stderr, so that debug output neither blocks it nor counts against a limit.

use std::io::Read;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::text::escape_lines;

/// How many bytes are kept of the start, and of the end.
const KEPT: usize = 4096;

/// How long a pipe may stay open after its program is gone, held by a child that got away.
pub(super) const LINGER: Duration = Duration::from_secs(2);

pub(crate) struct Capture(Receiver<String>);

impl Capture {
    pub(crate) fn start(stream: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(both_ends(stream)));
        Self(receiver)
    }

    /// Call once the program has ended.
    pub(crate) fn finish(self) -> String {
        self.0.recv_timeout(LINGER).unwrap_or_default()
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
