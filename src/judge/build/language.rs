//! How a single source file of each language is built, with the flags that judges use.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::{CompileError, Program, cache, java};
use crate::problem::Repository;
use crate::text::escape_lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Rust,
    Cpp,
    C,
    Python,
    Java,
}

/// Windows fixes the size of the stack at link time.
const RUST_STACK: &[&str] =
    if cfg!(target_env = "msvc") { &["-Clink-arg=/STACK:268435456"] } else { &[] };
const GCC_STACK: &[&str] = if cfg!(windows) { &["-Wl,--stack,268435456"] } else { &[] };

impl Language {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match extension.to_ascii_lowercase().as_str() {
            "rs" => Some(Self::Rust),
            "c" if extension == "c" => Some(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp),
            "py" => Some(Self::Python),
            "java" => Some(Self::Java),
            _ => None,
        }
    }

    pub(super) fn build(self, source: &Path) -> Result<Program> {
        let source = &std::path::absolute(source)?;
        match self {
            Self::Rust => rust(source),
            Self::Cpp => gcc(tool("CXX", "g++"), ["-xc++", "-std=gnu++20"], source),
            Self::C => gcc(tool("CC", "gcc"), ["-xc", "-std=gnu17"], source),
            Self::Python => python(source),
            Self::Java => java::build(source),
        }
    }
}

/// The command in an environment variable, which may carry flags, or else the usual one.
fn tool(variable: &str, usual: &str) -> Command {
    let value = env::var(variable).unwrap_or_default();
    let words = if Path::new(&value).is_file() { Some(vec![value]) } else { shlex::split(&value) };
    let mut words = words.unwrap_or_default().into_iter();
    let mut command = Command::new(words.next().as_deref().unwrap_or(usual));
    command.args(words);
    command
}

/// Runs a compiler and returns its stdout. A refusal is a [`CompileError`].
pub(super) fn compile(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output =
        output.with_context(|| format!("cannot run `{name}`; is it installed and on PATH?"))?;
    if !output.status.success() {
        let here = env::current_dir()?.join("").display().to_string();
        let message = escape_lines([output.stderr, output.stdout].concat());
        let message = if here.len() > 1 { message.replace(&here, "") } else { message };
        return Err(CompileError(message).into());
    }
    Ok(output.stdout)
}

fn executable_in(folder: &Path) -> PathBuf {
    folder.join(format!("program{}", env::consts::EXE_SUFFIX))
}

fn gcc(mut command: Command, language: [&str; 2], source: &Path) -> Result<Program> {
    // A standard named in CXX or CC must not be overridden.
    let has_standard = command.get_args().any(|flag| flag.to_string_lossy().starts_with("-std="));
    command.args(&language[..if has_standard { 1 } else { 2 }]);
    command.args(["-O2", "-DONLINE_JUDGE"]).args(GCC_STACK).arg(source).args(["-lm", "-pthread"]);
    let folder = cache::built(command, source, |command, folder| {
        let list = folder.join("program.d");
        compile(command.arg("-MD").arg("-MF").arg(&list).arg("-o").arg(executable_in(folder)))?;
        read_dependencies(&list)
    })?;
    Ok(Program::binary(executable_in(&folder)))
}

fn rust(source: &Path) -> Result<Program> {
    let mut command = rustc(source, "program");
    command.args(RUST_STACK);
    if let Some(library) = library_for(source) {
        let mut build = rustc(&library, "ripple");
        build.arg("--crate-type=rlib");
        let mut flag = OsString::from("ripple=");
        flag.push(cache::built(build, &library, run_rustc("ripple"))?.join("libripple.rlib"));
        command.arg("--extern").arg(flag);
    }
    let folder = cache::built(command, source, run_rustc("program"))?;
    Ok(Program::binary(executable_in(&folder)))
}

fn rustc(source: &Path, name: &str) -> Command {
    let mut command = tool("RUSTC", "rustc");
    command.args(["--edition=2021", "-O", "--cfg=ONLINE_JUDGE", "--cap-lints=allow"]);
    command.args(["--emit=link,dep-info", "--crate-name", name]).arg(source);
    command
}

fn run_rustc(name: &str) -> impl FnOnce(&mut Command, &Path) -> Result<Vec<PathBuf>> {
    move |command, folder| {
        compile(command.arg("--out-dir").arg(folder))?;
        read_dependencies(&folder.join(format!("{name}.d")))
    }
}

/// The repository's library, for a loose file that uses it, such as a second try at a problem.
fn library_for(source: &Path) -> Option<PathBuf> {
    let code = fs::read_to_string(source).ok()?;
    if !code.contains("ripple::") || code.contains("mod ripple") {
        return None;
    }
    let repository = Repository::around(source).or_else(|| Repository::find().ok())?;
    Some(repository.root.join("src/ripple/lib.rs")).filter(|library| library.is_file())
}

/// The files that a compiler read, from the first rule of the makefile that it wrote.
pub(super) fn read_dependencies(list: &Path) -> Result<Vec<PathBuf>> {
    let rules =
        String::from_utf8_lossy(&fs::read(list)?).replace("\\\r\n", " ").replace("\\\n", " ");
    let (_, files) =
        rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    let files = files.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    Ok(files.split_ascii_whitespace().map(|file| file.replace('\0', " ").into()).collect())
}

/// Checks the syntax, and finds the real interpreter: a version manager's shim is slow to start.
fn python(source: &Path) -> Result<Program> {
    const CHECK: &str = "import sys; sys.tracebacklimit = 0; \
        compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
        sys.stdout.buffer.write(sys.executable.encode())";
    let mut command = tool("PYTHON", if cfg!(windows) { "python" } else { "python3" });
    let flags: Vec<OsString> = command.get_args().map(Into::into).collect();
    let interpreter = String::from_utf8(compile(command.args(["-c", CHECK]).arg(source))?)?;
    // Without -B, a module that is edited twice in a second can run from stale bytecode.
    let words = [vec![interpreter.into()], flags, vec!["-B".into(), source.into()]];
    Ok(Program::command(words.concat()))
}
