//! Compiles a C or C++ file with one set of flags, by gcc or a compiler that takes the same.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::invoke::Compiler;
use super::precompiled::Precompiled;
use super::{standard_header, testlib};
use crate::language::cache::{Built, Compiled, Recipe};
use crate::language::copy::is_utf16;
use crate::language::{Builder, CompileError, Dialect, Language};
use crate::program::Program;
use crate::standard::Standard;
use crate::text::show_path;

/// The online judges have it, and an older compiler gets the newest that it knows.
const USUAL_STANDARD: Standard = Standard::Cpp20;

/// A leak harms no contest program. An abort or a trap is to print where it came from.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=64",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// A compiler, and the source that it is to build.
pub(super) struct Gcc<'a> {
    pub(super) builder: &'a Builder,
    pub(super) compiler: Compiler,
    pub(super) source: &'a Path,
}

pub(super) struct Build {
    pub(super) program: Program,
    pub(super) headers_read: Vec<PathBuf>,
}

/// The flags on each side of the source. A linker takes from a library only what the files before
/// it need.
#[derive(Hash)]
struct Flags {
    before: Vec<OsString>,
    after: Vec<OsString>,
}

impl Flags {
    fn all(&self) -> Vec<OsString> {
        [&self.before[..], &self.after].concat()
    }
}

impl Gcc<'_> {
    /// `mode` has the flags of a debug build or of a plain one. `macros` win over all other flags.
    pub(super) fn build(&self, mode: &[String], macros: &[&str]) -> Result<Build> {
        let compiler = &self.compiler;
        let flags = self.flags(mode, macros)?;
        let recipe =
            Recipe::new((compiler.identity, &compiler.spelling.folder, &flags), self.source)?;
        let built = recipe.built(|built| self.compile(&flags, built))?;
        self.builder.record(recipe.files_read());

        let mut program = Program::binary(built.executable());
        program.warnings = built.warnings();
        let flags = flags.all();
        program.standard = standard_in(&flags);
        if let Some(path) = &compiler.path_variable {
            program = program.with_variable("PATH", path);
        }
        if flags.iter().any(|flag| flag.to_string_lossy().starts_with("-fsanitize=")) {
            program = with_sanitizer_options(program);
        }
        let mut headers_read = compiler.files_read_for(&built.executable()).files;
        headers_read.retain(|file| file != self.source);
        Ok(Build { program, headers_read })
    }

    /// Returns the warnings.
    pub(super) fn check_syntax(&self, mode: &[String]) -> Result<String> {
        let mut arguments = self.flags(mode, &[])?.all();
        arguments.extend([
            "-fsyntax-only".into(),
            self.compiler.language_flag(),
            self.source.into(),
        ]);
        self.compiler.run(&arguments)
    }

    fn flags(&self, mode: &[String], macros: &[&str]) -> Result<Flags> {
        let tool = &self.compiler.tool;
        // Some systems warn of every scanf whose result goes unused.
        let mut flags: Vec<OsString> = vec!["-O2".into(), "-Wno-unused-result".into()];
        flags.extend(self.compiler.usual_flags()?.into_iter().map(Into::into));
        // An old compiler refuses a standard that it does not know, even if another one follows.
        if !tool.flags.iter().chain(&tool.last_flags).any(|flag| flag.contains("-std=")) {
            let newest = match tool.dialect {
                Some(Dialect::Cpp(standard)) => standard,
                _ => USUAL_STANDARD,
            };
            flags.extend(self.compiler.standard_flag(newest)?.map(Into::into));
        }
        flags.extend(tool.home.iter().map(|folder| joined("-iquote", folder)));
        // A package's program may include its own headers in angle brackets.
        flags.extend(tool.is_for_package.then(|| joined("-I", &tool.home_of(self.source))));
        flags.extend(tool.include.iter().map(|folder| joined("-I", folder)));
        if !self.compiler.is_for_c() {
            flags.push(joined("-idirafter", &standard_header::spare_folder()?));
            flags.extend(testlib::repairs(self.source, tool.is_for_package)?);
        }
        flags.extend(tool.last_resort.iter().map(|folder| joined("-idirafter", folder)));
        // The user's own flags win over the judge's, but their -O2 must not undo a debug build.
        let own = &tool.flags[..];
        let chosen = if tool.is_debug() { [own, mode] } else { [mode, own] };
        flags.extend(chosen.concat().into_iter().map(Into::into));

        let is_library = |flag: &OsString| flag.as_encoded_bytes().starts_with(b"-l");
        let (mut after, before): (Vec<_>, _) = flags.into_iter().partition(is_library);
        after.extend(tool.last_flags.iter().map(Into::into));
        after.extend(macros.iter().map(Into::into));
        Ok(Flags { before, after })
    }

    fn compile(&self, flags: &Flags, built: &Built) -> Result<Compiled> {
        let all_flags = flags.all();
        let named_files = files_named_by(&all_flags);
        // With a second source, the compiler lists the headers of only one.
        let has_second_source = named_files.iter().any(|file| Language::of(file).is_some());
        let compile = |first: &[OsString]| {
            let before = [first, &flags.before, &[self.compiler.language_flag()]].concat();
            self.compiler.compile(&before, self.source, &flags.after, &built.executable())
        };
        let header = Precompiled::new(&self.compiler, &all_flags, self.source);
        let mut attempt = match header.filter(|_| !has_second_source) {
            Some(header) => header.compile(self.source, self.builder.started, compile)?,
            None => compile(&[])?,
        };
        attempt.compiled.is_incomplete |= has_second_source;
        attempt.compiled.files_read.extend(named_files);
        self.builder.record(attempt.compiled.files_read.iter().cloned());
        match attempt.said {
            Ok(warnings) => Ok(Compiled { warnings, ..attempt.compiled }),
            Err(error) if error.is::<CompileError>() && !self.compiler.can_link_with(&[])? => {
                Err(anyhow!(
                    "{error}\nthe compiler is not installed properly: it cannot build an empty program"
                ))
            }
            Err(error) => Err(explained(error, &attempt.compiled.files_read)),
        }
    }
}

/// Adds the cause to a refusal, where the compiler's own words do not make it clear.
fn explained(error: anyhow::Error, files_read: &[PathBuf]) -> anyhow::Error {
    let Some(CompileError(message)) = error.downcast_ref() else { return error };
    if message.lines().next().is_some_and(is_unknown_standard) {
        return anyhow!(
            "{message}\nthe compiler does not know this standard; install a newer compiler, or take \
             -std out of your flags, and the judge will choose the newest standard that works"
        );
    }
    let Some(header) = files_read.iter().find(|file| is_utf16(file)) else { return error };
    let cause = format!("{} is saved as UTF-16; save it as UTF-8", show_path(header));
    CompileError(format!("{cause}\n{message}")).into()
}

/// In gcc's words, or in clang's.
fn is_unknown_standard(line: &str) -> bool {
    line.contains("-std=")
        && ["unrecognized command", "invalid value"].iter().any(|words| line.contains(words))
}

fn with_sanitizer_options(mut program: Program) -> Program {
    for (name, options) in SANITIZER_OPTIONS {
        let own = env::var(name).unwrap_or_default();
        program = program.with_variable(name, format!("{options}:{own}"));
    }
    program
}

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].join(OsStr::new(""))
}

/// The C++ standard that these flags choose.
fn standard_in(flags: &[OsString]) -> Option<Standard> {
    let mut flags = flags.iter().filter_map(|flag| flag.to_str());
    Standard::named(flags.rfind(|flag| flag.trim_start_matches('-').starts_with("std="))?)
}

/// The sources, objects and lists of flags among `flags`, and where the user's libraries may be.
fn files_named_by(flags: &[OsString]) -> Vec<PathBuf> {
    let flags: Vec<_> = flags.iter().filter_map(|flag| flag.to_str()).collect();
    let named = flags.iter().map(|flag| PathBuf::from(flag.trim_start_matches('@')));
    let mut files: Vec<_> = named.filter(|file| file.is_file()).collect();
    let apart = flags.windows(2).filter(|pair| pair[0] == "-L").map(|pair| pair[1]);
    let together = flags.iter().filter_map(|flag| flag.strip_prefix("-L"));
    for folder in apart.chain(together).map(Path::new) {
        for name in flags.iter().filter_map(|flag| flag.strip_prefix("-l")) {
            files.push(folder.join(format!("lib{name}.a")));
        }
    }
    files
}
