//! What a language has read from the report of a crash on stderr.

/// What went wrong, in the words of the report. Nothing here is escaped.
#[derive(Debug, Default)]
pub(crate) struct Crash<'a> {
    pub(crate) what: String,
    /// The lines that may name a place in a source file, the innermost call first.
    pub(crate) trace: Vec<&'a str>,
    /// The index of the report's first line.
    pub(crate) start: usize,
    /// The lines of a sanitizer's report.
    pub(crate) sanitizer: &'a [&'a str],
    /// Whether it is a bug even if the program then exits 0, as it does when only a thread dies.
    pub(crate) is_certain: bool,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Cause {
    #[default]
    Other,
    StackOverflow,
    /// An interpreter's own limit on the number of calls, however small their frames are.
    RecursionLimit,
    OutOfMemory,
}

impl<'a> Crash<'a> {
    pub(super) fn new(what: impl Into<String>, start: usize, trace: &[&'a str]) -> Self {
        Self { what: what.into(), trace: trace.to_vec(), start, ..Self::default() }
    }

    pub(super) fn stack_overflow(start: usize, trace: &[&'a str]) -> Self {
        Self { cause: Cause::StackOverflow, ..Self::new("stack overflow", start, trace) }
    }

    pub(crate) fn is_too_deep(&self) -> bool {
        matches!(self.cause, Cause::StackOverflow | Cause::RecursionLimit)
    }
}

/// What is left of a line after `sign`.
pub(super) fn after<'a>(line: &'a str, sign: &str) -> Option<&'a str> {
    Some(line.split_once(sign)?.1.trim())
}
