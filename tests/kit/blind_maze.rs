//! The interactor of `blind-maze`, given all of a solution's moves at once.

use crate::program;
use assert_cmd::assert::Assert;
use predicates::str::contains;

const MAZE: &str = "2 3\n.##\nA.B\n";

fn play(maze: &str, moves: &str) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["input", "output"].map(|name| folder.path().join(name));
    std::fs::write(&paths[0], maze).unwrap();
    program("blind-maze-interactor").args(&paths).write_stdin(moves).assert()
}

#[test]
fn the_interactor_shows_the_neighbours_and_allows_the_whole_budget() {
    play(MAZE, "R\r\nR\r\n").success().stdout("8\n#..#\n##B.\nOUT\n");
    play(MAZE, "U D U D U D R R").success();
}

#[test]
fn the_interactor_rejects_every_other_ending() {
    for (moves, message) in [
        ("U D U D U D U D R R", "all 8 moves"),
        ("R U", "move 2 walks into a wall"),
        ("L", "move 1 walks into a wall"),
        ("r r", "move 1 is 'r'"),
        ("RR", "expected D, U, R or L"),
        ("R", "the end of the input"),
        ("R R L", "goes on after OUT"),
    ] {
        play(MAZE, moves).code(1).stderr(contains(message));
    }
}

#[test]
fn a_broken_case_is_not_blamed_on_the_solution() {
    play("1 3\nA#B\n", "R").code(3).stderr(contains("cannot be reached"));
    play("1 2\nA.\n", "R").code(3).stderr(contains("expected one 'B'"));
}
