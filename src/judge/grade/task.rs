//! One problem of a class, ready for any number of students.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::book::Column;
use super::handed_in::Wanted;
use super::memory::{hash, hash_of_file};
use super::workshop::Code;
use crate::cases::Case;
use crate::group::Group;
use crate::judging::Jury;
use crate::language::{self, Builder, Mode};
use crate::plan::Plan;
use crate::text::{count, escape};

pub(super) struct Task {
    pub(super) name: String,
    pub(super) wanted: Wanted,
    pub(super) plan: Plan,
    pub(super) jury: Jury,
    pub(super) points: Group,
    /// For each case, a hash of all that decides its verdict, but for the solution.
    pub(super) case_keys: Vec<u64>,
}

impl Task {
    /// Fails if any case could not be judged, since that would cost every student its points.
    pub(super) fn new(name: String, wanted: Wanted, plan: Plan) -> Result<Self> {
        plan.require_cases()?;
        let absent = plan.suite.package.as_ref().and_then(|package| package.absent.clone());
        if let Some(gap) = absent.or(plan.unmade.clone()).or(plan.suite.unjudged_message()) {
            bail!(gap);
        }
        if let Some(package) = &plan.suite.package {
            package.require_support(None, &format!("{}.cpp", escape(&wanted.stem)))?;
        }
        let builder = Builder::new();
        let jury = Jury::new(&plan, &builder)?;
        let jury_key = key_of_jury(&jury, &builder);
        let case_key = |case| Ok(hash((jury_key, key_of_case(case, &jury)?)));
        let case_keys = plan.suite.cases.iter().map(case_key).collect::<Result<_>>()?;
        let points = plan.suite.scoring_or_equal_shares()?;
        Ok(Self { name, wanted, plan, jury, points, case_keys })
    }

    /// A hash of a source and of all that goes into its program.
    pub(super) fn key_of(&self, code: &Code) -> Result<u64> {
        let tool = self.plan.languages.tool(code.language, Mode::Online)?;
        let programs = tool.programs().filter_map(language::find_command);
        let headers = tool.include_folders().into_iter().flat_map(WalkDir::new).flatten();
        let headers = headers.filter(|it| it.file_type().is_file()).map(|it| it.into_path());
        let mut stamps: Vec<_> = programs.chain(headers).map(stamp).collect();
        stamps.sort();
        let how =
            (tool.words(), language::environment(), stamps, self.plan.rules.has_named_files());
        Ok(hash((env!("CARGO_PKG_VERSION"), how, &code.file_name, &code.text)))
    }

    pub(super) fn column(&self) -> Column {
        let cases = &self.plan.suite.cases;
        let mut rules = format!("{}, {}", count(cases.len(), "case"), self.plan.rules.describe());
        let settings = &self.plan.rules.settings;
        for (verb, file) in [("reads", &settings.input_file), ("writes", &settings.output_file)] {
            rules
                .extend(file.as_ref().map(|name| format!(", {verb} {}", escape(name.to_string()))));
        }
        Column {
            name: escape(&self.name),
            max_score: self.points.score(&Default::default()).most,
            rules,
            cases: cases.iter().map(|case| escape(&case.name)).collect(),
        }
    }
}

fn stamp(file: PathBuf) -> (PathBuf, Option<(u64, std::time::SystemTime)>) {
    let stamp = file.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
    (file, stamp)
}

/// The rules, and the files of the checker and the interactor.
fn key_of_jury(jury: &Jury, builder: &Builder) -> u64 {
    let programs = jury.checker.iter().chain(&jury.interactor);
    let words: Vec<_> = programs.flat_map(|it| it.words(&jury.rules.tool_limits())).collect();
    let files = words.iter().map(PathBuf::from).chain(builder.files_read());
    let contents: Vec<_> =
        files.filter(|it| it.is_file()).flat_map(|it| hash_of_file(&it)).collect();
    hash((format!("{:?}", jury.rules), &words, contents))
}

fn key_of_case(case: &Case, jury: &Jury) -> Result<u64> {
    let contents = |file: &Path| hash_of_file(file).context("cannot read a case");
    let answer = match case.answer_file() {
        Err(_) if jury.interactor.is_some() && jury.checker.is_none() => None,
        answer => Some(contents(answer?)?),
    };
    let rules = format!("{:?}", (&case.settings, &case.validator_flags, case.scale));
    Ok(hash((contents(&case.input)?, answer, rules)))
}
