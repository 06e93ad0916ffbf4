//! What the machine does is never charged to the solution.

use std::os::unix::process::CommandExt;

use crate::support::{Folder, Run, actor, verdicts};

/// Uses so many milliseconds of CPU time.
const SPIN: &str = "#include <time.h>\n\
    void spin(long ms) { clock_t end = clock() + ms * (CLOCKS_PER_SEC / 1000); while (clock() < end) {} }\n";

/// Makes `judge`, and all that it starts, share one core.
fn on_one_core(folder: &Folder) -> std::process::Command {
    let mut command = folder.command();
    // SAFETY: between fork and exec, this makes system calls on a live value of plain numbers.
    unsafe {
        command.pre_exec(|| {
            let mut cores: libc::cpu_set_t = std::mem::zeroed();
            libc::CPU_SET(libc::sched_getcpu() as usize, &mut cores);
            libc::sched_setaffinity(0, size_of_val(&cores), &cores);
            Ok(())
        })
    };
    command
}

#[test]
#[ignore = "needs gcc"]
fn waiting_for_a_core_is_no_tle() {
    // Together they need 2.4 s of the core, and the wall clock gives each 1.6 s.
    let folder = Folder::with(&[("a.c", &format!("{SPIN}int main() {{ spin(150); }}"))]);
    for case in 1..=16 {
        folder.write(&format!("tests/{case}.in"), "");
        folder.write(&format!("tests/{case}.out"), "");
    }
    let arguments = ["test", "a.c", "--time-limit", "0.3", "-j", "16"];
    Run::of(on_one_core(&folder).args(arguments)).says(0, &["16 of 16 accepted"]);
    folder.write("ask.c", "#include <stdio.h>\nint main() { getchar(); }");
    let flags = [&arguments[..], &["--interactor", "ask.c"]].concat();
    Run::of(on_one_core(&folder).args(flags)).says(0, &["16 of 16 accepted"]);
}

#[test]
#[ignore = "needs gcc"]
fn memory_counts_once_if_it_is_shared_and_for_each_process_if_it_is_not() {
    let folder = Folder::with_case("", "");
    for (work, verdict) in [("", "AC"), ("memset(table, 2, SIZE);", "MLE")] {
        let code = format!(
            "#include <stdlib.h>\n#include <string.h>\n#include <sys/wait.h>\n#include <unistd.h>\n\
             #define SIZE (30 << 20)\nchar *table;\nint main() {{ table = malloc(SIZE); memset(table, 1, SIZE);\n\
             for (int i = 0; i < 3; i++) if (!fork()) {{ {work} sleep(2); _exit(table[i] == 0); }}\n\
             while (wait(0) > 0) {{}} }}"
        );
        folder.write("a.c", code);
        folder.expect("a.c", &["--memory-limit", "50"], verdict, "");
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_global_array_too_large_to_load_is_mle_and_a_bad_pointer_beside_a_large_one_is_not() {
    let folder = Folder::with_case("", "");
    folder.write(
        "a.c",
        "volatile char table[1L << 28]; int main() { table[0] = 1; *(volatile int*)8 = 1; }",
    );
    folder.expect("a.c", &["--memory-limit", "64"], "RE", "SIGSEGV");
    // Mode 1 grants every request.
    if std::fs::read_to_string("/proc/sys/vm/overcommit_memory").unwrap().trim() != "1" {
        folder.write("a.c", "volatile char table[1L << 44]; int main() { table[0] = 1; }");
        folder.expect("a.c", &[], "MLE", "global arrays take 16777216 MiB");
    }
}

#[test]
fn a_hard_limit_on_the_stack_is_named_and_blames_nobody() {
    let folder = Folder::with_case("", "");
    let code = "fn down(n: u32) -> u32 { let frame = std::hint::black_box([n; 64]); \
        if n == 0 { 0 } else { down(n - 1) + std::hint::black_box(&frame)[1] % 2 } }\n\
        fn main() { std::hint::black_box(down(100_000)); }";
    folder.write("a.rs", code);
    folder.expect("a.rs", &[], "AC", "");
    let limited = |solution: &str| {
        let mut command = folder.command();
        let limit = libc::rlimit { rlim_cur: 8 << 20, rlim_max: 8 << 20 };
        // SAFETY: between fork and exec, this makes one system call on a live value.
        unsafe { command.pre_exec(move || Ok(_ = libc::setrlimit(libc::RLIMIT_STACK, &limit))) };
        Run::of(command.args(["test", "--solution", solution, "--cases", "cases", "--format=json"]))
    };
    limited("a.rs").says(2, &["only 8 MiB of stack", "ulimit -s"]);
    assert_eq!(verdicts(&limited(&actor("exit 3")).cases()), "1 RE");
}

#[test]
#[cfg(target_os = "linux")]
fn a_shells_soft_limit_on_addresses_does_not_reach_the_solution() {
    let folder = Folder::with_case("", "unlimited");
    let script =
        "ulimit -Sv 4000000; exec \"$0\" test --cases cases --solution 'sh -c \"ulimit -Sv\"'";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_judge")]).current_dir(folder.path(""));
    crate::support::Run::of(&mut shell).says(0, &[]);
}
