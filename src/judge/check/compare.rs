//! Compares an output with the answer, as two streams of bytes, in constant memory.
//!
//! Equal stretches are skipped at the speed of `memcmp`. Only where the bytes differ does it look
//! at one gap of white space and one token, to see whether the difference matters.

use std::fmt;
use std::io::{self, Read};

use anyhow::{Context, Result, bail};

use super::stream::{PIECE, Stream, is_space};
use super::token::TokenRule;
use crate::settings::{Mode, Settings};
use crate::text::escape;

/// On Windows, C, Python and Java print CRLF for the line end that a judge would see as LF.
const PRINTS_CRLF: bool = cfg!(windows);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub(super) mode: Mode,
    pub(super) tokens: TokenRule,
    /// Whether CRLF in the output counts as LF even under `exact`.
    pub(super) output_may_have_crlf: bool,
}

/// The byte offsets at which the two first differ in a way that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mismatch {
    pub(super) answer: u64,
    pub(super) output: u64,
}

impl Comparison {
    pub(crate) fn new(mode: Mode, tolerance: Option<f64>) -> Self {
        Self { mode, tokens: TokenRule::default(), output_may_have_crlf: false }
            .with_tolerance(tolerance)
    }

    /// A tolerance implies `tokens`, unless a mode is set.
    pub(crate) fn of(settings: &Settings) -> Self {
        let by_tokens = settings.float_tolerance.is_some() && settings.compare.is_none();
        let mode = if by_tokens { Mode::Tokens } else { settings.compare() };
        Self { output_may_have_crlf: PRINTS_CRLF, ..Self::new(mode, None) }.with(settings)
    }

    /// Kattis's default validator with these flags.
    pub(crate) fn kattis(flags: &[String]) -> Result<Self> {
        let mut mode = Mode::Tokens;
        let mut tokens = TokenRule { ignore_case: true, as_kattis: true, ..TokenRule::default() };
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let value = flags.next().and_then(|value| super::token::number(value.as_bytes()));
                value.map(Some).with_context(|| format!("the validator flag {flag} needs a number"))
            };
            match flag.as_str() {
                "case_sensitive" => tokens.ignore_case = false,
                "space_change_sensitive" => mode = Mode::Exact,
                "float_absolute_tolerance" => tokens.absolute = tolerance()?,
                "float_relative_tolerance" => tokens.relative = tolerance()?,
                "float_tolerance" => {
                    tokens.absolute = tolerance()?;
                    tokens.relative = tokens.absolute;
                }
                _ => bail!("Kattis's default validator has no flag `{}`", escape(flag)),
            }
        }
        Ok(Self { mode, tokens, output_may_have_crlf: PRINTS_CRLF })
    }

    /// Takes the tolerance and the rule for letter case from `settings`, where they have one.
    pub(crate) fn with(mut self, settings: &Settings) -> Self {
        self.tokens.ignore_case = settings.ignore_case.unwrap_or(self.tokens.ignore_case);
        self.with_tolerance(settings.float_tolerance)
    }

    /// Whether CRLF passes for LF: in the case's own files, and in the output.
    pub(crate) fn forgives_crlf(&self) -> (bool, bool) {
        let is_lenient = self.mode != Mode::Exact;
        (is_lenient, is_lenient || self.output_may_have_crlf)
    }

    /// Replaces both the absolute and the relative tolerance, if one is given.
    pub(super) fn with_tolerance(mut self, tolerance: Option<f64>) -> Self {
        self.tokens.absolute = tolerance.or(self.tokens.absolute);
        self.tokens.relative = tolerance.or(self.tokens.relative);
        self
    }

    pub(crate) fn first_mismatch(
        &self,
        answer: impl Read,
        output: impl Read,
    ) -> io::Result<Option<Mismatch>> {
        let (mut answer, mut output) = (Stream::new(answer), Stream::new(output));
        loop {
            // Stops after white space, so that the next token is seen whole.
            let same = common_prefix(answer.buffer()?, output.buffer()?);
            let skipped = answer.buffer()?[..same]
                .iter()
                .rposition(|&byte| is_space(byte))
                .map_or(0, |last| last + 1);
            answer.advance(skipped);
            output.advance(skipped);

            if let Some(mismatch) = self.pass_gap(&mut answer, &mut output)? {
                return Ok(Some(mismatch));
            }
            if answer.peek()?.is_none() && output.peek()?.is_none() {
                return Ok(None);
            }
            if let Some(mismatch) = self.pass_token(&mut answer, &mut output)? {
                return Ok(Some(mismatch));
            }
        }
    }

    /// Moves both streams to their next token, or to their end.
    fn pass_gap(
        &self,
        answer: &mut Stream<impl Read>,
        output: &mut Stream<impl Read>,
    ) -> io::Result<Option<Mismatch>> {
        loop {
            let next = (answer.peek()?, output.peek()?);
            if !next.0.is_some_and(is_space) && !next.1.is_some_and(is_space) {
                return Ok(None);
            } else if next.0 == next.1 {
                answer.advance(1);
                output.advance(1);
                continue;
            }
            let here = Mismatch { answer: answer.offset, output: output.offset };
            let is_blank = |byte| byte != b'\n' && is_space(byte);
            match self.mode {
                Mode::Exact if self.output_may_have_crlf && next == (Some(b'\n'), Some(b'\r')) => {
                    output.advance(1);
                    if output.peek()? != Some(b'\n') {
                        return Ok(Some(here));
                    }
                }
                Mode::Exact => return Ok(Some(here)),
                Mode::Tokens => {
                    answer.skip(is_space)?;
                    output.skip(is_space)?;
                }
                Mode::Text => {
                    let is_cr = |byte| byte == b'\r';
                    let ends_line = |byte| byte == b'\r' || byte == b'\n';
                    let after = (answer.skip(is_cr)?, output.skip(is_cr)?);
                    let both_end = (after.0.is_none() || after.1.is_none())
                        && answer.skip(ends_line)?.is_none()
                        && output.skip(ends_line)?.is_none();
                    if after != (Some(b'\n'), Some(b'\n')) && !both_end {
                        return Ok(Some(here));
                    }
                }
                Mode::Lines | Mode::Words => match (answer.skip(is_blank)?, output.skip(is_blank)?)
                {
                    (Some(b'\n'), Some(b'\n')) => {}
                    // One has ended, so a token that is left in the other will be a mismatch.
                    (None, _) | (_, None) => {
                        answer.skip(is_space)?;
                        output.skip(is_space)?;
                    }
                    (Some(b'\n'), _) | (_, Some(b'\n')) => return Ok(Some(here)),
                    _ if self.mode == Mode::Words => {}
                    _ => return Ok(Some(here)),
                },
            }
        }
    }

    fn pass_token(
        &self,
        answer: &mut Stream<impl Read>,
        output: &mut Stream<impl Read>,
    ) -> io::Result<Option<Mismatch>> {
        let mut is_first_piece = true;
        loop {
            let start = Mismatch { answer: answer.offset, output: output.offset };
            let (expected, got) = (answer.piece()?, output.piece()?);
            let is_last_piece = expected.len() < PIECE && got.len() < PIECE;
            let is_whole = is_first_piece && is_last_piece;
            if !(if is_whole {
                self.tokens.accepts(expected, got)
            } else {
                self.tokens.same_text(expected, got)
            }) {
                let pairs = expected.chunks(1).zip(got.chunks(1));
                let same = pairs
                    .take_while(|(left, right)| self.tokens.same_text(left, right))
                    .count() as u64;
                return Ok(Some(Mismatch {
                    answer: start.answer + same,
                    output: start.output + same,
                }));
            } else if is_last_piece {
                return Ok(None);
            }
            is_first_piece = false;
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mode.fmt(formatter)?;
        if let Some(tolerance) = self.tokens.absolute {
            write!(formatter, " within {tolerance:e}")?;
        }
        formatter.write_str(if self.tokens.ignore_case { " in any letter case" } else { "" })
    }
}

fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    let (left_blocks, right_blocks) = (left.as_chunks::<32>().0, right.as_chunks::<32>().0);
    let same = 32 * left_blocks.iter().zip(right_blocks).take_while(|(a, b)| a == b).count();
    same + left[same..].iter().zip(&right[same..]).take_while(|(a, b)| a == b).count()
}
