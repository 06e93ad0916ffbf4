//! Each program is built in the language that it was written in, with what the compiler has.

use crate::support::{Folder, Run, actor};

/// A Polygon package with one case, whose checker has this type and this code.
fn polygon(file: &str, kind: &str, checker: &str) -> Folder {
    let manifest = format!(
        r#"<problem><judging><testset name="tests">
             <test-count>1</test-count><input-path-pattern>tests/%d</input-path-pattern>
           </testset></judging>
           <assets><checker><source path="files/{file}" type="{kind}"/></checker></assets>
           </problem>"#
    );
    Folder::with(&[
        ("cases/problem.xml", &manifest),
        ("cases/tests/1", "7"),
        ("cases/tests/1.a", "7"),
        (&format!("cases/files/{file}"), checker),
    ])
}

/// A checker that accepts the answer 7, and says `MESSAGE`, which is a C string, of any other.
const CHECKER: &str = r#"
    #include <stdio.h>
    int main(int, char** argv) {
        int output = 0;
        fscanf(fopen(argv[2], "r"), "%d", &output);
        if (output != 7) fputs(MESSAGE, stderr);
        return output != 7;
    }"#;

const SAYS_ITS_STANDARD: &str =
    "#define TEXT(x) #x\n#define VALUE(x) TEXT(x)\n#define MESSAGE VALUE(__cplusplus)";

#[test]
#[ignore = "needs g++"]
fn a_checker_gets_its_packages_standard_and_none_of_the_users_flags() {
    let code = format!("#ifdef MINE\n#error\n#endif\nuint64_t n;\n{SAYS_ITS_STANDARD}{CHECKER}");
    for (kind, standard) in [("cpp.g++11", "201103"), ("cpp.msys2-mingw64-9-g++14", "201402")] {
        let folder = polygon("check.cpp", kind, &code);
        folder.write("judge.toml", "cpp.flags = '-std=c++98 -DMINE'");
        folder.expect(&actor("echo"), &[], "AC", "");
        let arguments = ["test", "--solution", &actor("exit 0"), "--cases", "cases"];
        Run::of(folder.command().env("CXXFLAGS", "-DMINE").args(arguments)).says(1, &[standard]);
    }
}

#[test]
#[ignore = "needs g++"]
fn luogus_checker_is_cpp14_and_may_take_testlib_from_the_users_folder() {
    let folder = Folder::with_case("7", "7");
    folder.write("cases/checker.cpp", format!("#include \"testlib.h\"{CHECKER}"));
    folder.write("lib/testlib.h", SAYS_ITS_STANDARD);
    folder.write("judge.toml", "cpp.include = 'lib'");
    folder.expect(&actor("exit 0"), &[], "WA", "201402");
}

#[test]
#[ignore = "needs g++"]
fn a_checker_that_needs_a_newer_standard_than_it_declares_gets_one() {
    let code = format!("auto message() {{ return \"no\"; }}\n#define MESSAGE message(){CHECKER}");
    polygon("check.cpp", "cpp.g++11", &code).expect(&actor("exit 0"), &[], "WA", "no");
}

#[test]
#[ignore = "needs g++"]
fn an_older_testlibs_format_is_not_taken_for_that_of_cpp20() {
    // Before g++ 13, the second function stands in for the one in <format>.
    let testlib = r#"
        #include <cstdarg>
        #include <cstdio>
        #include <string>
        std::string format(const char* pattern, ...) {
            char text[99];
            va_list values;
            va_start(values, pattern);
            vsnprintf(text, sizeof text, pattern, values);
            return text;
        }
        #if __cplusplus > 201703L && __has_include(<format>)
        #include <format>
        #elif __cplusplus > 201703L
        namespace std { template <class... T> string format(string_view text, T&&...) { return string(text); } }
        #endif"#;
    let start = "#include \"testlib.h\"\nusing namespace std;\n\
                 #define MESSAGE (format(\"got %d%s\", output, \"!\") + format(\"%%\")).c_str()";
    let folder = polygon("check.cpp", "cpp.gcc11-64-winlibs-g++20", &format!("{start}{CHECKER}"));
    folder.write("cases/files/testlib.h", testlib);
    folder.expect(&actor("exit 0"), &[], "WA", "got 0!%");
}

#[test]
#[ignore = "needs python3"]
fn the_users_flags_take_no_assertion_out_of_a_packages_checker() {
    let checker = "import sys\ntry: assert open(sys.argv[2]).read() == '7'\nexcept: sys.exit(1)";
    let folder = polygon("check.py", "python.3", checker);
    folder.write("judge.toml", "python.flags = '-O'");
    folder.expect(&actor("exit 0"), &[], "WA", "");
}

#[test]
#[ignore = "needs python3"]
fn python_2_is_run_or_refused_and_never_taken_for_python_3() {
    let folder = Folder::with_case("", "3");
    folder.write("a.py", "#!/usr/bin/env python2.7\r\nprint(7 / 2)\r\n");
    let checker = polygon("check.py", "python.2", "import sys\nsys.exit(7 / 2 != 3)");
    for case in [folder.cases("a.py", &[]), checker.cases(&actor("echo"), &[])].concat() {
        let is_refused = case["verdict"] == "FAIL" && case.to_string().contains("Python 2");
        assert!(is_refused || case["verdict"] == "AC", "{case}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_compact_java_source_may_have_any_name() {
    let folder = Folder::with_case("", "7");
    let code = "void main() { System.out.println(7); }";
    folder.write("Good.java", code);
    // Before Java 25, such a source is CE under any name.
    let verdict = folder.cases("Good.java", &[])[0]["verdict"].as_str().unwrap().to_owned();
    for name in ["1234A.java", "do.java"] {
        folder.write(name, code);
        folder.expect(name, &[], &verdict, "");
    }
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
#[ignore = "needs g++"]
fn cpp_in_utf16_finds_its_header_and_is_named_in_errors() {
    let folder = Folder::with_case("", "7");
    folder.write("src/v.h", "#define V 7");
    let code = "#include <stdio.h>\r\n#include \"v.h\" // 七\r\nint main() { printf(\"%d\", V); }";
    folder.write("src/a.cpp", utf16(code));
    folder.expect("src/a.cpp", &[], "AC", "");
    folder.write("src/v.h", "");
    let place = format!("src{}a.cpp:3", std::path::MAIN_SEPARATOR);
    folder.expect("src/a.cpp", &[], "CE", &place);
    folder.write("src/v.h", utf16("#define V 7"));
    folder.expect("src/a.cpp", &[], "CE", "v.h is saved as UTF-16");
}

#[test]
#[ignore = "needs python3"]
fn python_in_utf16_finds_its_module() {
    let folder = Folder::with_case("", "七");
    folder.write("mine.py", "SEVEN = '七'");
    folder.write("a.py", utf16("import mine\r\nprint(mine.SEVEN)\r\n"));
    folder.expect("a.py", &[], "AC", "");
}

/// A g++ that refuses these flags.
#[cfg(unix)]
fn folder_with_old_compiler(refused: &str) -> Folder {
    let folder = Folder::with_case("", "");
    let script = format!(
        "#!/bin/sh\nfor flag; do case $flag in {refused})\n\
         echo \"old: error: unrecognized command line option '$flag'\" >&2; exit 1; esac; done\n\
         exec g++ \"$@\"\n"
    );
    folder.write("old", script);
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(folder.path("old"), executable).unwrap();
    folder.write("judge.toml", "cpp.compiler = './old'");
    folder
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn an_old_compiler_gets_the_newest_standard_that_it_knows() {
    let folder = folder_with_old_compiler("-std=*++20|-std=*++17");
    folder.write("a.cpp", "static_assert(__cplusplus == 201402, \"\");\nint main() {}");
    folder.test("a.cpp", &[]).says(0, &["C++14"]);
    folder.write("judge.toml", "cpp.compiler = './old -std=c++11'");
    folder.write("a.cpp", "int main() {}");
    folder.test("a.cpp", &[]).says(0, &["C++11"]);
    folder.write("judge.toml", "cpp.compiler = './old -std=c++20'");
    folder.test("a.cpp", &[]).says(2, &["does not know this standard"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn a_flag_is_passed_only_to_a_compiler_that_takes_it() {
    for (refused, condition) in [("-pthread", "ifdef"), ("-lm", "ifndef")] {
        let folder = folder_with_old_compiler(refused);
        folder.write("a.cpp", format!("#{condition} _REENTRANT\n#error\n#endif\nint main() {{}}"));
        folder.expect("a.cpp", &[], "AC", "");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn a_compiler_that_builds_nothing_gives_no_ce() {
    let folder = folder_with_old_compiler("-o");
    folder.write("a.cpp", "int main() {}");
    folder.expect("a.cpp", &[], "FAIL", "cannot build an empty program");
}
