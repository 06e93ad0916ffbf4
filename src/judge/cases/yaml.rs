//! Reads a package's YAML files, and refuses one that would fill the stack or the memory.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

use super::package::read_small;
use crate::text::{escape, show_path};

const MOST_KIB: u64 = 256;
const MOST_DEPTH: usize = 32;
const MOST_EXPANDED_MIB: usize = 16;

pub(super) fn read(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_small(path, MOST_KIB)?).into_owned())
}

pub(super) fn load(path: &Path) -> Result<Yaml> {
    parse(&read(path)?).with_context(|| show_path(path))
}

pub(super) fn parse(text: &str) -> Result<Yaml> {
    measure(text)?;
    match YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null) {
        yaml @ (Yaml::Hash(_) | Yaml::Null | Yaml::BadValue) => Ok(merged(yaml)),
        _ => bail!("expected lines of the form `key: value`"),
    }
}

/// What a value takes once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    bytes: usize,
    depth: usize,
}

/// The loader recurses, and copies a value for its anchor and for each alias. This walk does neither.
fn measure(text: &str) -> Result<()> {
    let mut parser = Parser::new_from_str(text);
    let mut anchors = HashMap::new();
    let mut open: Vec<(usize, Size)> = Vec::new();
    let mut total = 0;
    let empty = Size { bytes: size_of::<Yaml>(), depth: 0 };
    loop {
        let (event, place) = parser.next_token()?;
        let mut ended = None;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, empty));
            }
            Event::SequenceEnd | Event::MappingEnd => ended = open.pop(),
            Event::Scalar(text, _, anchor, _) => {
                ended = Some((anchor, Size { bytes: empty.bytes + text.len(), depth: 0 }));
            }
            Event::Alias(anchor) => {
                ended = Some((0, anchors.get(&anchor).copied().unwrap_or(empty)));
            }
            _ => {}
        }
        let (anchor, size) = ended.unwrap_or_default();
        // Each level counts its contents again, which covers the copy for an anchor.
        total += size.bytes;
        if anchor > 0 {
            anchors.insert(anchor, size);
        }
        if let Some((_, parent)) = open.last_mut().filter(|_| ended.is_some()) {
            parent.bytes += size.bytes;
            parent.depth = parent.depth.max(size.depth + 1);
        }
        let line = place.line();
        ensure!(
            open.len() + size.depth <= MOST_DEPTH,
            "line {line}: values are nested more than {MOST_DEPTH} deep"
        );
        ensure!(
            total <= MOST_EXPANDED_MIB << 20,
            "line {line}: values and their aliases expand to more than {MOST_EXPANDED_MIB} MiB"
        );
    }
}

/// Applies the merge key, `<<: *defaults`, which the loader takes for a key like any other.
fn merged(yaml: Yaml) -> Yaml {
    let Yaml::Hash(mut own) = yaml else { return yaml };
    let bases = match own.remove(&Yaml::String("<<".to_owned())) {
        Some(Yaml::Array(bases)) => bases,
        base => base.into_iter().collect(),
    };
    for (key, value) in bases.into_iter().filter_map(|base| merged(base).into_hash()).flatten() {
        if !own.contains_key(&key) {
            own.insert(key, value);
        }
    }
    Yaml::Hash(own.into_iter().map(|(key, value)| (key, merged(value))).collect())
}

pub(super) fn is_absent(value: &Yaml) -> bool {
    value.is_badvalue() || value.is_null()
}

/// A single value as text.
pub(super) fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The keys of a map, with their values.
pub(super) fn entries(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((scalar(key)?, value)))
}

/// A value that may be written as a list, or as one string of words.
pub(super) fn words(map: &Yaml, key: &str) -> Result<Vec<String>> {
    let words = match &map[key] {
        value if is_absent(value) => Some(Vec::new()),
        Yaml::Array(items) => items.iter().map(scalar).collect(),
        value => scalar(value).map(|text| text.split_whitespace().map(str::to_owned).collect()),
    };
    let words = words.with_context(|| format!("{key} is neither a string nor a list of them"))?;
    // Every case gets a copy.
    ensure!(words.join(" ").len() <= 4096, "{key} is longer than 4096 bytes");
    Ok(words)
}

/// The items of a list that may be left out.
pub(super) fn list<'a>(map: &'a Yaml, key: &str) -> Result<&'a [Yaml]> {
    match &map[key] {
        Yaml::Array(items) => Ok(items),
        value if is_absent(value) => Ok(&[]),
        _ => bail!("{key} is not a list"),
    }
}

pub(super) fn number(map: &Yaml, key: &str) -> Result<Option<f64>> {
    if is_absent(&map[key]) {
        return Ok(None);
    }
    let number = scalar(&map[key]).and_then(|text| text.trim().parse().ok());
    let number = number.filter(|number: &f64| number.is_finite());
    number.map(Some).with_context(|| format!("{} is not a number", escape(key)))
}
