//! The program that is judged is always the one that a fresh build would give.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::support::{Folder, Run};

/// Asserts the number that `file` prints, with these variables set.
#[track_caller]
fn prints(folder: &Folder, file: &str, variables: &[(&str, &str)], number: u8) {
    folder.write("cases/1.in", "");
    folder.write("cases/1.out", number.to_string());
    let arguments = ["test", file, "--cases", "cases", "--time-limit", "20"];
    Run::of(folder.command().envs(variables.iter().copied()).args(arguments)).says(0, &["1 of 1"]);
}

/// A C program that prints the macro `V`.
fn printing_v(start: &str) -> String {
    format!("{start}\nint printf(const char *, ...);\nint main(void) {{ printf(\"%d\", V); }}\n")
}

fn count_in_cache(folder: &Folder, name: &str) -> usize {
    let files = walkdir::WalkDir::new(folder.path(".cache")).into_iter().flatten();
    files.filter(|file| file.file_name() == name).count()
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs gcc"]
fn a_header_is_watched_whatever_its_folder_is_called() {
    use std::os::unix::ffi::OsStrExt;
    for name in [&b"\xcc\xe2"[..], b"a\tb", b"a\nb", b"a\\ b", b"a: b", b"a\rb", b"$a#"] {
        let folder = Folder::with_case("", "1");
        let home = folder.path("").join(std::ffi::OsStr::from_bytes(name));
        fs::create_dir(&home).unwrap();
        fs::write(home.join("a.c"), printing_v("#include \"outer.h\"")).unwrap();
        fs::write(home.join("outer.h"), "#define NAME \"v.h\"\n#include NAME").unwrap();
        for (value, status) in [(1, 0), (2, 1)] {
            fs::write(home.join("v.h"), format!("#define V {value}")).unwrap();
            let arguments = ["test", "a.c", "--cases", "../cases", "--time-limit", "20"];
            Run::of(folder.command().current_dir(&home).args(arguments)).says(status, &["of 1"]);
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_header_that_newly_hides_another_is_noticed() {
    let list = std::env::join_paths(["first", "second"]).unwrap().into_string().unwrap();
    for (setting, start) in [
        (("CPATH", &*list), "#include <sub/v.h>"),
        (("C_INCLUDE_PATH", &list), "#include <sub/v.h>"),
        (("CFLAGS", "-isystem first -isystem second"), "#include <outer.h>"),
        (("CFLAGS", "-iquote first -iquote second"), "#include \"sub/v.h\""),
        (("CFLAGS", "-Ifirst -idirafter second"), "#define NAME <sub/v.h>\n#include NAME"),
        (("CFLAGS", "-Ifirst -Isecond -include sub/v.h"), ""),
    ] {
        let folder = Folder::with(&[
            ("a.c", &printing_v(start)),
            ("second/outer.h", "#include <sub/v.h>"),
            ("second/sub/v.h", "#define V 1"),
        ]);
        prints(&folder, "a.c", &[setting], 1);
        folder.write("first/other.h", "");
        prints(&folder, "a.c", &[setting], 1);
        let builds = count_in_cache(&folder, "warnings");
        prints(&folder, "a.c", &[setting], 1);
        assert_eq!(count_in_cache(&folder, "warnings"), builds, "{setting:?} is not cached");
        folder.write("first/sub/v.h", "#define V 2");
        prints(&folder, "a.c", &[setting], 2);
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_header_that_was_only_asked_about_is_missed() {
    let start = "#if __has_include(\"flag.h\")\n#define V 1\n#else\n#define V 2\n#endif";
    let folder = Folder::with(&[("a.c", &printing_v(start)), ("flag.h", "")]);
    prints(&folder, "a.c", &[], 1);
    fs::remove_file(folder.path("flag.h")).unwrap();
    prints(&folder, "a.c", &[], 2);
}

#[test]
#[ignore = "needs gcc"]
fn flags_that_take_the_compilers_list_away_turn_the_cache_off() {
    let folder = Folder::with(&[("a.c", &printing_v("#include \"outer.h\""))]);
    folder.write("outer.h", "#include \"v.h\"");
    for value in [1, 2] {
        folder.write("v.h", format!("#define V {value}"));
        prints(&folder, "a.c", &[("CFLAGS", "-MF mine.d")], value);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_class_that_newly_hides_another_is_noticed() {
    let main = "import java.util.*; class Main { public static void main(String[] a) {\n\
                System.out.println(new BitSet().length()); } }";
    let folder = Folder::with(&[("Main.java", main)]);
    prints(&folder, "Main.java", &[], 0);
    folder.write("BitSet.java", "class BitSet { int length() { return 7; } }");
    prints(&folder, "Main.java", &[], 7);
}

#[test]
fn cargo_builds_an_older_file_without_a_change_of_its_date() {
    let manifest = "[package]\nname = 'a-b'\nversion = '0.1.0'\nedition = '2021'\n[workspace]";
    let folder = Folder::with(&[("Cargo.toml", manifest)]);
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_500_000_000);
    let write_old = |name: &str, code: String| {
        folder.write(name, code);
        let file = fs::File::options().append(true).open(folder.path(name)).unwrap();
        file.set_modified(long_ago).unwrap();
    };
    let main = |factor| format!("fn main() {{ println!(\"{{}}\", {factor} * a_b::N) }}");
    let library = |value| format!("pub const N: u8 = {value};");
    write_old("src/main.rs", main(2));
    write_old("src/lib.rs", library(3));
    prints(&folder, "src/main.rs", &[], 6);
    write_old("src/main.rs", main(4));
    prints(&folder, "src/main.rs", &[], 12);
    write_old("src/lib.rs", library(5));
    prints(&folder, "src/main.rs", &[], 20);
    for name in ["src/main.rs", "src/lib.rs"] {
        assert_eq!(folder.path(name).metadata().unwrap().modified().unwrap(), long_ago);
    }
}

/// Builds `start`, the header and then `body` three times: without a precompiled header, while
/// making one, and with it. Returns how many there are then.
#[track_caller]
fn precompiled_after_three_builds(header: &str, start: &str, body: &str, number: u8) -> usize {
    let folder = Folder::with(&[("judge.toml", "cpp.include = 'lib'")]);
    // A small header of that name, so that the test is quick.
    folder.write("lib/bits/stdc++.h", format!("#include <stdio.h>\n{header}\n"));
    for round in 0..3 {
        let main = format!("int main() {{ printf(\"%d\", int(V)); }} // {round}");
        folder.write("a.cpp", format!("{start}\n#include <bits/stdc++.h>\n{body}\n{main}\n"));
        prints(&folder, "a.cpp", &[], number);
    }
    count_in_cache(&folder, "all.h.gch")
}

#[test]
#[ignore = "needs g++"]
fn a_precompiled_header_is_read_as_often_as_the_source_asks() {
    let counting = "#ifdef V\n#undef V\n#define V 2\n#else\n#define V 1\n#endif";
    assert_eq!(precompiled_after_three_builds(counting, "", "", 1), 1);
    assert_eq!(precompiled_after_three_builds(counting, "", "#include <bits/stdc++.h>", 2), 1);
}

#[test]
#[ignore = "needs g++"]
fn macros_above_the_header_are_precompiled_with_it() {
    // The header sees one macro, and takes the other away.
    let header = "const int seen = GIVEN;\n#undef TAKEN";
    let start = "#ifndef LOCAL\n#define GIVEN 3\n#endif\n#define TAKEN";
    let body = "#ifndef TAKEN\n#define V seen * GIVEN\n#endif";
    assert_eq!(precompiled_after_three_builds(header, start, body, 9), 1);
}

#[test]
#[ignore = "needs g++"]
fn a_pragma_above_the_header_works_as_without_precompiling() {
    let start = "#pragma GCC optimize(\"Ofast\")";
    // Compilers differ in whether the pragma defines that macro, and in whether they know it at all.
    let body = "#ifdef __FAST_MATH__\nconst int fast = 1;\n#else\nconst int fast = 0;\n#endif\n\
                volatile double zero = 0;\n\
                int is_nan() { double nan = zero / zero; return nan != nan; }\n\
                #define V 2 * fast + is_nan()";
    let plain = Folder::with_case("", "");
    plain.write("a.cpp", format!("{start}\n{body}\nint main() {{ return 10 + V; }}"));
    let message = plain.expect("a.cpp", &[], "RE", "exit status 1")["message"].to_string();
    let number = (0..4).find(|number| message.contains(&format!("status 1{number}"))).unwrap();
    assert_eq!(precompiled_after_three_builds("", start, body, number), 1);
}

#[test]
#[ignore = "needs g++"]
fn an_own_header_with_a_pragma_is_not_precompiled() {
    let body = "struct Pair { char a; int b; };\n#define V sizeof(Pair)";
    assert_eq!(precompiled_after_three_builds("#pragma pack(1)", "", body, 5), 0);
}
