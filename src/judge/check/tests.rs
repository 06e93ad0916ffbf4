//! The streaming comparer and its explanations, against definitions that are slow and obvious.

use std::fs;
use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Comparison;
use super::line_ends::copy_with_lf;
use super::stream::is_space;
use crate::failure::diff;
use crate::settings::{Mode, Settings};

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| is_space(byte)).filter(|token| !token.is_empty()).collect()
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    fn trim(text: &[u8]) -> &[u8] {
        &text[..text.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)]
    }
    trim(text).split(|&byte| byte == b'\n').map(trim).collect()
}

/// The lines without their CRs at the end, and without the empty ones at the end.
fn text_lines(text: &[u8]) -> Vec<&[u8]> {
    fn trim(line: &[u8]) -> &[u8] {
        line.strip_suffix(b"\r").map_or(line, trim)
    }
    let mut lines: Vec<_> = text.split(|&byte| byte == b'\n').map(trim).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn words(text: &[u8]) -> Vec<Vec<&[u8]>> {
    lines(text).into_iter().map(tokens).collect()
}

fn obviously_equal(mode: Mode, answer: &[u8], output: &[u8]) -> bool {
    match mode {
        Mode::Exact => answer == output,
        Mode::Lines => lines(answer) == lines(output),
        Mode::Text => text_lines(answer) == text_lines(output),
        Mode::Words => words(answer) == words(output),
        Mode::Tokens => tokens(answer) == tokens(output),
    }
}

/// Hands out a few bytes at a time, so that every token and gap meets the end of a buffer.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// Two texts that mostly agree, since unrelated ones differ at once.
fn similar_texts() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let short = ["", " ", "\n", "\n", "\r\n", " \n", "\t", "\x0b", "1", "2", "a", "迷", "宫"]
        .map(|text| text.as_bytes().to_vec());
    let pieces = [
        &short[..],
        &short,
        &[vec![0xFF], vec![0x80], "迷".repeat(30).into(), vec![b'7'; 4095], vec![b'7'; 4096]],
    ]
    .concat();
    let piece = || prop::sample::select(pieces.clone());
    prop::collection::vec((piece(), prop::option::weighted(0.15, piece())), 0..12).prop_map(
        |pairs| {
            let output = pairs
                .iter()
                .flat_map(|(kept, changed)| changed.as_ref().unwrap_or(kept).clone())
                .collect();
            (pairs.into_iter().flat_map(|(kept, _)| kept).collect(), output)
        },
    )
}

fn within(tolerance: f64) -> Comparison {
    Comparison::of(&Settings { float_tolerance: Some(tolerance), ..Settings::default() })
}

fn modes() -> impl Strategy<Value = Mode> {
    prop::sample::select(vec![Mode::Exact, Mode::Text, Mode::Lines, Mode::Words, Mode::Tokens])
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn agrees_with_the_definition(
    mode: Mode,
    answer: &[u8],
    output: &[u8],
    steps: (usize, usize),
) -> bool {
    let mismatch = Comparison::new(mode, None)
        .first_mismatch(Trickle(answer, steps.0), Trickle(output, steps.1));
    mismatch.unwrap().is_none() == obviously_equal(mode, answer, output)
}

#[test]
fn every_pair_of_tiny_texts_is_compared_by_the_definition() {
    let texts: Vec<Vec<u8>> = (0..=4)
        .flat_map(|length| {
            (0..3usize.pow(length))
                .map(move |code| (0..length).map(|at| b"a \n"[code / 3usize.pow(at) % 3]).collect())
        })
        .collect();
    for mode in [Mode::Exact, Mode::Lines, Mode::Tokens] {
        for (answer, output) in
            texts.iter().flat_map(|answer| texts.iter().map(move |output| (answer, output)))
        {
            assert!(
                agrees_with_the_definition(mode, answer, output, (9, 9)),
                "{mode:?} {answer:?} {output:?}"
            );
        }
    }
}

#[test]
fn longer_texts_are_compared_by_the_definition_however_they_arrive() {
    let step = || prop::sample::select(vec![1, 2, 7, 4096, 1 << 20]);
    proptest!(seeded(3000), |(texts in similar_texts(), mode in modes(), steps in (step(), step()))| {
        prop_assert!(agrees_with_the_definition(mode, &texts.0, &texts.1, steps));
    });
}

#[test]
fn every_difference_is_placed_rightly_and_fits_a_screen() {
    let folder = tempfile::tempdir().unwrap();
    let (answer_file, output_file) = (folder.path().join("answer"), folder.path().join("output"));
    proptest!(seeded(1500), |((answer, output) in similar_texts(), mode in modes())| {
        for (file, bytes) in [(&answer_file, &answer), (&output_file, &output)] {
            let _ = fs::remove_file(file);
            fs::write(file, bytes).unwrap();
        }
        let difference = Comparison::new(mode, None).difference(&answer_file, &output_file).unwrap();
        prop_assert_eq!(difference.is_none(), obviously_equal(mode, &answer, &output));
        let Some(difference) = difference else { return Ok(()) };
        let drawn = diff::render(&difference, None);
        prop_assert!(drawn.lines().count() <= 22 && drawn.lines().all(|line| line.len() < 400), "{}", drawn);

        if let (Mode::Exact, Ok(answer), Ok(output @ [_, ..])) = (mode, str::from_utf8(&answer), str::from_utf8(&output).map(str::as_bytes)) {
            let pairs = answer.chars().zip(str::from_utf8(output).unwrap().chars());
            let same: String = pairs.take_while(|(left, right)| left == right).map(|(left, _)| left).collect();
            let line = same.split('\n').count();
            let column = same.rsplit('\n').next().unwrap().chars().count() + 1;
            let place = format!("line {line}, column {column}:");
            prop_assert!(difference.message.starts_with(&place), "{} is not at {}", difference.message, place);
        }
    });
}

fn passes(comparison: Comparison, answer: &str, output: &str) -> bool {
    comparison.first_mismatch(answer.as_bytes(), output.as_bytes()).unwrap().is_none()
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    let within = self::within(1e-6);
    for (answer, output) in [
        ("0.0", "9e-7"),
        ("1000000.0", "1000000.9"),
        ("0.5", "+.5"),
        ("2", "2.000"),
        ("0", "-0.00"),
        ("5", "4.9999999999"),
        ("-5", "-5.000001"),
        ("0", "1e-9"),
        ("1000000000", "1e9"),
        ("1000000007", "1.000000007E+9"),
        ("120", "1200e-1"),
    ] {
        assert!(passes(within, answer, output), "{answer} {output}");
    }
    for (answer, output) in [
        ("0.0", "2e-6"),
        ("1000000.0", "1000001.1"),
        ("0.5", "0.5x"),
        ("0.5", "0,5"),
        ("0.0", ""),
        ("2", "2.00001"),
        ("2", "-2"),
        ("0", "."),
        ("0", "e0"),
        ("1000000007", "1000000008.0"),
        ("1000000007", "1000000008."),
        ("1000000007", "1.000000008e9"),
        ("1000000007", "1e9"),
        ("9007199254740992", "9007199254740993"),
        ("2", "20"),
        ("YES", "yes"),
    ] {
        assert!(!passes(within, answer, output), "{answer} {output}");
    }
}

#[test]
fn a_tolerance_keeps_the_mode_that_was_asked_for() {
    assert!(passes(within(0.1), "1.0 2.0", "1.01\n2.01"));
    assert!(passes(Comparison::new(Mode::Lines, Some(0.1)), "1.0 2.0", "1.01 2.01 \n"));
    assert!(!passes(Comparison::new(Mode::Lines, Some(0.1)), "1.0 2.0", "1.01\n2.01"));
}

#[test]
fn letter_case_is_ignored_on_request_and_white_space_is_left_to_the_mode() {
    proptest!(seeded(500), |((answer, output) in similar_texts(), mode in modes())| {
        let settings = Settings { ignore_case: Some(true), ..Settings::default() };
        let comparison = Comparison::new(mode, None).with(&settings);
        let mismatch = comparison.first_mismatch(&answer[..], &output.to_ascii_uppercase()[..]);
        prop_assert_eq!(mismatch.unwrap().is_none(), obviously_equal(mode, &answer, &output));
    });
}

#[test]
fn where_programs_print_crlf_it_counts_as_lf_in_the_output_alone() {
    let exact = Comparison { output_may_have_crlf: true, ..Comparison::new(Mode::Exact, None) };
    for (answer, output) in [("1\n\n2 \n", "1\r\n\r\n2 \r\n"), ("1\r\n", "1\r\n")] {
        assert!(passes(exact, answer, output), "{answer:?} {output:?}");
    }
    for output in ["1\r", "1\r\r\n", "1 \r\n", "1\r\n\r\n", "1\r2\n", "1"] {
        assert!(!passes(exact, "1\n", output), "{output:?}");
    }
    assert!(!passes(exact, "1\r\n", "1\n"));
}

#[test]
fn only_a_cr_at_the_end_of_a_line_is_dropped_for_a_checker() {
    proptest!(seeded(500), |(text in "[a\r\n]{0,12}", step in 1..5usize)| {
        let lines: Vec<_> = text.split('\n').map(|line| line.trim_end_matches('\r')).collect();
        let mut copy = Vec::new();
        copy_with_lf(Trickle(text.as_bytes(), step), &mut copy).unwrap();
        prop_assert_eq!(copy, lines.join("\n").into_bytes());
    });
}

/// The expected results are those of problemtools' `default_validator`.
#[test]
fn kattis_flags_mean_what_they_mean_there() {
    let rows = [
        ("", "YES", "yes", true),
        ("case_sensitive", "YES", "yes", false),
        ("", "1\n", "1\r\n", true),
        ("space_change_sensitive", "1\n", "1", false),
        ("", "1", "1.0", false),
        ("", "1", "01", false),
        ("", "1", "1 2", false),
        ("", "a", "a\0b", true),
        ("float_tolerance 1e-6", "1", "1.0000001", true),
        ("float_tolerance 1e-6", "16", "0x10", true),
        ("float_tolerance 1e-6", "1", "1e+", true),
        ("float_tolerance 1e-6", "inf", "1e999", false),
        ("float_absolute_tolerance 0.1", "100", "101", false),
        ("float_relative_tolerance 0.1", "100", "101", true),
        ("float_relative_tolerance 0.1", "0", "0.01", false),
    ];
    for (flags, answer, output, is_right) in rows {
        let flags: Vec<String> = flags.split_whitespace().map(str::to_owned).collect();
        assert_eq!(
            passes(Comparison::kattis(&flags).unwrap(), answer, output),
            is_right,
            "{flags:?} {answer} {output}"
        );
    }
    assert!(Comparison::kattis(&["float_tolerance".to_owned()]).is_err());
    assert!(Comparison::kattis(&["case_insensitive".to_owned()]).is_err());
}
