//! Splits and quotes command lines by this system's rules: a POSIX shell's, or PowerShell's.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::text::escape;

/// The words of a command that a user wrote.
pub(crate) fn split(line: &str) -> Result<Vec<String>> {
    let words = if cfg!(windows) { split_for_windows(line) } else { shlex::split(line) };
    words.with_context(|| format!("a quote is left open in `{}`", escape(line)))
}

/// A backslash separates folders and escapes nothing, and an apostrophe inside a word is a letter.
fn split_for_windows(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some('\''), '\'') if characters.next_if_eq(&'\'').is_some() => {
                word.get_or_insert_default().push(character);
            }
            (Some(open), _) if character == open => quote = None,
            (None, '"' | '\'') if character == '"' || word.is_none() => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

/// The file that `word` names, if there is one. On Windows `a` also names `a.exe`.
pub(crate) fn file(word: &str) -> Option<PathBuf> {
    ["", EXE_SUFFIX].iter().map(|end| PathBuf::from(word.to_owned() + end)).find(|it| it.is_file())
}

/// The files that a PROGRAM names: as a whole, or else word by word.
pub(crate) fn files_in(program: &str) -> Vec<PathBuf> {
    match file(program) {
        Some(file) => vec![file],
        None => split(program).unwrap_or_default().iter().filter_map(|word| file(word)).collect(),
    }
}

/// Words that can be pasted into a shell.
pub(crate) fn quoted(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = if cfg!(windows) { quote_for_powershell } else { quote_for_posix };
    words.into_iter().map(|word| quote(&escape(word.as_ref()))).collect::<Vec<_>>().join(" ")
}

/// A whole command to paste, which first sets `variables`.
pub(crate) fn command(variables: &[(&str, String)], words: &[&str]) -> String {
    let mut line = String::new();
    for (name, value) in variables {
        line += &match cfg!(windows) {
            true => format!("$env:{name}={}; ", powershell_string(&escape(value))),
            false => format!("{name}={} ", quoted([value])),
        };
    }
    let words = quoted(words);
    // PowerShell takes a quoted first word for a string, unless it is told to call it.
    let call = if cfg!(windows) && words.starts_with('\'') { "& " } else { "" };
    line + call + &words
}

fn quote_for_posix(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

fn quote_for_powershell(word: &str) -> String {
    let is_plain = word.chars().all(|it| it.is_alphanumeric() || r"-_./\:+=".contains(it));
    // PowerShell would cut `-a.b` in two.
    let is_cut = word.starts_with('-') && word.contains(['.', ':']);
    if is_plain && !is_cut && !word.is_empty() { word.to_owned() } else { powershell_string(word) }
}

/// PowerShell also ends a string at a typographic apostrophe.
fn powershell_string(text: &str) -> String {
    let times = |it| if "'\u{2018}\u{2019}\u{201a}\u{201b}".contains(it) { 2 } else { 1 };
    let inside: String = text.chars().flat_map(|it| std::iter::repeat_n(it, times(it))).collect();
    format!("'{inside}'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_backslash_is_part_of_a_path() {
        let split = |line| split_for_windows(line).unwrap();
        assert_eq!(split(r"C:\py\python.exe  -O"), [r"C:\py\python.exe", "-O"]);
        assert_eq!(split(r#""C:\a b\g++" -I"c d" '' "#), [r"C:\a b\g++", "-Ic d", ""]);
        assert_eq!(split(r"C:\O'Neil\a.exe 'x y'"), [r"C:\O'Neil\a.exe", "x y"]);
        assert_eq!(split(r"'C:\Pat O''Neil\a.exe'"), [r"C:\Pat O'Neil\a.exe"]);
        assert_eq!(split_for_windows(r#"a "b"#), None);
    }

    #[test]
    fn powershell_gets_single_quotes_where_it_needs_them() {
        let quoted = [r"tests\1.in", "--case", "a b", "it's $x", "-a.b", "a,b", ""];
        assert_eq!(
            quoted.map(quote_for_powershell),
            [r"tests\1.in", "--case", "'a b'", "'it''s $x'", "'-a.b'", "'a,b'", "''"]
        );
    }
}
