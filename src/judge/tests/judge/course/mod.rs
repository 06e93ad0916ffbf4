//! Generated cases, `judge verify`, the order of problems, and practice folders.
//!
//! The programs are shell scripts, which need no building.

mod generated;
mod handout;
mod progress;
mod verify;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, Run, verdicts};

const MANIFEST: &str = "problems/double/problem.toml";
const DOUBLES: &str = "read n; echo $((2 * n))";
/// It passes the stored case.
const FAILS_WHEN_LARGE: &str = "read n; echo $((2 * n % 1000))";

fn script(folder: &Folder, name: &str, code: &str) {
    folder.write(name, format!("#!/bin/sh\n{code}\n"));
    fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

/// Writes one of the programs of `double`.
fn program(folder: &Folder, role: &str, code: &str) {
    script(folder, &format!("problems/double/{role}.sh"), code);
}

fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    let text = folder.read(name);
    assert!(text.contains(old), "no `{old}` in:\n{text}");
    folder.write(name, text.replacen(old, new, 1));
}

/// The problem `double`, whose two generated cases have no hashes yet.
fn unrecorded() -> Folder {
    let manifest = "time-limit = 20\n\n[generated]\n\
        small = { arguments = \"1 5\" } # a comment\n\
        large = { arguments = \"2 5000\" }\n";
    let folder = Folder::with(&[
        (MANIFEST, manifest),
        ("testdata/double/sample.in", "1\n"),
        ("testdata/double/sample.out", "2\n"),
    ]);
    program(&folder, "main", DOUBLES);
    let log = folder.path("generator.log");
    program(
        &folder,
        "generator",
        &format!("echo \"$1\" >> '{}'; echo $(($1 + $2))", log.display()),
    );
    program(&folder, "validator", "read n; [ \"$n\" -le 9000 ] || { echo too large >&2; exit 1; }");
    folder
}

/// As a student gets it: with hashes, and with nothing in the cache.
fn recorded() -> Folder {
    let folder = unrecorded();
    folder.judge(&["verify", "--record"]).says(0, &[]);
    fs::remove_dir_all(folder.path(".cache")).unwrap();
    fs::remove_file(folder.path("generator.log")).unwrap();
    folder
}

fn test(folder: &Folder, flags: &[&str]) -> Run {
    folder.judge(&[&["test", "double"], flags].concat())
}

fn results(folder: &Folder, flags: &[&str]) -> String {
    verdicts(&test(folder, &[flags, &["--format=json"]].concat()).cases())
}
