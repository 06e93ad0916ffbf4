//! The contest loop, tried through the `judge` command, each test in a repository of its own.

mod import;
mod init;
#[cfg(unix)]
mod interrupt;
#[cfg(target_os = "linux")]
mod killed;
mod kit;
mod listen;
mod names;
mod plain_folder;
mod problems;
mod races;
mod watch;
