//! Picks the user's own source lines out of a stack trace.

use std::env;
use std::path::{Path, PathBuf};

use crate::program::Program;
use crate::text::{self, escape};

/// Folders of other people's code that may lie beside the user's. Hidden ones count too.
const LIBRARIES: [&str; 4] = ["src/ripple/", "site-packages/", "AppData/", "lib/python"];

/// A line of one of the user's files.
#[derive(Debug, PartialEq)]
pub(super) struct Place {
    file: PathBuf,
    line: usize,
}

impl Place {
    /// The place that a line of a trace names, as `FILE:LINE` or `FILE, line LINE`, if it is the user's.
    pub(super) fn in_frame(frame: &str, program: &Program) -> Option<Self> {
        let frame = frame.replace("\", line ", ":").replace(", line ", ":").replace(", Line ", ":");
        frame.match_indices(':').find_map(|(colon, _)| {
            let digits = frame[colon + 1..].split(|it: char| !it.is_ascii_digit()).next()?;
            let (line, before) = (digits.parse().ok()?, &frame[..colon]);
            // A path may have spaces, so each start is tried.
            let starts = before.match_indices([' ', '(', '"']).map(|(index, _)| index + 1);
            let file =
                [0].into_iter().chain(starts).find_map(|at| own_file(&before[at..], program))?;
            Some(Self { file, line })
        })
    }

    /// `a.cpp:6`
    pub(super) fn label(&self) -> String {
        let name = self.file.file_name().unwrap_or_default();
        format!("{}:{}", escape(name.as_encoded_bytes()), self.line)
    }

    /// The label, and what stands there.
    pub(super) fn with_code(&self) -> String {
        let code = text::read_lossy(&self.file).unwrap_or_default();
        let line = code.lines().nth(self.line.wrapping_sub(1)).unwrap_or_default();
        format!("{} | {}", self.label(), escape(line.trim().replace('\t', " ")))
    }
}

/// The user's files are those under the source's folder, but for libraries.
fn own_file(name: &str, program: &Program) -> Option<PathBuf> {
    // The copy that was compiled is gone, or never had a folder.
    let path = Path::new(name);
    let is_copy = program.compiled_as.as_ref().is_some_and(|copy| path.ends_with(copy));
    let is_known_copy = program.compiled_as.as_ref().is_some_and(|copy| path == Path::new(copy));
    if is_known_copy || (is_copy && !(path.is_absolute() && path.exists())) {
        return program.source.clone();
    }
    let source_folder = program.source.as_deref().and_then(Path::parent).map(Path::to_owned);
    let folder = source_folder.or_else(|| env::current_dir().ok())?;
    // Cargo's paths start at the root of the project.
    let file = folder.ancestors().map(|at| at.join(name)).find(|file| file.is_file())?;
    if program.source.as_ref() == Some(&file) {
        return Some(file);
    }
    let (file, folder) = (text::real_path(&file).ok()?, text::real_path(&folder).ok()?);
    let inner = format!("/{}", file.strip_prefix(folder).ok()?.display()).replace('\\', "/");
    let is_library = inner.contains("/.") || LIBRARIES.iter().any(|name| inner.contains(name));
    (!is_library).then_some(file)
}
