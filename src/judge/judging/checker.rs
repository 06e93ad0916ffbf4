//! Asks the checker about an output, and about the answer too if nothing else tells what full marks are.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Jury, empty_folder};
use crate::cases::Case;
use crate::check::{Comparison, Files, Scale, with_lf};
use crate::program::Program;
use crate::run::{Exit, Job, Runner};
use crate::settings::{Mode, Protocol};
use crate::text;
use crate::verdict::{Ruling, Verdict};

pub(super) struct Reply {
    pub(super) ruling: Ruling,
    pub(super) exit: Exit,
}

impl Jury {
    /// `files` are the input, the output and the answer.
    pub(super) fn ask(
        &self,
        checker: &Program,
        runner: &mut Runner,
        case: &Case,
        files: [&Path; 3],
    ) -> Result<Reply> {
        let reply = self.run_checker(checker, runner, case, files)?;
        let scale = self.scale_for(case);
        // A Lemon checker has been told what full marks are.
        let is_rated = !scale.lacks_full_marks() || self.rules.protocol == Protocol::Lemon;
        if is_rated || reply.ruling.score.is_none() {
            return Ok(reply);
        }
        let [input, output, answer] = files;
        let as_output = &private_copy(answer, runner, "answer-as-output")?;
        let of_answer = self.run_checker(checker, runner, case, [input, as_output, answer])?;
        let Some(best) = of_answer.ruling.score else { return Ok(reply) };
        let difference = Comparison::new(Mode::Tokens, None).difference(answer, output)?;
        let ruling = scale.rate_by_answer(reply.ruling, best, difference.is_none());
        Ok(Reply { ruling, ..reply })
    }

    pub(super) fn scale_for(&self, case: &Case) -> Scale {
        self.rules.settings.full_marks.map_or(case.scale, |best| case.scale.or_full_marks(best))
    }

    fn run_checker(
        &self,
        checker: &Program,
        runner: &mut Runner,
        case: &Case,
        [input, output, answer]: [&Path; 3],
    ) -> Result<Reply> {
        let input = &private_copy(input, runner, "copy-of-input")?;
        let answer = &private_copy(answer, runner, "copy-of-answer")?;
        let scratch = &runner.file("");
        let [input, output, answer] = &self.for_checker([input, output, answer], scratch)?;
        let files = Files {
            input,
            output,
            answer,
            scratch,
            flags: &case.validator_flags,
            scale: self.scale_for(case),
        };
        let mut job = Job::new(checker, self.rules.tool_limits())
            .args(self.rules.protocol.arguments(&files)?)
            .stdout(&files.checker_stdout());
        if let Some(stdin) = self.rules.protocol.checker_stdin(&files) {
            job = job.stdin(stdin);
        }
        let outcome = runner.run(job)?;
        let mut ruling = self.rules.protocol.ruling("checker", &outcome, &files);
        if ruling.verdict == Verdict::Fail && ruling.score.is_none() {
            ruling.add_line(empty_folder::hint(checker, &outcome));
        }
        Ok(Reply { ruling, exit: outcome.exit })
    }

    /// The files of a case as a checker gets them: with LF wherever a comparison would take CRLF
    /// for it. `spare` is a folder for the copies.
    pub(super) fn for_checker(&self, files: [&Path; 3], spare: &Path) -> Result<[PathBuf; 3]> {
        let (in_case, in_output) = Comparison::of(&self.rules.settings).forgives_crlf();
        let prepare = |file: &Path, is_forgiven, name| match is_forgiven {
            true => with_lf(file, &spare.join(name)),
            false => Ok(file.to_owned()),
        };
        let [input, output, answer] = files;
        Ok([
            prepare(input, in_case, "input-with-lf")?,
            prepare(output, in_output, "output-with-lf")?,
            prepare(answer, in_case, "answer-with-lf")?,
        ])
    }
}

/// A checker or interactor gets copies of a case's files, without a byte-order mark. One that follows
/// another convention takes such an argument for a place to write, and would destroy the user's file.
pub(super) fn private_copy(file: &Path, runner: &Runner, name: &str) -> Result<PathBuf> {
    let copy = runner.file(name);
    let _ = fs::remove_file(&copy);
    if text::without_mark(file, &copy)? != copy {
        fs_err::copy(file, &copy)?;
    }
    Ok(copy)
}
