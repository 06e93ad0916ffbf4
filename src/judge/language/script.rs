//! Runs a package's `build` script, for a limited time.

use std::ffi::OsString;
use std::io::Seek;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::compiler::readable;
use crate::environment;
use crate::text::escape;

/// Runs a command, and kills its whole process group once stdin is closed. That also happens when
/// the judge is killed.
#[cfg(unix)]
const GUARD: &str = r#"exec 3<&0; (read _ <&3; kill -s KILL 0) & exec "$@" </dev/null 3<&-"#;

/// More than this is not shown.
const MOST_BYTES: u64 = 64 << 10;

/// The script gets none of the user's compiler flags, since it gets hardly any variables.
pub(super) fn run(words: &[OsString], folder: &Path, limit: Duration) -> Result<()> {
    let mut output = tempfile::tempfile()?;
    let mut command = guarded(words);
    environment::restrict(&mut command).current_dir(folder).stdin(Stdio::piped());
    command.stdout(output.try_clone()?).stderr(output.try_clone()?);
    let cannot_run = || format!("cannot run `{}`", escape(words[0].as_encoded_bytes()));
    let mut script = command.spawn().with_context(cannot_run)?;
    let started = Instant::now();
    while script.try_wait()?.is_none() && started.elapsed() < limit {
        thread::sleep(Duration::from_millis(10));
    }
    let has_ended = script.try_wait()?.is_some();
    script.kill()?;
    let status = script.wait()?;

    output.rewind()?;
    let mut said = Vec::new();
    std::io::copy(&mut std::io::Read::take(output, MOST_BYTES), &mut said)?;
    ensure!(has_ended, "it was stopped after {} s\n{}", limit.as_secs_f64(), readable(&said));
    ensure!(status.success(), "{status}\n{}", readable(&said));
    Ok(())
}

#[cfg(unix)]
fn guarded(words: &[OsString]) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", GUARD, "sh"]).args(words);
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

#[cfg(not(unix))]
fn guarded(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_script_that_never_ends_is_stopped_with_all_that_it_started() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        // The end of this read shows that nothing holds the pipe any more.
        let reader = thread::spawn(move || fs::read(pipe).unwrap());
        let words = ["sh", "-c", "exec >pipe; sleep 9999 & sleep 9999"].map(Into::into);
        let error = run(&words, folder.path(), Duration::from_secs(1)).unwrap_err();
        assert!(error.to_string().contains("stopped after 1 s"), "{error}");
        // On a busy machine, the script may not have got as far as to open it.
        drop(fs::File::options().read(true).write(true).open(folder.path().join("pipe")));
        reader.join().unwrap();
    }
}
