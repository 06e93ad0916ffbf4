//! Finds samples for an input that the user has given. One input seldom shows its own format.

use std::time::Instant;

use super::shrink::{Fit, fit};
use crate::cases::Suite;
use crate::interrupt;
use crate::text;

const MOST_CASES: usize = 48;
const MOST_CASE_BYTES: u64 = 100_000;
const MOST_LAST_TESTS: usize = 8;

/// `input`, perhaps without the empty lines at its end, and the samples that explain it best.
/// Those are the `generated` ones, or the problem's cases, or the input's own last tests.
pub(super) fn with_samples<'a>(
    input: &'a str,
    generated: Vec<String>,
    suite: &Suite,
    deadline: Instant,
) -> (&'a str, Vec<String>) {
    let mut forms = vec![without_empty_end(input), input];
    forms.dedup();
    let known = [generated, small_cases(suite)].into_iter().filter(|samples| !samples.is_empty());
    let last_tests = possible_last_tests(forms[0]).map(|test| vec![test]);
    // A guess that explains nothing would only mislead the shrinker.
    let mut best = (Fit::Little, (input, known.clone().next().unwrap_or_default()));
    for samples in known.chain(last_tests).chain([Vec::new()]) {
        for &form in &forms {
            let fit = fit(form, &samples);
            if fit == Fit::EveryLength {
                return (form, samples);
            } else if fit > best.0 {
                best = (fit, (form, samples.clone()));
            }
        }
        if Instant::now() >= deadline || interrupt::requested() {
            break;
        }
    }
    best.1
}

fn small_cases(suite: &Suite) -> Vec<String> {
    let inputs = suite.cases.iter().map(|case| &case.input);
    let small = inputs.filter(|file| file.metadata().is_ok_and(|it| it.len() <= MOST_CASE_BYTES));
    let texts = small.flat_map(|file| text::read(file)).take(MOST_CASES);
    texts.map(|text| without_empty_end(&text).to_owned()).collect()
}

/// The format is learned from the first test of each sample, and that of a large input is often
/// a trivial one. So these are guesses at inputs that hold only its last tests.
fn possible_last_tests(input: &str) -> impl Iterator<Item = String> {
    let lines: Vec<_> = input.lines().collect();
    let count: usize = lines.first().and_then(|line| line.trim().parse().ok()).unwrap_or(0);
    let usual_length = lines.len().saturating_sub(1).checked_div(count).unwrap_or(0);
    let is_regular = usual_length > 0 && usual_length * count + 1 == lines.len();
    // Each guess is a number of tests, and the number of their lines.
    let regular = (1..=MOST_LAST_TESTS).filter(move |_| is_regular);
    let regular = regular.map(move |tests| (tests, tests * usual_length));
    let lengths = move |tests| (2 * tests..=(tests + 2) * usual_length).map(move |it| (tests, it));
    let of_any_length = (1..=3).flat_map(lengths);
    regular.chain(of_any_length).filter_map(move |(tests, length)| {
        let start = lines.len().checked_sub(length).filter(|&start| start > 1)?;
        let width = |line: &str| line.split_whitespace().count();
        let is_header = width(lines[start]) == width(lines[1]);
        is_header.then(|| format!("{tests}\n{}\n", lines[start..].join("\n")))
    })
}

fn without_empty_end(text: &str) -> &str {
    let end = text.trim_end().len();
    text[end..].find('\n').map_or(text, |length| &text[..=end + length])
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn many_tests_have_a_format_even_if_the_first_is_trivial() {
        let tests: [fn(usize, usize) -> String; 5] = [
            |n, _| format!("{n}\n{}\n", "7 ".repeat(n)),
            |n, _| format!("{n}\r\n{}\r\n", "1".repeat(n)),
            |n, m| format!("{n} {m}\n{}", format!("{}\n", ".".repeat(m)).repeat(n)),
            |n, _| format!("{n}\n{}", "2\n".repeat(n)),
            |n, m| format!("{n} {m}\n{}", "1 1\n".repeat(m)),
        ];
        for test in tests {
            let all: String = (0..9).map(|at| test(at % 5 + 1, at % 7 + 1)).collect();
            let input = format!("9\n{all}\n\n");
            let deadline = Instant::now() + Duration::from_secs(600);
            let (form, samples) = with_samples(&input, Vec::new(), &Suite::default(), deadline);
            assert_eq!(fit(form, &samples), Fit::EveryLength, "{input}");
        }
    }
}
