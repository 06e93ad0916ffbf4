//! Spares a Python generator, brute force or validator the start of its interpreter.
//!
//! `warm.py` loads a script once, and forks for each run. It also watches that run's limits.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStdout, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use super::capture::Stderr;
use super::{Job, Outcome, Usage, system};

/// One interpreter for each script, or `None` for a script that must start cold.
#[derive(Default)]
pub(super) struct Interpreters(HashMap<Vec<OsString>, Option<Interpreter>>);

impl Interpreters {
    /// `None` if the job has to be started as any other.
    pub(super) fn run(&mut self, job: &Job, scratch: &Path) -> Result<Option<Outcome>> {
        let Some(script) = job.warm_script else { return Ok(None) };
        let entry = self.0.entry(job.words[..=script].to_vec());
        let interpreter = entry.or_insert_with(|| Interpreter::start(job, script));
        interpreter.as_mut().map(|it| it.run(job, script, &scratch.join("warm-stderr"))).transpose()
    }
}

struct Interpreter {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Interpreter {
    fn start(job: &Job, script: usize) -> Option<Self> {
        let server = ["-c", include_str!("warm.py")].map(OsString::from);
        let words = [&job.words[..script], &server, &job.words[script..=script]].concat();
        let mut command = Job { words, folder: None, ..job.clone() }.command();
        // Like a supervisor, it must outlive Ctrl-C to stop its child.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0);
        system::give_stack(&mut command, job.limits.memory);
        let mut process = command.spawn().ok()?;
        let mut interpreter = Self { replies: BufReader::new(process.stdout.take()?), process };
        (interpreter.reply()? == "ready\n").then_some(interpreter)
    }

    fn reply(&mut self) -> Option<String> {
        let mut line = String::new();
        self.replies.read_line(&mut line).ok().map(|_| line)
    }

    fn run(&mut self, job: &Job, script: usize, stderr: &Path) -> Result<Outcome> {
        let (_, stdout) = job.open_files()?;
        let _ = fs::remove_file(stderr);
        let limits = job.limits;
        let numbers = [
            limits.wall.as_secs_f64().to_string(),
            limits.memory.to_string(),
            limits.output.to_string(),
        ];
        let [stdin_path, stdout_path] =
            [&job.stdin, &job.stdout].map(|file| file.as_deref().unwrap_or("/dev/null".as_ref()));
        let paths = [
            job.folder.as_deref().unwrap_or(".".as_ref()),
            stdin_path,
            stdout_path,
            stderr.as_ref(),
        ];
        let arguments = job.words[script + 1..].iter().map(OsString::as_os_str);
        let words = numbers.iter().map(OsStr::new).chain(paths).chain(arguments);
        let request = words.map(hex).collect::<Vec<_>>().join(" ") + "\n";

        let mut ask = || {
            self.process.stdin.as_mut()?.write_all(request.as_bytes()).ok()?;
            let numbers: Vec<f64> = self.reply()?.split_whitespace().flat_map(str::parse).collect();
            <[f64; 4]>::try_from(numbers).ok()
        };
        let [status, cpu, wall, memory] =
            ask().context("the Python interpreter ended unexpectedly")?;
        let usage = Usage {
            cpu: Duration::from_secs_f64(cpu),
            wall: Duration::from_secs_f64(wall),
            memory: memory as u64,
            output: stdout.and_then(|file| file.metadata().ok()).map_or(0, |file| file.len()),
            ..Usage::default()
        };
        let stderr = File::open(stderr).map(Stderr::read).unwrap_or_default();
        Ok(Outcome {
            exit: ExitStatus::from_raw(status as i32).into(),
            usage,
            limits,
            stderr,
            opened: Vec::new(),
        })
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        // Waiting closes its stdin, which tells it to leave.
        let _ = self.process.wait();
    }
}

fn hex(word: &OsStr) -> String {
    word.as_encoded_bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}
