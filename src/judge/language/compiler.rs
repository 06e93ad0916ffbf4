//! Runs a compiler, and reads what it has to say.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fmt};

use anyhow::{Context, Result, anyhow};

use crate::text::{escape, escape_lines, show_path};

/// What compilers and linkers say when the machine fails them.
const MACHINE_FAULTS: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "not enough space on the disk",
    "Cannot create temporary file",
    "Killed signal terminated program",
    "linker `cc` not found",
    "linker `link.exe` not found",
];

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
    if message.lines().next().is_some_and(is_unknown_standard) {
        return anyhow!(
            "{message}\nthe compiler does not know this standard; install a newer one, \
             or name an older standard in judge.toml, as in cpp.flags = \"-std=gnu++14\""
        );
    }
    CompileError(message).into()
}

/// In gcc's words, or in clang's.
fn is_unknown_standard(line: &str) -> bool {
    line.contains("-std=")
        && ["unrecognized command", "invalid value"].iter().any(|words| line.contains(words))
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
        Some(_) => Err(refusal(message)),
        None => Err(anyhow!("the compiler was stopped: {}\n{message}", output.status)),
    }
}

/// What a compiler has said of a `copy` in its own folder, with the name of the user's `source`.
pub(super) fn with_true_name(said: Result<String>, copy: &Path, source: &Path) -> Result<String> {
    let relative = Path::new(".").join(copy.file_name().unwrap_or_default());
    let renamed = |message: &str| {
        let message = message
            .replace(&format!("{}:", relative.display()), &format!("{}:", show_path(source)));
        message.replace(&show_path(copy), &show_path(source))
    };
    match said {
        Ok(warnings) => Ok(renamed(&warnings)),
        Err(error) => Err(CompileError(renamed(&error.downcast::<CompileError>()?.0)).into()),
    }
}

/// A compiler's words, escaped, with paths as the user would type them.
pub(super) fn readable(message: &[u8]) -> String {
    let here = env::current_dir().unwrap_or_default().join("").display().to_string();
    let message = escape_lines(message);
    if here.len() > 1 { message.replace(&here, "") } else { message }
}

/// The files that a compiler read, from the first rule of the makefile that it wrote.
pub(super) fn read_dependencies(list: &Path) -> Result<Vec<PathBuf>> {
    let rules = fs_err::read(list)?;
    let rules = String::from_utf8_lossy(&rules).replace("\\\r\n", " ").replace("\\\n", " ");
    let (_, files) =
        rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    let files = files.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    Ok(files.split_ascii_whitespace().map(|file| file.replace('\0', " ").into()).collect())
}
