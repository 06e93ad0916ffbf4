//! Makes a workspace: a folder of the user's own for problems. No file that is there changes.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{DocumentMut, Value};

use super::starter::Starter;
use super::transaction::Transaction;
use super::{binaries, template};
use crate::config;
use crate::draft;
use crate::language::rust::RUST;
use crate::language::{Language, Languages};
use crate::plan::{Here, Setup};
use crate::problem::{Role, TEMPLATE_FOLDER, Workspace};
use crate::text::{self, escape, show_path};

/// The package whose library is `ripple`.
pub(crate) const KIT: &str = "ripple-kit";

/// Where cargo finds the kit.
pub(crate) enum Library {
    Path(PathBuf),
    Git(String),
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// The files and folders, by their names in the workspace.
    pub(crate) made: Vec<String>,
    pub(crate) kept: Vec<String>,
    /// Whether a Rust template was made that does without `ripple`.
    pub(crate) lacks_library: bool,
    /// What the new `Cargo.toml` depends on.
    pub(crate) library: Option<Library>,
}

/// The language of a workspace in `folder`. `asked` is the value of `--language`.
pub(crate) fn language(folder: &Path, asked: Option<&str>) -> Result<&'static Language> {
    let root = path::absolute(folder).context("the name of the folder is empty")?;
    Ok(starter(&root, asked, &setup_of(&root)?)?.language)
}

fn starter(root: &Path, asked: Option<&str>, setup: &Setup) -> Result<Starter> {
    Starter::choose(asked, &Here::Workspace(Workspace { root: root.to_owned() }), setup)
}

/// The `judge.toml` in or above `root`. That of the current folder will not hold there.
fn setup_of(root: &Path) -> Result<Setup> {
    let has_one =
        root.ancestors().any(|folder| text::settings_file(folder, config::FILE_NAME).is_file());
    if has_one { Setup::nearest(&[root.to_owned()]) } else { Ok(Setup::default()) }
}

pub(crate) fn init(folder: &Path, language: &Language, library: Option<&str>) -> Result<Outcome> {
    let root = path::absolute(folder).context("the name of the folder is empty")?;
    let is_rust = language == &RUST;
    let manifest = root.join("Cargo.toml");
    ensure!(is_rust || library.is_none(), "--library is for Rust; leave it out");
    ensure!(
        !is_kit(&root),
        "this is the kit itself; name a folder of your own, such as ../contest"
    );
    ensure!(
        library.is_none() || !exists(&manifest),
        "{} exists and stays as it is, so --library has no effect; use `cargo add {KIT}` \
         with --path or --git",
        show_path(&manifest)
    );
    let setup = setup_of(&root)?;
    let starter = starter(&root, Some(language.key), &setup)?;
    let has_solution = has_solution_in(language, &setup.languages, &root.join(TEMPLATE_FOLDER))?;
    let library = match library {
        Some(library) => Some(Library::parse(library)?),
        None if is_rust && !exists(&manifest) => Library::around(&root),
        None => None,
    };

    let is_on_ripple = library.is_some() && starter.template.is_none();
    let code = if is_on_ripple { template::SOLUTION_ON_RIPPLE.into() } else { starter.code()? };
    let mut files = vec![(".gitignore".to_owned(), template::gitignore(language).into_bytes())];
    // A new judge.toml would hide the one that adds the user's own language.
    if Language::named(language.key).is_some() {
        files.insert(0, (config::FILE_NAME.to_owned(), template::CONFIG.into()));
    }
    if is_rust {
        let dependency = library.as_ref().map(Library::dependency).transpose()?.unwrap_or_default();
        files.push(("Cargo.toml".to_owned(), (template::MANIFEST.to_owned() + &dependency).into()));
    }
    let lacks_library = is_rust && library.is_none() && !has_solution;
    let mut outcome = Outcome { library, lacks_library, ..Outcome::default() };
    match has_solution {
        true => outcome.kept.push(format!("{}/", TEMPLATE_FOLDER)),
        false => files.insert(0, (format!("{}/{}", TEMPLATE_FOLDER, starter.main_file()), code)),
    }

    let makes_manifest = is_rust && !exists(&manifest);
    let mut transaction = Transaction::begin();
    transaction.folder(&root)?;
    let lock = draft::lock(&root);
    for name in ["problems", "testdata"] {
        outcome.record(format!("{name}/"), root.join(name).is_dir());
        transaction.folder(&root.join(name))?;
    }
    for (name, text) in files {
        let path = root.join(&name);
        outcome.record(name, exists(&path));
        if !exists(&path) {
            transaction.file(&path, &text[..])?;
        }
    }
    // Editing the manifest takes it again.
    drop(lock);
    transaction.commit(|| match makes_manifest {
        // The folder may have had Rust problems already.
        true => binaries::sync(&Workspace { root }).map(drop),
        false => Ok(()),
    })?;
    Ok(outcome)
}

/// Whether `--library` can have an effect.
pub(crate) fn can_take_library(root: &Path, language: &Language) -> bool {
    language == &RUST && !exists(&root.join("Cargo.toml"))
}

impl Outcome {
    fn record(&mut self, name: String, was_there: bool) {
        if was_there { &mut self.kept } else { &mut self.made }.push(name);
    }
}

/// A broken link counts, since writing to it would change another place.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether `template` has a solution. One in another language is an error: a problem has only one.
fn has_solution_in(language: &Language, languages: &Languages, template: &Path) -> Result<bool> {
    let files = fs::read_dir(template).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_solution = |file: &PathBuf| {
        file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(Role::Solution.stem()))
    };
    match files.filter(is_solution).find_map(|file| Some((languages.of(&file)?, file))) {
        Some((other, file)) if other != language => bail!(
            "{} is a template in another language; give that as --language, or move the file away",
            show_path(&file)
        ),
        found => Ok(found.is_some()),
    }
}

pub(crate) fn is_kit(folder: &Path) -> bool {
    let manifest = text::read(&folder.join("Cargo.toml")).unwrap_or_default();
    let manifest = manifest.parse::<DocumentMut>().unwrap_or_default();
    manifest.get("package").and_then(|package| package.get("name")?.as_str()) == Some(KIT)
}

impl Library {
    fn parse(argument: &str) -> Result<Self> {
        let path = Path::new(argument);
        if argument.contains("://") {
            Ok(Self::Git(argument.to_owned()))
        } else if is_kit(path) {
            Self::at(path)
        } else if let Some((host, place)) = argument.split_once(':').filter(|it| it.0.contains('@'))
        {
            // Git's short form of an address, which cargo does not take.
            Ok(Self::Git(format!("ssh://{host}/{}", place.trim_start_matches('/'))))
        } else {
            bail!(
                "--library needs a clone of the kit or its git URL, and `{}` has no Cargo.toml of {KIT}",
                escape(argument)
            )
        }
    }

    /// The kit that holds the current folder, or else the new workspace.
    fn around(root: &Path) -> Option<Self> {
        let here = std::env::current_dir().ok()?;
        Self::at(here.ancestors().chain(root.ancestors()).find(|folder| is_kit(folder))?).ok()
    }

    /// The whole path, so that the workspace can move.
    fn at(path: &Path) -> Result<Self> {
        Ok(Self::Path(text::real_path(path)?))
    }

    /// Its line in `Cargo.toml`.
    fn dependency(&self) -> Result<String> {
        let (key, value) = match self {
            Self::Git(url) => ("git", url.as_str()),
            Self::Path(path) => {
                let not_text = || format!("Cargo.toml cannot name {}", show_path(path));
                ("path", path.to_str().with_context(not_text)?)
            }
        };
        Ok(format!("ripple = {{ package = \"{KIT}\", {key} = {} }}\n", Value::from(value)))
    }
}
