//! When two tokens count as the same: letter case, and numbers within a tolerance.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TokenRule {
    pub(super) ignore_case: bool,
    pub(super) absolute: Option<f64>,
    pub(super) relative: Option<f64>,
    /// Kattis applies a tolerance to integers too, and reads tokens as C does.
    pub(super) as_kattis: bool,
}

impl TokenRule {
    pub(super) fn same_text(&self, answer: &[u8], output: &[u8]) -> bool {
        if self.ignore_case { answer.eq_ignore_ascii_case(output) } else { answer == output }
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }

    pub(super) fn accepts(&self, answer: &[u8], output: &[u8]) -> bool {
        let (answer, output) =
            if self.as_kattis { (c_string(answer), c_string(output)) } else { (answer, output) };
        self.same_text(answer, output) || (self.has_tolerance() && self.is_close(answer, output))
    }

    /// A count that is off by one is wrong, however large it is.
    pub(super) fn must_be_equal(&self, answer: &[u8], output: &[u8]) -> bool {
        !self.as_kattis && is_integer(answer) && Whole::of(output).is_some()
    }

    fn is_close(&self, answer: &[u8], output: &[u8]) -> bool {
        if self.must_be_equal(answer, output) {
            return Whole::of(answer) == Whole::of(output);
        }
        let number = if self.as_kattis { c_number } else { number };
        let (Some(answer), Some(output)) = (number(answer), number(output)) else {
            return false;
        };
        let error = (answer - output).abs();
        // Binary floats cannot hold 0.1 exactly, so an error right on the bound may seem to pass it.
        // Kattis's own validator does not allow for that, and its verdict is the one to predict.
        let rounding =
            if self.as_kattis { 0.0 } else { 2.0 * f64::EPSILON * answer.abs().max(output.abs()) };
        let is_within = |most: f64| error <= most + rounding.min(most / 1000.0);
        self.absolute.is_some_and(is_within)
            || self.relative.is_some_and(|most| is_within(most * answer.abs()))
    }
}

/// The exact value of a whole number, however it is written. An f64 cannot tell large ones apart.
#[derive(Default, PartialEq)]
struct Whole {
    is_negative: bool,
    /// Without zeros at either end.
    digits: String,
    final_zeros: i64,
}

impl Whole {
    fn of(token: &[u8]) -> Option<Self> {
        let text = str::from_utf8(token).ok()?;
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (all, exponent) = (format!("{integer}{fraction}"), exponent.parse::<i32>().ok()?);
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let digits = all.trim_matches('0').to_owned();
        if digits.is_empty() {
            return Some(Self::default());
        }
        let written_zeros = all.len() - all.trim_end_matches('0').len();
        let final_zeros = i64::from(exponent) + written_zeros as i64 - fraction.len() as i64;
        (final_zeros >= 0).then(|| Self { is_negative: text.starts_with('-'), digits, final_zeros })
    }
}

fn is_integer(token: &[u8]) -> bool {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// `nan`, `inf` and `1e999` are words, not numbers, so each matches only itself.
pub(super) fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A token ends at a NUL byte, but is never made empty by one: that would be the end of the file.
fn c_string(token: &[u8]) -> &[u8] {
    token.iter().position(|&byte| byte == 0).map_or(token, |end| &token[..end.max(1)])
}

/// C's `scanf` also takes hexadecimal, and an exponent without digits.
fn c_number(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?.to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let Some(hexadecimal) = unsigned.strip_prefix("0x") else {
        return number(token).or_else(|| {
            text.trim_end_matches(['+', '-'])
                .ends_with('e')
                .then(|| number(format!("{text}0").as_bytes()))?
        });
    };
    let (digits, exponent) = hexadecimal.split_once('p').unwrap_or((hexadecimal, ""));
    let exponent: i32 =
        if ["", "+", "-"].contains(&exponent) { 0 } else { exponent.parse().ok()? };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let value = u128::from_str_radix(&format!("{whole}{fraction}"), 16)
        .ok()
        .filter(|_| !digits.contains('+'))?;
    let size = value as f64 * 2f64.powi(exponent.saturating_sub(4 * fraction.len() as i32));
    Some(if text.starts_with('-') { -size } else { size }).filter(|value| value.is_finite())
}
