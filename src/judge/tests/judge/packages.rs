//! Kattis packages: their limits, validator flags and validators.

use crate::support::{Folder, actor, verdicts};

fn package(manifest: &str, output: &str, answer: &str) -> Folder {
    Folder::with(&[
        ("cases/problem.yaml", manifest),
        ("cases/data/secret/1.in", output),
        ("cases/data/secret/1.ans", answer),
        ("cases/data/invalid_input/1.in", ""),
        ("cases/data/secret/1.desc", ""),
    ])
}

#[test]
fn kattis_rules_apply_to_any_part_of_a_package_unless_a_flag_says_otherwise() {
    let folder =
        package("validator_flags: float_tolerance 1e-6", "yes\n1000000008", "YES 1000000007");
    for source in ["cases", "cases/data", "cases/data/secret", "cases/data/secret/1.in"] {
        folder.expect(&actor("echo"), &["--cases", source], "AC", "");
    }
    folder.expect(&actor("echo"), &["--compare", "tokens"], "WA", "");
    folder.expect(&actor("echo"), &["--float-tolerance", "1e-12"], "WA", "");
}

#[test]
fn a_path_that_only_passes_through_a_package_is_not_in_it() {
    let folder = package("", "", "");
    folder.write("plain/1.in", "yes");
    folder.write("plain/1.ans", "YES");
    folder.expect(&actor("echo"), &["--cases", "cases/data/secret/../../../plain"], "WA", "");
}

#[test]
fn a_zipped_package_is_one_too() {
    let folder = Folder::with(&[]);
    let files =
        [("p/problem.yaml", ""), ("p/data/sample/1.in", "yes"), ("p/data/sample/1.ans", "YES")];
    folder.write_zip("p.zip", &files);
    assert_eq!(verdicts(&folder.cases(&actor("echo"), &["--cases", "p.zip"])), "sample/1 AC");
}

#[test]
fn a_groups_flags_apply_to_that_group() {
    for (file, text) in [
        ("testdata.yaml", "output_validator_flags: case_sensitive"),
        ("test_group.yaml", "output_validator_args: [case_sensitive]"),
    ] {
        let folder = package("", "yes", "YES");
        folder.write("cases/data/secret/strict/deep/1.in", "yes");
        folder.write("cases/data/secret/strict/deep/1.ans", "YES");
        folder.write(&format!("cases/data/secret/strict/{file}"), text);
        assert_eq!(
            verdicts(&folder.cases(&actor("echo"), &[])),
            "secret/1 AC, secret/strict/deep/1 WA"
        );
    }
}

#[test]
fn a_packages_limits_apply_unless_a_flag_says_otherwise() {
    let folder =
        package("\u{feff}limits:\r\n  time_limit: 30.5\r\n  memory: 16\r\n  output: 1\r\n", "", "");
    folder
        .judge(&["test", "--solution", &actor("hold 32"), "--cases", "cases"])
        .says(1, &["30.5 s, 16 MiB", "MLE"]);
    folder.expect(&actor("hold 32"), &["--memory-limit", "64"], "AC", "");
    folder.expect(&actor("flood"), &[], "OLE", "more than 1 MiB");
}

#[test]
fn a_validator_that_is_declared_but_missing_must_be_replaced() {
    let folder = package("validation: custom\nvalidator_flags: a b", "1 2", "4");
    folder.test(&actor("echo"), &[]).says(2, &["lacks it", "--checker", "--compare"]);
    folder.expect(&actor("echo"), &["--compare", "tokens"], "WA", "");
    let flags = ["--checker", &actor("kattis-checker"), "--protocol", "kattis"];
    folder.expect(&actor("echo"), &flags, "WA", r#"flags ["a", "b"]"#);

    for manifest in ["type: [pass-fail, interactive]", "validation: custom interactive"] {
        package(manifest, "", "")
            .test(&actor("echo"), &["--compare", "tokens"])
            .says(2, &["--interactor"]);
    }
}

#[test]
fn a_packages_own_validator_is_built_and_used() {
    let folder = package("problem_format_version: 2025-09", "same", "same");
    folder.write("cases/output_validator/validate.rs", "fn main() { std::process::exit(43) }");
    folder.expect(&actor("echo"), &[], "WA", "rejected by the checker");
}

#[test]
fn a_package_that_is_not_understood_never_passes() {
    let manifests = [
        ("type: multi-pass", "not supported"),
        ("validator_flags: loose", "no flag `loose`"),
        ("limits:\n  memory: lots", "limits.memory is no number"),
        ("limits: [", "problem.yaml"),
    ];
    for (manifest, words) in manifests {
        package(manifest, "", "").expect(&actor("echo"), &[], "FAIL", words);
    }
}
