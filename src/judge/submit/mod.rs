//! The two ways to a judge: Kattis's protocol for scripts, and the clipboard.

mod account;
pub(crate) mod clipboard;
pub(crate) mod kattis;

pub(crate) use account::Account;
