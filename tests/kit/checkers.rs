//! Each checker accepts other valid answers, and refuses each kind of invalid one.

use crate::program;
use predicates::str::contains;

const AC: i32 = 0;
const WA: i32 = 1;
const FAIL: i32 = 3;

fn check(problem: &str, input: &str, answer: &str, outputs: &[(&str, i32, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["input", "output", "answer"].map(|name| folder.path().join(name));
    for &(output, code, message) in outputs {
        for (path, text) in paths.iter().zip([input, output, answer]) {
            std::fs::write(path, text).unwrap();
        }
        let result = program(&format!("{problem}-checker")).args(&paths).assert();
        result.append_context("output", output.to_string()).code(code).stderr(contains(message));
    }
}

#[test]
fn labyrinth() {
    let map = "3 3\nA..\n.#.\n..B\n";
    check(
        "cses-labyrinth",
        map,
        "YES\n4\nDDRR\n",
        &[
            ("YES\r\n4\r\nRRDD", AC, "ok"),
            ("", WA, "YES or NO"),
            ("yes 4 RRDD", WA, "YES or NO"),
            ("NO", WA, "there is a route"),
            ("YES 4", WA, "the moves"),
            ("YES +4 RRDD", WA, "the length"),
            ("YES 4 RRDDUD", WA, "4 moves"),
            ("YES 6 RRDDUD", WA, "the shortest is 4"),
            ("YES 4 RDRD", WA, "move 2 walks into a wall"),
            ("YES 4 URDD", WA, "move 1 leaves the grid"),
            ("YES 4 RRDU", WA, "does not end on B"),
            ("YES 4 RRdd", WA, "move 3 is 'd'"),
            ("YES 4 RRDD 0", WA, "the end"),
            ("YES 4 RRDD\0", WA, "NUL"),
        ],
    );
    check("cses-labyrinth", map, "YES 6 RLDDRR", &[("YES 4 DDRR", FAIL, "beats")]);
    check("cses-labyrinth", map, "NO", &[("YES 4 DDRR", FAIL, "beats")]);
    check("cses-labyrinth", map, "YES 4 RDRD", &[("YES 4 RDRD", FAIL, "answer: move 2")]);
    let walled = [("NO", AC, "ok"), ("NO NO", WA, "the end"), ("YES 2 RR", WA, "wall")];
    check("cses-labyrinth", "1 3\nA#B\n", "NO", &walled);
}

#[test]
fn monsters() {
    let map = "3 6\nM##.##\n.A....\n######\n";
    check(
        "cses-monsters",
        map,
        "YES 3 RRU",
        &[
            ("YES 4 RRRR", AC, "ok"),
            ("NO", WA, "there is a route"),
            ("YES 1 L", WA, "a monster can be there after move 1"),
            ("YES 6 RLRRRR", WA, "a monster can be there after move 2"),
            ("YES 2 RR", WA, "does not end on the border"),
            ("YES 0", WA, "does not end on the border"),
            ("YES 1 D", WA, "wall"),
            ("YES 5 RRRRR", WA, "leaves the grid"),
            ("YES 3 RRRR", WA, "3 moves"),
        ],
    );
    check("cses-monsters", map, "YES 4 RRRR", &[("YES 3 RRU", AC, "ok")]);
    check("cses-monsters", map, "NO", &[("YES 3 RRU", FAIL, "beats")]);
    let at_the_edge = [("YES 0", AC, "ok"), ("YES 2 RL", AC, "ok"), ("YES 3 RLR", WA, "2 allowed")];
    check("cses-monsters", "1 2\nA.\n", "YES\n0\n\n", &at_the_edge);
}

#[test]
fn message_route() {
    let network = "4 5\n1 2\n3 1\n2 4\n4 3\n2 3\n";
    check(
        "cses-message-route",
        network,
        "3\n1 2 4\n",
        &[
            ("3\n1 3 4\n", AC, "ok"),
            ("IMPOSSIBLE", WA, "there is a route"),
            ("impossible", WA, "a length or IMPOSSIBLE"),
            ("4 1 2 3 4", WA, "the shortest is 3"),
            ("2 1 4", WA, "1 and 4 are not connected"),
            ("3 1 9 4", WA, "not connected"),
            ("3 4 2 1", WA, "from 1 to 4"),
            ("3 1 2 3", WA, "from 1 to 4"),
            ("0", WA, "from 1 to 4"),
            ("3 1 2", WA, "a computer"),
            ("99999999999 1 2 4", WA, "a computer"),
            ("3 1 2 4 4", WA, "the end"),
        ],
    );
    check("cses-message-route", network, "4 1 2 3 4", &[("3 1 2 4", FAIL, "beats")]);
    check("cses-message-route", network, "IMPOSSIBLE", &[("3 1 2 4", FAIL, "beats")]);
    check("cses-message-route", "3 1 1 2", "IMPOSSIBLE", &[("IMPOSSIBLE", AC, "ok")]);
}
