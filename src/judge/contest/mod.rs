//! The contest loop: a workspace is made, problems come and go, and are watched for changes.

pub(crate) mod add;
pub(crate) mod binaries;
mod changes;
mod companion;
pub(crate) mod details;
pub(crate) mod import;
mod in_folder;
mod in_workspace;
pub(crate) mod init;
pub(crate) mod list;
pub(crate) mod listen;
mod manifest;
mod name;
pub(crate) mod new;
pub(crate) mod remove;
mod server;
pub(crate) mod starter;
mod template;
pub(crate) mod transaction;
pub(crate) mod watch;
