//! Chooses the files of one problem that a student gets.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{Array, DocumentMut, Item, Value, value};

use super::statement::{self, has_extension};
use super::{Order, programs};
use crate::cases::files_under;
use crate::contest::transaction::Transaction;
use crate::generated::{self, Cached};
use crate::judging::Observer;
use crate::language::{Builder, Language, Mode, Source};
use crate::plan::Plan;
use crate::problem::{Description, GENERATED, Problem, Role, Workspace};
use crate::text::{self, count, escape};

/// The files in which packages keep their limits and rules.
const MANIFESTS: [&str; 8] = ["yaml", "yml", "xml", "json", "conf", "cfg", "ini", "cdf"];

pub(super) struct Contents {
    name: String,
    problem_toml: String,
    /// As [`outline`] gives it for the original.
    outline: String,
    /// Each original, by its path from the new `problems/NAME`.
    beside_solution: BTreeMap<PathBuf, PathBuf>,
    /// Each original, by its path from the new `testdata/NAME`.
    testdata: BTreeMap<PathBuf, PathBuf>,
}

impl Contents {
    pub(super) fn gather(
        problem: &Problem,
        mut plan: Plan,
        order: &Order,
        builder: &Builder,
        observer: &mut dyn Observer,
    ) -> Result<Self> {
        let mut testdata = stored_files(problem, &plan)?;
        let stored = plan.suite.cases.len();
        generated::add(&mut plan, Cached::Reuse, builder, observer)?;
        if let Some(reason) = plan.unmade.take() {
            bail!(reason);
        }
        for case in &plan.suite.cases[stored..] {
            testdata.insert(format!("{}.in", case.name).into(), case.input.clone());
            testdata.insert(format!("{}.out", case.name).into(), case.answer_file()?.to_owned());
        }

        let mut beside_solution = from_folder(&problem.folder, statement::files(&problem.folder)?)?;
        if beside_solution.is_empty() {
            let name = escape(&problem.name);
            observer.note(&format!("{name} has no statement; name it README.md or statement.pdf"));
        }
        let mut built = Vec::new();
        for role in [Role::Checker, Role::Interactor] {
            observer.working(&format!("preparing {}", escape(&problem.name)));
            let handed = programs::hand_over(problem, &plan, role, order.targets, observer)
                .with_context(|| format!("the {}", role.name()))?;
            built.extend(handed.is_built.then_some(role));
            beside_solution.extend(handed.files);
        }
        Ok(Self {
            name: problem.name.clone(),
            problem_toml: problem_toml(problem, &plan, order.language, &built)?,
            outline: outline(&plan),
            beside_solution,
            testdata,
        })
    }

    /// Each folder appears whole, so a problem can never be solved on only some of its cases.
    pub(super) fn write(&self, root: &Path, template: &Path, out: &mut Transaction) -> Result<()> {
        let testdata = root.join("testdata").join(&self.name);
        out.whole_folder(&testdata, |folder| copy_all(&self.testdata, folder))?;
        out.whole_folder(&root.join("problems").join(&self.name), |folder| {
            fs_err::write(folder.join(Description::FILE_NAME), &self.problem_toml)?;
            let solution = folder.join(template.file_name().unwrap_or_default());
            fs_err::write(solution, fs_err::read(template)?)?;
            copy_all(&self.beside_solution, folder)
        })?;

        // A package may keep its rules in a file that is not known here.
        let copy = Plan::of(&Workspace { root: root.to_owned() }.problem(&self.name)?)?;
        let copied = outline(&copy);
        ensure!(
            copied == self.outline,
            "cannot hand out {}: it has {}, but its copy would have {copied}",
            escape(&self.name),
            self.outline
        );
        Ok(())
    }
}

/// What must be the same for the teacher and the student.
fn outline(plan: &Plan) -> String {
    let cases = count(plan.suite.cases.len(), "case");
    let points = plan.suite.scoring.as_ref().map(|scoring| format!(" for {} points", scoring.most));
    format!("{cases}{}, {}", points.unwrap_or_default(), plan.rules.method())
}

fn copy_all(originals: &BTreeMap<PathBuf, PathBuf>, folder: &Path) -> Result<()> {
    for (name, original) in originals {
        let copy = folder.join(name);
        fs_err::create_dir_all(copy.parent().unwrap_or(folder))?;
        fs_err::copy(original, copy)?;
    }
    Ok(())
}

/// Each file by its path from `folder`.
fn from_folder(folder: &Path, files: Vec<PathBuf>) -> Result<BTreeMap<PathBuf, PathBuf>> {
    files.into_iter().map(|file| Ok((file.strip_prefix(folder)?.to_owned(), file))).collect()
}

/// The cases, and what a package needs to judge them. A package's own solutions stay behind.
fn stored_files(problem: &Problem, plan: &Plan) -> Result<BTreeMap<PathBuf, PathBuf>> {
    ensure!(
        !plan.suite.is_unpacked(),
        "its cases are inside another file; `judge import` makes files of them"
    );
    plan.check_package()?;
    if let Some(unjudged) = plan.suite.unjudged_message() {
        bail!(unjudged);
    }
    let mut files = BTreeSet::new();
    for case in &plan.suite.cases {
        files.insert(case.input.clone());
        match case.answer_file() {
            Ok(answer) => files.extend([answer.to_owned()]),
            Err(_) if plan.rules.is_interactive() => {}
            Err(error) => return Err(error),
        }
    }
    if let Some(package) = &plan.suite.package {
        let tools = [&package.checker, &package.interactor].into_iter().flatten().flatten();
        let builder = Builder::new();
        for tool in tools {
            builder.build(&Source::Packaged(tool.clone()), &plan.languages, Mode::Online)?;
            files.extend(builder.files_needed_by(tool)?);
        }
    }
    if problem.testdata.is_dir() {
        let is_manifest = |file: &PathBuf| has_extension(file, &MANIFESTS);
        files.extend(files_under(&problem.testdata, usize::MAX)?.into_iter().filter(is_manifest));
    }
    from_folder(&problem.testdata, Vec::from_iter(files))
        .context("its package has files outside its folder in testdata/")
}

/// The author's file, changed so that it gives the same rules in the new folder.
fn problem_toml(
    problem: &Problem,
    plan: &Plan,
    language: &Language,
    built: &[Role],
) -> Result<String> {
    let path = Description::file_in(&problem.folder);
    let source = if path.exists() { text::read(&path)? } else { String::new() };
    let mut document: DocumentMut = source.parse()?;
    if document.remove(GENERATED).is_some() {
        spell_out_subtasks(&mut document, plan);
    }

    // The author's judge.toml stays behind, so what it has set must stand here.
    for (key, setting) in plan.rules.settings.entries() {
        if let Some(setting) = setting.filter(|_| !document.contains_key(&key)) {
            let is_text = key.ends_with("-file");
            let parsed = setting.parse::<Value>().ok().filter(|_| !is_text);
            document[&key] = value(parsed.unwrap_or(setting.into()));
        }
    }
    if language.time_factor > 1 && plan.rules.settings.time_factor.is_none() {
        let mut factor = Value::from(i64::from(language.time_factor));
        factor.decor_mut().set_suffix(format!(" # {} needs more time than C++", language.name));
        document["time-factor"] = value(factor);
    }
    if !built.is_empty() {
        document["built"] = value(Array::from_iter(built.iter().map(|role| role.stem())));
    }
    Ok(document.to_string())
}

/// Cases that are written out come in another order, which would change what a range picks.
fn spell_out_subtasks(document: &mut DocumentMut, plan: &Plan) {
    let (Some(subtasks), Some(scoring)) = (document.get_mut("subtasks"), &plan.suite.scoring)
    else {
        return;
    };
    for (index, subtask) in scoring.subgroups().enumerate() {
        if let Some(table) = subtasks.get_mut(index).and_then(Item::as_table_like_mut) {
            table.insert("cases", value(Array::from_iter(subtask.cases())));
        }
    }
}
