//! Builds a C or C++ file, with gcc or a compiler that takes its flags.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::standard_header::{self, Precompiled};
use super::{C, freopen, headers, lines};
use crate::language::cache::{self, Built, Compiled, Recipe};
use crate::language::compiler::{CompileError, compile, read_dependencies};
use crate::language::{Builder, Language, Mode, Tool};
use crate::program::Program;

const DEBUG_FLAGS: &[&str] = &[
    "-g",
    "-O0",
    "-DLOCAL",
    "-Wall",
    "-Wextra",
    "-Wno-sign-compare",
    "-fsanitize=address",
    "-fsanitize=undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

/// In libstdc++'s debug mode, an ordered set of `__gnu_pbds` checks its whole tree at each step.
const LIGHTER_CHECKS: [&str; 2] = ["-U_GLIBCXX_DEBUG", "-D_GLIBCXX_ASSERTIONS"];

/// Stripping loses the line numbers, and the address sanitizer cannot be linked statically.
/// MinGW has no sanitizer, and its programs may need `-static` to start.
const AGAINST_DEBUGGING: &[&str] =
    if cfg!(windows) { &["-s"] } else { &["-s", "-static", "-static-pie"] };

/// A leak harms no contest program. An abort or a trap is to print where it came from.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=64",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Windows fixes the size of the stack at link time.
const LINK_FLAGS: &[&str] =
    if cfg!(windows) { &["-lm", "-Wl,--stack,268435456"] } else { &["-lm"] };

pub(super) fn build(builder: &Builder, tool: &Tool, source: &Path) -> Result<Program> {
    let mut tool = tool.clone();
    if tool.is_debug() {
        for flags in [&mut tool.flags, &mut tool.last_flags] {
            flags.retain(|flag| !AGAINST_DEBUGGING.contains(&flag.as_str()));
        }
    }
    let gcc = Gcc { identity: cache::identity(&tool)?, tool, builder };
    match gcc.tool.mode {
        Mode::Online => Ok(gcc.with(&["-DONLINE_JUDGE".to_owned()], &[], source)?.0),
        Mode::Offline => Ok(gcc.with(&[], &[], source)?.0),
        Mode::Debug { may_reopen } => gcc.for_debugging(source, may_reopen),
    }
}

struct Gcc<'a> {
    builder: &'a Builder,
    tool: Tool,
    identity: u64,
}

impl Gcc<'_> {
    fn is_c(&self) -> bool {
        self.tool.language == &C
    }

    /// Goes without whatever part of the debug build cannot work here, and says so.
    fn for_debugging(&self, source: &Path, may_reopen: bool) -> Result<Program> {
        let (mut flags, mut notes) = (Vec::new(), Vec::new());
        for flag in self.tool.debug_flags_or(DEBUG_FLAGS) {
            if flag.starts_with("-fsanitize=") && !self.can_link_with(&flag)? {
                notes.push(format!("built without {flag}, which this compiler cannot link"));
            } else {
                flags.push(flag);
            }
        }
        if lines::lines(&lines::read(source)).iter().any(|line| line.code.contains("__gnu_pbds")) {
            flags.extend(LIGHTER_CHECKS.map(String::from));
        }
        let build = |macros: &[&str]| self.with(&flags, macros, source);
        let as_online = ["-ULOCAL", "-DONLINE_JUDGE"];
        let online_because =
            |reason| format!("built with ONLINE_JUDGE and without LOCAL, since {reason}");
        let reopened = freopen::reopened_in(source).filter(|files| may_reopen || files.is_empty());

        let mut local = reopened.is_some().then(|| build(&[]));
        let missing = local.as_ref().and_then(missing_header);
        if missing.is_some() {
            local = Some(build(&["-ULOCAL"])).filter(|built| missing_header(built).is_none());
        }
        let reopens_elsewhere = |files: &[PathBuf]| {
            files.iter().any(|file| file != source && freopen::is_called_in(file))
        };
        let missing = missing.map(|header| format!("the header {header} is missing"));
        let mut program = match local.transpose()? {
            Some((mut program, files_read)) if !reopens_elsewhere(&files_read) => {
                notes.extend(missing.map(|reason| format!("built without LOCAL, since {reason}")));
                program.reopened = reopened.unwrap_or_default();
                program
            }
            _ => {
                let other_files = "it may open files in place of the case's".to_owned();
                notes.push(online_because(missing.unwrap_or(other_files)));
                build(&as_online)?.0
            }
        };
        program.notes = notes;
        Ok(program)
    }

    fn can_link_with(&self, flag: &str) -> Result<bool> {
        let source = cache::own_file(
            if self.is_c() { "empty.c" } else { "empty.cpp" },
            "int main(void) { return 0; }\n",
        )?;
        let built = Recipe::new((self.identity, flag), &source)?.built(|built| {
            compile(self.tool.command().arg(&source).arg("-o").arg(built.executable()).arg(flag))?;
            Ok(Compiled::default())
        });
        match built {
            Err(error) if error.is::<CompileError>() => Ok(false),
            built => built.map(|_| true),
        }
    }

    /// The flags that come before the source. `mode` has those of a debug build or of a plain one.
    fn flags(&self, mode: &[String]) -> Result<Vec<String>> {
        // Some systems warn of every scanf whose result goes unused.
        let mut flags = ["-O2", "-pthread", "-Wno-unused-result"].map(String::from).to_vec();
        // An old compiler refuses a standard that it does not know, even if another one follows.
        if !self.tool.flags.iter().chain(&self.tool.last_flags).any(|it| it.contains("-std=")) {
            let standard = if self.is_c() { "-std=gnu17" } else { "-std=gnu++20" };
            flags.push(standard.to_owned());
        }
        flags.extend(self.tool.include.iter().map(|folder| format!("-I{}", folder.display())));
        if !self.is_c() {
            flags.push(format!("-idirafter{}", standard_header::spare_folder()?.display()));
        }
        // The user's own flags win over the judge's, but their -O2 must not undo a debug build.
        let own = &self.tool.flags[..];
        flags.extend(if self.tool.is_debug() { [own, mode] } else { [mode, own] }.concat());
        Ok(flags)
    }

    /// `macros` win even over the environment's flags. Also returns the files that the compiler has read.
    fn with(
        &self,
        mode: &[String],
        macros: &[&str],
        source: &Path,
    ) -> Result<(Program, Vec<PathBuf>)> {
        // A linker takes from a library only what the files before it need.
        let (libraries, flags): (Vec<_>, Vec<_>) =
            self.flags(mode)?.into_iter().partition(|flag| flag.starts_with("-l"));
        let macros = macros.iter().map(|&flag| flag.to_owned()).collect();
        let last = [libraries, self.tool.last_flags.clone(), macros].concat();
        let all_flags = [&flags[..], &last].concat();
        let files_in_flags: Vec<_> =
            all_flags.iter().map(PathBuf::from).filter(|it| it.is_file()).collect();
        // With a second source the compiler lists the headers of only one, so no build is reused.
        let once = files_in_flags
            .iter()
            .any(|it| Language::of(it).is_some())
            .then_some(self.builder.started);

        let run = |built: &Built, header: Option<&Path>| {
            let list = built.0.join("program.d");
            let mut command = self.tool.command();
            command.arg("-MD").arg("-MF").arg(&list).arg("-o").arg(built.executable());
            command.args(&flags).args(header.iter().flat_map(|it| ["-include".as_ref(), *it]));
            command.arg(if self.is_c() { "-xc" } else { "-xc++" }).arg(source);
            let warnings = compile(command.args(LINK_FLAGS).args(&last));
            let mut files_read = match read_dependencies(&list) {
                // A compiler that misses a header writes no list.
                Err(_) if warnings.is_err() => vec![source.to_owned()],
                listed => listed?,
            };
            files_read.extend(headers::absent(source, &files_read, &all_flags));
            files_read.extend(files_in_flags.iter().cloned());
            self.builder.record(files_read.iter().cloned());
            Ok(Compiled { files_read, warnings: warnings?, ..Compiled::default() })
        };
        let recipe = Recipe::new((self.identity, &flags, &last, once), source)?;
        let built = recipe.built(|built| {
            if !self.is_c() && once.is_none() && standard_header::comes_first(source, &all_flags) {
                let header =
                    Precompiled { tool: &self.tool, identity: self.identity, flags: &all_flags };
                header.compile(self.builder.started, |header| run(built, header))
            } else {
                run(built, None)
            }
        })?;
        self.builder.record(recipe.files_read());
        let mut program = Program::binary(built.executable());
        program.warnings = built.warnings();
        if all_flags.iter().any(|flag| flag.starts_with("-fsanitize=")) {
            for (name, options) in SANITIZER_OPTIONS {
                let own = env::var(name).unwrap_or_default();
                program = program.with_variable(name, format!("{options}:{own}"));
            }
        }
        Ok((program, read_dependencies(&built.0.join("program.d"))?))
    }
}

/// The header whose absence stopped a build, in gcc's words or in clang's.
fn missing_header<T>(result: &Result<T>) -> Option<String> {
    let CompileError(message) = result.as_ref().err()?.downcast_ref()?;
    let complaint = message.split_once("fatal error: ")?.1.lines().next()?;
    let endings = [": No such file or directory", " file not found"];
    let header = endings.into_iter().find_map(|ending| complaint.strip_suffix(ending))?;
    Some(header.trim_matches('\'').to_owned())
}
