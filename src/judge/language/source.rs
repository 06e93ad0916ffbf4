//! Where a program comes from: a source file, a command line, or a package.

use std::ffi::OsString;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail, ensure};

use super::known::Languages;
use super::{Language, Packaged};
use crate::shell;
use crate::text::{self, escape, show_path};

/// A program before it is built. Every path in it is absolute, since it will run in an empty folder.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    File {
        path: PathBuf,
        language: &'static Language,
        arguments: Vec<OsString>,
    },
    /// An executable or a script, then its arguments.
    Command(Vec<OsString>),
    Packaged(Packaged),
}

impl Source {
    /// A PROGRAM of the command line.
    pub(crate) fn of_argument(argument: &str, languages: &Languages) -> Result<Self> {
        if let Some(path) = shell::file(argument) {
            return Self::of_file(&path, languages);
        }
        let words = shell::split(argument)?;
        let Some((first, arguments)) = words.split_first() else {
            bail!("the program's name is empty");
        };
        let is_operator = |word: &&String| ["<", ">", "|", "&&", ";"].contains(&word.as_str());
        if let Some(operator) = words.iter().find(is_operator) {
            bail!(
                "`{}` runs without a shell, so `{operator}` has no meaning; use {} '...'",
                escape(argument),
                if cfg!(windows) { "cmd /c" } else { "sh -c" }
            );
        }
        let first = Path::new(first);
        if let Some(language) = languages.of(first) {
            ensure!(first.is_file(), "{} does not exist", show_path(first));
            let path = text::absolute(first)?;
            return Ok(Self::File { path, language, arguments: with_whole_paths(arguments) });
        }
        // `python3 typo.py` would start, fail, and be blamed on the solution.
        if let [script] = arguments {
            let is_plain = !script.contains(char::is_whitespace) && !script.starts_with('-');
            let path = Path::new(script);
            let is_missing = is_plain && languages.of(path).is_some() && !path.exists();
            ensure!(!is_missing, "{} does not exist", show_path(path));
        }
        let is_on_path = first.components().count() == 1;
        let first = if is_on_path { first.to_owned() } else { path::absolute(first)? };
        Ok(Self::Command([vec![first.into()], with_whole_paths(arguments)].concat()))
    }

    /// A source file, or else an executable.
    pub(crate) fn of_file(path: &Path, languages: &Languages) -> Result<Self> {
        ensure!(path.is_file(), "{} does not exist", show_path(path));
        if let Some(language) = languages.of(path) {
            return Ok(Self::File { path: text::absolute(path)?, language, arguments: Vec::new() });
        }
        // After a fork, the C library would hand it to `sh`, whatever its language.
        ensure!(!is_plain_text(path), unknown_language(path));
        Ok(Self::Command(vec![path::absolute(path)?.into()]))
    }

    /// Gives each argument its short form back that is one of `names`. These are the files in the
    /// run's own folder, and the user's files of the same names must stay untouched.
    pub(crate) fn keep_relative(&mut self, names: &[String]) {
        let (Self::File { arguments: words, .. } | Self::Command(words)) = self else { return };
        for name in names {
            let Ok(whole) = path::absolute(name) else { continue };
            for word in words.iter_mut() {
                let text = word.to_string_lossy();
                let before = text.strip_suffix(&*whole.to_string_lossy());
                if let Some(option) = before.filter(|it| it.is_empty() || it.ends_with('=')) {
                    *word = format!("{option}{name}").into();
                }
            }
        }
    }

    /// The source file and its language. In a command, it is the first word that names one.
    pub(crate) fn file(&self, languages: &Languages) -> Option<(&Path, &'static Language)> {
        match self {
            Self::File { path, language, .. } => Some((path, language)),
            Self::Command(words) => {
                let mut files = words.iter().map(Path::new).filter(|word| word.is_file());
                files.find_map(|file| Some((file, languages.of(file)?)))
            }
            Self::Packaged(_) => None,
        }
    }
}

/// Tells how to teach the judge the language of `file`.
fn unknown_language(file: &Path) -> String {
    let shown = show_path(file);
    let Some(extension) = file.extension() else {
        return format!("cannot run `{shown}`: it has no extension and no #! line");
    };
    let extension = escape(extension.as_encoded_bytes());
    format!(
        "cannot run `{shown}`: no language has the extension .{extension}. Add one to judge.toml:\n\
         \x20 [my-language]\n\
         \x20 extensions = [\"{extension}\"]\n\
         \x20 build = \"COMPILER {{source}} -o {{binary}}\"   # optional\n\
         \x20 run = \"{{binary}}\"                           # or \"INTERPRETER {{source}}\""
    )
}

/// Whether a file is neither a binary nor a script that this system starts by itself.
fn is_plain_text(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_batch_file = cfg!(windows) && (extension == "bat" || extension == "cmd");
    let mut start = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    read.is_ok() && !is_batch_file && !start.starts_with(b"#!") && !start.contains(&0)
}

/// Makes each argument absolute that names a file or a folder.
fn with_whole_paths(arguments: &[String]) -> Vec<OsString> {
    let mut words = Vec::new();
    let mut previous = "";
    for word in arguments {
        // A module or a class keeps its name, even beside a file or folder of that name.
        let is_name = previous == "-m" || Path::new(&format!("{word}.class")).is_file();
        words.push(whole_paths(word).filter(|_| !is_name).unwrap_or(word.into()));
        previous = word;
    }
    words
}

/// For a path, a list of paths such as `.:lib`, or an option such as `--table=primes.txt`.
fn whole_paths(word: &str) -> Option<OsString> {
    let whole = |path: &Path| path::absolute(path).ok().filter(|path| path.exists());
    if let Some(path) = whole(word.as_ref()) {
        return Some(path.into());
    }
    if let Some((option, value)) = word.split_once('=').filter(|_| word.starts_with('-')) {
        let mut word = OsString::from(format!("{option}="));
        word.push(whole_paths(value)?);
        return Some(word);
    }
    let paths: Option<Vec<_>> = env::split_paths(word).map(|path| whole(&path)).collect();
    env::join_paths(paths?).ok()
}
