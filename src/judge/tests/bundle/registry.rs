//! Crates from a registry, which the project has of its own: bundled, or left to the judge.

use predicates::prelude::*;
use predicates::str::contains;

use crate::command::fails;
use crate::project::{Project, stdout};

fn printing(imports: &str, value: &str) -> Project {
    let project = Project::new(include_str!("projects/registry.txt"));
    for package in ["ac-library-rs", "inner", "marks", "broken"] {
        project.write(&format!("vendor/{package}/.cargo-checksum.json"), r#"{"files": {}}"#);
    }
    project.write("src/main.rs", format!("{imports}\nfn main() {{ println!(\"{{}}\", {value}) }}"));
    project
}

#[test]
fn a_crate_that_the_judge_lacks_is_bundled_with_its_licence() {
    for (imports, value) in [
        ("", "kit::read::five()"),
        ("use ac_library::*;", "0.next_up()"),
        ("extern crate ac_library as acl;", "acl::Next::next_up(&0)"),
    ] {
        let project = printing(imports, value);
        let bundle = project.bundle("src/main.rs --for codeforces --minify");
        assert_eq!(project.run(&bundle, "--edition=2021"), "5\n");
        let with_file = "// ac-library-rs 0.1.0, licence: MIT OR Apache-2.0\n//\n\
                         // Copyright the authors\n//\n// Permission is granted.\n#[";
        assert!(bundle.contains(with_file), "{bundle}");
        assert!(bundle.contains("// inner 0.1.0, licence: CC0-1.0\n#["), "{bundle}");
    }
}

#[test]
fn a_crate_that_is_not_reached_is_not_read() {
    let project = printing("", "kit::plain()");
    let bundle = project.bundle("src/main.rs");
    assert!(!bundle.contains("licence"));
    assert_eq!(project.run(&bundle, ""), "1\n");
}

#[test]
fn a_procedural_macro_is_refused_by_name() {
    let project = printing("use ac_library::fast;\n#[fast]", "5");
    fails(&project, "bundle src/main.rs", 2, "`ac_library` uses the procedural macro `marks`");
}

#[test]
fn a_crate_that_the_judge_provides_stays_an_import() {
    let project = printing("use ac_library::{Next, fast};\n#[fast]", "0.next_up()");
    let arguments = "bundle src/main.rs --for atcoder --cases cases";
    let said = contains("1 of 1 accepted")
        .and(contains("you use ac-library-rs 0.1.0, but AtCoder is reported to have 0.2"));
    let source = project.read("src/main.rs") + "\n";
    project
        .judge(arguments)
        .assert()
        .success()
        .stdout(predicates::str::starts_with(source))
        .stderr(said);
    project.write("src/main.rs", "use ac_library::Next;\nfn main() { 0.next_up().strict_add(1); }");
    fails(&project, arguments, 1, "needs Rust 1.91.0");
}

#[test]
fn a_file_without_a_package_gets_the_judges_version() {
    let project = printing("use ac_library::Next;", "0.next_up()");
    std::fs::remove_file(project.path("Cargo.toml")).unwrap();
    let manifest = "vendor/ac-library-rs/Cargo.toml";
    let newer = project.read(manifest).replace("0.1.0", "0.2.0");
    project.write(manifest, newer.replace("on = []", "on = []\ndefault = ['on']"));
    let mut bundle = project.judge("bundle src/main.rs --for atcoder --cases cases");
    bundle.assert().success().stderr(contains("1 of 1 accepted"));
}

#[test]
fn a_kept_crate_stays_an_import_unless_the_judge_has_none() {
    let project = printing("", "kit::read::five()");
    let arguments = "bundle src/main.rs --keep ac-library-rs --cases cases";
    let bundle = stdout(project.judge(arguments));
    assert!(bundle.contains("use ac_library::Next;") && !bundle.contains("trait Next"));
    fails(
        &project,
        &format!("{arguments} --for codeforces"),
        2,
        "Codeforces provides no libraries",
    );
    project.write("src/main.rs", "fn main() { println!(\"{}\", kit::read::five() + 1) }");
    fails(&project, arguments, 1, "WA");
    project.write("src/main.rs", "fn main() { ac_library::missing() }");
    fails(&project, arguments, 1, "does not compile");
}
