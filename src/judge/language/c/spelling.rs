//! Spells paths in ASCII for a Windows compiler.
//!
//! MinGW's programs get their arguments in the system's code page, so `D:\题目` may arrive as
//! `D:\??`. A relative path leaves such a folder out, and a short name stands in for it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

#[cfg(windows)]
use crate::language::windows::short_name;
use crate::text::show_path;

/// The flags that may have a path joined to them.
const PATH_FLAGS: [&str; 7] = ["-I", "-iquote", "-isystem", "-idirafter", "-include", "-L", ""];

#[cfg(not(windows))]
fn short_name(_: &Path) -> Option<PathBuf> {
    None
}

#[derive(Default)]
pub(super) struct Spelling {
    /// Where the compiler runs. It is `None` if every path can be passed as it is.
    pub(super) folder: Option<PathBuf>,
    /// The true name of each short name that was passed.
    long_names: RefCell<BTreeMap<PathBuf, PathBuf>>,
}

impl Spelling {
    /// For a compiler that will read or write in these folders.
    pub(super) fn new(folders: &[PathBuf]) -> io::Result<Self> {
        if !cfg!(windows) || folders.iter().all(|folder| is_ascii(folder)) {
            return Ok(Self::default());
        }
        let mut spelling = Self { folder: Some(env::current_dir()?), ..Self::default() };
        if let Some(folder) = folders.iter().find(|it| it.is_dir() && !spelling.can_spell(it)) {
            spelling.folder = Some(folder.clone());
        }
        Ok(spelling)
    }

    pub(super) fn can_spell(&self, path: &Path) -> bool {
        !cfg!(windows) || is_ascii(&self.path(path))
    }

    /// Gives a command its arguments, and a temporary folder that it can name.
    pub(super) fn apply(&self, command: &mut Command, arguments: &[OsString]) {
        command.args(arguments.iter().map(|argument| self.argument(argument)));
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        // Windows makes a relative path in these variables absolute again.
        if cfg!(windows) && !is_ascii(&env::temp_dir()) {
            let shared = env::var_os("SystemRoot").map(|root| Path::new(&root).join("Temp"));
            if let Some(folder) = shortened(&env::temp_dir()).or(shared) {
                command.envs(["TMP", "TEMP", "TMPDIR"].map(|name| (name, &folder)));
            }
        }
    }

    fn argument(&self, argument: &OsStr) -> OsString {
        let spell = |flag: &&str| {
            let path = Path::new(argument.to_str()?.strip_prefix(flag)?);
            let mut spelled = OsString::from(flag);
            spelled.push(path.is_absolute().then(|| self.path(path))?);
            Some(spelled)
        };
        PATH_FLAGS.iter().find_map(spell).unwrap_or(argument.to_owned())
    }

    /// A path that has no other name stays as it is, which works if the code page has its letters.
    fn path(&self, path: &Path) -> PathBuf {
        let Some(folder) = self.folder.as_ref().filter(|_| !is_ascii(path)) else {
            return path.to_owned();
        };
        let relative = relative(path, folder).filter(|relative| is_ascii(relative));
        let below = relative.clone().filter(|relative| !relative.starts_with(".."));
        below.or_else(|| self.with_short_name(path)).or(relative).unwrap_or(path.to_owned())
    }

    /// Keeps the ASCII names at the end, which need not exist yet.
    fn with_short_name(&self, path: &Path) -> Option<PathBuf> {
        let long = path.ancestors().find(|at| !at.file_name().is_some_and(OsStr::is_ascii))?;
        let short = shortened(long)?;
        self.long_names.borrow_mut().insert(short.clone(), long.to_owned());
        Some(moved(path, long, &short))
    }

    /// The path that the compiler means by `name`.
    pub(super) fn true_path(&self, name: &Path) -> PathBuf {
        let Some(folder) = &self.folder else { return name.to_owned() };
        let path = path::absolute(folder.join(name)).unwrap_or(name.to_owned());
        let long_names = self.long_names.borrow();
        match long_names.iter().rfind(|(short, _)| path.starts_with(short)) {
            Some((short, long)) => moved(&path, short, long),
            None => path,
        }
    }

    /// A message of the compiler's, with the names that the user knows.
    pub(super) fn true_message(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for (short, long) in self.long_names.borrow().iter().rev() {
            let short = short.display().to_string();
            message = message.replace(&short, &show_path(long));
            message = message.replace(&short.replace('\\', "/"), &show_path(long));
        }
        message
    }

    /// The argument that `message` shows to have arrived with question marks for its letters.
    pub(super) fn garbled<'a>(
        &self,
        arguments: &'a [OsString],
        message: &str,
    ) -> Option<&'a OsStr> {
        let is_garbled = |argument: &&OsString| {
            let passed = self.argument(argument).to_string_lossy().into_owned();
            !passed.is_ascii() && message.contains(&passed.replace(|c: char| !c.is_ascii(), "?"))
        };
        arguments.iter().find(is_garbled).map(OsString::as_os_str)
    }
}

/// A name for a compiler's own folder. MSYS2's g++ cannot link if that has a space in it.
pub(super) fn plain_name(folder: &Path) -> PathBuf {
    let is_plain = is_ascii(folder) && !folder.to_string_lossy().contains(' ');
    let short = if is_plain { None } else { short_name(folder) };
    short.unwrap_or(folder.to_owned())
}

/// An ASCII name for a path that exists.
fn shortened(path: &Path) -> Option<PathBuf> {
    if is_ascii(path) {
        return Some(path.to_owned());
    }
    short_name(path).filter(|short| is_ascii(short))
}

fn is_ascii(path: &Path) -> bool {
    path.as_os_str().is_ascii()
}

/// `path`, which starts with `from`, with `to` in place of that.
fn moved(path: &Path, from: &Path, to: &Path) -> PathBuf {
    to.components().chain(path.components().skip(from.components().count())).collect()
}

/// The way from `folder` to `path`, if they are on one drive.
fn relative(path: &Path, folder: &Path) -> Option<PathBuf> {
    let steps_up = folder.ancestors().position(|above| path.starts_with(above))?;
    let shared = folder.ancestors().nth(steps_up)?;
    let way = moved(path, shared, &std::iter::repeat_n("..", steps_up).collect::<PathBuf>());
    Some(if way.as_os_str().is_empty() { ".".into() } else { way })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These folders do not exist, so they have no short names.
    #[test]
    fn without_short_names_a_relative_path_leaves_out_the_other_letters() {
        let home = path::absolute("/no-such/张三").unwrap();
        let spelling = Spelling { folder: Some(home.join("题目")), ..Spelling::default() };
        assert_eq!(spelling.path(&home.join("题目/a.cpp")), Path::new("a.cpp"));
        assert_eq!(spelling.path(&home.join("cache/a.exe")), Path::new("../cache/a.exe"));
        assert_eq!(spelling.path(&home.join("库/a.h")), home.join("库/a.h"));
        let flag = |path: PathBuf| OsString::from(format!("-I{}", path.display()));
        assert_eq!(spelling.argument(&flag(home.join("题目"))), "-I.");
        assert_eq!(spelling.true_path("v.h".as_ref()), home.join("题目/v.h"));

        let arguments = [home.join("题目/a.cpp").into(), home.join("库").into()];
        let said = format!("{}: Invalid argument", home.with_file_name("??").join("?").display());
        assert_eq!(spelling.garbled(&arguments, &said), Some(home.join("库").as_os_str()));
        assert_eq!(spelling.garbled(&arguments, "a.cpp: expected `:` after `?`"), None);
    }
}
