//! Only what has changed is judged again, and the class's own files never change.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use walkdir::WalkDir;

use crate::class::{HALF_RIGHT, RIGHT, Results, class, grade};
use crate::support::Folder;

/// Adds a checker that counts its calls, and returns a way to read and clear that count.
fn count_runs(folder: &Folder) -> impl Fn() -> usize {
    folder.write("class/data/sum/problem.toml", "protocol = 'testlib'");
    let log = folder.path("log");
    folder.write("class/data/sum/checker.sh", format!("echo >> {}; cmp -s $2 $3", log.display()));
    move || {
        let runs = fs::read(&log).unwrap_or_default().len();
        fs::write(&log, "").unwrap();
        runs
    }
}

fn dates(folder: &Folder) -> BTreeMap<PathBuf, SystemTime> {
    let entries = ["class/source", "class/data"].map(|name| WalkDir::new(folder.path(name)));
    let entries = entries.into_iter().flatten().flatten();
    entries.map(|it| (it.path().to_owned(), it.metadata().unwrap().modified().unwrap())).collect()
}

#[test]
fn each_change_costs_only_the_runs_that_depend_on_it() {
    let folder = class(&[("ada/sum.sh", RIGHT), ("bob/sum.sh", HALF_RIGHT)]);
    let runs = count_runs(&folder);
    let outcome = |flags: &[&str]| (Results::of(&folder, flags).ranking(), runs());
    let before = dates(&folder);
    assert_eq!(outcome(&[]), ("1 ada 100, 2 bob 50".into(), 8));
    assert_eq!(outcome(&[]), ("1 ada 100, 2 bob 50".into(), 0));
    assert_eq!(outcome(&["--again"]).1, 8);
    assert_eq!(dates(&folder), before);

    folder.write("class/data/sum/4.out", "30\n");
    assert_eq!(outcome(&[]), ("1 ada 75, 1 bob 75".into(), 2));
    folder.write("class/source/bob/sum.sh", "echo 0");
    assert_eq!(outcome(&[]), ("1 ada 75, 2 bob 25".into(), 4));
    assert_eq!(outcome(&["--memory-limit", "100"]).1, 8);
    for file in fs::read_dir(folder.path("class/.grades")).unwrap() {
        fs::write(file.unwrap().path(), "{\"1\": ").unwrap();
    }
    assert_eq!(outcome(&[]), ("1 ada 75, 2 bob 25".into(), 8));
    folder.write("class/data/sum/checker.sh", "true");
    assert_eq!(outcome(&[]).0, "1 ada 100, 1 bob 100");
}

#[test]
fn an_interrupted_run_goes_on_where_it_stopped() {
    let folder = class(&[("ada/sum.sh", RIGHT), ("bob/sum.sh", "while :; do :; done")]);
    let runs = count_runs(&folder);
    let mut command = folder.command();
    let mut judge = command.args(["grade", "class", "-j1"]).stdout(Stdio::null()).spawn().unwrap();
    let is_saved = |file: fs::DirEntry| file.path().extension().is_some_and(|end| end == "json");
    while !fs::read_dir(folder.path("class/.grades")).into_iter().flatten().flatten().any(is_saved)
    {
        assert!(judge.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    // SAFETY: this call takes no pointer.
    unsafe { libc::kill(judge.id() as i32, libc::SIGINT) };
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_eq!(runs(), 4);

    folder.write("class/source/bob/sum.sh", RIGHT);
    grade(&folder, &[]).says(0, &["1 of 2 results are from an earlier run"]);
    assert_eq!(runs(), 4);
}
