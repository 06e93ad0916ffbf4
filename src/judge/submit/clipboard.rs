//! Copies text with the system's own tool, which keeps it available after the judge has exited.

use std::io::{self, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

/// Wayland, X11 twice, macOS, and Windows with its Linux subsystem. Each fails where it is of no use.
const TOOLS: [&[&str]; 5] = [
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["pbcopy"],
    &["clip.exe"],
];

/// Returns whether some clipboard took the text.
pub(crate) fn copy(text: &str) -> bool {
    TOOLS.iter().any(|tool| offer(tool, text).unwrap_or(false))
}

fn offer(tool: &[&str], text: &str) -> io::Result<bool> {
    let mut input = tempfile::tempfile()?;
    if tool[0] == "clip.exe" {
        input.write_all(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())?;
    } else {
        input.write_all(text.as_bytes())?;
    }
    input.rewind()?;
    // A tool leaves a process behind to serve the text, which must not hold our output open.
    let mut child = Command::new(tool[0])
        .args(&tool[1..])
        .stdin(input)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    // One that waits for a display that is gone is given up after ten seconds.
    for _ in 0..1000 {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill()?;
    child.wait().map(|_| false)
}
