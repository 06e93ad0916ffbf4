//! The formats, in which names and code stay text.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use crate::class::{HALF_RIGHT, RIGHT, class, grade};
use crate::support::Folder;

fn odd_class() -> Folder {
    let folder = class(&[
        ("张三/sum.sh", RIGHT),
        ("=1+1/sum.sh", HALF_RIGHT),
        ("Lee, \"Al\";@x/sum.sh.txt", RIGHT),
        ("<img src=x>\x1b[2J/sum.sh", "echo '<script>' # </pre><script>"),
    ]);
    // The name 李四 and the comment 加法, as a Chinese Windows saves them.
    let student = folder.path("class/source").join(OsStr::from_bytes(b"\xc0\xee\xcb\xc4"));
    fs::create_dir(&student).unwrap();
    fs::write(student.join("sum.sh"), b"echo 0 # \xbc\xd3\xb7\xa8").unwrap();
    folder
}

#[test]
fn the_table_has_the_remarks_and_ends_with_the_ranking() {
    insta::assert_snapshot!(grade(&odd_class(), &[]).says(0, &[]).stdout, @r#"
    sum: 100 points, 4 cases, 20 s, 256 MiB (default), comparing lines

    Lee, "Al";@x, sum: the source is named `sum.sh.txt`, not `sum.sh` (100 points if repaired)

    rank  student                 sum  total
       1  张三                    100    100
       2  =1+1                     50     50
       3  李四                     25     25
       4  <img src=x>\x1b[2J        0      0
       4  Lee, "Al";@x        (100) 0      0
    "#);
}

#[test]
fn csv_opens_in_excel_and_holds_no_formula() {
    let folder = odd_class();
    grade(&folder, &["-o", "results.csv"]).says(0, &["rank"]);
    let expected = "\u{feff}student,sum,total\r\n张三,100,100\r\n'=1+1,50,50\r\n李四,25,25\r\n\
        <img src=x>\\x1b[2J,0,0\r\n\"Lee, \"\"Al\"\";'@x\",0,0\r\n";
    assert_eq!(folder.read("results.csv"), expected);
    assert_eq!(grade(&folder, &["--format", "csv"]).stdout, expected);
}

#[test]
fn the_page_shows_names_outputs_and_code_as_text() {
    let page = grade(&odd_class(), &["--format", "html"]).stdout;
    for absent in ["<script", "<img", "\x1b", "http:", "https:"] {
        assert!(!page.contains(absent), "{absent}");
    }
    let present =
        ["&lt;img src=x&gt;", "&lt;/pre&gt;&lt;script&gt;", "echo 0 # 加法", "WA on case 3"];
    for words in present.into_iter().chain(["100 points if repaired", "mean 35"]) {
        assert!(page.contains(words), "no `{words}` in {page}");
    }
}
