//! Makes a failing input small, without ever making it invalid.
//!
//! Other inputs of the same generator show the `format`, the `meaning` of each token, and the
//! `invariants` that valid input has. Each `edit` keeps the format true, one that breaks an invariant is
//! dropped unseen, and an [`Oracle`] says which of the rest still fails. No program runs here.

mod cut;
mod edit;
mod format;
mod graph;
mod hidden_count;
mod infer;
mod invariants;
mod meaning;
mod simplify;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use anyhow::Result;

use edit::Edit;
use format::{Extent, Input, Repeat, Test};
use invariants::Invariant;
use meaning::Meaning;
use simplify::size;

/// How many restarts are tried when no edit helps any more. Each costs one run.
const RESTARTS: usize = 80;
/// The tokens of an input that is worth restarts. Fewer read at a glance, and a bug that needs
/// more is not hit by chance.
const WORTH_RESTARTS: std::ops::Range<usize> = 7..500;
/// A restart takes a sample of fewer tokens and cuts it at most so often, which keeps it quick.
const MOST_RESTART_TOKENS: usize = 5000;
const MOST_RESTART_CUTS: usize = 100;

/// Numbered inputs, made one by one as they are asked for.
pub(super) type Candidates<'c> = &'c mut (dyn Iterator<Item = (usize, String)> + Send);

pub(super) trait Oracle: Sync {
    /// The number of the first candidate that fails as the original did.
    fn first_failing(&self, candidates: Candidates) -> Result<Option<usize>>;
    /// Whether the time is up.
    fn is_over(&self) -> bool;
    /// Whether it refuses every invalid input, so that no invariant needs to be kept.
    fn validates(&self) -> bool;
}

type Pass<'a> = fn(&Meaning<'a>, &Input<'a>) -> Vec<Edit<'a>>;

/// Offers `oracle` ever smaller forms of `failing`. Returns whether the format was understood.
pub(super) fn shrink(failing: &str, samples: &[String], oracle: &impl Oracle) -> Result<bool> {
    let texts: Vec<&str> =
        [failing].into_iter().chain(samples.iter().map(String::as_str)).collect();
    let (lines, format) = infer::lines_and_format(&texts);
    let inputs: Vec<Input> = lines.iter().filter_map(|lines| format.read(lines)).collect();
    let tests: Vec<&Test> = inputs.iter().flatten().collect();
    let meaning = Meaning::learn(format, &tests);
    let is_understood = !hidden_count::has_hidden_count(&meaning, &tests);
    let mut shrinker = Shrinker {
        meaning: &meaning,
        invariants: invariants::learn(&meaning, &tests),
        oracle,
        line_end: if failing.contains("\r\n") { "\r\n" } else { "\n" },
        best: inputs[0].clone(),
        passing: HashSet::new(),
    };

    if is_understood {
        shrinker.descend()?;
        while shrinker.restart(&tests)? {
            shrinker.descend()?;
        }
    } else {
        shrinker.sweep(edit::fewer_tests)?;
        shrinker.sweep(edit::word_changes)?;
    }
    if oracle.validates() {
        shrinker.invariants.clear();
        shrinker.descend()?;
    }
    Ok(is_understood)
}

/// How much of an input its format explains. The best comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Little,
    /// Tests up to the end, which many a list of numbers can be read as by chance.
    UncountedTests,
    NumbersOfLines,
    EveryLength,
}

/// That of the simplest format for `input` and the `samples`.
pub(super) fn fit(input: &str, samples: &[String]) -> Fit {
    let texts: Vec<&str> = [input].into_iter().chain(samples.iter().map(String::as_str)).collect();
    let (_, format) = infer::lines_and_format(&texts);
    if format.blocks.iter().any(|block| block.rows == Extent::Open) {
        Fit::Little
    } else if matches!(format.repeat, Repeat::ToTheEnd | Repeat::Until(_)) {
        Fit::UncountedTests
    } else if format.blocks.iter().any(|block| matches!(block.cols, Extent::Open | Extent::Ragged))
    {
        Fit::NumbersOfLines
    } else {
        Fit::EveryLength
    }
}

struct Shrinker<'m, 'a, O> {
    meaning: &'m Meaning<'a>,
    invariants: Vec<Invariant<'m, 'a>>,
    oracle: &'m O,
    /// That of the failing input, since a validator may insist on it.
    line_end: &'static str,
    best: Input<'a>,
    /// The hashes of the inputs that did not fail.
    passing: HashSet<u64>,
}

impl<'a, O: Oracle> Shrinker<'_, 'a, O> {
    /// Edits until no edit helps. The slow, fine changes wait until nothing more can be cut.
    fn descend(&mut self) -> Result<()> {
        while self.sweep(edit::fewer_tests)?
            || (self.sweep(edit::cuts)? | self.sweep(edit::broad_changes)?)
            || self.sweep(edit::all_changes)?
        {}
        Ok(())
    }

    /// Goes once through the edits of `pass`. Returns whether any helped.
    fn sweep(&mut self, pass: Pass<'a>) -> Result<bool> {
        let (mut next, mut has_helped) = (0, false);
        while !self.oracle.is_over() {
            let edits = pass(self.meaning, &self.best);
            let make = |this: &Self, at: usize| edits[at].apply(this.meaning, &this.best);
            let Some(at) = self.adopt_first(next..edits.len(), make)? else { break };
            // The list is now another, but the same place in it holds edits about as large.
            (next, has_helped) = (at, true);
        }
        Ok(has_helped)
    }

    /// Where every single edit hides the bug, another input may still be far smaller. This cuts
    /// the samples down blindly, until they are smaller than the best, and tries those.
    fn restart(&mut self, tests: &[&Test<'a>]) -> Result<bool> {
        let tokens = |test: &Test| test.iter().flatten().map(Vec::len).sum::<usize>();
        let goal: usize = self.best.iter().map(tokens).sum();
        let sources: Vec<_> =
            tests.iter().filter(|test| tokens(test) < MOST_RESTART_TOKENS).collect();
        if !WORTH_RESTARTS.contains(&goal) || sources.is_empty() {
            return Ok(false);
        }
        let make = |this: &Self, attempt: usize| {
            let mut input = vec![(*sources[attempt % sources.len()]).clone()];
            for step in 0..MOST_RESTART_CUTS {
                if tokens(&input[0]) < goal {
                    return Some(input);
                }
                let edits = edit::cuts(this.meaning, &input);
                // The large edits come first, and the lower of two draws favours them.
                let draw = |which| hash((goal, attempt, step, which)) as usize % edits.len().max(1);
                let cut = edits.get(draw(0).min(draw(1)))?.apply(this.meaning, &input);
                input = cut.filter(|cut| this.keeps_invariants(cut)).unwrap_or(input);
            }
            None
        };
        Ok(self.adopt_first(0..RESTARTS, make)?.is_some())
    }

    fn keeps_invariants(&self, input: &Input<'a>) -> bool {
        input.iter().all(|test| self.invariants.iter().all(|invariant| invariant(test)))
    }

    /// Makes the best the first of the inputs `make(number)` that is smaller, valid and fails.
    fn adopt_first(
        &mut self,
        numbers: std::ops::Range<usize>,
        make: impl Fn(&Self, usize) -> Option<Input<'a>> + Sync,
    ) -> Result<Option<usize>> {
        let limit = size(self.meaning, &self.best);
        let mut offered = BTreeMap::new();
        let mut candidates = numbers.take_while(|_| !self.oracle.is_over()).filter_map(|number| {
            let input = make(self, number)?;
            let key = hash(&input);
            let is_new = !self.passing.contains(&key) && !offered.contains_key(&key);
            (is_new && size(self.meaning, &input) < limit && self.keeps_invariants(&input)).then(
                || {
                    offered.insert(key, number);
                    (number, self.meaning.format.print(&input).replace('\n', self.line_end))
                },
            )
        });
        let found = self.oracle.first_failing(&mut candidates)?;
        // How far the oracle looked past the failure depends on its threads, so that is forgotten.
        offered.retain(|_, number| found.is_none_or(|found| *number < found));
        self.passing.extend(offered.into_keys());
        if let Some(input) = found.and_then(|number| make(self, number)) {
            self.best = input;
        }
        Ok(found)
    }
}

/// The same on every run, unlike a hash map's.
pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
