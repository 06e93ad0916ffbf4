//! Inputs as people write them: each gives the right answer, with a note where it is a guess, or an error.

use crate::view;

fn flags(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

#[test]
fn one_maze_in_many_spellings() {
    let utf_16: Vec<u8> = "\u{feff}S#T\r\n...".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings = [
        "S#T\n...",
        "A * B\n. . .\n",
        "\u{feff}2 3\r\n\r\nS#T \r\n...\r\n",
        "S#T\r...",
        "2,3,\nS,*,T\n,,\n.;.;.",
        "2 3\n1 1\n1 3\n.#.\n...",
        "2 3\n1 1 1 3\n.#.\n...",
        "2 3\n.*.\n...\n0 0\n0 2",
    ];
    let picture =
        "    0  1  2\n  +---------\n0 |[0]###[4]\n1 |[1][2][3]\n4 steps from (0,0) to (0,2)\n";
    for input in spellings.map(str::as_bytes).into_iter().chain([&utf_16[..]]) {
        let shown = view(&[], input);
        assert_eq!((shown.out.as_str(), shown.err.as_str()), (picture, ""), "{input:?}");
    }
}

#[test]
fn flags_and_guesses() {
    let open = ".....\n".repeat(5);
    for (args, input, answer, note) in [
        ("--from 1,1", "S#T\n...", "2 steps from (1,1) to (0,2)", ""),
        ("--to (1,0)", "S#T\n...", "1 step from (0,0) to (1,0)", ""),
        ("--from 0,1", "SS.T", "2 steps from (0,1) to (0,3)", ""),
        ("--diagonals", "S#T\n...", "2 steps from (0,0) to (0,2) (corners connect)", ""),
        ("--regions", "S#T", "2 regions", ""),
        ("", "S.#T", "no path from (0,0) to (0,3): 2 cells reached", ""),
        ("", "S..#.", "no target: 3 cells within 2 steps of (0,0)", ""),
        ("", &open, "3 steps from (2,2) to (4,3)", ""),
        ("", &format!("5\n{open}"), "1 region", ""),
        ("", ".█.", "1 region", "line 1: \"█\" is drawn as plain floor"),
        ("--walls █", ".█.", "2 regions", ""),
        ("", ".#.*.", "3 regions", "both # and *"),
        (
            "--from 0,0 --to 0,2",
            "010\n000",
            "no path from (0,0) to (0,2): 2 cells reached",
            "--walls 1",
        ),
        ("--from 0,0 --to 0,2 --walls 1", "010\n000", "4 steps from (0,0) to (0,2)", ""),
        ("", "2 2\n0 0\n1 0", "1 region", "line 1 is read as a size"),
        ("--as rows", "2 2\n0 0\n1 0", "1 region with a 1, and 1 without", ""),
        ("", "1 1\n0 0\n1 0", "2 regions", "line 1 is drawn as a row"),
        ("", "3 1\n.#.", "2 regions", "width first"),
        ("", "1 2\n10\n01", "1 region", "as flood-fill-sized reads it"),
        ("", "1 3 . . . 0 0 0 2", "2 steps from (0,0) to (0,2)", "as maze-sized reads it"),
        ("", "1 3\n.#.\n0 0 0 2", "no path from (0,0) to (0,2): 1 cell reached", "--as maze-sized"),
        ("", &"1 0 1 0 1 0\n".repeat(7), "3 regions", ""),
    ] {
        let shown = view(&flags(args), input);
        assert_eq!(shown.answer(), answer, "{input:?}");
        assert!(
            shown.err.contains(note) && shown.err.is_empty() == note.is_empty(),
            "{input:?}: {}",
            shown.err
        );
    }
}

#[test]
fn refusals_say_where_and_what() {
    for (args, input, message) in [
        ("", " \n", "the input is empty"),
        ("", "...\r\n\r\n..", "line 3: expected a row of 3 cells, found 2"),
        ("", "3 2\nAB\n..", "announces 3 rows, but the input has 2"),
        ("", "1 2\n..\n..", "line 3: there is more input"),
        ("", "2 1\n.#\n#.", "line 2: expected a row of 1 cell, found 2"),
        ("", "5000 5000\n..", "over the limit of 16 million cells"),
        ("", "1 2\n..\n0 0 0 2", "line 3: the target 0 2 is outside"),
        ("", "1 2\n0 0\n1 1\n..", "line 2: the start 0 0 is outside"),
        ("", "1 0\n1 \x1b[1m", "line 2: \"\\u{1b}[1m\" is not a 32-bit integer"),
        ("", "S.\nST", "line 2: \"S\" appears again"),
        ("", "..T", "no start"),
        ("--to 1,0", "S.T", "--to 1,0 is outside the 1 x 3 grid"),
        ("--from 1", "S.T", "expected ROW,COL"),
        ("--map 2", "S.T", "the input has 1 map"),
        ("--speed 0", "S.T", "from 0.01 to 100"),
        ("--svg in.txt", "S.T", "must end in .svg"),
        ("--svg no-such-folder/a.svg", "S.T", "cannot write"),
        ("no-such-file", "", "cannot read \"no-such-file\""),
    ] {
        let shown = view(&flags(args), input);
        assert_eq!((shown.status, shown.out.as_str()), (2, ""), "{input:?}");
        assert!(shown.err.contains(message), "{input:?}: {}", shown.err);
    }
    assert!(view(&[], b".\xff.").err.contains("not UTF-8"));
}
