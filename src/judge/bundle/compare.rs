//! Tells a fault of the bundling from one that the source has too.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;

use crate::cases::Case;
use crate::judging::{Jury, OUTPUT};
use crate::program::Program;
use crate::run::Runner;
use crate::verdict::Verdict;

/// A solution may use chance, so a difference counts only if it comes so many times.
const ROUNDS: usize = 4;

/// All that a judge sees of a run.
#[derive(PartialEq)]
enum Behaviour {
    /// Which limit comes first, and what was printed until then, is a matter of chance.
    BrokeALimit,
    /// With the hash of what it printed.
    Ended(Verdict, u64),
}

pub(super) struct Comparison<'a> {
    pub jury: &'a Jury,
    pub bundle: &'a Program,
    pub source: &'a Program,
}

impl Comparison<'_> {
    /// Whether the source does something else than the bundle, which has got `verdict` on `case`.
    pub fn differs(&self, runner: &mut Runner, case: &Case, verdict: Verdict) -> Result<bool> {
        let of_source = self.behaviour(runner, self.source, case)?;
        if of_source == Behaviour::BrokeALimit && is_limit(verdict) {
            return Ok(false);
        }
        for _ in 0..ROUNDS {
            let is_alike = self.behaviour(runner, self.bundle, case)? == of_source;
            if is_alike || self.behaviour(runner, self.source, case)? != of_source {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn behaviour(&self, runner: &mut Runner, program: &Program, case: &Case) -> Result<Behaviour> {
        let result = self.jury.judge(runner, program, case)?;
        if is_limit(result.ruling.verdict) {
            return Ok(Behaviour::BrokeALimit);
        }
        let mut hasher = DefaultHasher::new();
        // An interactor that could not start has left no file.
        std::fs::read(runner.file(OUTPUT)).ok().hash(&mut hasher);
        Ok(Behaviour::Ended(result.ruling.verdict, hasher.finish()))
    }
}

fn is_limit(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
}
