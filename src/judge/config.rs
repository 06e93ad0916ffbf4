//! `judge.toml`: what a person sets once, for all problems in a folder and below it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml_edit::{Document, DocumentMut, Item, Key};

use crate::settings::{Settings, line_of};
use crate::shell;
use crate::text::{self, show_path};

pub(crate) const FILE_NAME: &str = "judge.toml";
const KEYS_FOR_NEW: [&str; 2] = ["language", "template"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    /// Defaults for the keys of `problem.toml`.
    pub(crate) settings: Settings,
    /// The table of each language, by its name.
    pub(crate) toolchains: BTreeMap<String, Toolchain>,
    /// The language of a new solution.
    pub(crate) language: Option<String>,
    /// The files that new solutions start from, one for each language, as absolute paths.
    pub(crate) templates: Vec<PathBuf>,
}

/// The keys for new solutions, as they are written.
#[derive(Deserialize)]
struct ForNew {
    language: Option<String>,
    template: Option<Words>,
}

/// How one language is built. What is empty is left to the judge.
#[derive(Clone, Debug, Default)]
pub(crate) struct Toolchain {
    /// Where its table stands: `line 3`.
    pub(crate) place: String,
    /// The compiler or interpreter, with any words that go with it.
    pub(crate) compiler: Vec<String>,
    pub(crate) flags: Vec<String>,
    /// These replace the flags that `--debug` adds.
    pub(crate) debug_flags: Option<Vec<String>>,
    /// Folders with headers, modules or classes, as absolute paths.
    pub(crate) include: Vec<PathBuf>,
    /// A simple language has these three in place of all the above.
    pub(crate) extensions: Vec<String>,
    pub(crate) build: Option<Vec<String>>,
    pub(crate) run: Option<Vec<String>>,
}

/// A language's table, as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table, such as [cpp]")]
struct Table {
    compiler: Option<Words>,
    flags: Option<Words>,
    debug_flags: Option<Words>,
    include: Option<Words>,
    extensions: Option<Words>,
    build: Option<Words>,
    run: Option<Words>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
enum Words {
    Line(String),
    List(Vec<String>),
}

impl Config {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        Self::parse(&text::read(path)?, folder).with_context(|| show_path(path))
    }

    fn parse(source: &str, folder: &Path) -> Result<Self> {
        let document = Document::parse(source)?;
        let tables: Vec<_> = document.iter().filter(|(_, item)| item.is_table_like()).collect();
        let names: Vec<_> = tables.iter().map(|(name, _)| *name).collect();
        let settings = Settings::parse(source, &[&names[..], &KEYS_FOR_NEW].concat())?;
        refuse_settings_in_tables(&document)?;

        // Without the settings, so that all that is left is a table.
        let mut only_tables = document.clone().into_table();
        only_tables.retain(|name, _| names.contains(&name));
        let mut toolchains = BTreeMap::new();
        for (name, table) in read_tables(only_tables, source)? {
            let place = line_of(source, document.key(&name).and_then(Key::span));
            let line = |key: &str| line_of(source, document[&name].get(key).and_then(Item::span));
            let toolchain = table.resolve(folder, place, line)?;
            toolchains.insert(name, toolchain);
        }
        let ForNew { language, template } = toml_edit::de::from_str(source)?;
        let templates = match template {
            None => Vec::new(),
            Some(Words::Line(path)) => vec![path],
            Some(Words::List(paths)) => paths,
        };
        let templates = templates.iter().map(|path| located(path, folder)).collect();
        Ok(Self { settings, toolchains, language, templates })
    }
}

/// `tables` come from `source`, whose line an error names.
fn read_tables(tables: toml_edit::Table, source: &str) -> Result<BTreeMap<String, Table>> {
    toml_edit::de::from_document(DocumentMut::from(tables))
        .map_err(|error| anyhow!("{}: {}", line_of(source, error.span()), error.message()))
}

impl Table {
    /// Paths count from `folder`. `line` tells where a key stands.
    fn resolve(
        self,
        folder: &Path,
        place: String,
        line: impl Fn(&str) -> String,
    ) -> Result<Toolchain> {
        let words = |key: &str, value: Option<Words>| match value {
            None => Ok(None),
            Some(Words::List(words)) => Ok(Some(words)),
            // A path may have spaces.
            Some(Words::Line(text)) if key == "include" || Path::new(&text).is_file() => {
                Ok(Some(vec![text]))
            }
            Some(Words::Line(text)) => shell::split(&text).map(Some).with_context(|| line(key)),
        };
        let command = |key: &str, value: Option<Words>| -> Result<_> {
            Ok(words(key, value)?.map(|words| with_located_files(words, folder)))
        };
        let run = command("run", self.run)?;
        ensure!(!run.as_ref().is_some_and(Vec::is_empty), "{}: `run` is empty", line("run"));
        let mut compiler = words("compiler", self.compiler)?.unwrap_or_default();
        if let Some(name) = compiler.first_mut().filter(|name| name.contains(['/', '\\'])) {
            *name = located(name, folder).display().to_string();
        }
        let include = words("include", self.include)?.unwrap_or_default();
        let include: Vec<_> = include.iter().map(|path| located(path, folder)).collect();
        for path in &include {
            ensure!(path.exists(), "{}: {} does not exist", line("include"), show_path(path));
        }
        let mut flags = words("flags", self.flags)?.unwrap_or_default();
        locate_include_flags(&mut flags, folder);
        Ok(Toolchain {
            place,
            compiler,
            flags,
            debug_flags: words("debug-flags", self.debug_flags)?,
            include,
            extensions: words("extensions", self.extensions)?.unwrap_or_default(),
            build: command("build", self.build)?,
            run,
        })
    }
}

/// A line added at the end of the file falls into its last table, where no setting belongs.
fn refuse_settings_in_tables(document: &Document<&str>) -> Result<()> {
    for (name, table) in document.iter() {
        let settings = Settings::default().entries().into_iter().map(|(key, _)| key);
        for key in settings.chain(KEYS_FOR_NEW.map(str::to_owned)) {
            if let Some(value) = table.get(&key) {
                let line = line_of(document.raw(), value.span());
                bail!("{line}: `{key}` is under [{name}]; move it to the top of the file");
            }
        }
    }
    Ok(())
}

/// Makes a word such as `tools/compile.sh` mean the same from every folder.
fn with_located_files(mut words: Vec<String>, folder: &Path) -> Vec<String> {
    for (index, word) in words.iter_mut().enumerate() {
        let path = located(word, folder);
        let has_folder = word.contains(['/', '\\']);
        // A bare word may be a subcommand, as `build` is in `go build`.
        if (has_folder && path.exists()) || (index > 0 && word.contains('.') && path.is_file()) {
            *word = path.display().to_string();
        }
    }
    words
}

/// Makes `-Ilib` and `-I lib` mean the same from every folder.
fn locate_include_flags(flags: &mut [String], folder: &Path) {
    for index in 0..flags.len() {
        let prefix = if index > 0 && flags[index - 1] == "-I" { "" } else { "-I" };
        let named = flags[index].strip_prefix(prefix).filter(|path| !path.is_empty());
        if let Some(path) = named.map(|path| located(path, folder)).filter(|path| path.is_dir()) {
            flags[index] = format!("{prefix}{}", path.display());
        }
    }
}

fn located(path: &str, folder: &Path) -> PathBuf {
    let path = match (Path::new(path).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    };
    path.components().collect()
}
