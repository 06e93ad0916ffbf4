//! Hands a case to a program and takes its output: by stdin and stdout, or by named files.

use std::io::{self, BufWriter, Seek};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err::{self as fs, File};

use crate::check::copy_with_lf;
use crate::plan::Rules;
use crate::program::Program;
use crate::run::{Job, Outcome, Runner};
use crate::settings::FileName;
use crate::text::escape;

/// Where one program reads and writes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Streams {
    input: Option<FileName>,
    output: Option<FileName>,
    /// Whether stdin and stdout do as well as the files.
    is_optional: bool,
    /// Whether a CRLF in the input reaches it as LF, as it does on a judge that runs on Windows.
    gets_lf: bool,
}

/// What the user should know of how `solution` was built, and of how it will run.
pub(crate) fn notes_on(solution: &Program, rules: &Rules) -> Vec<String> {
    let mut notes = solution.notes.clone();
    if rules.is_debug {
        let real = rules.settings.limits();
        notes.push(format!(
            "checks cost time and memory, so --debug has relaxed the limits of {real}"
        ));
    }
    if !solution.reopened.is_empty() {
        let input = solution.reopened.input.iter().map(|name| format!("{name} holds the input"));
        let output =
            solution.reopened.output.iter().map(|name| format!("{name} counts as the output"));
        let files = escape(input.chain(output).collect::<Vec<_>>().join(" and "));
        notes.push(format!(
            "--debug turns on the source's freopen, so in the run's own folder {files}"
        ));
    }
    notes
}

impl Streams {
    pub(crate) fn of_solution(rules: &Rules, solution: &Program) -> Self {
        Self {
            input: rules.settings.input_file.clone().or(solution.reopened.input.clone()),
            output: rules.settings.output_file.clone().or(solution.reopened.output.clone()),
            is_optional: !solution.reopened.is_empty(),
            gets_lf: !rules.keeps_crlf,
        }
    }

    /// A brute force is never submitted, so it may use either.
    pub(crate) fn of_brute(rules: &Rules) -> Self {
        Self { is_optional: true, ..Self::of_solution(rules, &Program::default()) }
    }

    pub(super) fn keeps_cr(&self) -> bool {
        !self.gets_lf
    }

    pub(crate) fn reads_file(&self) -> bool {
        self.input.is_some()
    }

    /// The file in which the output of the last run is expected, if that is not stdout.
    pub(crate) fn output_file(&self, runner: &Runner) -> Option<PathBuf> {
        Some(runner.run_folder().join(self.output.as_ref()?.to_string()))
    }

    /// Gives `job` a copy of `input`: a program can write even to its stdin.
    pub(crate) fn feed(&self, runner: &Runner, mut job: Job, input: &Path) -> Result<Job> {
        let copy = runner.file("stdin");
        self.overwrite(&copy, input)?;
        if let Some(name) = &self.input {
            job = job.input_file(name, &copy);
        }
        if self.input.is_none() || self.is_optional {
            job = job.stdin(&copy);
        }
        Ok(job)
    }

    /// Keeps the old file and its blocks, which is much quicker than making a new one for each case.
    fn overwrite(&self, copy: &Path, input: &Path) -> io::Result<()> {
        let mut input = File::open(input)?;
        let mut copy = File::options().write(true).create(true).truncate(false).open(copy)?;
        match self.gets_lf {
            true => copy_with_lf(input, BufWriter::new(&mut copy))?,
            false => _ = io::copy(&mut input, &mut copy)?,
        }
        let length = copy.stream_position()?;
        copy.set_len(length)
    }

    /// Runs `job` on `input`, and leaves its output in the file `output`. Also returns what
    /// explains an empty output, if anything does.
    pub(crate) fn run(
        &self,
        runner: &mut Runner,
        job: Job,
        input: &Path,
        output: &Path,
    ) -> Result<(Outcome, Option<String>)> {
        let mut outcome = runner.run(self.feed(runner, job, input)?.stdout(output))?;
        let is_plain_file = |file: &PathBuf| file.symlink_metadata().is_ok_and(|it| it.is_file());
        let mut remark = None;
        if let Some(file) = self.output_file(runner).filter(is_plain_file) {
            fs::rename(file, output)?;
            outcome.usage.output = outcome.usage.output.max(fs::metadata(output)?.len());
        } else if let Some(name) = self.output.as_ref().filter(|_| !self.is_optional) {
            File::create(output)?;
            let printed = if outcome.usage.output > 0 { "; its stdout does not count" } else { "" };
            let other =
                self.file_left(runner).map(|other| format!(", but {other}")).unwrap_or_default();
            remark = Some(format!("it wrote no file {}{other}{printed}", escape(name.to_string())));
        } else if outcome.usage.output == 0 {
            remark = self.file_left(runner).map(|name| named_files_hint(&name));
        }
        Ok((outcome, remark))
    }

    /// A file that the last run has made, and that nobody asked for. The name is escaped.
    pub(crate) fn file_left(&self, runner: &Runner) -> Option<String> {
        let input = self.input.as_ref().map(FileName::to_string).unwrap_or_default();
        let entries = fs::read_dir(runner.run_folder()).ok()?.flatten();
        let name = entries.map(|entry| entry.file_name()).filter(|name| *name != *input).min()?;
        Some(escape(name.as_encoded_bytes()))
    }
}

/// For a program that has written the file `name`, and printed nothing.
fn named_files_hint(name: &str) -> String {
    format!(
        "it wrote the file {name} and printed nothing\n\
         if the problem uses files, give --input-file NAME --output-file {name}, or set those keys"
    )
}
