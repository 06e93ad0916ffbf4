//! When two tokens count as the same: letter case, and numbers within a tolerance.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TokenRule {
    pub(super) ignore_case: bool,
    pub(super) absolute: Option<f64>,
    pub(super) relative: Option<f64>,
    /// Kattis applies a tolerance to integers too, so 1000000007 passes for 1000000008.
    pub(super) loose_integers: bool,
}

impl TokenRule {
    pub(super) fn same_text(&self, answer: &[u8], output: &[u8]) -> bool {
        if self.ignore_case { answer.eq_ignore_ascii_case(output) } else { answer == output }
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    pub(super) fn accepts(&self, answer: &[u8], output: &[u8]) -> bool {
        self.same_text(answer, output) || (self.has_tolerance() && self.is_close(answer, output))
    }

    fn is_close(&self, answer: &[u8], output: &[u8]) -> bool {
        if !self.loose_integers && is_integer(answer) {
            // Compared as text, since an f64 cannot tell large integers apart: 5.000 is still 5.
            let output =
                if answer == b"0" { output.strip_prefix(b"-").unwrap_or(output) } else { output };
            return matches!(output.strip_prefix(answer), Some([b'.', zeros @ ..]) if zeros.iter().all(|&digit| digit == b'0'));
        }
        let (Some(answer), Some(output)) = (number(answer), number(output)) else {
            return false;
        };
        let error = (answer - output).abs();
        self.absolute.is_some_and(|most| error <= most)
            || self.relative.is_some_and(|most| error <= most * answer.abs())
    }
}

pub(super) fn is_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// `nan`, `inf` and `1e999` are words, not numbers, so each matches only itself.
pub(super) fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}
