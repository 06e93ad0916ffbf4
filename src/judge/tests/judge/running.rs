//! Limits, crashes, and what is left behind.

use crate::support::{Folder, actor};

const QUICK: &[&str] = &["--time-limit", "0.2"];

fn empty_case() -> Folder {
    Folder::with_case("", "")
}

#[test]
fn an_endless_printer_is_stopped_at_the_output_limit() {
    let case =
        empty_case().expect(&actor("flood"), &["--output-limit", "2"], "OLE", "more than 2 MiB");
    assert!(case["cpu_ms"].as_f64() < Some(10_000.0), "{case}");
}

#[test]
fn the_output_limit_is_exact_so_a_cut_output_never_passes() {
    let (full, limit) = ("7".repeat(1 << 20), ["--output-limit", "1"]);
    Folder::with_case(&full, &full).expect(&actor("echo"), &limit, "AC", "");
    Folder::with_case(format!("{full}\nwrong"), &full).expect(&actor("echo"), &limit, "OLE", "");
}

#[test]
fn a_busy_loop_runs_out_of_time() {
    let case = empty_case().expect(&actor("spin"), QUICK, "TLE", "");
    assert!(
        case["cpu_ms"].as_f64() > Some(200.0) || case["wall_ms"].as_f64() > Some(1400.0),
        "{case}"
    );
}

#[test]
fn a_sleeper_is_stopped_by_the_wall_clock() {
    let case = empty_case().expect(&actor("sleep"), QUICK, "TLE", "wall clock");
    assert!(
        case["cpu_ms"].as_f64() < Some(200.0) && case["wall_ms"].as_f64() >= Some(1400.0),
        "{case}"
    );
}

#[test]
fn a_right_output_does_not_excuse_what_follows() {
    let folder = Folder::with_case("1", "1");
    folder.expect(&actor("echo-then exit 3"), &[], "RE", "exit status 3");
    folder.expect(&actor("echo-then sleep"), QUICK, "TLE", "");
    folder.expect(&actor("echo-then hold 64"), &["--memory-limit", "32"], "MLE", "");
}

#[cfg(unix)]
#[test]
fn a_signal_is_explained() {
    empty_case().expect(&actor("segfault"), &[], "RE", "SIGSEGV (segmentation fault)");
    empty_case().expect(&actor("abort"), &[], "RE", "SIGABRT");
}

#[test]
fn memory_is_judged_by_its_peak_however_short() {
    let limit = ["--memory-limit", "8"];
    empty_case().expect(&actor("spike 9"), &limit, "MLE", "more than 8 MiB");
    let case = empty_case().expect(&actor("spike 40"), &[], "AC", "");
    assert!(
        case["memory_kib"].as_u64().is_some_and(|kib| (40 << 10..56 << 10).contains(&kib)),
        "{case}"
    );
}

#[test]
fn a_refused_allocation_is_mle() {
    empty_case().expect(&actor("reserve 4000000000000"), &[], "MLE", "asked for more memory");
}

#[test]
fn a_solution_that_never_reads_a_large_input_gets_its_verdict() {
    let input = vec![b'7'; 16 << 20];
    Folder::with_case(&input, "").expect(&actor("exit 0"), &[], "AC", "");
    Folder::with_case(&input, "1").expect(&actor("exit 0"), &[], "WA", "");
}

#[test]
fn a_program_that_cannot_start_is_not_a_verdict_on_the_solution() {
    let folder = empty_case();
    folder.write("notes.md", "");
    let programs = [
        ("./typo", "no such file"),
        ("typo.cpp", "typo.cpp does not exist"),
        ("python3 typo.py", "typo.py does not exist"),
        ("notes.md", "cannot run"),
        ("cases", "is a folder"),
        ("cat < 1.in", "without a shell"),
        ("cat 'open", "a quote is left open"),
        ("", "empty"),
    ];
    for (program, words) in programs {
        folder.expect(program, &[], "FAIL", words);
    }
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::fs;
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn recursion_may_use_the_whole_memory_limit() {
        empty_case().expect(&actor("recurse 1000000"), &[], "AC", "");
        empty_case().expect(
            &actor("recurse 1000000000"),
            &["--memory-limit", "32"],
            "MLE",
            "stack",
        );
    }

    #[test]
    fn a_tiny_program_is_not_charged_for_the_judge() {
        let case = empty_case().expect(&actor("exit 0"), &["--memory-limit", "7"], "AC", "");
        assert!(case["memory_kib"].as_u64() > Some(500), "{case}");
    }

    #[test]
    fn text_that_is_marked_executable_is_not_handed_to_a_shell() {
        let folder = empty_case();
        folder.write("a.hs", "");
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(folder.path("a.hs"), executable).unwrap();
        folder.expect("a.hs", &[], "FAIL", "no language has the extension .hs");
    }

    #[test]
    fn only_resident_memory_counts() {
        empty_case().expect(&actor("reserve 500"), &["--memory-limit", "32"], "AC", "");
    }

    #[test]
    fn a_child_that_nobody_waits_for_counts_too() {
        empty_case().expect(&actor("delegate grow"), &["--memory-limit", "32"], "MLE", "");
        let case = empty_case().expect(&actor("delegate spin"), QUICK, "TLE", "");
        assert!(case["cpu_ms"].as_f64() > Some(30.0), "{case}");
    }

    fn is_alive(folder: &Folder, name: &str) -> bool {
        let stat = fs::read_to_string(format!("/proc/{}/stat", folder.read(name)));
        stat.is_ok_and(|stat| stat.contains("(actor") && !stat.contains(") Z "))
    }

    #[track_caller]
    fn wait_until(condition: impl Fn() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !condition() {
            assert!(Instant::now() < deadline, "it never happened");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[test]
    fn no_process_outlives_its_case() {
        for (then, flags, verdict) in
            [("exit", &[][..], "AC"), ("stay", &["--time-limit", "1"], "TLE")]
        {
            let folder = empty_case();
            folder.expect(&actor(&format!("breed . {then}")), flags, verdict, "");
            assert!(!is_alive(&folder, "child") && !is_alive(&folder, "runaway"));
        }
    }

    #[test]
    fn no_process_outlives_the_judge() {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
            let folder = empty_case();
            let mut command = folder.command();
            command.args([
                "test",
                "--cases",
                "cases",
                "--time-limit",
                "100",
                "--solution",
                &actor("breed . stay"),
            ]);
            let mut judge = command.process_group(0).stdout(Stdio::null()).spawn().unwrap();
            wait_until(|| folder.path("parent").exists());
            assert!(is_alive(&folder, "runaway"));
            // SAFETY: this call takes no pointer. Like a terminal, it signals the judge's whole group.
            unsafe { libc::kill(-(judge.id() as i32), signal) };
            let status = judge.wait().unwrap();
            wait_until(|| {
                !["parent", "child", "runaway"].iter().any(|name| is_alive(&folder, name))
            });
            if signal != libc::SIGKILL {
                assert_eq!(status.code(), Some(130));
                assert_eq!(fs::read_dir(folder.path(".tmp")).unwrap().count(), 0);
            }
        }
    }

    #[test]
    fn the_judge_holds_no_output_in_memory() {
        // With its heap capped far below the size of the output, holding it would crash the judge.
        let folder = Folder::with_case("", "y");
        let print_long = format!("print {}", crate::support::quoted(&folder.path("long")));
        for (part, verdict) in [("flood", "OLE"), (&*print_long, "WA")] {
            folder.write("long", vec![b'y'; 48 << 20]);
            let solution = format!("sh -c \"ulimit -d unlimited; exec {}\"", actor(part));
            let mut command = folder.command();
            command.args([
                "test",
                "--cases",
                "cases",
                "--time-limit",
                "30",
                "--solution",
                &solution,
            ]);
            let cap = libc::rlimit { rlim_cur: 32 << 20, rlim_max: libc::RLIM_INFINITY };
            // SAFETY: between fork and exec, this makes one system call on a live value.
            unsafe { command.pre_exec(move || Ok(_ = libc::setrlimit(libc::RLIMIT_DATA, &cap))) };
            crate::support::Run::of(&mut command).says(1, &[&format!("1 {verdict}")]);
        }
    }
}
