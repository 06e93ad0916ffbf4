//! Edits the `bin = [...]` list of `Cargo.toml`.
//!
//! The text is edited in place, so every other byte stays, and removing undoes adding exactly.

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{Document, Value};

use crate::draft;
use crate::text::show_path;

/// One program in the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binary {
    pub(crate) name: String,
    /// From the repository's root.
    pub(crate) path: String,
    /// Whether it is built only with the feature `tools`.
    pub(crate) is_tool: bool,
}

pub(crate) struct Manifest {
    path: PathBuf,
    text: String,
    /// Where the list's `[` is.
    start: usize,
    entries: Vec<(Binary, Range<usize>)>,
    /// Makes a second judge wait, on systems that can lock a folder, so that no edit is lost.
    _lock: Option<File>,
}

impl Manifest {
    pub(crate) fn open(root: &Path) -> Result<Self> {
        let lock = File::open(root).ok().filter(|folder| folder.lock().is_ok());
        let path = root.join("Cargo.toml");
        let shown = show_path(&path);
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {shown}"))?;
        let mut manifest = Self { path, text, start: 0, entries: Vec::new(), _lock: lock };
        manifest.parse().context(shown)?;
        Ok(manifest)
    }

    fn parse(&mut self) -> Result<()> {
        const NO_LIST: &str = "its programs must be in one `bin = [...]` list, above [package]";
        let document = Document::parse(self.text.as_str())?;
        let list = document.get("bin").and_then(|item| item.as_array()).context(NO_LIST)?;
        let entry = |value: &Value| {
            let table = value.as_inline_table()?;
            let text = |key| table.get(key).and_then(Value::as_str).unwrap_or_default().to_owned();
            let is_tool = table.contains_key("required-features");
            Some((Binary { name: text("name"), path: text("path"), is_tool }, value.span()?))
        };
        self.start = list.span().context(NO_LIST)?.start;
        self.entries = list.iter().filter_map(entry).collect();
        Ok(())
    }

    pub(crate) fn binaries(&self) -> impl Iterator<Item = &Binary> {
        self.entries.iter().map(|(binary, _)| binary)
    }

    /// Adds `binary` in alphabetical order, on a line of its own if the list has one for each.
    pub(crate) fn add(&mut self, binary: &Binary) -> Result<()> {
        let earlier = self.entries.iter().rev().filter(|(other, _)| other.name < binary.name);
        let mut commas = earlier.filter_map(|(_, span)| self.comma_after(span.end));
        let place = commas.next().unwrap_or(self.start) + 1;
        let (name, path) = (Value::from(&binary.name), Value::from(&binary.path));
        let features = if binary.is_tool { ", required-features = [\"tools\"]" } else { "" };
        let entry = format!("{{ name = {name}, path = {path}, test = false{features} }},");
        match self.next_line(place) {
            Some(line) => {
                let end = if self.text[..line].ends_with("\r\n") { "\r\n" } else { "\n" };
                self.text.insert_str(line, &format!("    {entry}{end}"));
            }
            None => self.text.insert_str(place, &entry),
        }
        self.parse()
    }

    /// Takes out the binary of this name, and its line if that holds no other.
    pub(crate) fn remove(&mut self, name: &str) -> Result<()> {
        let Some((_, span)) = self.entries.iter().find(|(binary, _)| binary.name == name) else {
            return Ok(());
        };
        let end = self.comma_after(span.end).map_or(span.end, |comma| comma + 1);
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let doomed = match self.next_line(end) {
            Some(next) if before.ends_with('\n') => before.len()..next,
            _ => span.start..end,
        };
        self.text.replace_range(doomed, "");
        self.parse()
    }

    /// Replaces the file in one step, so that cargo never reads half of it.
    pub(crate) fn save(&self) -> Result<()> {
        draft::replace(&self.path, self.text.as_bytes())
            .with_context(|| format!("cannot write {}", show_path(&self.path)))
    }

    fn comma_after(&self, place: usize) -> Option<usize> {
        let rest = self.text[place..].trim_start();
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    /// Where the next line starts, if at most a comment follows `place` on this one.
    fn next_line(&self, place: usize) -> Option<usize> {
        let (rest, _) = self.text[place..].split_once('\n')?;
        let is_free = rest.trim().is_empty() || rest.trim().starts_with('#');
        is_free.then_some(place + rest.len() + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn manifest(text: &str) -> Manifest {
        let (path, text) = (PathBuf::new(), text.to_owned());
        let mut manifest = Manifest { path, text, start: 0, entries: Vec::new(), _lock: None };
        manifest.parse().unwrap();
        manifest
    }

    fn binary(name: &str) -> Binary {
        Binary { name: name.to_owned(), path: format!("{name}.rs"), is_tool: false }
    }

    #[test]
    fn a_new_line_leaves_comments_with_their_entries() {
        let mut list = manifest("bin = [\n  {name='a'}, # of a\n  # of c\n  {name='c'},\n]\n");
        list.add(&binary("b")).unwrap();
        let line = r#"    { name = "b", path = "b.rs", test = false },"#;
        let expected =
            format!("bin = [\n  {{name='a'}}, # of a\n{line}\n  # of c\n  {{name='c'}},\n]\n");
        assert_eq!(list.text, expected);
    }

    #[test]
    fn removing_undoes_adding_however_the_list_is_written() {
        for list in [
            "bin = []",
            "bin = [ # none yet\n]\n",
            "bin=[{name='b'},{name='d'}]\n",
            "bin = [\n\t{ name = 'b' } , # 迷宫\n\n\t{ name = 'd' }\n]\n[package]\n",
        ] {
            for text in [list.to_owned(), list.replace('\n', "\r\n"), format!("\u{feff}{list}")] {
                for name in ["a", "c", "e"] {
                    let mut edited = manifest(&text);
                    let before = edited.binaries().count();
                    edited.add(&binary(name)).unwrap();
                    assert_eq!(edited.binaries().count(), before + 1);
                    assert!(edited.binaries().any(|found| *found == binary(name)));
                    if text.contains('\r') {
                        assert!(!edited.text.replace("\r\n", "").contains('\n'));
                    }
                    edited.remove(name).unwrap();
                    assert_eq!(edited.text, text);
                }
            }
        }
    }
}
