//! `judge listen`, always on a loopback port that the system picks.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};

use predicates::str::contains;
use serde_json::{Value, json};

use crate::kit::{Kit, Running, printing};

const HEADERS: &str = "Host: localhost:10043\r\nContent-Type: application/json\r\n";

pub struct Listener {
    pub judge: Running,
    port: u16,
}

impl Listener {
    pub fn start(kit: &Kit, flags: &[&str]) -> Self {
        Self::of(kit.start(&[&["listen", "--port", "0"], flags].concat())).unwrap()
    }

    /// `None` if the judge ends before it listens.
    pub fn of(judge: Running) -> Option<Self> {
        let line = judge.try_until("Ctrl-C stops").ok()?;
        let port = line.split([':', ' ']).find_map(|word| word.parse().ok()).unwrap();
        Some(Self { judge, port })
    }

    /// For a judge that may have been killed.
    #[cfg(target_os = "linux")]
    pub fn try_to_post(&self, problem: &Value) {
        if let Ok(mut stream) = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)) {
            let _ = stream.write_all(request(HEADERS, &problem.to_string()).as_bytes());
            let _ = stream.read_to_end(&mut Vec::new());
        }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    /// The status of the reply.
    fn send(&self, request: impl AsRef<[u8]>) -> u16 {
        let mut stream = self.connect();
        stream.write_all(request.as_ref()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply.split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn post(&self, problem: &Value) {
        let headers = format!("{HEADERS}Origin: chrome-extension://abcdef\r\n");
        assert_eq!(self.send(request(&headers, &problem.to_string())), 200);
    }
}

fn request(headers: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
}

pub fn problem(title: &str, batch_size: usize) -> Value {
    json!({
        "name": title,
        "group": "Codeforces - Round 1",
        "url": "https://codeforces.com/contest/1/problems",
        "interactive": false,
        "memoryLimit": 512,
        "timeLimit": 1500,
        "tests": [{"input": "1\n", "output": "3\n"}, {"input": "5\n", "output": "15\n"}],
        "testType": "single",
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "languages": {"java": {"mainClass": "Main", "taskClass": "Task"}},
        "batch": {"id": "123e67c8-03c6-44a4-a3f9-5918533f9fb2", "size": batch_size},
    })
}

#[test]
fn a_batch_of_three_becomes_problems_that_build() {
    let kit = Kit::new();
    let mut listener = Listener::start(&kit, &["--once"]);
    for title in ["A. Triple", "B. 迷宫", "../C: \"a/b\" \\ it's\n]\x1b[2J"] {
        listener.post(&problem(title, 3));
    }
    let printed = listener.judge.until("test -w");
    assert!(printed.contains("[2/3] b-mi-gong: 2 samples, 1.5 s, 512 MiB"), "{printed}");
    assert!(printed.contains("[3/3] c-a-b-its-2j:") && !printed.contains('\x1b'), "{printed}");
    assert!(listener.judge.child.wait().unwrap().success());

    assert_eq!(
        kit.read("problems/b-mi-gong/problem.toml"),
        "title = \"B. 迷宫\"\nurl = \"https://codeforces.com/contest/1/problems\"\n\
         time-limit = 1.5 # seconds\nmemory-limit = 512\n"
    );
    assert_eq!(kit.read("testdata/b-mi-gong/sample-2.out"), "15\n");
    kit.assert_compiles();
    kit.write("problems/a-triple/main.rs", printing("3 * n"));
    kit.judge(&["test"])
        .code(1)
        .stdout(contains("2 of 4 problems accepted; failed: b-mi-gong, c-"));
}

#[test]
fn a_second_post_never_overwrites() {
    let kit = Kit::new();
    let listener = Listener::start(&kit, &[]);
    let mut post = problem("Double", 1);
    listener.post(&post);
    listener.judge.until("double-2: 2 samples");
    kit.write("problems/double-2/main.rs", "my work");
    kit.write("testdata/double-2/sample-1.in", "my edit");
    listener.post(&post);
    listener.judge.until("double-2: you have it already; 1 case added, 1 already there");
    post["url"] = "https://atcoder.jp/contests/a/tasks/a".into();
    listener.post(&post);
    listener.judge.until("double-3: 2 samples");
    assert_eq!(kit.read("problems/double/main.rs"), printing("2 * n"));
    assert_eq!(kit.read("problems/double-2/main.rs"), "my work");
    assert_eq!(kit.read("testdata/double-2/sample-1.in"), "my edit");
}

#[test]
fn bad_requests_are_refused_and_the_next_good_one_is_taken() {
    let kit = Kit::new();
    let listener = Listener::start(&kit, &[]);
    let before = kit.tree();
    let _unused_connection = listener.connect();
    let good = problem("A", 1).to_string();
    let with = |header: &str| request(&format!("{HEADERS}{header}\r\n"), &good);
    for (bad, status) in [
        (with("Origin: https://page.test"), 403),
        (with("origin: http://localhost:8000"), 403),
        (with("Origin: null"), 403),
        (request(&HEADERS.replace("localhost", "localhost.page.test"), &good), 403),
        (request(&HEADERS.replace("application/json", "text/plain"), &good), 415),
        (format!("OPTIONS / HTTP/1.1\r\n{HEADERS}\r\n"), 405),
        (format!("POST / HTTP/1.1\r\n{HEADERS}\r\n"), 411),
        (request(HEADERS, &" ".repeat(17 << 20)), 413),
        (with(&format!("Cookie: {}", "x".repeat(20_000))), 400),
        (request(HEADERS, &good)[..200].to_owned(), 400),
        (request(HEADERS, &good[..50]), 400),
        (request(HEADERS, r#"{"name": 5, "tests": []}"#), 400),
        (request(HEADERS, &"[".repeat(10_000)), 400),
        ("json\n{}".to_owned(), 400),
    ] {
        assert_eq!(listener.send(&bad), status, "{bad:.200}");
        listener.judge.until("refused a request");
    }
    assert!(kit.tree() == before);
    assert_eq!(listener.send(with("Origin: moz-extension://1234")), 200);
    listener.judge.until("a: 2 samples");
}

#[test]
fn odd_problems_come_with_notes() {
    let kit = Kit::new();
    let listener = Listener::start(&kit, &[]);
    listener.post(&json!({
        "name": "", "tests": [], "timeLimit": 0, "memoryLimit": 64,
        "input": {"type": "file", "fileName": "../cow.in"},
    }));
    let printed = listener.judge.until("next:");
    for text in ["problem: 0 samples, 2 s, 64 MiB", "time-limit must", "without a folder"] {
        assert!(printed.contains(text), "{printed}");
    }
}

#[test]
fn named_files_become_settings_unless_the_input_is_downloaded() {
    let kit = Kit::empty();
    kit.judge(&["init", "--language", "python"]).success();
    let listener = Listener::start(&kit, &[]);
    let output = json!({"type": "file", "fileName": "cow.out"});
    for (name, input, settings) in [
        ("a", json!({"type": "stdin"}), "output-file = \"cow.out\"\n"),
        (
            "b",
            json!({"type": "file", "fileName": "cow.in"}),
            "input-file = \"cow.in\"\noutput-file = \"cow.out\"\n",
        ),
        ("c", json!({"type": "regex", "pattern": "cow.*[.]txt"}), ""),
    ] {
        listener.post(&json!({"name": name, "tests": [], "input": input, "output": output}));
        assert!(listener.judge.until("next:").contains("note:"));
        let written = kit.read(&format!("problems/{name}/problem.toml"));
        assert_eq!(written, format!("title = \"{name}\"\n{settings}"));
    }
}

#[test]
fn a_payload_saved_by_windows_is_read() {
    let kit = Kit::empty();
    kit.judge(&["init"]).success();
    let listener = Listener::start(&kit, &[]);
    let text = format!("\u{feff}{:#}", problem("迷宫", 1)).replace('\n', "\r\n");
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (body, result) in [(text.into_bytes(), "2 samples"), (utf16, "2 already there")] {
        let head = format!("POST / HTTP/1.1\r\n{HEADERS}Content-Length: {}\r\n\r\n", body.len());
        assert_eq!(listener.send([head.into_bytes(), body].concat()), 200);
        assert!(listener.judge.until("mi-gong").contains(result));
        listener.judge.until("next:");
    }
}

#[test]
fn a_busy_port_is_an_error_with_a_remedy() {
    let busy = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = busy.local_addr().unwrap().port().to_string();
    Kit::new().judge(&["listen", "--port", &port]).code(2).stderr(contains("--port"));
}
