//! The `judge` command, run as a user runs it. Tests that need more than Rust are `#[ignore]`d.

mod building;
mod caching;
mod checkers;
mod comparing;
#[cfg(unix)]
mod course;
mod debugging;
mod dialects;
mod empty_folder;
mod finding;
mod formats;
mod gathering;
mod interactive;
mod languages;
#[cfg(target_os = "linux")]
mod machine;
mod olympiad;
mod ordinary_files;
mod oversized;
mod own_folder;
mod packages;
mod planning;
mod polygon;
mod reports;
mod repository;
mod running;
mod scores;
mod simple_languages;
mod stressing;
mod support;
#[cfg(unix)]
mod warm_python;
#[cfg(windows)]
mod windows;
