//! The table `[generated]` of `problem.toml`: cases that are listed as calls of the generator.

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{Document, Item};

use crate::settings::{Settings, line_of};
use crate::shell;
use crate::text::escape;

/// The table's name. In reports, it is also the folder that its cases seem to lie in.
pub(crate) const GENERATED: &str = "generated";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GeneratedCase {
    pub(crate) name: String,
    /// The generator's.
    pub(crate) arguments: Vec<String>,
    /// `None` until `judge verify --record` has written them.
    pub(crate) hashes: Option<Hashes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hashes {
    pub(crate) input: u64,
    pub(crate) answer: u64,
}

impl GeneratedCase {
    /// What reports and `--case` call it.
    pub(crate) fn full_name(&self) -> String {
        format!("{GENERATED}/{}", self.name)
    }
}

/// Reads the cases in the order in which `source` lists them.
pub(super) fn parse(source: &str) -> Result<Vec<GeneratedCase>> {
    let document = Document::parse(source)?;
    let Some(table) = document.get(GENERATED) else { return Ok(Vec::new()) };
    let place = || format!("{}: `{GENERATED}` must be a table", line_of(source, table.span()));
    let table = table.as_table_like().with_context(place)?;
    let read = |(name, entry): (&str, &Item)| {
        let span = table.key(name).and_then(|key| key.span());
        parse_case(name, entry).with_context(|| line_of(source, span))
    };
    table.iter().map(read).collect()
}

fn parse_case(name: &str, entry: &Item) -> Result<GeneratedCase> {
    // A line that is added at the end of the file falls into this table.
    let is_setting = Settings::default().entries().iter().any(|(key, _)| key == name);
    if is_setting || super::OWN_KEYS.contains(&name) {
        bail!("`{name}` is under [{GENERATED}]; move it to the top of the file");
    }
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    ensure!(
        !name.is_empty() && name.chars().all(is_plain),
        "`{}` cannot name a case; use letters, digits, - and _",
        escape(name)
    );

    let example = || format!("expected `{name} = {{ arguments = \"SEED SIZE\" }}`");
    let fields = entry.as_table_like().with_context(example)?;
    let is_known = |key: &str| ["arguments", "input", "answer"].contains(&key);
    if let Some((key, _)) = fields.iter().find(|(key, _)| !is_known(key)) {
        bail!("unknown key `{}`; a case has `arguments`, `input` and `answer`", escape(key));
    }
    let arguments = fields.get("arguments").and_then(Item::as_str).with_context(example)?;
    let hashes = match (fields.get("input"), fields.get("answer")) {
        (None, None) => None,
        (Some(input), Some(answer)) => Some(Hashes { input: hash(input)?, answer: hash(answer)? }),
        _ => {
            bail!("`{name}` has only one of its hashes; give both `input` and `answer`, or neither")
        }
    };
    Ok(GeneratedCase { name: name.to_owned(), arguments: shell::split(arguments)?, hashes })
}

fn hash(value: &Item) -> Result<u64> {
    let digits = value.as_str().filter(|digits| digits.len() == 16);
    let hash = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
    hash.context("a hash is 16 hexadecimal digits in quotes")
}
