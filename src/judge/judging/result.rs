//! What judging found, for a case and for a problem.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Diagnosis;
use crate::cases::Case;
use crate::check::Difference;
use crate::group::Score;
use crate::language::CompileError;
use crate::program::Program;
use crate::run::Usage;
use crate::text;
use crate::verdict::{Ruling, Verdict};

/// An input of at most this many bytes is kept to be shown.
const SMALL_INPUT: u64 = 2000;

#[derive(Clone, Debug)]
pub(crate) struct CaseResult {
    pub(crate) name: String,
    pub(crate) ruling: Ruling,
    pub(crate) usage: Usage,
    pub(crate) diagnosis: Diagnosis,
    /// Only for a case that was not accepted.
    pub(crate) evidence: Option<Box<Evidence>>,
}

/// What helps to see why a case failed. All text is escaped, and may be empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// The input and the answer, unless they are temporary.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) input_size: u64,
    /// The input, if it is small.
    pub(crate) input: String,
    /// Whether the solution has got line ends with CR.
    pub(crate) input_has_cr: bool,
    pub(crate) difference: Option<Difference>,
    /// The output, where there is no difference to show.
    pub(crate) output: String,
    pub(crate) conversation: String,
}

impl CaseResult {
    pub(super) fn new(
        case: &Case,
        input: &Path,
        ruling: Ruling,
        usage: Usage,
        mut evidence: Evidence,
    ) -> Result<Self> {
        let mut result = Self {
            name: case.name.clone(),
            ruling,
            usage,
            diagnosis: Diagnosis::default(),
            evidence: None,
        };
        if !result.ruling.is_accepted() {
            let mut start = Vec::new();
            fs_err::File::open(input)?.take(SMALL_INPUT).read_to_end(&mut start)?;
            evidence.input_size = fs_err::metadata(input)?.len();
            evidence.input_has_cr &= start.contains(&b'\r');
            if evidence.input_size <= SMALL_INPUT {
                evidence.input = text::escape_lines(start);
            }
            let files = [Some(case.input.as_path()), case.answer_file().ok()];
            evidence.files = files.into_iter().flatten().map(Path::to_owned).collect();
            result.evidence = Some(Box::new(evidence));
        }
        Ok(result)
    }
}

/// The results of one problem. There is at least one.
#[derive(Debug)]
pub(crate) struct ProblemResult {
    pub(crate) name: String,
    pub(crate) cases: Vec<CaseResult>,
    /// Only for a problem with points, of which all cases were judged.
    pub(crate) score: Option<Score>,
    /// The arguments that make `judge` judge this problem again. Empty if there are none.
    pub(crate) arguments: Vec<String>,
    pub(crate) build: Build,
}

/// What a report needs to know of how the solution was built.
#[derive(Clone, Debug, Default)]
pub(crate) struct Build {
    /// The compiler's, escaped.
    pub(crate) warnings: String,
    pub(crate) is_debug: bool,
    /// Whether `--debug` would add checks.
    pub(crate) can_be_debugged: bool,
}

impl Build {
    pub(crate) fn of(solution: &Program, is_debug: bool) -> Self {
        let can_be_debugged = !is_debug && solution.source.is_some();
        Self { warnings: solution.warnings.clone(), is_debug, can_be_debugged }
    }
}

impl ProblemResult {
    /// One result stands for all cases when none could run: CE for the solution, or else FAIL.
    pub(crate) fn not_judged(name: &str, error: &anyhow::Error) -> Self {
        let (stage, ruling) = match error.downcast_ref() {
            Some(CompileError(message)) => ("(build)", Verdict::CompileError.because(message)),
            None => ("(setup)", Verdict::Fail.because(text::escape_lines(format!("{error:#}")))),
        };
        let case = CaseResult {
            name: stage.to_owned(),
            ruling,
            usage: Usage::default(),
            diagnosis: Diagnosis::default(),
            evidence: None,
        };
        Self {
            name: name.to_owned(),
            cases: vec![case],
            score: None,
            arguments: Vec::new(),
            build: Build::default(),
        }
    }

    /// Why the problem was not judged, if it was not.
    pub(crate) fn obstacle(&self) -> Option<&Ruling> {
        let first = self.cases.first().filter(|case| case.evidence.is_none())?;
        Some(&first.ruling).filter(|ruling| !ruling.is_accepted())
    }

    /// 0 when all is accepted, 1 when the solution is at fault, 2 for anything else.
    pub(crate) fn exit_status(&self) -> u8 {
        self.cases.iter().map(|case| case.ruling.verdict.exit_status()).max().unwrap_or(2)
    }
}
