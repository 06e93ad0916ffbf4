//! The animation on a pseudo-terminal.

use crate::{open_maze, root, sample};
use rustix::process::{kill_process, Pid, Signal};
use rustix::pty::{ioctl_tiocgptpeer, openpt, unlockpt, OpenptFlags};
use rustix::termios::{tcgetattr, tcsetwinsize, LocalModes, Winsize};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command};

const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const DOWN: &str = "\x1b[B";
const UP: &str = "\x1b[A";

fn start(grid: &Path, args: &[&str], (rows, cols): (u16, u16)) -> (Child, BufReader<File>) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let ours = openpt(flags).unwrap();
    unlockpt(&ours).unwrap();
    tcsetwinsize(&ours, Winsize { ws_row: rows, ws_col: cols, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    let mut command = Command::new(assert_cmd::cargo::cargo_bin("ripple-view"));
    command.arg(grid).args(args).env_clear().env("TERM", "xterm-256color");
    command.stdin(ioctl_tiocgptpeer(&ours, flags).unwrap());
    let child = command.stdout(ioctl_tiocgptpeer(&ours, flags).unwrap()).spawn().unwrap();
    (child, BufReader::new(ours.into()))
}

/// Waits for the next drawing, which ends by showing the cursor, and returns its text.
fn next_drawing(screen: &mut BufReader<File>) -> String {
    let mut bytes = Vec::new();
    while !bytes.ends_with(b"\x1b[?25h") {
        assert!(screen.read_until(b'h', &mut bytes).unwrap() > 0);
    }
    anstream::adapter::strip_str(&String::from_utf8(bytes).unwrap()).to_string().replace('\r', "")
}

fn press(screen: &mut BufReader<File>, key: &str) -> String {
    screen.get_mut().write_all(key.as_bytes()).unwrap();
    next_drawing(screen)
}

fn echoes(screen: &BufReader<File>) -> bool {
    tcgetattr(screen.get_ref()).unwrap().local_modes.contains(LocalModes::ECHO)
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
            let (mut child, screen) = start(file.path(), &["--speed", "100"], (rows, cols));
            let output = rest(screen);
            assert!(child.wait().unwrap().success());
            let plain = |frame| anstream::adapter::strip_str(frame).to_string();
            let frames: Vec<_> = output.split("\x1b[H").skip(1).map(plain).collect();
            for frame in &frames {
                assert!(frame.lines().count() < rows.into(), "{frame}");
                assert!(frame.lines().all(|line| line.chars().count() < cols.into()), "{frame}");
            }
            assert!(frames[1].contains("in the queue"));
            assert!(frames[1].contains("queue: ("));
            assert!(frames.last().unwrap().contains(&format!("{} steps from", 2 * side - 2)));
        }
    }
}

#[test]
fn ctrl_c_and_signals_leave_the_terminal_as_it_was() {
    for signal in [None, Some(Signal::INT), Some(Signal::TERM)] {
        let (mut child, mut screen) = start(&sample("maze"), &["--paused"], (24, 80));
        next_drawing(&mut screen);
        assert!(!echoes(&screen));
        match signal {
            Some(signal) => kill_process(Pid::from_child(&child), signal).unwrap(),
            None => screen.get_mut().write_all(b"\x03").unwrap(),
        }
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(echoes(&screen));
        assert_eq!(rest(screen), "", "nothing may follow the drawing that showed the cursor");
    }
}

#[test]
fn each_step_shows_a_row_of_the_guides_table() {
    let guide = fs::read_to_string(root().join("docs/guide.md")).unwrap();
    let rows: Vec<_> = guide.lines().filter(|line| line.starts_with("| (")).collect();
    assert_eq!(rows.len(), 17);

    let (mut child, mut screen) = start(&sample("maze"), &["--paused"], (24, 80));
    next_drawing(&mut screen);
    assert!(press(&mut screen, RIGHT).contains("started with (2,2)\nqueue: (2,2)\n"));
    // The viewer stops when the target enters the queue, which is one row before the table does.
    for row in &rows[..16] {
        let parts: Vec<_> = row.split('|').map(str::trim).collect();
        let [_, taken, steps, added, queue, _] = parts[..] else { panic!("{row}") };
        let added = if added.starts_with('(') { added } else { "nothing" };
        let drawing = press(&mut screen, RIGHT);
        assert!(drawing.contains(&format!("took {taken} at {steps} step")), "{row}\n{drawing}");
        assert!(drawing.contains(&format!("added {added}\nqueue: {queue}\n")), "{row}\n{drawing}");
    }
    assert!(press(&mut screen, RIGHT).contains("tracing the path back"));
    assert!(press(&mut screen, "q").contains("11 steps from (2,2) to (4,3)"));
    assert!(child.wait().unwrap().success() && echoes(&screen));
}

#[test]
fn keys_pause_and_go_back_and_forth() {
    // At this speed the first frame would stay for over a minute.
    let (mut child, mut screen) = start(&sample("maze"), &["--speed", "0.01"], (24, 80));
    assert!(next_drawing(&mut screen).contains("Space: pause"));
    let first = press(&mut screen, " ");
    assert!(first.contains("Space: play"));
    assert_eq!(press(&mut screen, LEFT), first);

    let levels = [DOWN; 5].map(|key| press(&mut screen, key));
    assert!(
        levels[3].contains("queue: (0,3) (0,1)\n") && levels[4].contains("queue: (0,4) (0,0)\n")
    );
    assert!(press(&mut screen, LEFT).contains("queue: (0,1) (0,4)\n"));
    assert_eq!(press(&mut screen, UP), levels[3]);
    assert!(press(&mut screen, " ").contains("Space: pause"));
    press(&mut screen, "q");
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_queue_runs_empty_between_regions() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "..#.").unwrap();
    let (mut child, mut screen) = start(file.path(), &["--paused"], (24, 80));
    next_drawing(&mut screen);
    for expected in [
        "filling region 1\nstarted with (0,0)\nqueue: (0,0)\n",
        "took (0,0), added (0,1)\nqueue: (0,1)\n",
        "took (0,1), added nothing\nqueue: empty\n",
        "filling region 2\nstarted with (0,3)\nqueue: (0,3)\n",
        "took (0,3), added nothing\nqueue: empty\n",
        "2 regions",
        "2 regions",
    ] {
        let drawing = press(&mut screen, RIGHT);
        assert!(drawing.contains(expected), "{expected}\n{drawing}");
    }
    press(&mut screen, " ");
    assert!(child.wait().unwrap().success());
}

#[test]
fn unusual_searches_play_to_their_answer() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (grid, flags, answer) in [
        ("##", &[][..], "0 regions"),
        ("S#T", &[], "no path"),
        ("S.T", &["--to", "0,0"], "0 steps"),
        ("#.T", &["--from", "0,0"], "2 steps"),
        ("S..\n...\n..T", &["--diagonals"], "2 steps"),
    ] {
        fs::write(&file, grid).unwrap();
        let (mut child, screen) =
            start(file.path(), &[flags, &["--speed", "100"]].concat(), (24, 80));
        let output = rest(screen);
        assert!(child.wait().unwrap().success() && output.contains(answer), "{grid}: {output}");
    }
}
