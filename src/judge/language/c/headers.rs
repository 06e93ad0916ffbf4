//! Finds the headers that do not exist, and would change a C or C++ program if they did.
//!
//! A compiler lists only the files that it has read. A new header could hide one of those, or
//! turn an `__has_include` true, and a cached build would be stale.

use std::path::{Path, PathBuf};

use super::lines;

/// `files_read` are the compiler's, and `flags` may name include folders.
pub(super) fn absent(source: &Path, files_read: &[PathBuf], flags: &[String]) -> Vec<PathBuf> {
    let after_flag = flags.windows(2).filter(|pair| pair[0] == "-I").map(|pair| &*pair[1]);
    let named = flags.iter().filter_map(|flag| flag.strip_prefix("-I")).chain(after_flag);
    let folders: Vec<_> = named.filter(|folder| !folder.is_empty()).map(PathBuf::from).collect();
    let home = source.with_file_name("");
    let is_own = |file: &&PathBuf| folders.iter().chain([&home]).any(|at| file.starts_with(at));

    let mut absent = Vec::new();
    for file in files_read.iter().filter(is_own) {
        let text = lines::read(file);
        let lines = lines::lines(&text);
        let directives = lines.iter().filter(|line| line.directive().is_some());
        for name in
            directives.flat_map(|line| line.code.split("include").skip(1)).filter_map(name_at)
        {
            let beside = file.with_file_name("");
            let places = folders.iter().chain([&beside]).map(|folder| folder.join(name));
            absent.extend(places.filter(|place| !place.exists()));
        }
    }
    absent
}

/// The header's name in the text that follows `#include` or `__has_include`.
fn name_at(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t', '(']).strip_prefix(['"', '<'])?;
    text.split(['"', '>', '\n']).next()
}
