//! The contest loop: a workspace is made, problems come and go, and are watched for changes.

pub(crate) mod binaries;
mod changes;
mod companion;
pub(crate) mod import;
pub(crate) mod init;
pub(crate) mod list;
pub(crate) mod listen;
mod manifest;
mod name;
pub(crate) mod new;
pub(crate) mod remove;
mod server;
mod template;
mod transaction;
pub(crate) mod watch;
