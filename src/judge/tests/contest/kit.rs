//! A temporary workspace, and commands that keep running.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use assert_cmd::assert::{Assert, OutputAssertExt};
use tempfile::TempDir;
use walkdir::WalkDir;

pub const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

const MANIFEST: &str = concat!(
    r#"# The programs.
bin = [
    { name = "double", path = "problems/double/main.rs", test = false }, # the first
]
"#,
    include_str!("../package.toml")
);

/// It stands in for `ripple`, which would take each test seconds to build.
const LIBRARY: &str = "pub fn read() -> i64 {
    std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap()
}
";

/// A solution that reads `n` and prints `expression`.
pub fn printing(expression: &str) -> String {
    format!("fn main() {{ let n = ripple::read(); println!(\"{{}}\", {expression}) }}\n")
}

pub struct Kit(TempDir);

impl Kit {
    pub fn empty() -> Self {
        Self(TempDir::with_prefix("kit 迷宫 ").unwrap())
    }

    /// It starts with one problem, `double`, which is solved and has one case.
    pub fn new() -> Self {
        let kit = Self::empty();
        kit.write("src/ripple/lib.rs", LIBRARY);
        kit.write("template/main.rs", printing("n"));
        kit.write("template/problem.toml", "time-limit = 2.0 # seconds\nmemory-limit = 256\n");
        kit.write("Cargo.toml", MANIFEST);
        kit.write("problems/double/main.rs", printing("2 * n"));
        kit.write("testdata/double/1.in", "1\n");
        kit.write("testdata/double/1.out", "2\n");
        kit
    }

    /// Replaces a folder with the checkout's.
    pub fn copy_from_checkout(&self, folder: &str) {
        let _ = fs::remove_dir_all(self.path(folder));
        for (path, contents) in tree(&Path::new(CHECKOUT).join(folder)) {
            if let Some(contents) = contents {
                self.write(Path::new(folder).join(path), contents);
            }
        }
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn tree(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        tree(self.0.path())
    }

    fn program(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments).current_dir(self.0.path()).env("NO_COLOR", "1");
        command.env("CARGO_TARGET_DIR", self.path("target"));
        command.env("XDG_CACHE_HOME", self.path("target/cache"));
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.program(assert_cmd::cargo::cargo_bin("judge"), arguments)
    }

    pub fn judge(&self, arguments: &[&str]) -> Assert {
        self.command(arguments).assert()
    }

    pub fn cargo(&self, arguments: &[&str]) -> assert_cmd::Command {
        self.program("cargo", arguments).into()
    }

    /// Checks every listed program.
    pub fn assert_compiles(&self) {
        self.cargo(&["check", "--offline", "--all-features"]).assert().success();
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        self.start_under(&[], arguments)
    }

    /// Starts the judge through the program and arguments in `tracer`, if there are any.
    pub fn start_under(&self, tracer: &[&str], arguments: &[&str]) -> Running {
        let (reader, writer) = io::pipe().unwrap();
        let judge = assert_cmd::cargo::cargo_bin("judge");
        let words = [tracer, &[judge.to_str().unwrap()], arguments].concat();
        let mut command = self.program(words[0], &words[1..]);
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Running { child, lines }
    }
}

/// Every file with its contents, and every folder with `None`.
fn tree(root: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.strip_prefix(root).unwrap().to_owned(), fs::read(path).ok())).collect()
}

/// A judge in the background, with stdout and stderr as one stream.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    /// All that is printed up to the next line that holds `text`, that line included.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        match self.try_until(text) {
            Ok(seen) => seen,
            Err(seen) => panic!("no `{text}` after:\n{seen}"),
        }
    }

    /// The error is what was printed, if `text` never came.
    pub fn try_until(&self, text: &str) -> Result<String, String> {
        let mut seen = String::new();
        while !seen.contains(text) {
            match self.lines.recv_timeout(Duration::from_secs(180)) {
                Ok(line) => seen += &format!("{line}\n"),
                Err(_) => return Err(seen),
            }
        }
        Ok(seen)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
