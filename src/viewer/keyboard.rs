//! The keys that steer the animation. They come from the terminal, even if the grid came by a pipe.

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use ripple::Result;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// How soon a signal is noticed while waiting for a key.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub enum Command {
    PauseOrPlay,
    NextStep,
    PreviousStep,
    NextLevel,
    PreviousLevel,
    Quit,
    /// Ctrl-C, or a signal to stop.
    Interrupt,
    /// The window has a new size.
    Redraw,
}

/// While this lives, the terminal hands over each key at once and does not echo it.
pub struct Keyboard {
    /// False if the program has no terminal to read from.
    pub has_keys: bool,
    signals: Receiver<()>,
}

impl Keyboard {
    pub fn open() -> Result<Self> {
        let (sender, signals) = mpsc::channel();
        ctrlc::set_handler(move || sender.send(()).unwrap_or_default())?;
        Ok(Keyboard { has_keys: enable_raw_mode().is_ok(), signals })
    }

    /// The next command, or `None` once `deadline` has passed.
    pub fn wait(&self, deadline: Option<Instant>) -> Result<Option<Command>> {
        loop {
            if self.signals.try_recv().is_ok() {
                return Ok(Some(Command::Interrupt));
            }
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            // With no time at all, `poll` would not look for a key.
            let pause = left.unwrap_or(SIGNAL_DELAY).clamp(Duration::from_millis(1), SIGNAL_DELAY);
            if !self.has_keys {
                std::thread::sleep(pause);
            } else if event::poll(pause)? {
                if let Some(command) = command(event::read()?) {
                    return Ok(Some(command));
                }
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(None);
            }
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // If this fails, the terminal is gone.
        let _ = disable_raw_mode();
    }
}

fn command(event: Event) -> Option<Command> {
    match event {
        Event::Key(key) if !key.is_release() => command_of_key(key),
        Event::Resize(..) => Some(Command::Redraw),
        _ => None,
    }
}

fn command_of_key(key: KeyEvent) -> Option<Command> {
    match key.code {
        KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => Some(Command::Interrupt),
        KeyCode::Char(' ') => Some(Command::PauseOrPlay),
        KeyCode::Right | KeyCode::Enter => Some(Command::NextStep),
        KeyCode::Left => Some(Command::PreviousStep),
        KeyCode::Down => Some(Command::NextLevel),
        KeyCode::Up => Some(Command::PreviousLevel),
        KeyCode::Char('q' | 'Q') | KeyCode::Esc => Some(Command::Quit),
        _ => None,
    }
}
