//! What a program that is not trusted may reach. `run/confine` holds it to that.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

/// Beyond what is listed here, it has only its streams and the folder that it runs in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Confinement {
    pub(crate) work: Work,
    /// The files and folders that it may read and execute.
    pub(crate) readable: Vec<OsString>,
    pub(crate) writable: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Work {
    /// It may start processes, and make folders.
    Compiling,
    /// It may start only threads, and make only files.
    Solving,
}

/// A data file that a confined solution has tried to open, whether or not there was one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opened {
    /// As the program spelled it, without a leading `./`. It is **not** escaped.
    pub(crate) name: String,
    pub(crate) is_for_writing: bool,
}
