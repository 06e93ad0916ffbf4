//! Says on a terminal that Ctrl-C has stopped the command.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

/// The end of the message. It is taken when it is said, since two threads may notice the Ctrl-C.
static OUTCOME: Mutex<Option<&str>> = Mutex::new(Some(""));

pub(super) fn say() {
    let mut outcome = OUTCOME.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(outcome) = outcome.take().filter(|_| io::stderr().is_terminal()) {
        // The terminal may be gone, and the judge must exit all the same.
        let _ = writeln!(io::stderr(), "\nstopped{outcome}");
    }
}

/// Runs `step`. If Ctrl-C comes meanwhile, the message ends in `outcome`.
pub(super) fn meaning<T>(outcome: &'static str, step: impl FnOnce() -> T) -> T {
    let set = |text| {
        let mut current = OUTCOME.lock().unwrap_or_else(PoisonError::into_inner);
        *current = current.and(Some(text));
    };
    set(outcome);
    let result = step();
    set("");
    result
}
