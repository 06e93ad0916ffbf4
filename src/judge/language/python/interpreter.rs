//! Finds the interpreter that a Python file asks for, and lets it check the file's syntax.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::PYTHON;
use crate::environment;
use crate::language::compiler::{CompileError, readable, run};
use crate::language::{Dialect, Tool};
use crate::program::Program;
use crate::text::{self, escape, show_path};

/// Prints the major version and the real interpreter, and then a line for each folder of Python's
/// own modules. It works in Python 2 as well.
const CHECK: &str = "import os, sys; sys.tracebacklimit = 0; \
    places = os.linesep.join([sys.executable] + sys.path[1:]); \
    os.write(1, (u'%d%s' % (sys.version_info[0], places)).encode('utf-8', 'replace')); \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

const PYTHON_2: [&[&str]; 4] = [&["python2"], &["python2.7"], &["pypy2"], &["py", "-2"]];

/// What an interpreter has said of itself and of a source.
struct Checked {
    is_python_2: bool,
    /// The real interpreter, with its flags.
    words: Vec<OsString>,
    folders: Vec<PathBuf>,
    /// The warnings, or else the syntax error.
    said: Result<String, CompileError>,
}

/// The program that runs `source`, if its syntax is right, and the folders of Python's own modules.
pub(super) fn checked(tool: &Tool, source: &Path) -> Result<(Program, Vec<PathBuf>)> {
    let checked = if tool.dialect == Some(Dialect::Python2) || asks_for_python_2(source)? {
        check_as_python_2(tool, source)?
    } else {
        check(tool, source)?
    };
    let mut program = Program::python(checked.words, source);
    // Only Python 3 can be kept running between the runs of a stress test.
    program.script_index = program.script_index.filter(|_| !checked.is_python_2);
    program.warnings = checked.said?;
    Ok((program, checked.folders))
}

fn asks_for_python_2(source: &Path) -> Result<bool> {
    let code = text::read_lossy(source)?;
    let command = code.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or_default();
    let mut words = command.split(['/', '\\', ' ', '\t']);
    Ok(words.any(|word| word.starts_with("python2") || word.starts_with("pypy2")))
}

/// Python 3 would give CE for most such programs, and other answers for the rest.
fn check_as_python_2(tool: &Tool, source: &Path) -> Result<Checked> {
    let usual = PYTHON_2.map(|words| words.iter().map(|&word| word.to_owned()).collect());
    for name in [tool.name.clone()].into_iter().chain(usual) {
        let debug_flags = Some(Vec::new());
        let tool =
            Tool { name, flags: Vec::new(), last_flags: Vec::new(), debug_flags, ..tool.clone() };
        if let Ok(checked @ Checked { is_python_2: true, .. }) = check(&tool, source) {
            return Ok(checked);
        }
    }
    bail!(
        "{} is written in Python 2, and there is no working `python2` on PATH. Install Python 2, \
         or change the program to Python 3",
        show_path(source.file_name().unwrap_or_default().as_ref())
    )
}

fn check(tool: &Tool, source: &Path) -> Result<Checked> {
    // Development mode would warn of every file that is left open.
    let debug = tool.debug_flags_or(&["-Xdev", "-Wignore::ResourceWarning"]);
    let mut flags = [&tool.flags[..], &debug, &tool.last_flags].concat();
    flags.retain(|flag| !(tool.is_debug() && flag.starts_with("-O")));
    // Windows's launcher takes a version first, which the interpreter itself would refuse.
    let is_version = |flag: &mut String| flag.starts_with("-3") || flag.starts_with("-V:");
    let version: Vec<_> = flags.extract_if(.., is_version).collect();

    let mut command = tool.command();
    environment::restrict(&mut command).envs(PYTHON.variables.iter().copied());
    command.env_remove("PYTHONPATH");
    let advice = "install Python from https://www.python.org/downloads/, or name it in judge.toml";
    let output = match run(command.args(version).args(&flags).args(["-c", CHECK]).arg(source)) {
        Ok(output) => output,
        Err(error) => bail!("{error}; {advice}"),
    };
    let printed = String::from_utf8_lossy(&output.stdout);
    let mut lines = printed.lines();
    let (major, interpreter) =
        lines.next().and_then(|it| it.split_at_checked(1)).unwrap_or_default();
    let said = readable(&output.stderr);
    // In its place, Windows has a stub that only points to the Store.
    if !Path::new(interpreter).exists() {
        bail!("`{}` is not a working Python; {advice}\n{said}", escape(tool.name.join(" ")));
    }
    Ok(Checked {
        is_python_2: major == "2",
        words: [interpreter.to_owned()].into_iter().chain(flags).map(OsString::from).collect(),
        folders: lines.map(PathBuf::from).collect(),
        said: if output.status.success() { Ok(said) } else { Err(CompileError(said)) },
    })
}
