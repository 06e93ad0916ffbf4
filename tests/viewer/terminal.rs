//! The animation on a pseudo-terminal.

use crate::{open_maze, sample};
use rustix::process::{kill_process, Pid, Signal};
use rustix::pty::{ioctl_tiocgptpeer, openpt, unlockpt, OpenptFlags};
use rustix::termios::{tcsetwinsize, Winsize};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command};

fn start(grid: &Path, speed: &str, (rows, cols): (u16, u16)) -> (Child, BufReader<File>) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let ours = openpt(flags).unwrap();
    unlockpt(&ours).unwrap();
    tcsetwinsize(&ours, Winsize { ws_row: rows, ws_col: cols, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    let mut command = Command::new(assert_cmd::cargo::cargo_bin("ripple-view"));
    command.arg(grid).args(["--speed", speed]).env_clear().env("TERM", "xterm-256color");
    let child = command.stdout(ioctl_tiocgptpeer(&ours, flags).unwrap()).spawn().unwrap();
    (child, BufReader::new(ours.into()))
}

fn rest(mut screen: impl Read) -> String {
    let mut bytes = Vec::new();
    // Linux reports the end of a pseudo-terminal as an error.
    let _ = screen.read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn every_frame_fits_the_window() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for side in [2, 6, 10, 19, 38, 45, 300] {
        fs::write(&file, open_maze(side)).unwrap();
        for (rows, cols) in [(24, 80), (60, 50)] {
            let (mut child, screen) = start(file.path(), "100", (rows, cols));
            let output = rest(screen);
            assert!(child.wait().unwrap().success());
            let plain = |frame| anstream::adapter::strip_str(frame).to_string();
            let frames: Vec<_> = output.split("\x1b[H").skip(1).map(plain).collect();
            for frame in &frames {
                assert!(frame.lines().count() < rows.into(), "{frame}");
                assert!(frame.lines().all(|line| line.chars().count() < cols.into()), "{frame}");
            }
            assert!(frames[1].contains("in the queue"));
            assert!(frames.last().unwrap().contains(&format!("{} steps from", 2 * side - 2)));
        }
    }
}

#[test]
fn ctrl_c_leaves_the_cursor_shown() {
    let (mut child, mut screen) = start(&sample("maze"), "0.01", (24, 80));
    screen.read_until(b'S', &mut Vec::new()).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = rest(screen);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(output.trim_end().ends_with("\x1b[?25h") && !output.contains("11 steps"), "{output:?}");
}
