//! Plays an animation on a terminal, and follows the keys that pause it and step through it.

use crate::keyboard::{Command, Keyboard};
use crate::scene::Scene;
use crate::screen::Screen;
use crate::status::Mode;
use crate::timeline::Timeline;
use anstream::{AutoStream, ColorChoice};
use ripple::{Cell, Result};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};
use terminal_size::{terminal_size, Height, Width};

pub fn can_animate() -> bool {
    io::stdout().is_terminal() && AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Plays the scene, and leaves room below it for `notes`. Returns false if Ctrl-C cut it short.
pub fn play(scene: &Scene, speed: f64, first_mode: Mode, notes: &[String]) -> Result<bool> {
    let mut screen = Screen::fit(scene, window(), notes);
    let timeline = Timeline::new(&screen.animation);
    let keyboard = Keyboard::open()?;
    let mut mode = if keyboard.has_keys { first_mode } else { Mode::WithoutKeys };
    let mut out = anstream::stdout();
    // Scrolls what was on the screen into the history, where it can still be read.
    write!(out, "{}", "\n".repeat(screen.window.0 - 1))?;

    let mut position = 0;
    loop {
        if window() != screen.window {
            screen = Screen::fit(scene, window(), notes);
        }
        let seconds = screen.animation.seconds(timeline.frame(position)) / speed;
        let next_frame_at = Instant::now() + Duration::from_secs_f64(seconds);
        out.write_all(screen.draw(&timeline, position, mode).as_bytes())?;
        out.flush()?;
        if position == timeline.end() && mode != Mode::Paused {
            return Ok(true);
        }

        let deadline = (mode != Mode::Paused).then_some(next_frame_at);
        (position, mode) = match keyboard.wait(deadline)? {
            None => (timeline.next_frame(position), mode),
            Some(Command::PauseOrPlay) if mode == Mode::Paused => (position, Mode::Playing),
            Some(Command::PauseOrPlay) => (position, Mode::Paused),
            Some(Command::NextStep) => (timeline.end().min(position + 1), Mode::Paused),
            Some(Command::PreviousStep) => (position.saturating_sub(1), Mode::Paused),
            Some(Command::NextLevel) => (timeline.next_level(position), Mode::Paused),
            Some(Command::PreviousLevel) => (timeline.previous_level(position), Mode::Paused),
            Some(Command::Quit) => (timeline.end(), Mode::Playing),
            Some(Command::Redraw) => (position, mode),
            Some(Command::Interrupt) => return Ok(false),
        };
    }
}

fn window() -> Cell {
    terminal_size().map_or((24, 80), |(Width(cols), Height(rows))| (rows.into(), cols.into()))
}
