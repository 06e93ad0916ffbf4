//! A kill at every step of a command that makes files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::kit::Kit;
use crate::listen::{Listener, problem};

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The files that are not in a hidden folder or draft.
fn files(kit: &Kit) -> Files {
    let is_draft = |path: &PathBuf| {
        let mut names = path.iter().map(|name| name.to_string_lossy());
        names.any(|name| name.starts_with('.') && name != ".gitignore")
    };
    let visible = kit.tree().into_iter().filter(|(path, _)| !is_draft(path));
    visible.filter_map(|(path, contents)| Some((path, contents?))).collect()
}

/// Kills the command at each call that changes a file, and then runs it again.
///
/// No file may ever be half written. Once `last` exists, all files but `Cargo.toml` must. After the
/// second try, the folder must be as if the first had not been killed.
fn kill_at_every_step(prepare: impl Fn() -> Kit, arguments: &[&str], last: Option<&str>) {
    let run = |kit: &Kit, tracer: &[&str]| {
        let mut judge = kit.start_under(tracer, arguments);
        if arguments[0] == "listen" {
            let Some(mut listener) = Listener::of(judge) else { return false };
            listener.try_to_post(&problem("B. Castle", 1));
            return listener.judge.child.wait().unwrap().success();
        }
        judge.child.wait().unwrap().success()
    };
    let kit = prepare();
    let before = files(&kit);
    assert!(run(&kit, &[]));
    let whole = files(&kit);

    let mut kills = 0;
    for call in ["write", "copy_file_range", "?mkdir", "?mkdirat", "?rename", "?renameat"] {
        for number in 1.. {
            let kit = prepare();
            let inject = format!("inject={call}:signal=KILL:when={number}");
            if run(&kit, &["strace", "-o", "/dev/null", "-e", &inject]) {
                break;
            }
            kills += 1;
            let left = files(&kit);
            for (path, contents) in &left {
                let is_known = [&before, &whole].iter().any(|it| it.get(path) == Some(contents));
                assert!(is_known, "{inject} left {path:?} half made");
            }
            if last.is_some_and(|last| kit.path(last).exists()) {
                assert!(left.keys().eq(whole.keys()), "{inject} left {:?}", left.keys());
            }
            run(&kit, &[]);
            assert_eq!(files(&kit), whole, "{inject}");
        }
    }
    assert!(kills > 3);
}

const LISTEN: [&str; 4] = ["listen", "--once", "--port", "0"];

#[test]
#[ignore = "needs strace"]
fn a_second_try_repairs_what_a_kill_left_in_a_workspace() {
    kill_at_every_step(Kit::empty, &["init", "--language", "rust"], None);
    kill_at_every_step(Kit::new, &["new", "b"], Some("problems/b"));
    kill_at_every_step(Kit::new, &LISTEN, Some("problems/b-castle"));
}

#[test]
#[ignore = "needs strace"]
fn a_second_try_repairs_what_a_kill_left_in_a_plain_folder() {
    kill_at_every_step(Kit::empty, &["new", "b"], Some("b.cpp"));
    kill_at_every_step(Kit::empty, &LISTEN, Some("b.cpp"));
}

#[test]
#[ignore = "needs strace"]
fn a_second_import_adds_what_a_kill_left_out() {
    let prepare = || {
        let kit = Kit::new();
        for (name, input) in [("1", 5), ("2", 6), ("deep/3", 7)] {
            kit.write(format!("cases/{name}.in"), format!("{input}\n"));
            kit.write(format!("cases/{name}.out"), format!("{}\n", 2 * input));
        }
        kit
    };
    kill_at_every_step(prepare, &["import", "double", "cases"], None);
}
