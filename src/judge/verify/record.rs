//! Writes the hashes of new generated cases into `problem.toml`, and leaves the rest as it is.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, value};

use crate::draft;
use crate::problem::{Description, GENERATED, GeneratedCase, Problem};
use crate::text::{self, show_path};

pub(super) fn write(problem: &Problem, cases: &[GeneratedCase]) -> Result<()> {
    let path = Description::file_in(&problem.folder);
    let mut document: DocumentMut = text::read(&path)?.parse()?;
    for case in cases {
        let entry = document.get_mut(GENERATED).and_then(|table| table.get_mut(&case.name));
        let edited = || format!("{} has changed meanwhile; run this again", show_path(&path));
        let fields = entry.and_then(Item::as_table_like_mut).with_context(edited)?;
        let hashes = case.hashes.context("a new case has no hashes")?;
        fields.insert("input", value(format!("{:016x}", hashes.input)));
        fields.insert("answer", value(format!("{:016x}", hashes.answer)));
        if let Some(line) = document[GENERATED][&case.name].as_inline_table_mut() {
            line.fmt();
        }
    }
    draft::replace(&path, document.to_string().as_bytes())
        .with_context(|| format!("cannot write {}", show_path(&path)))
}
