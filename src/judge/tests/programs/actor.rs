//! One program with many parts, right and faulty, so that the tests compile only once.
//! The first argument names the part.

use std::hint::black_box;
use std::io::{self, BufRead, Read, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let number = |text: &str| text.parse::<usize>().unwrap();
    match arguments[..] {
        ["echo"] => echo(),
        ["print", file, ..] => io::stdout().write_all(&fs::read(file).unwrap()).unwrap(),
        ["exit", code, ..] => process::exit(number(code) as i32),
        ["create", file] => fs::write(file, "").unwrap(),
        ["copy", from, to] => drop(fs::copy(from, to).unwrap()),
        ["complain", words, ..] => eprintln!("{words}"),
        ["abort", ..] => process::abort(),
        ["sleep", ..] => sleep(),
        ["spin", ..] => spin(),
        ["flood"] => loop {
            let _ = io::stdout().write_all(&[b'y'; 1 << 16]);
        },
        ["echo-then", ..] => {
            echo();
            become_part(&arguments[1..]);
        }
        ["segfault"] => unsafe { black_box(8 as *mut u8).write_volatile(1) },
        ["debug", bytes] => {
            eprint!("first words\n{}last words\n", "noise\n".repeat(number(bytes) / 6));
            echo();
        }
        ["spike", mib] => drop(black_box(vec![1u8; number(mib) << 20])),
        // Wine forgets the peak at the exit, so the judge must get a look before it.
        ["hold", mib] => {
            let _held = black_box(vec![1u8; number(mib) << 20]);
            thread::sleep(Duration::from_millis(300));
        }
        ["reserve", mib] => drop(black_box(Vec::<u8>::with_capacity(number(mib) << 20))),
        ["grow"] => loop {
            black_box(vec![1u8; 1 << 20]).leak();
            thread::sleep(Duration::from_millis(1));
        },
        ["recurse", depth] => drop(black_box(recurse(number(depth)))),
        ["nap-then-echo"] => {
            let line = read_line().unwrap();
            thread::sleep(Duration::from_millis(number(&line) as u64));
            println!("{line}");
        }
        ["delegate", ..] => {
            part(&arguments[1..]).spawn().unwrap();
            sleep();
        }
        ["breed", folder, then] => breed(folder, then),
        ["linger", file] => linger(file),
        ["testlib-checker", input, output, answer] => {
            let is_right = same_sum(&read(output), &read(answer)) && !read(input).is_empty();
            eprintln!("{}", if is_right { "ok" } else { "wrong answer the sums differ" });
            process::exit(if is_right { 0 } else { 1 });
        }
        ["kattis-checker", _, answer, feedback, ..] => {
            let is_right = same_sum(&io::read_to_string(io::stdin()).unwrap(), &read(answer));
            let message = format!("the sums differ; flags {:?}", &arguments[4..]);
            let _ = fs::write(format!("{feedback}judgemessage.txt"), message);
            process::exit(if is_right { 42 } else { 43 });
        }
        ["strict-checker", input, output, answer] => {
            process::exit(i32::from(read(output) != read(answer) || read(output) != read(input)));
        }
        ["quit", code, words, ..] => {
            eprintln!("{words}");
            process::exit(number(code) as i32);
        }
        // Gives the output as many points as it says.
        ["testlib-scorer", _, output, _] => {
            eprintln!("points {}", read(output));
            process::exit(7);
        }
        // Takes any output where the answer says so, and leaves a letter in `log` for each run.
        ["counting-checker", log, _, output, answer] => {
            let log = fs::File::options().append(true).create(true).open(log);
            log.unwrap().write_all(b"x").unwrap();
            process::exit(i32::from(!read(answer).contains("any") && read(output) != read(answer)));
        }
        // Accepts, and copies the output into a feedback file.
        ["kattis-scorer", file, _, _, feedback, ..] => {
            let output = io::read_to_string(io::stdin()).unwrap();
            fs::write(format!("{feedback}{file}"), output).unwrap();
            process::exit(42);
        }
        ["testlib-interactor", input, output, _] => {
            fs::write(output, "").unwrap();
            host(input, 0, 1);
        }
        ["kattis-interactor", input, _, _] => host(input, 42, 43),
        ["generous-interactor", ..] => {
            eprintln!("points 100");
            process::exit(7);
        }
        ["linger"] => {
            read_line();
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        ["guess"] => guess(),
        ["guess-then-abort"] => {
            println!("1");
            read_line();
            process::abort();
        }
        ["guess-then", ..] => {
            guess();
            become_part(&arguments[1..]);
        }
        ["cheat"] => loop {
            println!("nonsense");
            read_line().expect("the pipe is closed");
        },
        ["guess-unflushed"] => {
            print!("50");
            read_line();
        }
        ["deaf"] => loop {
            println!("1");
        },
        _ => panic!("no such part: {arguments:?}"),
    }
}

fn part(arguments: &[&str]) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(arguments);
    command
}

fn become_part(arguments: &[&str]) {
    process::exit(part(arguments).status().unwrap().code().unwrap_or(99));
}

fn read(file: &str) -> String {
    fs::read_to_string(file).unwrap()
}

fn read_line() -> Option<String> {
    io::stdin().lock().lines().next()?.ok()
}

fn echo() {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input).unwrap();
    io::stdout().write_all(&input).unwrap();
    io::stdout().flush().unwrap();
}

/// Not for ever, so that a broken judge leaves nothing behind for long.
fn sleep() {
    thread::sleep(Duration::from_secs(120));
}

fn spin() {
    loop {
        black_box(());
    }
}

fn recurse(depth: usize) -> u8 {
    let frame = black_box([depth as u8; 64]);
    if depth == 0 { 0 } else { recurse(depth - 1) ^ black_box(&frame)[0] }
}

fn same_sum(left: &str, right: &str) -> bool {
    let sum = |text: &str| {
        text.split_whitespace().map(|word| word.parse::<i64>().ok()).sum::<Option<i64>>()
    };
    sum(left) == sum(right)
}

/// Starts two children that linger, waits until both do, and then exits or lingers too.
fn breed(folder: &str, then: &str) {
    for name in ["child", "runaway"] {
        let file = format!("{folder}/{name}");
        part(&["linger", &file]).stdin(Stdio::null()).spawn().unwrap();
        while fs::metadata(&file).is_err() {
            thread::sleep(Duration::from_millis(1));
        }
    }
    if then == "stay" {
        linger(&format!("{folder}/parent"));
    }
}

/// Ignores SIGINT and SIGTERM, leaves its process id in `file`, and sleeps.
fn linger(file: &str) {
    #[cfg(unix)]
    unsafe {
        unsafe extern "C" {
            fn signal(number: i32, handler: usize) -> usize;
            fn setsid() -> i32;
        }
        const IGNORE: usize = 1;
        signal(2, IGNORE);
        signal(15, IGNORE);
        if file.ends_with("runaway") {
            setsid();
        }
    }
    fs::write(format!("{file}.new"), process::id().to_string()).unwrap();
    fs::rename(format!("{file}.new"), file).unwrap();
    sleep();
}

/// The interactor of a guessing game. The input holds the secret and the number of tries.
fn host(input: &str, accept: i32, reject: i32) {
    let numbers: Vec<u64> = read(input).split_whitespace().flat_map(str::parse).collect();
    let (secret, tries) = (numbers[0], numbers[1]);
    let mut complaint = "too many guesses";
    for _ in 0..tries {
        let Some(guess) = read_line().and_then(|line| line.parse::<u64>().ok()) else {
            complaint = "expected a number";
            break;
        };
        if guess == secret {
            println!("correct");
            process::exit(accept);
        }
        println!("{}", if guess < secret { "higher" } else { "lower" });
    }
    eprintln!("{complaint}");
    process::exit(reject);
}

fn guess() {
    let (mut low, mut high) = (1, 100);
    loop {
        let middle = (low + high) / 2;
        println!("{middle}");
        match read_line().as_deref() {
            Some("higher") => low = middle + 1,
            Some("lower") => high = middle - 1,
            _ => return,
        }
    }
}
