//! Reading users' files, and making anything that a program wrote safe to print.

use std::fmt::Write;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use fs_err::File;
use unicode_width::UnicodeWidthChar;

/// Drops a byte-order mark and decodes UTF-16. All other bytes pass as they are.
pub(crate) fn open(path: &Path) -> Result<impl Read + use<>> {
    Ok(decoded(File::open(path)?))
}

/// Like [`open`], for bytes from anywhere.
pub(crate) fn decoded<R: Read>(bytes: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub(crate) fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    String::from_utf8(bytes).ok().with_context(|| format!("{} is not UTF-8 text", show_path(path)))
}

/// For a source file, whose comments may be in any encoding.
pub(crate) fn read_lossy(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The file of settings `name` in `folder`, also if it was saved as `Config.yaml`, `CONFIG.YAML` or
/// `config.yaml.txt`. Listing the folder instead would be slow where it holds thousands of cases.
pub(crate) fn settings_file(folder: &Path, name: &str) -> PathBuf {
    let capitalised = name[..1].to_uppercase() + &name[1..];
    let spellings = [name.to_owned(), capitalised, name.to_uppercase(), format!("{name}.txt")];
    let mut files = spellings.iter().map(|spelling| folder.join(spelling));
    files.find(|file| file.is_file()).unwrap_or_else(|| folder.join(name))
}

/// Whether `word` is one of `words`, which have spaces between them.
pub(crate) fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

/// Whether a file exists, and is no compiled program.
pub(crate) fn is_text(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = open(path).and_then(|file| Ok(file.take(64).read_to_end(&mut start)?));
    read.is_ok() && !start.contains(&0)
}

/// The file to hand to a program: `path` itself, or a decoded `copy` if it has a byte-order mark.
pub(crate) fn without_mark(path: &Path, copy: &Path) -> Result<PathBuf> {
    let mut start = Vec::with_capacity(3);
    File::open(path)?.take(3).read_to_end(&mut start)?;
    if !matches!(start[..], [0xEF, 0xBB, 0xBF] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Ok(path.to_owned());
    }
    let mut file = File::create(copy)?;
    // The decoder looks for a mark in three bytes, and an empty UTF-16 file has only two.
    if start.len() == 3 {
        io::copy(&mut open(path)?, &mut file)?;
    }
    Ok(copy.to_owned())
}

/// One line of text, with control codes, invisible characters and stray bytes spelled out.
pub(crate) fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let invisible = character.width().is_none_or(|width| width == 0)
                || (character.is_whitespace() && character != ' ')
                || matches!(character, '\u{FFFE}' | '\u{FFFF}');
            let _ = match character {
                '\t' | '\r' | '\n' => write!(text, "{}", character.escape_default()),
                _ if character.is_ascii_control() => write!(text, "\\x{:02x}", character as u8),
                _ if invisible => write!(text, "{}", character.escape_unicode()),
                _ => write!(text, "{character}"),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Like [`escape`], but keeps the lines and their indentation.
pub(crate) fn escape_lines(bytes: impl AsRef<[u8]>) -> String {
    let lines = bytes.as_ref().trim_ascii_end().split(|&byte| byte == b'\n').map(|line| {
        let cells = line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\t');
        cells.map(escape).collect::<Vec<_>>().join("\t")
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// At most `width` characters of `line`, with an ellipsis where it was cut.
pub(crate) fn crop(line: &str, width: usize) -> String {
    match line.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

/// `canonicalize`, without the `\\?\` that it adds on Windows. After that prefix `/` and `..` mean
/// nothing, many tools fail, and the path equals none that the user typed.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = fs_err::canonicalize(path)?;
    Ok(real.to_str().and_then(without_verbatim_prefix).unwrap_or(real))
}

fn without_verbatim_prefix(path: &str) -> Option<PathBuf> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}").into()),
        None => (rest.get(1..2) == Some(":")).then(|| rest.into()),
    }
}

/// An absolute path without `..`, so that the folders above it are the true ones. Other links stay.
pub(crate) fn absolute(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if folder.iter().any(|part| part == "..") => {
            Ok(real_path(folder)?.join(name))
        }
        _ => Ok(path),
    }
}

/// A path as the user would type it: relative, if it is under the current folder.
pub(crate) fn show_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(here).unwrap_or(path);
    let short = if short.as_os_str().is_empty() { Path::new(".") } else { short };
    escape(short.as_os_str().as_encoded_bytes())
}

/// Whether the reader of our output has left, as `head` does.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().count() == 1
        && error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// `1 case`, `2 cases`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `name`, `name-2`, `name-3` and so on.
pub(crate) fn numbered(name: String) -> impl Iterator<Item = String> {
    (1u64..).map(move |number| if number == 1 { name.clone() } else { format!("{name}-{number}") })
}

/// The end of a message about a name that is not among `names`: the nearest one, or a few of them.
pub(crate) fn suggest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    let typed = typed.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let part = if name.contains(&typed) { 0.5 } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&typed, &name) + part
    };
    match names.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) >= 0.5 => format!("; did you mean `{}`?", escape(name)),
        Some(_) => format!("; there are: {}", crop(&escape(names.join(", ")), 300)),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaping_keeps_text_and_spells_out_the_rest() {
        assert_eq!(escape("迷宫 é \\"), "迷宫 é \\");
        assert_eq!(escape(b"\x1b[2J\xff\r\0"), r"\x1b[2J\xff\r\x00");
        assert_eq!(escape("\u{feff}\u{a0}\u{202e}\u{9b}"), r"\u{feff}\u{a0}\u{202e}\u{9b}");
        assert_eq!(escape_lines("a\r\n\tb\x07\n\n"), "a\n\tb\\x07");
    }

    #[test]
    fn drives_and_shares_lose_the_verbatim_prefix() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\a"), Some(r"C:\a".into()));
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\school\ada"), Some(r"\\school\ada".into()));
        assert_eq!(without_verbatim_prefix(r"\\?\Volume{1}\a"), None);
        assert_eq!(without_verbatim_prefix("/home/ada"), None);
    }

    #[test]
    fn suggestions_name_the_nearest_or_list_all() {
        let names = ["maze", "maze-sized", "cses-labyrinth"];
        assert_eq!(suggest("mzae", names), "; did you mean `maze`?");
        assert_eq!(suggest("laby", names), "; did you mean `cses-labyrinth`?");
        assert_eq!(suggest("x", names), "; there are: maze, maze-sized, cses-labyrinth");
    }
}
