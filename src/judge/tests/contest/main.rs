//! The contest loop, tried through the `judge` command, each test in a repository of its own.

mod import;
mod kit;
mod listen;
mod problems;
mod watch;
