//! Tests of `ripple-view`, which need `--features viewer`.

mod answers;
mod pictures;
mod reading;
#[cfg(target_os = "linux")]
mod terminal;

use assert_cmd::{cargo::cargo_bin, Command};
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn sample(problem: &str) -> PathBuf {
    root().join("testdata").join(problem).join("sample.in")
}

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn answer(&self) -> &str {
        self.out.lines().last().unwrap_or(&self.err)
    }
}

fn run(program: &str, args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(cargo_bin(program));
    command.timeout(std::time::Duration::from_secs(60));
    let output = command.args(args).write_stdin(input.as_ref()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn view(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run("ripple-view", args, input)
}

/// An open square with a header, to be crossed from corner to corner.
fn open_maze(side: usize) -> String {
    let rows = (".".repeat(side) + "\n").repeat(side);
    format!("{side} {side}\nA{}B\n", &rows[1..rows.len() - 2])
}
