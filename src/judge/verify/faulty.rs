//! Tests the cases themselves: each program in `faulty/` must get the verdict that starts its name.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Finding;
use super::checks::first_failure;
use crate::cases::files_under;
use crate::failure;
use crate::judging::Jury;
use crate::language::{Builder, CompileError, Source, is_script};
use crate::plan::Plan;
use crate::problem::Problem;
use crate::text::{escape, escape_lines};
use crate::verdict::Verdict;

const FOLDER: &str = "faulty";

const VERDICTS: [Verdict; 6] = [
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
    Verdict::CompileError,
];

/// The programs. Other files, such as notes and headers, may lie there too.
pub(super) fn files(plan: &Plan, problem: &Problem) -> Result<Vec<PathBuf>> {
    let folder = problem.folder.join(FOLDER);
    let mut files = if folder.is_dir() { files_under(&folder, 1)? } else { Vec::new() };
    files.retain(|file| {
        plan.languages.of(file).is_some() || is_script(file) || promised(file).is_some()
    });
    files.sort();
    Ok(files)
}

/// The verdict in the name of a file such as `wa-uses-a-stack.cpp`.
fn promised(file: &Path) -> Option<Verdict> {
    let first_word = file.file_name()?.to_str()?.split(|it: char| !it.is_alphabetic()).next()?;
    VERDICTS.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(first_word))
}

pub(super) fn check(file: &Path, plan: &Plan, jury: &Jury, builder: &Builder) -> Result<Finding> {
    let name = escape(file.file_name().unwrap_or_default().as_encoded_bytes());
    let name = format!("{FOLDER}/{name}");
    let Some(promised) = promised(file) else {
        let rule = "must start with its verdict: wa-, tle-, mle-, ole-, re- or ce-";
        return Ok(Finding::Failed(format!("the name of {name} {rule}")));
    };

    let source = Source::of_file(file, &plan.languages);
    let mode = plan.rules.build_mode();
    let program = match source.and_then(|it| builder.build(&it, &plan.languages, mode)) {
        Ok(program) => program,
        Err(error) if promised == Verdict::CompileError && error.is::<CompileError>() => {
            return Ok(Finding::Passed(format!("{name} gets {promised}")));
        }
        Err(error) => {
            let reason = escape_lines(format!("{error:#}"));
            return Ok(Finding::Failed(format!("{name} cannot be built\n{reason}")));
        }
    };

    let (failed, _) = first_failure(plan, jury, &program)?;
    Ok(match failed {
        None => Finding::Failed(format!("{name} passes every case, but should get {promised}")),
        Some(case) if case.ruling.verdict == promised => {
            Finding::Passed(format!("{name} gets {promised} on {}", escape(&case.name)))
        }
        Some(case) => Finding::Failed(format!(
            "{name} gets {}, but should get {promised}\n{}",
            case.ruling.verdict,
            failure::in_full(&case)
        )),
    })
}
