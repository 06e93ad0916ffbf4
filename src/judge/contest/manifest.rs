//! Edits the binaries of `Cargo.toml`: its `bin = [...]` list, or else its `[[bin]]` tables.
//!
//! The text is edited in place, so every other byte stays, and removing undoes adding exactly.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{Document, Item, Table, TableLike, Value};

use crate::draft;
use crate::text::show_path;

/// One program in the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binary {
    pub(crate) name: String,
    /// From the workspace's root.
    pub(crate) path: String,
    /// Whether it is built only with the feature `tools`, where the package has that.
    pub(crate) is_tool: bool,
}

/// Empty in a workspace that is no cargo package.
#[derive(Default)]
pub(super) struct Manifest {
    path: PathBuf,
    text: String,
    is_package: bool,
    has_tools_feature: bool,
    /// Where the list's `[` is.
    list: Option<usize>,
    entries: Vec<(Binary, Range<usize>)>,
    is_edited: bool,
    /// Makes a second judge wait, so that no edit is lost and no name is given twice.
    _lock: draft::Lock,
}

impl Manifest {
    pub(super) fn open(root: &Path) -> Result<Self> {
        let lock = draft::lock(root);
        let path = root.join("Cargo.toml");
        let shown = show_path(&path);
        let text = match fs_err::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            text => text?,
        };
        let mut manifest = Self { path, text, _lock: lock, ..Self::default() };
        manifest.parse().context(shown)?;
        Ok(manifest)
    }

    fn parse(&mut self) -> Result<()> {
        let document = Document::parse(self.text.as_str())?;
        let binary = |table: &dyn TableLike| {
            let text = |key| table.get(key).and_then(Item::as_str).unwrap_or_default().to_owned();
            let is_tool = table.contains_key("required-features");
            Binary { name: text("name"), path: text("path"), is_tool }
        };
        let in_list = |value: &Value| Some((binary(value.as_inline_table()?), value.span()?));
        let in_table = |table: &Table| {
            let end = table.iter().filter_map(|(_, value)| Some(value.span()?.end)).max()?;
            Some((binary(table), table.span()?.start..end))
        };
        let list = document.get("bin").and_then(Item::as_array);
        let tables = document.get("bin").and_then(Item::as_array_of_tables);
        self.list = list.and_then(|list| Some(list.span()?.start));
        self.entries = list.into_iter().flatten().filter_map(in_list).collect();
        self.entries.extend(tables.into_iter().flatten().filter_map(in_table));
        self.is_package = document.contains_key("package");
        self.has_tools_feature = document.get("features").and_then(|it| it.get("tools")).is_some();
        Ok(())
    }

    /// Whether there is a package to list binaries in.
    pub(super) fn is_package(&self) -> bool {
        self.is_package
    }

    pub(super) fn binaries(&self) -> impl Iterator<Item = &Binary> {
        self.entries.iter().map(|(binary, _)| binary)
    }

    pub(super) fn add(&mut self, binary: &Binary) -> Result<()> {
        let (name, path) = (Value::from(&binary.name), Value::from(&binary.path));
        let mut keys =
            vec![format!("name = {name}"), format!("path = {path}"), "test = false".into()];
        if binary.is_tool && self.has_tools_feature {
            keys.push("required-features = [\"tools\"]".into());
        }
        match self.list {
            Some(start) => self.add_to_list(start, binary, &format!("{{ {} }},", keys.join(", "))),
            None => {
                let end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
                self.text += &format!("{end}[[bin]]{end}{}{end}", keys.join(end));
            }
        }
        self.is_edited = true;
        self.parse().with_context(|| format!("cannot add to {}", show_path(&self.path)))
    }

    /// In alphabetical order, and on a line of its own if the list has one for each.
    fn add_to_list(&mut self, start: usize, binary: &Binary, entry: &str) {
        let earlier = self.entries.iter().rev().filter(|(other, _)| other.name < binary.name);
        let mut commas = earlier.filter_map(|(_, span)| self.comma_after(span.end));
        let place = commas.next().unwrap_or(start) + 1;
        match self.next_line(place) {
            Some(line) => {
                let end = if self.text[..line].ends_with("\r\n") { "\r\n" } else { "\n" };
                self.text.insert_str(line, &format!("    {entry}{end}"));
            }
            None => self.text.insert_str(place, entry),
        }
    }

    /// Takes out the binary of this name, and its line if that holds no other.
    pub(super) fn remove(&mut self, name: &str) -> Result<()> {
        let Some((_, span)) = self.entries.iter().find(|(binary, _)| binary.name == name) else {
            return Ok(());
        };
        let end = self.comma_after(span.end).map_or(span.end, |comma| comma + 1);
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let range = match self.next_line(end) {
            Some(next) if self.list.is_none() => self.gap_before(before.len())..next,
            Some(next) if before.ends_with('\n') => before.len()..next,
            _ => span.start..end,
        };
        self.text.replace_range(range, "");
        self.is_edited = true;
        self.parse()
    }

    /// Replaces the file in one step, so that cargo never reads half of it.
    pub(super) fn save(&self) -> Result<()> {
        if !self.is_edited {
            return Ok(());
        }
        draft::replace(&self.path, self.text.as_bytes())
            .with_context(|| format!("cannot write {}", show_path(&self.path)))
    }

    /// Where the empty line above the table at `start` begins, if there is one.
    fn gap_before(&self, start: usize) -> usize {
        let before = &self.text[..start];
        let shorter = before.strip_suffix("\r\n").or(before.strip_suffix('\n'));
        shorter.filter(|shorter| shorter.ends_with('\n')).map_or(start, str::len)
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
        let mut manifest = Manifest { text: text.to_owned(), ..Manifest::default() };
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
            "[package]\n",
            "[package]\n\n[[bin]] # mine\nname = 'b'\n\n[dependencies]\n",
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
