//! One task of a Lemon contest: its subtasks, its limits, and how its outputs are checked.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use crate::cases::listing::{Listing, MOST_CASES, inside};
use crate::cases::package::{Tool, single_source};
use crate::cases::{Package, Suite, files_under};
use crate::check::Scale;
use crate::group::{Combine, Group};
use crate::language::{Language, Packaged};
use crate::settings::{FileName, Mode, Protocol, Settings};
use crate::text::{escape, show_path};

/// Ends an item of `inputFiles` that is no file, but the number of a subtask that this one needs.
const DEPENDENCY: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Task {
    /// The title, which heads the task's column in a table.
    #[serde(rename = "problemTitle")]
    pub(crate) name: String,
    /// The name of a solution's file, without the extension.
    #[serde(rename = "sourceFileName")]
    pub(crate) source_name: String,
    /// Whether a solution is at `source/WHO/NAME/NAME.cpp`, and not at `source/WHO/NAME.cpp`.
    #[serde(default, rename = "subFolderCheck")]
    pub(crate) is_in_subfolder: bool,
    #[serde(default)]
    input_file_name: String,
    #[serde(default)]
    output_file_name: String,
    #[serde(default, rename = "standardInputCheck")]
    reads_stdin: bool,
    #[serde(default, rename = "standardOutputCheck")]
    writes_stdout: bool,
    #[serde(default)]
    task_type: u32,
    comparison_mode: u32,
    #[serde(default)]
    real_precision: u8,
    #[serde(default)]
    special_judge: String,
    /// For each compiler, the name of a preset on the teacher's machine, or `disable`.
    #[serde(default)]
    compiler_configuration: BTreeMap<String, String>,
    #[serde(rename = "testCases")]
    subtasks: Vec<Subtask>,
    #[serde(skip)]
    pub(super) contest_file: PathBuf,
    /// Its place in the contest, from 1.
    #[serde(skip)]
    pub(super) number: usize,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Subtask {
    full_score: u32,
    /// In milliseconds.
    time_limit: f64,
    memory_limit: f64,
    input_files: Vec<String>,
    output_files: Vec<String>,
}

impl Subtask {
    fn inputs(&self) -> impl Iterator<Item = &String> {
        self.input_files.iter().filter(|name| !name.ends_with(DEPENDENCY))
    }
}

impl Task {
    /// `NAME.cdf/NUMBER`, for `--cases` or `Suite::find`. No such file exists.
    pub(crate) fn cases_path(&self) -> PathBuf {
        self.contest_file.join(self.number.to_string())
    }

    /// The file that a solution reads, unless it reads stdin.
    pub(crate) fn input_file(&self) -> Result<Option<FileName>> {
        named_file(&self.input_file_name, self.reads_stdin).context("inputFileName")
    }

    /// The file that a solution writes, unless it writes stdout.
    pub(crate) fn output_file(&self) -> Result<Option<FileName>> {
        named_file(&self.output_file_name, self.writes_stdout).context("outputFileName")
    }

    /// The cases, with their limits, named files, checker and points.
    pub(crate) fn suite(&self) -> Result<Suite> {
        let place = || format!("{}: task {}", show_path(&self.contest_file), escape(&self.name));
        self.read().with_context(place)
    }

    pub(super) fn has_file_in(&self, path: &Path) -> bool {
        let subtasks = self.subtasks.iter();
        let mut names = subtasks.flat_map(|subtask| subtask.inputs().chain(&subtask.output_files));
        names.any(|name| self.file(name).is_ok_and(|file| file.starts_with(path)))
    }

    fn file(&self, name: &str) -> Result<PathBuf> {
        inside(&self.contest_file.with_file_name("data"), name)
    }

    fn read(&self) -> Result<Suite> {
        let mut listing = Listing::new(&self.common_folder()?);
        let mut groups = Vec::new();
        for (number, subtask) in (1..).zip(&self.subtasks) {
            let cases = self.cases_of(subtask, &groups, &mut listing);
            let cases = cases.with_context(|| format!("subtask {number}"))?;
            let points = f64::from(subtask.full_score);
            let group = Group::worth(number.to_string(), points, Combine::Min, &cases);
            groups.push(Group { rounds_down: true, ..group });
        }
        let mut package = Package { format: "Lemon", ..Package::default() };
        package.unsupported.extend(match self.task_type {
            0 => None,
            1 => Some("a task with answers only (taskType)".to_owned()),
            2 => Some("a task that is built with a grader (taskType)".to_owned()),
            _ => Some("a communication task (taskType)".to_owned()),
        });
        match self.comparison_mode {
            0 | 1 | 3 => {}
            2 => package.checker = Some(Err("the task compares with the program diff".to_owned())),
            4 | 5 => package.checker = Some(self.checker()?),
            mode => package.unsupported.push(format!("the comparisonMode {mode}")),
        }
        package.protocol = (self.comparison_mode == 4).then_some(Protocol::Lemon);
        package.barred_languages = self.barred_languages();

        let mut suite = listing.into_suite(Group::sum_of(groups), package);
        suite.settings.input_file = self.input_file()?;
        suite.settings.output_file = self.output_file()?;
        match self.comparison_mode {
            0 => suite.settings.compare = Some(Mode::Text),
            1 => suite.settings.compare = Some(Mode::Words),
            3 => suite.compare_with_flags(&format!("float_tolerance 1e-{}", self.real_precision)),
            _ => {}
        }
        Ok(suite)
    }

    /// A teacher may add compilers under any name, so only those that Lemon offers are known.
    fn barred_languages(&self) -> Vec<&'static Language> {
        let compilers = [("gcc", "c"), ("g++", "cpp"), ("jdk", "java"), ("python", "python")];
        let is_disabled = |compiler| {
            self.compiler_configuration.get(compiler).is_some_and(|preset| preset == "disable")
        };
        let disabled = compilers.into_iter().filter(|(compiler, _)| is_disabled(*compiler));
        disabled.filter_map(|(_, language)| Language::named(language)).collect()
    }

    /// A subtask earns no greater share than one that it needs, so it takes in that one's cases.
    fn cases_of(
        &self,
        subtask: &Subtask,
        earlier: &[Group],
        listing: &mut Listing,
    ) -> Result<Vec<String>> {
        ensure!(
            subtask.inputs().count() == subtask.output_files.len(),
            "inputFiles and outputFiles differ in length"
        );
        let mut needed = BTreeSet::new();
        for number in subtask.input_files.iter().filter_map(|name| name.strip_suffix(DEPENDENCY)) {
            let group = earlier.iter().find(|group| group.name == number);
            let group = group.with_context(|| {
                format!("it depends on `{}`, which is no earlier subtask", escape(number))
            })?;
            needed.extend(group.cases().into_iter().map(str::to_owned));
        }
        ensure!(needed.len() * earlier.len() <= 100 * MOST_CASES, "it depends on too many cases");
        let mut cases = Vec::from_iter(needed);
        for (input, answer) in subtask.inputs().zip(&subtask.output_files) {
            let settings = Settings {
                time_limit: Some(subtask.time_limit / 1000.0),
                memory_limit: Some(subtask.memory_limit),
                ..Settings::default()
            };
            let scale = match self.comparison_mode {
                // The checker is told what the case is worth. Out of 0, it could not reject.
                4 if subtask.full_score > 0 => Scale::OutOf(f64::from(subtask.full_score)),
                4 => Scale::Unknown,
                _ => Scale::Lemon,
            };
            cases.push(listing.add(self.file(input)?, self.file(answer)?, settings, scale)?);
        }
        Ok(cases)
    }

    /// The deepest folder that holds all inputs.
    fn common_folder(&self) -> Result<PathBuf> {
        let names = self.subtasks.iter().flat_map(Subtask::inputs);
        let inputs: Vec<_> = names.map(|name| self.file(name)).collect::<Result<_>>()?;
        let first = inputs.first().context("it has no cases")?;
        let holds_all = |folder: &&Path| inputs.iter().all(|input| input.starts_with(folder));
        Ok(first.ancestors().skip(1).find(holds_all).unwrap_or(first).to_owned())
    }

    /// The contest names an executable. If that cannot run here, the source beside it is built.
    fn checker(&self) -> Result<Tool> {
        let named = self.file(&self.special_judge)?;
        if named.is_file() && Language::of(&named).is_some() {
            return single_source("checker", &named);
        } else if is_for_this_system(&named) {
            return Ok(Ok(Packaged::executable(&named)));
        }
        let beside = named.parent().and_then(|folder| files_under(folder, 1).ok());
        let is_source =
            |file: &PathBuf| file.file_stem() == named.file_stem() && Language::of(file).is_some();
        match beside.into_iter().flatten().find(is_source) {
            Some(source) => single_source("checker", &source),
            None => Ok(Err(format!(
                "the task's checker {} is missing or was built for another system, \
                 and no source file of that name lies beside it",
                show_path(&named)
            ))),
        }
    }
}

fn named_file(name: &str, is_stream: bool) -> Result<Option<FileName>> {
    (!is_stream).then(|| name.parse().map_err(|error| anyhow!("{error}"))).transpose()
}

fn is_for_this_system(executable: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = fs_err::File::open(executable).and_then(|mut file| file.read_exact(&mut start));
    is_read.is_ok()
        && match start {
            [b'M', b'Z', ..] => cfg!(windows),
            [0x7f, b'E', b'L', b'F'] => cfg!(target_os = "linux"),
            [b'#', b'!', ..] => cfg!(unix),
            [0xcf, 0xfa, 0xed, 0xfe] | [0xca, 0xfe, 0xba, 0xbe] => cfg!(target_os = "macos"),
            _ => false,
        }
}
