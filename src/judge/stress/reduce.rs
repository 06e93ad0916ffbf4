//! Runs the programs for the shrinker: it gathers the samples, and tries each smaller input.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::schedule::LEAST_SIZE;
use super::shrink::{self, Candidates, Oracle};
use super::trial::write_input;
use super::{Arguments, Failure, Programs, Schedule, given, lock};
use crate::interrupt;
use crate::run::{Pool, Runner};
use crate::verdict::Verdict;

const SAMPLES: u64 = 48;
/// So many samples are also given to the brute force.
const ANSWERED_SAMPLES: u64 = 12;
const LARGEST_SAMPLE_SIZE: u64 = 20;
/// The most bytes of an input that is shrunk, and of all samples together.
const MOST_BYTES: usize = 16 << 20;
const MOST_SAMPLE_BYTES: usize = 8 << 20;
/// The parts of the time for shrinking after which sampling ends, and trials under a short limit.
const END_OF_SAMPLING: f64 = 1.0 / 3.0;
const END_OF_SHORT_TRIALS: f64 = 2.0 / 3.0;
/// A smaller input must not be one that only just runs out of time, so its limit is this much longer.
const TIME_MARGIN: f64 = 1.5;
/// But each step towards an endless loop would then take that long, so this limit is tried first.
const SHORT_LIMIT: Duration = Duration::from_millis(250);

/// How a program says that there is no solution. Many statements promise that there is one, so a
/// smaller input may get such an answer only if one of the generator's own did.
const NO_SOLUTION: [&str; 9] =
    ["", "-1", "no", "none", "impossible", "inf", "1000000000", "1061109567", "2147483647"];

/// Where a failing input comes from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Generator,
    User,
}

pub(super) struct Reduced {
    pub(super) failure: Failure,
    /// What the user should know about the result.
    pub(super) notes: Vec<&'static str>,
}

/// Shrinks `original`. `on_step` hears of each smaller input.
pub(super) fn reduce(
    programs: &Programs,
    schedule: &Schedule,
    original: &Failure,
    origin: Origin,
    time: Duration,
    pool: &mut Pool,
    on_step: &(dyn Fn(&Failure) + Sync),
) -> Result<Reduced> {
    let started = Instant::now();
    let mut notes = Vec::new();
    let unshrunk = |notes| Ok(Reduced { failure: original.clone(), notes });
    let text = match str::from_utf8(&original.input) {
        _ if time.is_zero() => return unshrunk(notes),
        Ok(text) if text.len() <= MOST_BYTES => text,
        _ => return unshrunk(vec!["only text of up to 16 MiB is shrunk"]),
    };
    let end_of_sampling = started + time.mul_f64(END_OF_SAMPLING);
    let (samples, mut answers) = match programs.generator {
        Some(_) => gather(programs, schedule, end_of_sampling, pool)?,
        None => Default::default(),
    };
    let (text, samples) = match origin {
        Origin::Generator => (text, samples),
        Origin::User => given::with_samples(text, samples, &programs.plan.suite, end_of_sampling),
    };
    if let Some(answer) = &original.answer {
        // In an input of many tests, any line may start the answer to the one that stays.
        let lines = answer.trim_ascii().split(|&byte| byte == b'\n');
        answers.extend(lines.map(first_word));
    }

    for (index, scaled) in limits_to_shrink_with(programs, original).iter().enumerate() {
        if index > 0 && (started.elapsed() >= time || interrupt::requested()) {
            break;
        }
        let is_shortened = scaled.time_factor < 1.0;
        let trials = Trials {
            programs: scaled,
            pool: Mutex::new(pool),
            answers: &answers,
            deadline: started + if is_shortened { time.mul_f64(END_OF_SHORT_TRIALS) } else { time },
            best: Mutex::new(original.clone()),
            on_step,
        };
        let is_understood = shrink::shrink(text, &samples, &trials)?;
        let (is_over, best) = (trials.is_over(), lock(&trials.best).clone());
        if !is_understood && programs.validator.is_none() && index == 0 {
            notes.push("the input's format was not understood, so no lines were removed; a --validator would allow that");
        }
        // What is shown and saved comes from one last run, under the real limits.
        let input = write_input(pool.runner(), &best.input)?;
        let last = programs.examine(pool.runner(), &input)?.failure;
        if let Some(failure) = last.filter(|last| fails_alike(original, last)) {
            if is_over {
                notes.push("shrinking stopped early; --shrink-time SECONDS gives it more time");
            }
            return Ok(Reduced { failure, notes });
        }
    }
    notes.push(match original.ruling.verdict {
        Verdict::TimeLimit => "no smaller input was found that breaks the time limit too",
        _ => "the failure does not happen every time, so it was not shrunk; look for uninitialised memory or random numbers",
    });
    unshrunk(notes)
}

fn limits_to_shrink_with<'a>(programs: &Programs<'a>, original: &Failure) -> Vec<Programs<'a>> {
    if original.ruling.verdict != Verdict::TimeLimit {
        return vec![programs.clone()];
    }
    let scaled = |time_factor| Programs { time_factor, ..programs.clone() };
    let shortened = SHORT_LIMIT.div_duration_f64(programs.limits().cpu);
    (shortened < 1.0).then_some(shortened).into_iter().chain([TIME_MARGIN]).map(scaled).collect()
}

/// Other inputs of the generator, and the first words of some of their answers.
fn gather(
    programs: &Programs,
    schedule: &Schedule,
    deadline: Instant,
    pool: &mut Pool,
) -> Result<(Vec<String>, BTreeSet<String>)> {
    let (samples, bytes) = (Mutex::new(BTreeMap::new()), AtomicUsize::new(0));
    let numbers = (0..SAMPLES).take_while(|_| {
        Instant::now() < deadline
            && !interrupt::requested()
            && bytes.load(Relaxed) <= MOST_SAMPLE_BYTES
    });
    pool.first(numbers, |runner, number| {
        let size = LEAST_SIZE + number * (LARGEST_SAMPLE_SIZE - LEAST_SIZE) / (SAMPLES - 1);
        let arguments =
            Arguments { size: size.min(schedule.max_size), ..schedule.arguments(number) };
        let Ok(input) = programs.generate(runner, arguments)? else { return Ok(None) };
        let Ok(text) = fs::read_to_string(&input) else { return Ok(None) };
        let mut word = None;
        if number < ANSWERED_SAMPLES
            && programs.brute.is_some()
            && let Ok(answer) = programs.answer(runner, &input)?
        {
            word = Some(first_word(&fs_err::read(answer)?));
        }
        bytes.fetch_add(text.len(), Relaxed);
        lock(&samples).insert(number, (text, word));
        Ok(None::<()>)
    })?;
    // More threads may have made more samples. The first ones that fit are always the same.
    let (mut texts, mut answers, mut bytes) = (Vec::new(), BTreeSet::new(), 0);
    for (text, word) in std::mem::take(&mut *lock(&samples)).into_values() {
        bytes += text.len();
        if bytes <= MOST_SAMPLE_BYTES {
            texts.push(text);
            answers.extend(word);
        }
    }
    Ok((texts, answers))
}

fn first_word(answer: &[u8]) -> String {
    String::from_utf8_lossy(answer).split_whitespace().next().unwrap_or_default().to_lowercase()
}

/// A crash with another exit status or signal is another bug.
fn fails_alike(original: &Failure, other: &Failure) -> bool {
    let (ours, theirs) = (&original.ruling, &other.ruling);
    ours.verdict == theirs.verdict
        && (ours.verdict != Verdict::RuntimeError
            || ours.message.lines().next() == theirs.message.lines().next())
}

struct Trials<'a> {
    programs: &'a Programs<'a>,
    pool: Mutex<&'a mut Pool>,
    /// The first words of the answers to the generator's own inputs.
    answers: &'a BTreeSet<String>,
    deadline: Instant,
    best: Mutex<Failure>,
    on_step: &'a (dyn Fn(&Failure) + Sync),
}

impl Trials<'_> {
    fn try_input(&self, runner: &mut Runner, text: &str) -> Result<Option<Failure>> {
        let input = write_input(runner, text.as_bytes())?;
        let Ok(answer) = self.programs.answer(runner, &input)? else { return Ok(None) };
        if self.programs.brute.is_some() && !self.validates() {
            let word = first_word(&fs_err::read(&answer)?);
            if NO_SOLUTION.contains(&word.as_str()) && !self.answers.contains(&word) {
                return Ok(None);
            }
        }
        let failure = self.programs.judge(runner, &input, &answer)?.failure;
        Ok(failure.filter(|failure| fails_alike(&lock(&self.best), failure)))
    }
}

impl Oracle for Trials<'_> {
    fn first_failing(&self, candidates: Candidates) -> Result<Option<usize>> {
        let found = lock(&self.pool).first(candidates, |runner, (number, text)| {
            Ok(self.try_input(runner, &text)?.map(|failure| (number, failure)))
        })?;
        Ok(found.map(|(number, failure)| {
            (self.on_step)(&failure);
            *lock(&self.best) = failure;
            number
        }))
    }

    fn is_over(&self) -> bool {
        Instant::now() >= self.deadline || interrupt::requested()
    }

    fn validates(&self) -> bool {
        self.programs.validator.is_some()
    }
}
