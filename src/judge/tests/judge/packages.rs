//! Kattis and DOMjudge packages: what they say is applied, or refused by name.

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
    folder.write_zip("p.kpp", &files);
    folder.write_zip("more.zip", &[&files[..], &[("README.md", "")]].concat());
    for zip in ["p.zip", "p.kpp", "more.zip"] {
        assert_eq!(verdicts(&folder.cases(&actor("echo"), &["--cases", zip])), "sample/1 AC");
    }
    folder.write_zip("p.zip", &[("problem.yaml", "["), files[1], ("data/sample/1.in", "")]);
    folder.expect(&actor("echo"), &["--cases", "p.zip"], "FAIL", "p.zip");
}

#[test]
fn a_package_among_other_cases_is_not_judged_without_its_rules() {
    let folder = package("", "", "");
    folder.write("mine.in", "");
    folder.expect(&actor("echo"), &["--cases", "."], "FAIL", "cases is a package");
}

#[test]
fn a_groups_flags_apply_to_that_group() {
    for (file, text) in [
        ("testdata.yaml", "output_validator_flags: case_sensitive"),
        ("testdata.yaml", "output_validator_flags: {name: v, flags: case_sensitive}"),
        ("testdata.yaml", "x: &x {output_validator_flags: case_sensitive}\n<<: *x"),
        ("deep/1.yaml", "output_validator_args: [case_sensitive]"),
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
fn domjudges_time_limit_applies_and_our_default_is_called_so() {
    let test =
        |folder: &Folder| folder.judge(&["test", "--solution", &actor("echo"), "--cases", "cases"]);
    test(&package("limits: {memory: 99, timelimit: 5}", "", ""))
        .says(0, &["2 s (default), 99 MiB,", "states no time limit", "limits.timelimit"]);
    for (file, text) in [
        (".timelimit", "31.5\n"),
        ("domjudge-problem.ini", "name = x\r\ntimelimit='31.5'\r\n"),
        ("domjudge-problem.ini", "; timelimit = 1\ntimelimit = 31.5 ; seconds"),
    ] {
        for folder in [package("", "", ""), Folder::with_case("", "")] {
            folder.write("cases/domjudge-problem.ini", "");
            folder.write(&format!("cases/{file}"), text);
            test(&folder).says(0, &["31.5 s, 2048 MiB"]);
        }
    }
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
        ("limits:\n  memory: lots", "limits.memory is not a number"),
        ("limits: [", "problem.yaml"),
        ("type: [scoring, submit-answer]", "submit-answer"),
        ("problem_format_version: 2031-01", "problem_format_version 2031-01"),
        ("validator_flags: {a: b}", "validator_flags is neither"),
    ];
    for (manifest, words) in manifests {
        package(manifest, "", "").expect(&actor("echo"), &[], "FAIL", words);
    }
}

#[test]
fn what_a_package_holds_and_we_do_not_support_is_refused_by_name() {
    let constants = "problem_format_version: 2025-09\nconstants: {eps: 0.1}";
    for (file, text, words) in [
        ("data/secret/1.yaml", "args: [fast]", "`args`"),
        ("data/secret/test_group.yaml", "args: [1]", "`args`"),
        ("data/secret/1.files/words.in", "", ".files"),
        ("data/testdata.yaml", "grading: custom", "custom grader"),
        ("data/secret/test_group.yaml", "output_validator_args: [{{eps}}]", "constant {{eps}}"),
        ("output_validator/v.rs", "// {{{eps}}}", "constant {{eps}} in v.rs"),
        ("output_validator/v.hs", "", "in no language that we build"),
        ("static_validator/v.py", "", "static_validator"),
        ("domjudge-problem.ini", "special_compare = float", "special_compare"),
        ("domjudge-problem.ini", "special_run = 'talk'", "--interactor"),
        (".timelimit", "long", ".timelimit: the time limit `long`"),
    ] {
        let folder = package(constants, "", "");
        folder.expect(&actor("echo"), &[], "AC", "");
        folder.write(&format!("cases/{file}"), text);
        folder.expect(&actor("echo"), &[], "FAIL", words);
    }
}

#[test]
fn what_a_package_asks_of_a_solution_depends_on_its_language() {
    let folder = package("", "", "");
    folder.write("a.rs", format!("fn main() {{}} //{}", "x".repeat(1024)));
    folder.write("cases/include/python3/given.py", "");
    folder.expect("a.rs", &[], "AC", "");
    folder.test(&actor("echo"), &[]).says(0, &["include/python3 is not added"]);
    for (manifest, words) in [("languages: [cpp]", "not allow"), ("limits: {code: 1}", "1 KiB")] {
        folder.write("cases/problem.yaml", manifest);
        folder.expect("a.rs", &[], "FAIL", words);
    }
    folder.write("cases/include/default/words.txt", "");
    folder.expect("a.rs", &[], "FAIL", "include/default");
}

#[test]
fn a_legacy_package_uses_its_validator_only_if_it_says_so() {
    let folder = package("", "yes", "YES");
    folder.write("cases/output_validators/v/v.rs", "fn main() { std::process::exit(43) }");
    folder.test(&actor("echo"), &[]).says(0, &["lacks `validation: custom`"]);
    folder.write("cases/problem.yaml", "validation: custom");
    folder.expect(&actor("echo"), &[], "WA", "rejected by the checker");
    folder.write("cases/output_validators/w/run", "");
    folder.expect(&actor("echo"), &[], "FAIL", "several validators");
}

#[cfg(unix)]
#[test]
fn a_validators_scripts_are_run_in_a_copy_of_its_folder() {
    let folder = package("validation: custom", "", "");
    let write = |name, text| folder.write(&format!("cases/output_validators/v/{name}"), text);
    write("broken.rs", "fn main( {");
    write("run", "#!/bin/sh\r\nexit 43\r\n");
    folder.expect(&actor("echo"), &[], "WA", "");
    write("status", "exit 42");
    write("build", "echo . $PWD/status > run");
    folder.expect(&actor("echo"), &[], "AC", "");
    assert!(folder.read("cases/output_validators/v/run").contains("exit 43"));
    write("status", "exit 43");
    folder.expect(&actor("echo"), &[], "WA", "");
    write("build", "echo no compiler; exit 1");
    for _ in 0..2 {
        folder.expect(&actor("echo"), &[], "FAIL", "no compiler");
    }
}
