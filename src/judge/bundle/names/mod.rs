//! Decides which library items a solution reaches.
//!
//! Paths are resolved through modules and imports much as rustc does it. Types are not inferred,
//! so a method is kept when its type is, and a method of its name is called anywhere.

mod expansion;
mod needs;
pub(super) mod outline;
pub(super) mod reach;
pub(super) mod resolve;
