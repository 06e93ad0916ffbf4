//! `judge stress` at the largest size, from an input that the user has, and where its cases go.

use crate::support::{Folder, Run, pasted};

const GENERATOR: &str = "import random, sys
random.seed(int(sys.argv[1]))
n = 2 * random.randint(2, 6) + 1
print(n)
print(*random.sample(range(1, 50), n))";
/// The median, of which the faulty one sorts the numbers as words.
const BRUTE: &str = "n = int(input()); print(sorted(map(int, input().split()))[n // 2])";
const FAULTY: &str = "n = int(input()); print(sorted(input().split())[(n - 1) // 2])";
/// It differs from the brute force for an even `n`, which the generator never prints.
const FIXED: &str = "n = int(input()); print(sorted(map(int, input().split()))[(n - 1) // 2])";

fn judge(folder: &Folder, arguments: &str) -> Run {
    let words: Vec<_> = arguments.split(' ').chain(["--time-limit=20"]).collect();
    folder.judge(&words)
}

/// Runs the command that the report prints after `label`.
fn paste(folder: &Folder, report: &str, label: &str) -> Run {
    let command = report.split_once(label).unwrap().1.lines().next().unwrap();
    let words = pasted(command);
    let is_command = |word: &&String| ["stress", "test"].contains(&word.as_str());
    let arguments = words.iter().skip_while(|word| !is_command(word));
    folder.judge(&arguments.map(String::as_str).collect::<Vec<_>>())
}

#[test]
#[ignore = "needs python3"]
fn a_fixed_solution_passes_the_saved_case_and_the_shrunk_input_is_no_case() {
    let folder =
        Folder::with(&[("generator.py", GENERATOR), ("brute.py", BRUTE), ("a.py", FAULTY)]);
    let run = judge(&folder, "stress --seed 1 --runs 99 --shrink-time 600");
    run.says(1, &["using a.py", "shrunk from", "stress-1.shrunk"]);
    assert!(!run.stderr.contains("does not find"), "{}", run.stderr);
    assert!(
        folder.read("tests/a/stress-1.shrunk").len() < folder.read("tests/a/stress-1.in").len()
    );
    paste(&folder, &run.stdout, "run it: ").says(1, &["WA"]);
    judge(&folder, "test a.py").says(1, &["0 of 1 accepted"]);
    folder.write("a.py", FIXED);
    judge(&folder, "test a.py").says(0, &["1 of 1 accepted"]);
}

#[test]
#[ignore = "needs python3"]
fn a_case_that_a_package_does_not_take_comes_with_its_command() {
    let polygon = r#"<problem><judging><testset name="tests"><test-count>1</test-count>
        <input-path-pattern>tests/%d</input-path-pattern></testset></judging></problem>"#;
    let folder =
        with_package(&[("problem.xml", polygon), ("tests/1", "1\n7\n"), ("tests/1.a", "7\n")]);
    let run = judge(&folder, "stress p --seed 1 --shrink-time 0");
    run.says(1, &["does not find this case"]);
    paste(&folder, &run.stderr, "judge it with: ").says(1, &["0 of 1 accepted"]);
    judge(&folder, "test p").says(0, &["1 of 1 accepted"]);
}

#[test]
#[ignore = "needs python3"]
fn a_kattis_package_takes_the_new_case_among_its_own() {
    let folder = with_package(&[
        ("problem.yaml", "name: p"),
        ("data/secret/1.in", "1\n7\n"),
        ("data/secret/1.ans", "7\n"),
    ]);
    judge(&folder, "stress p --seed 1 --shrink-time 0").says(1, &["stress-1.ans"]);
    judge(&folder, "test p").says(1, &["1 of 2 accepted, 1 WA"]);
}

fn with_package(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("problems/p/generator.py", GENERATOR),
        ("problems/p/brute.py", BRUTE),
        ("problems/p/main.py", FAULTY),
    ]);
    files.iter().for_each(|(file, text)| folder.write(&format!("testdata/p/{file}"), text));
    folder
}

#[test]
#[ignore = "needs python3"]
fn a_validator_gets_the_generators_line_ends() {
    let generator =
        "import sys\nsys.stdout.buffer.write(b'5\\r\\n9 10 11 8 %d\\r\\n' % int(sys.argv[1]))";
    let validator = "import sys\nassert sys.stdin.buffer.read().count(b'\\r\\n') == 2";
    let folder = Folder::with(&[
        ("generator.py", generator),
        ("validator.py", validator),
        ("brute.py", BRUTE),
        ("a.py", FAULTY),
    ]);
    judge(&folder, "stress a.py --seed 12").says(1, &["shrunk from"]);
    assert!(folder.read("tests/a/stress-1.in").ends_with("\r\n"));
    assert!(!folder.path("tests/a/stress-1.shrunk").exists());
}

#[test]
#[ignore = "needs python3"]
fn the_largest_size_is_tried_even_where_the_brute_force_is_too_slow() {
    let folder = Folder::with(&[
        ("generator.py", "import sys\nprint(sys.argv[2], sys.argv[1])"),
        ("brute.py", "n = int(input().split()[0])\nprint(n)"),
        ("a.py", "n = int(input().split()[0])\nprint(n % 400000)"),
    ]);
    let stress = "stress a.py --max-size 500000 --seed 1 --shrink-time 0 --runs";
    let run = judge(&folder, &format!("{stress} 3"));
    run.says(1, &["WA at seed 3, size 500000"]);
    paste(&folder, &run.stdout, "rerun: ").says(1, &["WA at seed 3, size 500000"]);

    folder.write("brute.py", "n = int(input().split()[0])\nwhile n > 99: pass\nprint(n)");
    let words = ["sizes 2 to 5 and 500000; slowest", "checked only for crashes and limits"];
    judge(&folder, &format!("{stress} 10")).says(0, &words);
    folder.write("a.py", "n = int(input().split()[0])\nassert n < 99\nprint(n)");
    judge(&folder, &format!("{stress} 10")).says(1, &["RE at seed 10, size 500000", "no answer"]);
}

#[test]
#[ignore = "needs python3"]
fn a_tle_on_a_large_input_is_not_shrunk() {
    let folder = Folder::with(&[
        ("generator.py", "import sys\nprint('7 ' * int(sys.argv[2]))"),
        ("a.py", "n = len(input())\nwhile n > 9999: pass"),
    ]);
    folder
        .judge(&["stress", "a.py", "--max-size=50000", "--runs=1", "--time-limit=0.5"])
        .says(1, &["TLE at seed", "is not shrunk"]);
}

#[test]
#[ignore = "needs python3"]
fn one_failing_test_is_found_among_a_thousand() {
    let program = |rule| {
        format!(
            "for _ in range(int(input())):\n    input()\n    \
             a = list(map(int, input().split()))\n    print('YES' if {rule} else 'NO')"
        )
    };
    let folder = Folder::with(&[("a.py", &program("sum(a) < 100 or len(a) == 4"))]);
    let test = |number: usize| match number {
        617 => "4\n30 40 50 60\n".to_owned(),
        _ => format!(
            "{}\n{}\n",
            number % 3 + 1,
            format!("{} ", number % 9 + 1).repeat(number % 3 + 1)
        ),
    };
    let input = format!("1000\n{}", (0..1000).map(test).collect::<String>());
    folder.write("tests/a/many.in", &input);
    judge(&folder, "stress a.py --from many").says(2, &["give --brute"]);
    judge(&folder, "stress a.py --from mamy").says(2, &["did you mean `many`"]);

    folder.write("brute.py", program("sum(a) < 100"));
    judge(&folder, "stress a.py --from many --shrink-time 600")
        .says(1, &["shrunk from 2001 lines"]);
    assert!(folder.read("tests/a/many.shrunk").starts_with("1\n4\n"));
    assert_eq!(folder.read("tests/a/many.in"), input);
    assert_eq!(folder.path("tests/a").read_dir().unwrap().count(), 2);
    folder.write("a.py", program("sum(a) < 100"));
    judge(&folder, "stress a.py --from tests/a/many.shrunk").says(0, &["no failure on this input"]);
}
