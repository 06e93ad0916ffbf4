//! Two commands at once.

use std::path::PathBuf;

use predicates::str::contains;

use crate::kit::Kit;
use crate::listen::{Listener, problem};

#[test]
fn imports_at_once_keep_every_case_with_its_own_answer() {
    const CASES: usize = 100;
    let kit = Kit::empty();
    kit.judge(&["init", "--language", "c"]).success();
    kit.judge(&["new", "p"]).success();
    let sources = ["a", "b", "c"];
    for source in sources {
        for number in 0..CASES {
            kit.write(format!("{source}/{number}.in"), format!("{source}{number}\n"));
            kit.write(format!("{source}/{number}.out"), format!("for {source}{number}\n"));
        }
    }
    for mut import in sources.map(|source| kit.start(&["import", "p", source])) {
        assert!(import.child.wait().unwrap().success());
    }
    kit.judge(&["list"]).success().stdout(contains(format!(" {}\n", sources.len() * CASES)));
    let tree = kit.tree();
    let is_input = |path: &&PathBuf| path.extension().is_some_and(|end| end == "in");
    for input in tree.keys().filter(is_input) {
        let answer = [b"for ", tree[input].as_deref().unwrap()].concat();
        assert_eq!(tree[&input.with_extension("out")], Some(answer));
    }
}

#[test]
fn two_listeners_in_one_folder_give_no_name_twice() {
    let kit = Kit::empty();
    let listeners = [(); 2].map(|()| Listener::start(&kit, &["--once"]));
    for number in 0..10 {
        listeners[number % 2].post(&problem(&format!("A. Number {number}"), 5));
    }
    for mut listener in listeners {
        assert!(listener.judge.child.wait().unwrap().success());
    }
    assert!(kit.path("a-10.cpp").exists() && kit.path("tests/a-10/sample-2.out").exists());
}
