//! Finds the cases in a folder, a zip, a package or a single file. Each outside format has a reader,
//! which also names whatever it saw and does not support.

mod cph;
mod foreign;
mod hydro;
mod join;
mod kattis;
mod layout;
mod leftovers;
pub(crate) mod lemon;
mod listing;
mod luogu;
mod names;
mod package;
mod polygon;
mod scoring;
mod stock;
mod store;
mod unpack;
mod uoj;
mod xml;
mod yaml;

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tempfile::TempDir;

pub(crate) use cph::saved_by_cph;
pub(crate) use layout::{files_under, pairs_in, unknown_pairs_in};
pub(crate) use package::Package;
pub(crate) use store::Stored;
pub(crate) use unpack::is_zip;

use crate::check::Scale;
use crate::group::Group;
use crate::language::Language;
use crate::settings::Settings;
use crate::text::{self, escape, show_path};

/// The subfolder for inputs that a program must refuse. They have no answers, so they are no cases.
pub(crate) const REJECTED: &str = "rejected";

#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// The input's path under the folder searched, without its extension: `secret/01`.
    pub(crate) name: String,
    /// The names of the links to it in other groups.
    other_names: Vec<String>,
    pub(crate) input: PathBuf,
    pub(crate) answer: Answer,
    /// What a Kattis package passes to its validator for this case.
    pub(crate) validator_flags: Vec<String>,
    pub(crate) scale: Scale,
    /// What a package sets for this case alone. In a plan, all other layers are merged into it.
    pub(crate) settings: Settings,
    /// How the answer was when the case was found.
    answer_stamp: Option<(SystemTime, u64)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    File(PathBuf),
    /// There is none; this is where it would be.
    Missing(PathBuf),
    /// Two files with different contents claim to be the answer.
    Ambiguous(PathBuf, PathBuf),
    /// The solution writes a file of this name itself.
    OwnOutput(PathBuf),
}

impl Answer {
    /// The date and the size of the file.
    fn stamp(&self) -> Option<(SystemTime, u64)> {
        let Self::File(path) = self else { return None };
        let metadata = path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}

impl Case {
    pub(crate) fn new(name: impl Into<String>, input: PathBuf, answer: Answer) -> Self {
        Self {
            name: name.into(),
            other_names: Vec::new(),
            input,
            answer_stamp: answer.stamp(),
            answer,
            validator_flags: Vec::new(),
            scale: Scale::Unknown,
            settings: Settings::default(),
        }
    }

    pub(crate) fn set_answer(&mut self, answer: Answer) {
        self.answer_stamp = answer.stamp();
        self.answer = answer;
    }

    /// The answer file, or an error that says why there is none.
    pub(crate) fn answer_file(&self) -> Result<&Path> {
        match &self.answer {
            Answer::File(path) => Ok(path),
            Answer::Missing(path) => bail!("no answer: {} is missing", show_path(path)),
            Answer::OwnOutput(path) => bail!(
                "a source names {}, so that file is probably its own last output\n\
                 if it is the right answer, give it a name that ends in .ans, such as 1.ans beside 1.in",
                show_path(path)
            ),
            Answer::Ambiguous(first, second) => {
                bail!("two answers that differ: {} and {}", show_path(first), show_path(second))
            }
        }
    }

    /// Like [`Self::answer_file`], but fails if the file has been written since the case was found.
    /// A solution that opens `output.txt` itself would otherwise be judged by its own output.
    pub(crate) fn untouched_answer(&self) -> Result<&Path> {
        let path = self.answer_file()?;
        ensure!(
            self.answer.stamp() == self.answer_stamp,
            "the answer {} changed during the run; if the solution wrote it, \
             restore the file and print to stdout instead",
            show_path(path)
        );
        Ok(path)
    }

    /// Whether `name` is the file of this case, its name without the folders, or one of those.
    fn answers_to(&self, name: &str) -> bool {
        let name = name.trim_end_matches('/');
        let is_file = !name.is_empty() && self.input.ends_with(name);
        let mut own = [&self.name].into_iter().chain(&self.other_names);
        is_file || own.any(|own| format!("/{own}/").contains(&format!("/{name}/")))
    }
}

/// The cases from one source, in natural order.
#[derive(Debug, Default)]
pub(crate) struct Suite {
    pub(crate) cases: Vec<Case>,
    /// The cases that `--case` has left out.
    pub(crate) unpicked: Vec<Case>,
    /// The root of the groups, if the cases have points and all of them are here.
    pub(crate) scoring: Option<Group>,
    /// Why there is no `scoring`, although the cases have points.
    pub(crate) unscored: Option<String>,
    /// Answers without an input, which may be cases with a mistyped name.
    pub(crate) strays: Vec<PathBuf>,
    /// Names each thing that looks like a case of the solution, and is not among the cases.
    unjudged: Vec<String>,
    /// The limits that came with the cases.
    pub(crate) settings: Settings,
    pub(crate) package: Option<Package>,
    /// Holds the files of a zip for as long as the suite lives.
    unpacked: Option<TempDir>,
}

impl Suite {
    /// Fails unless there is a case.
    pub(crate) fn find(source: &Path) -> Result<Self> {
        let suite = Self::read(source)?;
        let shown = show_path(source);
        if let Some(unjudged) = suite.unjudged_message().filter(|_| suite.cases.is_empty()) {
            bail!("no cases in {shown}; {unjudged}");
        }
        ensure!(
            !suite.cases.is_empty(),
            "no cases in {shown}: expected pairs such as 1.in and 1.out"
        );
        Ok(suite)
    }

    /// Like [`Self::find`], but a folder without cases, or no folder, gives an empty suite.
    pub(crate) fn find_or_none(source: &Path) -> Result<Self> {
        if source.exists() { Self::read(source) } else { Ok(Self::default()) }
    }

    fn read(source: &Path) -> Result<Self> {
        let shown = show_path(source);
        let mut path = std::path::absolute(source).context("the path of the cases is empty")?;
        if path.components().any(|part| part == Component::ParentDir) {
            // The folders above the cases may make them a package, so they must be the true ones.
            path = crate::text::real_path(&path).unwrap_or(path);
        }
        let suite = if let Some(suite) = lemon::read_named(&path)? {
            suite
        } else if !path.exists() {
            bail!("no cases: {shown} does not exist");
        } else if path.is_file() && Language::of(&path).is_some() {
            bail!("no cases: {shown} is a source file, which goes after --solution");
        } else if path.is_file() && is_zip(&path) {
            let folder = unpack::zip(&path).with_context(|| format!("cannot unpack {shown}"))?;
            let root = unpack::content_root(folder.path())?;
            // The temporary folder will be gone, so a message names a file by its place in the zip.
            let in_zip =
                |error| anyhow!(format!("{error:#}").replace(&show_path(folder.path()), &shown));
            let suite = Self::on_disk(&root, folder.path()).map_err(in_zip)?;
            Self { unpacked: Some(folder), ..suite }
        } else if path.is_file()
            && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("prob"))
        {
            cph::read(&path)?
        } else {
            let suite = Self::on_disk(&path, Path::new(""))?;
            match cph::file_in(&path) {
                Ok(Some(file)) if suite.cases.is_empty() => cph::read(&file)?,
                Err(error) if suite.cases.is_empty() => return Err(error),
                _ => suite,
            }
        };
        Ok(suite)
    }

    /// Reads `path`, and the package around it, if there is one within `fence`.
    fn on_disk(path: &Path, fence: &Path) -> Result<Self> {
        if let Some(root) = kattis::root_of(path).filter(|root| root.starts_with(fence)) {
            return kattis::read(&root, path);
        } else if let Some(suite) = polygon::read(path, fence)? {
            return Ok(suite);
        } else if let Some(package) = foreign::package(path, fence) {
            let suite = layout::scan(path)?;
            if suite.cases.is_empty() {
                bail!("the package has {}, which is not supported", package.unsupported.join(", "));
            }
            return Ok(Self { package: Some(package), ..suite });
        }
        for read in [lemon::read, hydro::read, uoj::read] {
            if let Some(suite) = read(path, fence)? {
                return Ok(suite);
            }
        }
        let mut suite = layout::scan(path)?;
        let folders = suite.cases.iter().flat_map(|case| case.input.ancestors().skip(1));
        let below: BTreeSet<_> = folders.filter(|it| it.starts_with(path) && *it != path).collect();
        let inner = below.into_iter().find(|folder| is_package(folder));
        match inner {
            Some(root) if suite.cases.iter().all(|case| case.input.starts_with(root)) => {
                return Self::on_disk(root, fence);
            }
            Some(root) => {
                let name = show_path(root.strip_prefix(path)?);
                let reason =
                    format!("{name} is a package with rules of its own, and must be named alone");
                suite.package = Some(Package { checker: Some(Err(reason)), ..Package::default() });
            }
            None => match foreign::checker_in(folder_of(path)) {
                Some(reason) => {
                    suite.package =
                        Some(Package { checker: Some(Err(reason)), ..Package::default() });
                }
                None => luogu::read(&mut suite, path)?,
            },
        }
        Ok(suite)
    }

    /// Only the cases that have a file at `path` or under it.
    fn narrowed_to(mut self, path: &Path) -> Self {
        let count = self.cases.len();
        self.cases.retain(|case| {
            case.input.starts_with(path) || case.answer_file().is_ok_and(|it| it.starts_with(path))
        });
        if self.cases.len() < count {
            self.scoring = None;
        }
        self
    }

    /// Forgets all that a package says, apart from which cases it has.
    pub(crate) fn drop_rules(&mut self) {
        self.package = None;
        self.scoring = None;
        self.unscored = None;
        self.settings = Settings::default();
        for case in &mut self.cases {
            *case = Case::new(&case.name, case.input.clone(), case.answer.clone());
        }
    }

    /// The folder that holds the cases, which were found at `source`.
    pub(crate) fn folder(&self, source: &Path) -> Result<PathBuf> {
        match &self.unpacked {
            Some(unpacked) => unpack::content_root(unpacked.path()),
            None if source.is_file() => Ok(text::absolute(source)?.with_file_name("")),
            None => Ok(source.to_owned()),
        }
    }

    /// Whether the files are copies that go away with the suite.
    pub(crate) fn is_unpacked(&self) -> bool {
        self.unpacked.is_some()
    }

    /// Points out the answers that have no input.
    pub(crate) fn stray_note(&self) -> Option<String> {
        let first = show_path(self.strays.first()?);
        let more = package::and_more(self.strays.len());
        Some(format!("{first}{more} looks like an answer, but has no input"))
    }

    /// The cases that `name` picks. A full name, as it is or as reports spell it, picks one alone.
    pub(crate) fn named(&self, name: &str) -> Vec<&Case> {
        let slashed = name.replace(std::path::MAIN_SEPARATOR, "/");
        let mut cases = self.cases.iter();
        let whole = (cases.clone().find(|case| case.name == slashed))
            .or_else(|| cases.find(|case| escape(&case.name) == name));
        let group =
            self.scoring.as_ref().and_then(|root| root.find(&slashed)).filter(|_| !name.is_empty());
        match (whole, group) {
            (Some(case), _) => vec![case],
            (None, Some(group)) => {
                let members: HashSet<_> = group.cases().into_iter().collect();
                let is_picked = |case: &&Case| {
                    members.contains(case.name.as_str()) || case.answers_to(&slashed)
                };
                self.cases.iter().filter(is_picked).collect()
            }
            (None, None) => self.cases.iter().filter(|case| case.answers_to(&slashed)).collect(),
        }
    }

    /// Keeps only the cases that `names` pick. A name that picks none is an error.
    pub(crate) fn keep(&mut self, names: &[String]) -> Result<()> {
        let mut kept = HashSet::new();
        for name in names {
            let picked = self.named(name);
            if picked.is_empty() {
                let hint = text::suggest(name, self.cases.iter().map(|case| case.name.as_str()));
                bail!("no case is named `{}`{hint}", escape(name));
            }
            kept.extend(picked.into_iter().map(|case| case.input.clone()));
        }
        let is_left_out = |case: &mut Case| !names.is_empty() && !kept.contains(&case.input);
        self.unpicked.extend(self.cases.extract_if(.., is_left_out));
        if !self.unpicked.is_empty() {
            self.scoring = None;
            self.unscored = None;
        }
        if !names.is_empty() {
            self.unjudged.clear();
        }
        if let Some(package) = self.package.as_mut().filter(|_| !names.is_empty()) {
            package.absent = None;
        }
        Ok(())
    }
}

/// Whether `folder` has rules of its own for the cases in it.
fn is_package(folder: &Path) -> bool {
    let formats = [
        kattis::is_root,
        lemon::is_root,
        hydro::is_root,
        uoj::is_root,
        luogu::is_root,
        foreign::is_root,
    ];
    formats.iter().any(|is_root| is_root(folder)) || folder.join(polygon::MANIFEST).is_file()
}

/// `path` if it is a folder, or else the folder that holds it.
fn folder_of(path: &Path) -> &Path {
    if path.is_dir() { path } else { path.parent().unwrap_or(path) }
}
