//! Makes one file of a Python solution. Each of the user's modules goes in as a string, and a small
//! importer hands it to `import`, so that every module keeps its own names and its order of loading.

mod installed;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub(super) use self::installed::Outside;
use super::bytes;
use super::file::{Bundle, Joined, Options};
use crate::language::python::imports::{self, Module, first_part, lines};
use crate::text::real_path;

const IMPORTER: &str = include_str!("importer.py.txt");

/// `folders` are the include folders. Also returns what it imports from none of them.
pub(super) fn embed(
    file: &Path,
    folders: &[PathBuf],
    options: &Options,
) -> Result<(Joined, Outside)> {
    let imports = imports::scan(file, folders, options.keep);
    let is_kept = |module: &Module| options.keep.iter().any(|it| it == first_part(&module.name));
    let (kept, modules): (Vec<_>, Vec<_>) = imports.modules.into_iter().partition(is_kept);

    let mut files = vec![real_path(file)?];
    let mut entries = BTreeMap::new();
    for module in &modules {
        files.push(real_path(&module.file)?);
        let mut source = bytes::read(&module.file)?;
        if let Some(text) = str::from_utf8(&source).ok().filter(|_| options.minify) {
            source = minified(text).into();
        }
        entries.insert(&*module.name, entry(module, &source));
    }
    // A folder without `__init__.py` is a package only if Python has none of that name.
    for module in &modules {
        for (end, _) in module.name.match_indices('.') {
            let name = &module.name[..end];
            let file = "__init__.py".into();
            let package = Module { name: name.to_owned(), file, comes_last: true };
            entries.entry(name).or_insert_with(|| entry(&package, b""));
        }
    }

    let mut source = bytes::to_text(&bytes::read(file)?);
    if !entries.is_empty() {
        let entries: String = entries.into_values().collect();
        let library = format!("{IMPORTER}\n\n_add_modules({{\n{entries}}})\n\n\n");
        source.insert_str(end_of_preamble(&source), &library);
    }
    let bundle = Bundle::new(options.language, bytes::from_text(&source), files);
    let mut names = imports.others;
    names.retain(|name| {
        !options.keep.contains(name) && !modules.iter().any(|it| first_part(&it.name) == name)
    });
    let outside = Outside { names, may_be_the_users: imports.has_unknown_folder };
    Ok((Joined { bundle, kept: kept.iter().filter_map(top_of).collect() }, outside))
}

/// One item of the importer's table. It is ASCII, and so fits a solution in any encoding.
fn entry(module: &Module, source: &[u8]) -> String {
    let escaped = |text: &str| -> String {
        let spell = |it: char| format!("\\U{:08x}", u32::from(it));
        text.chars().map(|it| if it.is_ascii() { it.to_string() } else { spell(it) }).collect()
    };
    let name = escaped(&module.name);
    let ending = if module.is_package() { "/__init__.py" } else { ".py" };
    let file = name.replace('.', "/") + ending;
    let comes_last = if module.comes_last { "True" } else { "False" };
    format!("\"{name}\": (\"{file}\", {comes_last}, {}),\n", bytes_literal(source))
}

/// Bytes, so that Python itself decodes the module, as it would the file.
fn bytes_literal(source: &[u8]) -> String {
    let mut literal = "b'''\\\n".to_owned();
    for (at, &byte) in source.iter().enumerate() {
        let next = source.get(at + 1).copied();
        match byte {
            b'\r' if next == Some(b'\n') => {}
            b'\\' => literal += "\\\\",
            b'\'' if matches!(next, Some(b'\'') | None) => literal += "\\'",
            b'\n' | b'\t' | b' '..=b'~' => literal.push(byte.into()),
            _ => _ = write!(literal, "\\x{byte:02x}"),
        }
    }
    literal + "'''"
}

/// Where the importer may start: after `#!`, the encoding, the docstring and `from __future__`.
fn end_of_preamble(source: &str) -> usize {
    let (mut position, mut end) = (0, None);
    for line in lines(source) {
        let words: Vec<_> = line.code.split_whitespace().take(2).collect();
        if words == ["from", "__future__"] {
            end = None;
        } else if !words.is_empty() {
            end = end.or(Some(position));
        }
        position += line.text.len();
    }
    end.unwrap_or(position)
}

/// Without blank lines, lines of comment and the text of docstrings.
fn minified(source: &str) -> String {
    let mut small = String::new();
    for line in lines(source) {
        if !line.code.trim().is_empty() {
            small += line.text;
        } else if !line.strings.is_empty() {
            // It may be all that a function has for a body.
            let indent = line.text.len() - line.text.trim_start().len();
            small.extend([&line.text[..indent], "\"\"\n"]);
        }
    }
    small
}

/// The folder of the outermost package that a module is in, or else its own file.
fn top_of(module: &Module) -> Option<PathBuf> {
    let name = first_part(&module.name);
    match module.name == name && !module.is_package() {
        true => Some(module.file.clone()),
        false => module.file.ancestors().find(|it| it.ends_with(name)).map(Path::to_owned),
    }
}
