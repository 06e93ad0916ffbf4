//! What a checker's score means. Only full marks are AC, and they must be known.

use std::fs::File;
use std::path::Path;

use super::token::number;
use crate::group::Mark;
use crate::run::capture::both_ends;
use crate::text::crop;
use crate::verdict::{Ruling, Verdict};

/// A share such as 100 / 3 is printed rounded.
const ROUNDING: f64 = 1e-5;

/// What a package says of the scores on one case.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Scale {
    /// Full marks are what the checker gives the answer.
    #[default]
    Unknown,
    OutOf(f64),
    /// Points are a part of 1, and `_pc(n)` is a percentage.
    Lemon,
    /// Both are a part of 1, or above 1 a percentage.
    Hydro,
    /// Points are a part of 1, rounded to a whole percentage.
    Uoj,
    /// The score counts as it is, and not as a share. It holds the best one, if that is stated.
    Points(Option<f64>),
    /// Likewise, but a lower score is better.
    Cost(Option<f64>),
    /// The case earns nothing, so an accepted output is AC whatever its score.
    Ignored,
}

impl Scale {
    pub(crate) fn lacks_full_marks(self) -> bool {
        matches!(self, Self::Unknown | Self::Points(None) | Self::Cost(None))
    }

    /// Fills in the full marks, if it lacks them.
    pub(crate) fn or_full_marks(self, best: f64) -> Self {
        match self {
            Self::Unknown => Self::OutOf(best),
            Self::Points(None) => Self::Points(Some(best)),
            Self::Cost(None) => Self::Cost(Some(best)),
            stated => stated,
        }
    }

    /// The ruling on an output with this score. `said` is what else the checker had to say.
    pub(super) fn rate(self, score: f64, said: &str) -> Ruling {
        let slack = |best: f64| if best.fract() == 0.0 { 0.0 } else { ROUNDING * best.abs() };
        let short = |best: f64| (best * 1e6).round() / 1e6;
        let verdict_if = |is_full| if is_full { Verdict::Accepted } else { Verdict::WrongAnswer };
        let (verdict, scale) = match self {
            Self::Hydro if score > 1.0 => return Self::OutOf(100.0).rate(score, said),
            Self::Lemon | Self::Hydro => return Self::OutOf(1.0).rate(score, said),
            Self::Uoj => return Self::OutOf(100.0).rate((score * 100.0).round(), said),
            Self::Ignored => (Verdict::Accepted, ", which does not count".to_owned()),
            Self::OutOf(best) | Self::Points(Some(best)) => {
                (verdict_if(score >= best - slack(best)), format!(" of {}", short(best)))
            }
            Self::Cost(Some(best)) => {
                (verdict_if(score <= best + slack(best)), format!("; the best is {}", short(best)))
            }
            Self::Unknown | Self::Points(None) if score <= 0.0 => {
                (Verdict::WrongAnswer, String::new())
            }
            Self::Unknown | Self::Points(None) | Self::Cost(None) => {
                (Verdict::Fail, FULL_MARKS_UNKNOWN.to_owned())
            }
        };
        let is_full = verdict == Verdict::Accepted;
        let partial = match self {
            Self::Points(_) | Self::Cost(_) => Some(Mark::Points { earned: score, is_full }),
            Self::OutOf(best) if !is_full && score > 0.0 => Some(Mark::Share(score / best)),
            _ => None,
        };
        let message = format!("score {score}{scale}\n{said}");
        Ruling { score: Some(score), partial, ..verdict.because(message.trim_end()) }
    }

    /// Rates `ruling` again, now that the checker is known to give the answer the score `best`.
    /// `is_answer` tells whether the output is the same as the answer.
    pub(crate) fn rate_by_answer(self, ruling: Ruling, best: f64, is_answer: bool) -> Ruling {
        let Some(score) = ruling.score else { return ruling };
        let said = ruling.message.split_once('\n').map_or("", |(_, said)| said);
        if best > 0.0 || is_answer || self == Self::Cost(None) {
            self.or_full_marks(best).rate(score, said)
        } else if score >= best {
            // Many checkers give 0 to whatever they cannot read, such as an empty answer.
            let message = format!("score {score}{FULL_MARKS_UNKNOWN}\n{said}");
            Ruling { verdict: Verdict::Fail, message: message.trim_end().to_owned(), ..ruling }
        } else {
            ruling
        }
    }
}

const FULL_MARKS_UNKNOWN: &str = ", but full marks are unknown; --full-marks states them";

/// The ruling for testlib's `_pc(n)`. Only its line tells: the exit status is `n`, which may be 0.
pub(super) fn partially_correct(stderr: &str, scale: Scale, said: &str) -> Option<Ruling> {
    const START: &str = "partially correct (";
    let is_verdict = |line: &&str| !line.starts_with("ok ") && !line.starts_with("FAIL ");
    let mut lines = stderr.lines().rev().filter(is_verdict);
    let line = lines.find_map(|line| Some(&line[line.find(START)?..]))?;
    let code = line[START.len()..].split(')').next().and_then(|code| number(code.as_bytes()));
    let share = match (scale, code) {
        (Scale::Hydro, Some(part @ ..=1.0)) => Some(part),
        (Scale::Lemon | Scale::Hydro, Some(percent)) => Some(percent / 100.0),
        _ => None,
    };
    let message = if said.starts_with(line) { said.to_owned() } else { format!("{line}\n{said}") };
    let partial = share.map(|share| Mark::Share(share.clamp(0.0, 1.0)));
    Some(Ruling { partial, ..Verdict::WrongAnswer.because(message) })
}

/// The ruling for the score that testlib's `quitp` printed.
pub(super) fn of_testlib(stderr: &str, scale: Scale, said: &str) -> Option<Ruling> {
    let line = stderr.lines().rev().find_map(|line| line.strip_prefix("points "))?;
    let points = number(line.split(' ').next()?.as_bytes())?;
    // Many judges take such points for a part of the case's score.
    let is_fraction = scale == Scale::Unknown && 0.0 < points && points < 1.0;
    Some(if is_fraction { Scale::OutOf(1.0) } else { scale }.rate(points, said))
}

/// The number in a file that a checker may have written. An error says what it did wrong.
pub(super) fn in_file(path: &Path) -> Result<Option<f64>, String> {
    if !path.exists() {
        return Ok(None);
    }
    let name = path.file_name().unwrap_or_default().display();
    let text = File::open(path).map(both_ends).unwrap_or_default();
    let wrong = || format!("wrote `{}` to {name}, which is not a number", crop(&text, 40));
    number(text.trim().as_bytes()).map(Some).ok_or_else(wrong)
}

/// The ruling for the score that a Kattis validator left in `feedback`, if it left one.
pub(super) fn of_kattis(
    feedback: &Path,
    scale: Scale,
    said: &str,
) -> Result<Option<Ruling>, String> {
    let score = in_file(&feedback.join("score.txt"))?;
    let multiplier = in_file(&feedback.join("score_multiplier.txt"))?;
    match (score, multiplier) {
        (None, None) => Ok(None),
        (Some(score), None) => Ok(Some(scale.rate(score, said))),
        (None, Some(part @ 0.0..=1.0)) => {
            let message = format!("score multiplier {part}\n{said}").trim_end().to_owned();
            Ok(Some(match part == 1.0 || scale == Scale::Ignored {
                true => Verdict::Accepted.because(message),
                false => Ruling {
                    partial: Some(Mark::Share(part)),
                    ..Verdict::WrongAnswer.because(message)
                },
            }))
        }
        (None, Some(part)) => Err(format!("gave the score multiplier {part}, not one from 0 to 1")),
        (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt".to_owned()),
    }
}
