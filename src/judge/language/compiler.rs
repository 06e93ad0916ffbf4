//! Runs a compiler, and reads what it has to say.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fmt};

use anyhow::{Context, Result, anyhow};

use super::cache::{self, hash, modified};
use super::tool::{self, Tool};
use crate::text::{escape, escape_lines, show_path};

/// What compilers and linkers say when the machine fails them.
const MACHINE_FAULTS: [&str; 11] = [
    "No space left on device",
    "Disk quota exceeded",
    "not enough space on the disk",
    "Cannot create temporary file",
    "Killed signal terminated program",
    "terminated with signal",
    "command failed due to signal",
    "out of memory allocating",
    "virtual memory exhausted",
    "linker `cc` not found",
    "linker `link.exe` not found",
];

/// What a small program needs while it is built, with room to spare.
const BYTES_NEEDED: u64 = 16 << 20;

/// The compiler's message, escaped. Callers that give CE find it with `downcast_ref`.
#[derive(Debug)]
pub(crate) struct CompileError(pub(crate) String);

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "it does not compile:\n{}", self.0)
    }
}

impl std::error::Error for CompileError {}

/// A [`CompileError`], unless the message shows that the source is not to blame.
pub(crate) fn refusal(message: String) -> anyhow::Error {
    if MACHINE_FAULTS.iter().any(|fault| message.contains(fault)) {
        return anyhow!("the compiler could not do its work on this machine:\n{message}");
    }
    // A linker that runs out of space may crash, or blame its input.
    if let Some(folder) =
        cache::folder().into_iter().chain([env::temp_dir()]).find(|it| is_full(it))
    {
        let folder = show_path(&folder);
        return anyhow!("the build failed, and the disk with {folder} is nearly full:\n{message}");
    }
    CompileError(message).into()
}

fn is_full(folder: &Path) -> bool {
    let mut filling = io::repeat(1).take(BYTES_NEEDED);
    let written =
        tempfile::tempfile_in(folder).and_then(|mut file| io::copy(&mut filling, &mut file));
    written.is_err_and(|it| matches!(it.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded))
}

/// Tells compilers apart. The file may be a mere proxy, as rustup's is, so it is asked its version.
pub(super) fn identity(tool: &Tool) -> Result<u64> {
    Ok(hash((identity_of(&tool.name), run(tool.command().arg("--version"))?.stdout)))
}

/// Like [`identity`], for a compiler that is slow to start.
pub(super) fn identity_of(words: &[String]) -> u64 {
    let found = find(&words[0]).map(|file| (file.canonicalize().ok(), modified(&file)));
    hash((words, found, tool::environment(), env::var_os("JAVA_HOME")))
}

/// The file that a command's name stands for.
pub(crate) fn find(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_bare = Path::new(name).components().count() == 1;
    let folders = if is_bare { env::split_paths(&path).collect() } else { vec![PathBuf::new()] };
    let names = [format!("{name}{}", env::consts::EXE_SUFFIX), name.to_owned()];
    let files = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    files.flat_map(std::path::absolute).find(|file| file.is_file())
}

pub(super) fn run(command: &mut Command) -> Result<Output> {
    let name = escape(command.get_program().as_encoded_bytes());
    // In English, since some messages are read.
    let output = command.env("LANGUAGE", "en").stdin(Stdio::null()).output();
    output.with_context(|| format!("cannot run `{name}`; is it installed and on PATH?"))
}

/// Runs a compiler and returns its warnings.
pub(super) fn compile(command: &mut Command) -> Result<String> {
    let output = run(command)?;
    let message = readable(&[output.stderr, output.stdout].concat());
    match output.status.code() {
        Some(0) => Ok(message),
        // A shell's statuses for a program that it cannot start. Many compilers are scripts.
        Some(126 | 127) => Err(anyhow!("the compiler is not installed completely:\n{message}")),
        Some(_) => Err(refusal(message)),
        None => Err(anyhow!("the compiler was stopped: {}\n{message}", output.status)),
    }
}

/// What a compiler has said of a `copy` in its own folder, with the name of the user's `source`.
pub(super) fn with_true_name(said: Result<String>, copy: &Path, source: &Path) -> Result<String> {
    let relative = Path::new(".").join(copy.file_name().unwrap_or_default());
    reworded(said, |message| {
        let message = message
            .replace(&format!("{}:", relative.display()), &format!("{}:", show_path(source)));
        message.replace(&show_path(copy), &show_path(source))
    })
}

/// Changes a compiler's warnings, or its [`CompileError`].
pub(super) fn reworded(said: Result<String>, reword: impl Fn(&str) -> String) -> Result<String> {
    match said {
        Ok(warnings) => Ok(reword(&warnings)),
        Err(error) => Err(CompileError(reword(&error.downcast::<CompileError>()?.0)).into()),
    }
}

/// A compiler's words, escaped, with paths as the user would type them.
pub(super) fn readable(message: &[u8]) -> String {
    let here = env::current_dir().unwrap_or_default().join("").display().to_string();
    let message = escape_lines(message);
    if here.len() > 1 { message.replace(&here, "") } else { message }
}
