//! Reads the makefile in which a compiler lists the files that it has read.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Dependencies {
    pub(super) files: Vec<PathBuf>,
    /// Whether the whole list was understood. A makefile cannot hold every name that a file can have.
    is_understood: bool,
}

impl Dependencies {
    /// The files of the first rule. There are none if the compiler wrote no list.
    pub(super) fn read(list: &Path) -> Self {
        let rules = fs::read(list).unwrap_or_default();
        let (words, rest) = first_line(&rules);
        let names = words.iter().skip_while(|word| !word.ends_with(b":")).skip(1);
        let files: Vec<_> = names.map(|name| path_from(name)).collect();
        // A line break in a name cuts the rule short, and leaves a line that is no rule.
        let next = rest.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii();
        let is_whole = next.is_empty() || next.ends_with(b":");
        Self { is_understood: is_whole && !files.is_empty(), files }
    }

    /// Whether these are all the files. If they are not, the build must not be used again.
    pub(super) fn are_complete(&self) -> bool {
        self.is_understood && self.files.iter().all(|file| file.is_file())
    }
}

/// The words of the first line, without their escapes, and the text after that line.
fn first_line(mut text: &[u8]) -> (Vec<Vec<u8>>, &[u8]) {
    let mut words = Vec::new();
    let mut word = Vec::new();
    loop {
        text = match text {
            [b'\\', byte @ (b' ' | b'\t' | b'#' | b':'), rest @ ..]
            | [b'$', byte @ b'$', rest @ ..] => {
                word.push(*byte);
                rest
            }
            [b' ', rest @ ..] | [b'\\', b'\n', rest @ ..] | [b'\\', b'\r', b'\n', rest @ ..] => {
                words.push(std::mem::take(&mut word));
                rest
            }
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | rest @ [] => {
                words.push(word);
                words.retain(|word| !word.is_empty());
                return (words, rest);
            }
            [byte, rest @ ..] => {
                word.push(*byte);
                rest
            }
        };
    }
}

/// A path as a compiler has printed it.
#[cfg(unix)]
pub(super) fn path_from(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

/// A path as a compiler has printed it: in UTF-8, or by an older one in the system's code page.
#[cfg(windows)]
pub(super) fn path_from(bytes: &[u8]) -> PathBuf {
    str::from_utf8(bytes).map_or_else(|_| super::windows::from_code_page(bytes), PathBuf::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(rules: &[u8]) -> Dependencies {
        let list = tempfile::NamedTempFile::new().unwrap();
        fs::write(&list, rules).unwrap();
        Dependencies::read(list.path())
    }

    #[test]
    fn escapes_and_continued_lines_are_undone() {
        let list = read(b"C:\\my\\ a.exe: a\\ b.c \\\r\n c\\#$$.h t\\\tu.h \\\n D:\\v.h\r\nv.h:\n");
        assert_eq!(list.files, ["a b.c", "c#$.h", "t\tu.h", "D:\\v.h"].map(PathBuf::from));
        assert!(list.is_understood);
    }

    #[test]
    fn a_list_that_is_cut_short_or_names_no_real_file_is_not_complete() {
        assert!(read(b"a: Cargo.toml\n").are_complete());
        for rules in [&b"a: Cargo.toml\nb/a.c\n"[..], b"a: Cargo.toml no-such.h\n", b"a:\n", b""] {
            assert!(!read(rules).are_complete(), "{rules:?}");
        }
    }
}
