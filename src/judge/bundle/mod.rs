//! Turns a solution and the code that it draws on into the one source file that a judge takes.
//!
//! `rust`, `c` and `python` make that file, and a solution in any other language must be one file
//! already. `verify` builds the file alone, and `cases` runs it on the problem's cases.

mod bytes;
mod c;
mod cases;
mod compare;
mod file;
pub(crate) mod judges;
pub(crate) mod output;
mod python;
mod rust;
mod task;
mod verify;

pub(crate) use file::{Bundle, Rejected};
pub(crate) use task::{Recipe, Task};
