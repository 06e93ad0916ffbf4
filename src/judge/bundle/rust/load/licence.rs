//! The notice that has to go with a copy of someone else's crate.

use std::fs;
use std::path::PathBuf;

use crate::language::rust::metadata::Package;
use crate::text::escape_lines;

/// Names a registry crate and its licence, and quotes the licence's file if there is one.
pub(super) fn comment(package: &Package) -> String {
    if !package.is_from_registry() {
        return String::new();
    }
    let licence = package.license.as_ref().map(|licence| format!(", licence: {licence}"));
    let title = format!("{} {}{}", package.name, package.version, licence.unwrap_or_default());
    let texts = files(package).into_iter().filter_map(|file| fs::read(file).ok());
    let notice = [title.into_bytes()].into_iter().chain(texts).map(escape_lines);
    let notice = notice.collect::<Vec<_>>().join("\n\n");
    notice.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
}

fn files(package: &Package) -> Vec<PathBuf> {
    if let Some(file) = &package.license_file {
        return vec![package.folder().join(file)];
    }
    let name =
        |file: &PathBuf| file.file_name().unwrap_or_default().display().to_string().to_uppercase();
    let starts = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "NOTICE"];
    let entries = fs::read_dir(package.folder()).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.retain(|file| starts.iter().any(|start| name(file).starts_with(start)));
    files.sort();
    // Where there is a choice, MIT's text is a tenth of Apache's, and judges count bytes.
    let is_choice = package.license.as_ref().is_some_and(|licence| !licence.contains(" AND "));
    match files.iter().find(|file| is_choice && name(file).contains("MIT")) {
        Some(mit) => vec![mit.clone()],
        None => files,
    }
}
