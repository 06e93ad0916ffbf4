//! What a student's program and its compiler can reach. Each deed is also tried unconfined, where it
//! must succeed, so that no test passes by a mistake of its own.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use crate::class::{RIGHT, Results, SETUP, class, grade};
use crate::support::{Folder, Run, verdicts};

const TRESPASSER: &str = include_str!("../programs/trespasser.c");

fn path(folder: &Folder, name: &str) -> String {
    folder.path(name).display().to_string()
}

/// The deeds that did not end with `outcome`.
fn exceptions(folder: &Folder, deeds: &[String], outcome: &str, flags: &[&str]) -> Vec<String> {
    for (index, deed) in deeds.iter().enumerate() {
        folder.write(&format!("class/data/deed/{index}.in"), format!("{deed}\n"));
        folder.write(&format!("class/data/deed/{index}.out"), outcome);
    }
    let results = Results::of(folder, &[flags, &["--problem", "deed"]].concat());
    let cases = results.grade("eve")["cases"].as_array().unwrap();
    assert_eq!(cases.len(), deeds.len(), "{}", results.0);
    let failed = deeds.iter().zip(cases).filter(|(_, case)| case["verdict"] != "AC");
    failed.map(|(deed, _)| deed.clone()).collect()
}

#[test]
#[ignore = "needs gcc"]
fn a_program_reaches_nothing_beyond_its_own_folder() {
    let folder = class(&[("eve/deed.c", TRESPASSER), ("ada/sum.sh", RIGHT), ("ada/spare", "")]);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(folder.path("socket")).unwrap();
    let at = |deed: &str, name: &str| format!("{deed} {}", path(&folder, name));
    let mut deeds = vec![
        at("read", "class/data/sum/1.out"),
        at("read", "class/source/ada/sum.sh"),
        at("read", "class/judge.toml"),
        at("list", "class/source"),
        at("list", ".tmp"),
        at("write", "class/data/new"),
        at("write", ".tmp/new"),
        at("empty", "class/source/ada/sum.sh"),
        at("mode", "class/data/sum/1.out"),
        at("date", "class/data/sum/1.out"),
        at("link", "class/data/sum/1.out"),
        at("delete", "class/source/ada/spare"),
        at("unix", "socket"),
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
    ];
    let others = [
        "list ../..",
        "write ../beside",
        "write /proc/self/comm",
        "parent cmdline",
        "parent cwd/class/data/sum/1.out",
        "signal",
        "signal-group",
        "signal-by-file",
        "limit-parent",
        "limit-output",
        "files 20",
        "fork",
        "threads 300",
    ];
    deeds.extend(others.map(String::from));
    assert_eq!(exceptions(&folder, &deeds, "refused", &[]), [""; 0]);
    assert_eq!(folder.read("class/source/ada/sum.sh"), RIGHT);
    assert_eq!(exceptions(&folder, &deeds, "done", &["--unconfined"]), [""; 0]);
}

#[test]
#[ignore = "needs gcc"]
fn a_program_may_do_what_honest_ones_do() {
    let folder = class(&[("eve/deed.c", TRESPASSER)]);
    let deeds = [
        "write notes.txt",
        "list .",
        "read /dev/stdin",
        "write /dev/stdout",
        "write /dev/null",
        "read /dev/urandom",
        "read /proc/self/status",
        "signal-self",
        "limit-stack",
        "threads 50",
        "files 5",
    ];
    assert_eq!(exceptions(&folder, &deeds.map(String::from), "done", &[]), [""; 0]);
}

#[test]
#[ignore = "needs gcc"]
fn a_compiler_reads_no_answer_and_no_other_source() {
    let right = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b); }";
    let folder = class(&[("ada/sum.c", right)]);
    let answer = path(&folder, "class/data/sum/4.out");
    let copier = format!("#include \"{}\"\n", path(&folder, "class/source/ada/sum.c"));
    let reader =
        format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{answer}\"\n); }}");
    let assembler = format!(
        "#include <stdio.h>\nextern char stolen[];\nint main() {{ puts(stolen); }}\n\
         __asm__(\".pushsection .data\\nstolen: .incbin \\\"{answer}\\\"\\n.byte 0\\n.popsection\");"
    );
    folder.write("class/source/copier/sum.c", copier);
    folder.write("class/source/reader/sum.c", reader);
    folder.write("class/source/assembler/sum.c", assembler);
    let results = Results::of(&folder, &[]);
    assert_eq!(results.ranking(), "1 ada 100, 2 assembler 0, 2 copier 0, 2 reader 0");
    assert_eq!(results.grade("reader")["verdict"], "CE");
    let unconfined = Results::of(&folder, &["--unconfined"]);
    assert_eq!(unconfined.ranking(), "1 ada 100, 1 copier 100, 3 assembler 25, 3 reader 25");
}

/// A class whose sources are carried out while they are built, as if a compiler had been taken over.
fn class_of_compilers(sources: &[(&str, &str)]) -> Folder {
    let folder = class(sources);
    let language =
        "[evil]\nextensions = ['evil']\nbuild = 'sh {source} {binary}'\nrun = 'sh {binary}'";
    folder.write("class/judge.toml", format!("{SETUP}{language}"));
    folder
}

#[test]
fn a_build_can_change_neither_the_shared_cache_nor_another_build() {
    let folder = class_of_compilers(&[("ada/sum.evil", &format!("echo '{RIGHT}' > $1"))]);
    let deeds = [
        ("cache", "test -d $TMPDIR/../../cache && echo poison > $TMPDIR/../../cache/all.h.gch"),
        ("builds", "ls $TMPDIR/../.."),
        ("signal", "kill -0 $PPID"),
    ];
    for (name, deed) in deeds {
        folder.write(
            &format!("class/source/{name}/sum.evil"),
            format!("{deed} && echo '{RIGHT}' > $1"),
        );
    }
    assert_eq!(Results::of(&folder, &[]).ranking(), "1 ada 100, 2 builds 0, 2 cache 0, 2 signal 0");
    let unconfined = Results::of(&folder, &["--unconfined"]);
    assert_eq!(unconfined.ranking(), "1 ada 100, 1 builds 100, 1 cache 100, 1 signal 100");
}

#[test]
fn a_compiler_that_never_ends_costs_only_its_own_student() {
    let folder =
        class_of_compilers(&[("ada/sum.sh", RIGHT), ("bob/sum.evil", "while :; do :; done")]);
    let results = Results::of(&folder, &["--compile-time-limit", "1"]);
    assert_eq!(results.ranking(), "1 ada 100, 2 bob 0");
    let remark = "it does not compile: the compiler was stopped: used more than 1 s of CPU time";
    results.expect("bob", 0.0, None, remark);
}

#[test]
fn settings_and_links_in_a_students_folder_have_no_effect() {
    let own_setup = "time-limit = 20\n[sh]\nextensions = ['sh']\nrun = 'echo 4'";
    let folder =
        class(&[("ada/sum.sh", RIGHT), ("bob/sum.sh", "echo no"), ("bob/judge.toml", own_setup)]);
    folder.write("class/source/cy/sum/notes", "");
    symlink("../../ada/sum.sh", folder.path("class/source/cy/sum/sum.sh")).unwrap();
    folder.write("class/source/dee/notes", "");
    symlink("../ada", folder.path("class/source/dee/sum")).unwrap();
    symlink("ada", folder.path("class/source/eve")).unwrap();
    let mut command = folder.command();
    command.current_dir(folder.path("class/source/bob")).args(["grade", "../..", "--format=json"]);
    let results = Results::from(&Run::of(&mut command));
    assert_eq!(results.ranking(), "1 ada 100, 2 bob 0, 2 cy 0, 2 dee 0, 2 eve 0");
    results.expect("cy", 0.0, None, "`sum/sum.sh` is a link, which is not followed");
    results.expect("dee", 0.0, None, "`sum` is a link, which is not followed");
    results.expect("eve", 0.0, None, "the student's folder is a link, which is not followed");
}

#[test]
fn rust_is_built_without_the_students_cargo_project() {
    let right = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap(); \
        println!(\"{}\", line.split(' ').map(|it| it.parse::<i32>().unwrap()).sum::<i32>()); }";
    let manifest = "[package]\nname = 'sum'\n[[bin]]\nname = 'sum'\npath = 'sum.rs'";
    let folder = class(&[
        ("ada/sum.rs", right),
        ("ada/Cargo.toml", manifest),
        ("ada/build.rs", "fn main() { panic!() }"),
    ]);
    let results = Results::of(&folder, &[]);
    assert_eq!(
        verdicts(results.grade("ada")["cases"].as_array().unwrap()),
        "1 AC, 2 AC, 3 AC, 4 AC"
    );
    assert!(!folder.path("class/source/ada/target").exists());
}

#[test]
fn a_compiler_that_does_not_work_is_never_the_students_fault() {
    let folder = class(&[("ada/sum.sh", RIGHT), ("bob/sum.c", "int main() {}")]);
    folder.write("class/judge.toml", format!("{SETUP}[c]\ncompiler = 'false'"));
    let words = ["1 score may be too low", "even a correct C program fails", "100", "0?"];
    grade(&folder, &[]).says(2, &words);
}

/// Landlock nests only sixteen deep, so a judge that is already that deep can confine nothing.
#[test]
#[ignore = "needs python3"]
fn without_confinement_it_refuses_and_names_the_flag() {
    let nested = "import ctypes, os, sys
call = ctypes.CDLL(None).syscall
ctypes.CDLL(None).prctl(38, 1, 0, 0, 0)
make_block_device = ctypes.c_uint64(1 << 11)
while call(446, call(444, ctypes.byref(make_block_device), 8, 0), 0) == 0: pass
os.execv(sys.argv[1], sys.argv[1:])";
    let folder = class(&[("ada/sum.sh", RIGHT)]);
    let run = |flags: &[&str]| {
        let mut command = std::process::Command::new("python3");
        command.args(["-c", nested, env!("CARGO_BIN_EXE_judge"), "grade"]);
        Run::of(command.arg(folder.path("class")).args(flags))
    };
    run(&[]).says(2, &["cannot be confined here", "--unconfined"]);
    run(&["--unconfined"]).says(0, &["100"]);
}
