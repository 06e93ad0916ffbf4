//! Decides which library items a solution reaches.
//!
//! Paths are resolved through modules and imports much as rustc does it. Types are not inferred,
//! so a method is kept when its type is, and a call of its name might be meant for it.

mod expansion;
mod globs;
mod implied;
mod needs;
pub(super) mod outline;
pub(super) mod reach;
mod receiver;
pub(super) mod resolve;
