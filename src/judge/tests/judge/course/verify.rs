//! `judge verify`. Each of its checks must be able to fail.

use super::{DOUBLES, FAILS_WHEN_LARGE, MANIFEST, edit, program, recorded, unrecorded};
use crate::support::Folder;

#[test]
fn a_sound_problem_passes_every_check() {
    let folder = recorded();
    program(&folder, "brute", "read n; echo $((n + n))");
    program(&folder, "faulty/wa-keeps-three-digits", FAILS_WHEN_LARGE);
    program(&folder, "faulty/re-gives-up", "exit 1");
    folder.write("problems/double/faulty/notes.txt", "no program");
    folder.write("testdata/double/rejected/too-large.txt", "9001\n");
    folder.judge(&["verify", "double"]).says(
        0,
        &[
            "the hashes are right for 2 generated cases",
            "the validator accepts 3 cases, and refuses 1 in rejected/",
            "the solution passes 3 cases",
            "the brute force agrees on 3 cases",
            "faulty/re-gives-up.sh gets RE on sample",
            "faulty/wa-keeps-three-digits.sh gets WA on generated/large",
            "1 of 1 problem verified",
        ],
    );
}

#[test]
fn each_fault_of_a_problem_is_found() {
    type Damage = fn(&Folder);
    let faults: [(Damage, &str); 9] = [
        (|it| it.write("testdata/double/sample.in", "9001\n"), "the validator refuses sample"),
        (|it| it.write("testdata/double/rejected/fine.txt", "1\n"), "rejected/fine.txt"),
        (|it| it.write("testdata/double/sample.out", "3\n"), "the solution fails"),
        (|it| program(it, "main", FAILS_WHEN_LARGE), "its answer has the hash"),
        (|it| program(it, "brute", FAILS_WHEN_LARGE), "the brute force disagrees"),
        (|it| program(it, "brute", "exit 1"), "the brute force fails on"),
        (|it| program(it, "faulty/wa-right", DOUBLES), "passes every case, but should get WA"),
        (|it| program(it, "faulty/tle-quick", "echo 0"), "gets WA, but should get TLE"),
        (|it| program(it, "faulty/wrong", "echo 0"), "must start with its verdict"),
    ];
    for (damage, finding) in faults {
        let folder = recorded();
        // What is in the cache must hide nothing.
        folder.judge(&["verify"]).says(0, &[]);
        damage(&folder);
        folder.judge(&["verify"]).says(2, &[finding, "failed: double"]);
    }
}

#[test]
fn a_brute_force_that_outgrows_the_limits_is_no_fault() {
    let folder = recorded();
    edit(&folder, MANIFEST, "time-limit = 20", "time-limit = 20\nmemory-limit = 32");
    let grows = "read n; s=x; while [ $n -gt 1000 ]; do s=$s$s; done; echo $((2 * n))";
    program(&folder, "brute", grows);
    folder.judge(&["verify"]).says(0, &["the brute force agrees on 2 of 3 cases"]);
}

#[test]
fn recording_adds_hashes_and_changes_nothing_else() {
    let folder = unrecorded();
    folder.judge(&["verify"]).says(2, &["has no hashes"]);
    folder.judge(&["verify", "--record"]).says(0, &["recorded the hashes of 2 new cases"]);
    // The hashes of "6\n" and "12\n", from Python's package xxhash.
    let line = "small = { arguments = \"1 5\", input = \"0cd993404d6994bd\", answer = \"8ff1cc31cc772ecb\" } # a comment";
    assert_eq!(folder.read(MANIFEST).lines().nth(3), Some(line));
}

#[test]
fn recording_names_a_generator_without_a_seed() {
    let folder = unrecorded();
    let counter = folder.path("counter");
    program(&folder, "generator", &format!("echo >> '{0}'; wc -l < '{0}'", counter.display()));
    folder.write(MANIFEST, "[generated]\nonly = { arguments = '1' }");
    folder.judge(&["verify", "--record"]).says(2, &["differs from run to run", "its seed"]);
}

#[test]
fn recording_never_replaces_a_hash_or_vouches_for_a_doubtful_answer() {
    for folder in [recorded(), unrecorded()] {
        let before = folder.read(MANIFEST);
        program(&folder, "main", FAILS_WHEN_LARGE);
        program(&folder, "brute", DOUBLES);
        folder.judge(&["verify", "--record"]).says(2, &[]);
        assert_eq!(folder.read(MANIFEST), before);
    }
}
