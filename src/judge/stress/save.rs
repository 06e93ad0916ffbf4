//! Keeps a failure as a regression case, under a name that nothing has yet.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Failure, Options, Programs};
use crate::draft;
use crate::text::show_path;

pub(crate) struct Saved {
    pub(crate) input: PathBuf,
    pub(crate) answer: Option<PathBuf>,
    /// False if an earlier run saved the very same case.
    pub(crate) is_new: bool,
}

impl Options {
    /// Writes `stress-N.in` and, if there is an answer, `stress-N.out`. `None` if there is no folder for them.
    pub(crate) fn keep(&self, programs: &Programs, failure: &Failure) -> Result<Option<Saved>> {
        let own = programs.plan.problem.as_ref().map(|_| &programs.plan.cases_path);
        let Some(folder) = self.save.as_ref().or(own) else { return Ok(None) };
        // A checker or interactor that has judged without an answer will do so again.
        let answer = failure.answer.as_deref().or(programs.checks_output().then_some(b""));
        write_pair(folder, &failure.input, answer)
            .map(Some)
            .with_context(|| format!("cannot save in {}", show_path(folder)))
    }
}

fn write_pair(folder: &Path, input: &[u8], answer: Option<&[u8]>) -> io::Result<Saved> {
    fs::create_dir_all(folder)?;
    let stem = |entry: fs::DirEntry| entry.path().file_stem().map(|stem| stem.to_ascii_lowercase());
    let taken: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(stem).collect();
    let holds = |path: &Path, text: &[u8]| fs::read(path).is_ok_and(|found| found == text);
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("stress-{number}");
        let [input_path, answer_path] =
            ["in", "out"].map(|end| folder.join(format!("{name}.{end}")));
        let is_new = !taken.contains(&name.into());
        if is_new {
            // The answer goes first, since an input without one is a broken case.
            answer.map(|answer| draft::create(&answer_path, answer)).transpose()?;
            draft::create(&input_path, input)?;
        } else if !holds(&input_path, input)
            || answer.is_some_and(|text| !holds(&answer_path, text))
        {
            continue;
        }
        return Ok(Saved { input: input_path, answer: answer.map(|_| answer_path), is_new });
    }
}
