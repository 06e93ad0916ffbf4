//! Each file in `projects/` is a cargo project whose bundle must do what cargo's own build does.
//! Every name in it that starts with `unused` or `Unused` must be left out of the bundle.

use std::fs;
use std::path::Path;

use crate::project::{Project, stdout};

fn load(name: &str) -> Project {
    let file =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/bundle/projects/{name}.txt"));
    Project::new(&fs::read_to_string(file).unwrap())
}

/// Returns the plain bundle.
fn check(project: &Project) -> String {
    let expected = stdout(project.command("cargo", "run --quiet"));
    assert!(!expected.is_empty());
    let plain = project.code("src/main.rs --for cses");
    assert_eq!(project.run(&plain, "--edition=2021"), expected);
    let minified = project.bundle("src/main.rs --for luogu --minify");
    assert_eq!(project.run(&minified, "--edition=2024"), expected);
    let left = plain.replace("#[allow(unused)]", "").to_lowercase();
    assert!(!left.contains("unused"), "{plain}");
    plain
}

#[test]
fn module_files_and_includes_are_inlined() {
    let project = load("module-files");
    project.write("src/data/bytes.bin", [0, 0xFF, b'\r', b'\n']);
    check(&project);
}

#[test]
fn the_solution_keeps_its_line_numbers() {
    check(&Project::new(
        "//- Cargo.toml\nkit 2021\n//- src/other.rs\npub fn one() -> u8 {\n    1\n}\n\
         //- src/main.rs\n#!/usr/bin/env run\n#[path = \"other.rs\"]\nmod own;\n#[test]\nfn unused() {\n}\n\
         fn main() { println!(\"{} {}\", line!(), own::one()) }\n",
    ));
}

#[test]
fn imports_renames_and_globs_are_followed() {
    check(&load("imports"));
}

#[test]
fn traits_and_impls_stay_where_they_matter() {
    check(&load("traits"));
}

#[test]
fn an_impl_in_a_body_stays_though_nothing_runs_that_body() {
    check(&load("nested-impls"));
}

#[test]
fn a_method_stays_however_its_receiver_is_reached() {
    check(&load("receivers"));
}

#[test]
fn exported_macros_work() {
    check(&load("exported-macros"));
}

#[test]
fn items_that_macros_make_are_kept_when_needed() {
    check(&load("generated-items"));
}

#[test]
fn tests_are_dropped_features_decided_and_other_cfgs_left() {
    let project = load("conditions");
    let bundle = check(&project);
    assert!(
        project.run(&bundle, "--edition=2021 -O --cfg=ONLINE_JUDGE").contains("online release")
    );
}

#[test]
fn what_only_looks_like_a_path_is_untouched() {
    let bundle = check(&load("lookalikes"));
    assert!(bundle.contains("// crate::base::double is used below"));
}

#[test]
fn minifying_changes_no_token_and_spares_the_solution() {
    let project = load("tokens");
    let plain = check(&project);
    let minified = project.bundle("src/main.rs --minify");
    assert!(minified.starts_with(&project.read("src/main.rs")));
    assert!(minified.len() < plain.len() && !minified.contains("// "));
}

#[test]
fn dependencies_may_be_renamed_nested_and_clashing() {
    check(&load("dependencies"));
}

#[test]
fn edition_2015_paths_work() {
    check(&load("edition-2015"));
}

#[test]
fn a_git_dependency_is_bundled_at_its_commit() {
    let project = load("git");
    for arguments in [
        "init -q",
        "add .",
        "-c user.name=t -c user.email=t@t -c commit.gpgsign=false commit -qm t",
    ] {
        let mut git = project.command("git", &format!("-C remote {arguments}"));
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").assert().success();
    }
    let remote = project.path("remote").display().to_string().replace('\\', "/");
    project.write(
        "Cargo.toml",
        project.read("Cargo.toml").replace("REMOTE", remote.trim_start_matches('/')),
    );
    project.write("remote/src/lib.rs", "not committed");
    check(&project);
}

#[test]
fn a_bundle_is_pleasant_to_read_and_always_the_same() {
    let project = load("layout");
    let bundle = check(&project);
    insta::assert_snapshot!(bundle);
    assert_eq!(load("layout").code("src/main.rs"), bundle);
}

#[test]
fn byte_order_marks_and_crlf_change_nothing() {
    let project = load("layout");
    let clean = project.bundle("src/main.rs");
    for file in ["src/main.rs", "src/lib.rs", "src/grid.rs"] {
        project.write(file, format!("\u{feff}{}", project.read(file).replace('\n', "\r\n")));
    }
    assert_eq!(project.bundle("src/main.rs"), clean);
}
