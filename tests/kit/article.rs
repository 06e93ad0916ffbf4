//! What the article's programs do that a pair of case files cannot show.

use crate::digest::{digest, maze};
use crate::program;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

const SAMPLE: &str = ". . . . .\n. * . * .\n. * S * .\n. * * * .\n. . . T *\n";

#[test]
fn maze_reproduces_the_java_digest() {
    assert_eq!(digest(127, maze::solve), (73_648, 0xfccf_df87_c760_14a5));
}

#[test]
fn a_likely_mistake_gets_one_note() {
    for (input, note) in [
        (SAMPLE.replace('*', "#"), "line 2: \"#\" is floor"),
        (SAMPLE.replace(' ', ", "), "line 1: \".,\" is floor"),
        (SAMPLE.replace(". . . T", ". . T ."), "T is fixed at (4, 3), not (4, 2)"),
        (SAMPLE.replacen('.', "S", 1), "S is fixed at (2, 2), not (0, 0)"),
        (format!("5 5\n{}", SAMPLE.replace('*', ".")), "line 6: the rest of the input is ignored"),
    ] {
        let one_line = predicate::function(|text: &str| text.lines().count() == 1);
        program("maze").write_stdin(input).assert().success().stderr(contains(note).and(one_line));
    }
}

#[test]
fn plain_input_gets_no_note() {
    for input in [SAMPLE.to_string(), SAMPLE.replace(' ', ""), SAMPLE.replace(' ', ",") + "\n\n"] {
        program("maze").write_stdin(input).assert().stdout(starts_with("11\n")).stderr("");
    }
}

fn start(name: &str) -> Child {
    let mut command = Command::new(assert_cmd::cargo::cargo_bin(name));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn the_answer_comes_before_the_input_ends() {
    for (name, input, answer) in [
        ("maze", SAMPLE.to_string(), "11\n"),
        ("flood-fill", "1 0 1 0 1 0 1\n".repeat(6), "4\n"),
        ("maze-sized", format!("5 5\n{SAMPLE}2 2 4 3\n"), "11\n"),
        ("flood-fill-sized", "1 3\n1 0 1\n".to_string(), "2\n"),
        ("cses-counting-rooms", "1 3\n.#.\n".to_string(), "2\n"),
        ("cses-labyrinth", "1 3\nA.B\n".to_string(), "YES\n"),
    ] {
        let mut child = start(name);
        let mut keyboard = child.stdin.take().unwrap();
        keyboard.write_all(input.as_bytes()).unwrap();
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
        let output = receiver.recv_timeout(Duration::from_secs(60)).expect(name);
        assert!(output.stdout.starts_with(answer.as_bytes()), "{name}: {output:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start("cses-knight-moves-grid");
    child.stdin.take().unwrap().write_all(b"1000\n").unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_corridor_through_a_million_cells_is_walked() {
    let mut input = String::from("1000 1000\n");
    for row in 0..1000 {
        let gap = if row % 4 == 1 { 999 } else { 0 };
        input.extend((0..1000).map(|col| if row % 2 == 0 || col == gap { ". " } else { "* " }));
        input.push('\n');
    }
    // 500 rows of 999 steps, and two steps between each and the next.
    let ends = starts_with("500498\n(0,0)\n(0,1)\n").and(predicate::str::ends_with("(998,0)\n"));
    program("maze-sized").write_stdin(input + "0 0 998 0\n").assert().success().stdout(ends);
}
