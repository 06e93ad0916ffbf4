//! Explains a mismatch: its line and column, the two tokens, and a small window on both files.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::compare::Comparison;
use super::stream::is_space;
use super::token::number;
use crate::settings::Mode;
use crate::text::{self, escape, show_path};

const LINES_BEFORE: u64 = 2;
const LINES_AFTER: u64 = 10;
/// How many bytes of a line are shown.
const WIDTH: u64 = 64;

#[derive(Clone, Debug)]
pub(crate) struct Difference {
    pub(crate) message: String,
    pub(crate) answer: Excerpt,
    pub(crate) output: Excerpt,
    /// Whether white space at the end of a line counts.
    pub(crate) is_exact: bool,
    pub(crate) only_white_space: bool,
}

/// The lines around a mismatch in one file, all cropped to the same columns.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    /// The line of the mismatch, from 1.
    pub(crate) line: u64,
    /// Its column in characters, from 1.
    column: u64,
    pub(crate) before: Vec<Vec<u8>>,
    /// The line of the mismatch and those after it, with their newlines. Empty at the end of the file.
    pub(crate) from: Vec<Vec<u8>>,
    /// Where the mismatch is in the first of those.
    pub(crate) index: usize,
}

impl Comparison {
    /// `None` if the output is right. A byte-order mark is forgiven in the answer alone.
    pub(crate) fn difference(&self, answer: &Path, output: &Path) -> Result<Option<Difference>> {
        self.explain(answer, output).with_context(|| {
            format!("cannot compare {} with {}", show_path(output), show_path(answer))
        })
    }

    fn explain(&self, answer: &Path, output: &Path) -> Result<Option<Difference>> {
        let Some(mismatch) =
            self.first_mismatch(text::open(answer)?, fs_err::File::open(output)?)?
        else {
            return Ok(None);
        };
        let passes = |other: Self| {
            Ok::<_, anyhow::Error>(
                other.first_mismatch(text::open(answer)?, fs_err::File::open(output)?)?.is_none(),
            )
        };
        let only_white_space =
            self.mode != Mode::Tokens && passes(Self { mode: Mode::Tokens, ..*self })?;
        let expected = Excerpt::at(mismatch.answer, || text::open(answer))?;
        let got = Excerpt::at(mismatch.output, || Ok(fs_err::File::open(output)?))?;

        let (expected_token, got_token) = (expected.token(), got.token());
        let hint = if only_white_space {
            "; only white space differs".to_owned()
        } else if !got_token.is_empty()
            && !self.tokens.same_text(expected_token, got_token)
            && expected_token.eq_ignore_ascii_case(got_token)
        {
            "; the letter case differs".to_owned()
        } else if let (true, Some(right), Some(wrong)) =
            (self.tokens.has_tolerance(), number(expected_token), number(got_token))
        {
            if self.tokens.must_be_equal(expected_token, got_token) {
                "; two whole numbers must be equal".to_owned()
            } else {
                format!("; off by {:.1e}", (right - wrong).abs())
            }
        } else {
            String::new()
        };
        let as_spaces = only_white_space || self.tokens.same_text(expected_token, got_token);
        let message = if got.line == 1 && got.from.is_empty() {
            format!("the output is empty; expected {}", expected.describe(false))
        } else {
            let (line, column) = (got.line, got.column);
            let (expected, got) = (expected.describe(as_spaces), got.describe(as_spaces));
            format!("line {line}, column {column}: expected {expected}, got {got}{hint}")
        };
        let message = match self.flags_that_accept(passes)?.as_slice() {
            [] => message,
            flags => {
                format!("{message}\nif the problem allows that, {} accepts it", flags.join(" "))
            }
        };
        let is_exact = self.mode == Mode::Exact;
        Ok(Some(Difference { message, answer: expected, output: got, is_exact, only_white_space }))
    }
}

/// The tolerances that statements usually give.
const TOLERANCES: [(f64, &str); 5] =
    [(1e-9, "1e-9"), (1e-6, "1e-6"), (1e-4, "1e-4"), (1e-3, "1e-3"), (1e-2, "1e-2")];

impl Comparison {
    /// The fewest flags under which an output `passes`, if only letter case, spacing or the digits of
    /// a float keep it from passing now.
    fn flags_that_accept(&self, passes: impl Fn(Self) -> Result<bool>) -> Result<Vec<String>> {
        // Where a tolerance is set, the problem has spoken.
        let may_tolerate = !self.tokens.has_tolerance();
        let mut lenient = Self { mode: Mode::Tokens, ..*self };
        lenient.tokens.ignore_case = true;
        let loosest = may_tolerate.then_some(TOLERANCES[TOLERANCES.len() - 1].0);
        if self.tokens.as_kattis || !passes(lenient.with_tolerance(loosest))? {
            return Ok(Vec::new());
        }
        let mut flags = Vec::new();
        if !passes(lenient)? {
            for (tolerance, text) in TOLERANCES {
                if passes(lenient.with_tolerance(Some(tolerance)))? {
                    lenient = lenient.with_tolerance(Some(tolerance));
                    flags.push(format!("--float-tolerance {text}"));
                    break;
                }
            }
        }
        if !passes(Self { mode: self.mode, ..lenient })? {
            flags.push("--compare tokens".to_owned());
        }
        lenient.tokens.ignore_case = self.tokens.ignore_case;
        if !passes(lenient)? {
            flags.push("--ignore-case".to_owned());
        }
        Ok(flags)
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

impl Excerpt {
    /// Reads the file twice, so that a line of any length costs no memory.
    fn at<R: Read>(offset: u64, open: impl Fn() -> Result<R>) -> Result<Self> {
        let (mut line, mut characters, mut bytes) = (1, 0, 0);
        let mut head = BufReader::new(open()?.take(offset));
        while let buffer @ [_, ..] = head.fill_buf()? {
            let tail = buffer.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
            if tail.len() < buffer.len() {
                line += buffer.iter().filter(|&&byte| byte == b'\n').count() as u64;
                (characters, bytes) = (0, 0);
            }
            bytes += tail.len() as u64;
            characters += tail.iter().filter(|&&byte| !is_continuation(byte)).count() as u64;
            let length = buffer.len();
            head.consume(length);
        }

        let left = if bytes < WIDTH * 3 / 4 { 0 } else { bytes - WIDTH / 2 };
        let mut reader = BufReader::new(open()?);
        let mut excerpt =
            Self { line, column: characters + 1, before: Vec::new(), from: Vec::new(), index: 0 };
        for number in 1..=line + LINES_AFTER {
            if number + LINES_BEFORE < line {
                reader.skip_until(b'\n')?;
            } else if let Some((cropped, shift)) = next_line(&mut reader, left)? {
                if number == line {
                    excerpt.index =
                        ((bytes - left) as usize).saturating_add_signed(shift).min(cropped.len());
                }
                if number < line { &mut excerpt.before } else { &mut excerpt.from }.push(cropped);
            }
        }
        // Two characters may share their first bytes.
        if let Some(text) = excerpt.from.first().filter(|text| str::from_utf8(text).is_ok()) {
            let inside = |index: usize| text.get(index).is_some_and(|&byte| is_continuation(byte));
            excerpt.column -= u64::from(inside(excerpt.index));
            while inside(excerpt.index) {
                excerpt.index -= 1;
            }
        }
        Ok(excerpt)
    }

    /// The token that the mismatch is in, or just after.
    fn token(&self) -> &[u8] {
        let Some(line) = self.from.first() else {
            return &[];
        };
        let start = line[..self.index]
            .iter()
            .rposition(|&byte| is_space(byte))
            .map_or(0, |space| space + 1);
        line[start..].split(|&byte| is_space(byte)).next().unwrap_or_default()
    }

    /// What stands at the mismatch, in words.
    fn describe(&self, as_spaces: bool) -> String {
        let rest = self.from.first().map_or(&[][..], |line| &line[self.index..]);
        let token = self.token();
        match rest.first() {
            // In a row of packed cells, the one cell says more than the whole row.
            Some(&byte) if !is_space(byte) && token.len() > 32 => {
                let character =
                    rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
                format!("`{}`", escape(&rest[..character.map_or(1, char::len_utf8)]))
            }
            Some(&byte) if !is_space(byte) => format!("`{}`", escape(token)),
            _ if !as_spaces && (1..=32).contains(&token.len()) => format!("`{}`", escape(token)),
            None => "the end of the output".to_owned(),
            Some(b'\n') if self.index == 0 => "an empty line".to_owned(),
            Some(b'\n') => "the end of the line".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(&byte) => format!("`{}`", escape([byte])),
        }
    }
}

/// [`WIDTH`] bytes of the next line from byte `left` on, with an ellipsis at each cut, and how far
/// that has moved the text to the right.
fn next_line(reader: &mut impl BufRead, left: u64) -> io::Result<Option<(Vec<u8>, isize)>> {
    const CUT: &[u8] = "…".as_bytes();
    if reader.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut line = Vec::new();
    let mut shift = 0;
    if left > 0 {
        line.extend(CUT);
        shift = CUT.len() as isize;
        let mut hidden = reader.by_ref().take(left);
        while let buffer @ [_, ..] = hidden.fill_buf()? {
            let newline = buffer.iter().position(|&byte| byte == b'\n');
            let length = newline.map_or(buffer.len(), |newline| newline + 1);
            hidden.consume(length);
            if newline.is_some() {
                line.push(b'\n');
                return Ok(Some((line, shift)));
            }
        }
        shift -= finish_character(reader, &mut Vec::new())? as isize;
    }
    reader.by_ref().take(WIDTH).read_until(b'\n', &mut line)?;
    if !line.ends_with(b"\n") {
        finish_character(reader, &mut line)?;
        let is_cut = reader.fill_buf()?.first().is_some_and(|&byte| byte != b'\n');
        line.extend(if is_cut { CUT } else { &[] });
        if reader.skip_until(b'\n')? > 0 {
            line.push(b'\n');
        }
    }
    Ok(Some((line, shift)))
}

/// Moves the rest of a character that a cut went through into `line`. Returns how many bytes.
fn finish_character(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
    for moved in 0..3 {
        match reader.fill_buf()?.first() {
            Some(&byte) if is_continuation(byte) => line.push(byte),
            _ => return Ok(moved),
        }
        reader.consume(1);
    }
    Ok(3)
}
