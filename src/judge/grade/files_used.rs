//! Compares the files that a run has opened with those that the problem has.

use crate::confinement::Opened;
use crate::settings::{FileName, Settings};
use crate::text::escape;

/// Where a program reads and writes. `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(super) struct Files {
    pub(super) input: Option<String>,
    pub(super) output: Option<String>,
}

impl Files {
    pub(super) fn of_problem(settings: &Settings) -> Self {
        Self {
            input: settings.input_file.as_ref().map(FileName::to_string),
            output: settings.output_file.as_ref().map(FileName::to_string),
        }
    }

    /// The right file if it was opened, whatever else was, and otherwise the first.
    pub(super) fn of_run(opened: &[Opened], right: &Self) -> Self {
        let used = |is_for_writing: bool, right: &Option<String>| {
            let mut files = opened.iter().filter(|file| file.is_for_writing == is_for_writing);
            let found = files.clone().find(|file| Some(&file.name) == right.as_ref());
            found.or(files.next()).map(|file| file.name.clone())
        };
        Self { input: used(false, &right.input), output: used(true, &right.output) }
    }

    /// Whether it has opened a file that the problem does not have.
    pub(super) fn has_stray(&self, right: &Self) -> bool {
        (self.input.is_some() && self.input != right.input)
            || (self.output.is_some() && self.output != right.output)
    }

    /// How these differ from the `right` ones.
    pub(super) fn fault(&self, right: &Self) -> String {
        if let (None, None, Some(input), Some(output)) =
            (&self.input, &self.output, &right.input, &right.output)
        {
            let (input, output) = (escape(input), escape(output));
            return format!("it does not use the files `{input}` and `{output}`");
        }
        let reading = difference(&self.input, &right.input, "read", "standard input");
        let writing = difference(&self.output, &right.output, "write", "standard output");
        let faults: Vec<_> = reading.into_iter().chain(writing).collect();
        format!("it {}", faults.join(", and "))
    }
}

fn difference(
    used: &Option<String>,
    right: &Option<String>,
    verb: &str,
    stream: &str,
) -> Option<String> {
    let right_place =
        right.as_ref().map_or(stream.to_owned(), |name| format!("`{}`", escape(name)));
    match used {
        _ if used == right => None,
        Some(name) => Some(format!("opens `{}` to {verb}, not {right_place}", escape(name))),
        None => Some(format!("does not open {right_place} to {verb}")),
    }
}
