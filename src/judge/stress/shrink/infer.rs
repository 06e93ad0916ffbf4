//! Finds the simplest format that fits every sample of a generator.
//!
//! One input is ambiguous: in `3 3`, either number may count the rows. Dozens of inputs rarely are.
//! The search adds one block at a time. A length that a header explains lowers the cost of a
//! format, and a length that nothing explains raises it.

use std::collections::BTreeSet;

use super::format::{
    Block, Extent, Format, LEAST_GRID_SIDE, Repeat, Spacing, Test, Token, header_fields,
};

/// Statements describe fewer parts than this, and the search is exponential in their number.
const MOST_BLOCKS: usize = 12;
/// The search may look at so many bytes, and at all samples so many times over. That takes a
/// fraction of a second and, unlike a clock, ends the same way every time.
const BUDGET_BYTES: usize = 1_000_000;
const BUDGET_PASSES: usize = 4;
/// Lines are keywords, and no rows of a map, if a small set of them comes so many times over.
const KEYWORD_REPEATS: usize = 4;
const MOST_KEYWORDS: usize = 15;

/// What each part adds to a format's cost. Only their order matters much: a header that explains a
/// length outweighs the block that holds it, and an unexplained length is the last resort.
mod cost {
    pub const BLOCK: i32 = 2;
    /// A length that a header's number gives, for the first time or once more.
    pub const NEW_COUNT: i32 = -4;
    pub const REPEATED_COUNT: i32 = -1;
    /// Rows up to the end, or rows of any lengths.
    pub const UNEXPLAINED: i32 = 6;
    /// Tests that no first line counts.
    pub const UNCOUNTED_TESTS: i32 = 2;
    /// A reading that is possible, but seldom meant. A count can still outweigh it.
    pub const UNLIKELY: i32 = 4;
    /// Breaks a tie in favour of the more usual reading.
    pub const LESS_USUAL: i32 = 1;
}

/// What is left when nothing else fits: any lines of any words.
const ANYTHING: Block =
    Block { rows: Extent::Open, cols: Extent::Ragged, spacing: Spacing::Spaces };

/// The lines of each input, and their format. White space at the ends of a line is padding, unless
/// the format is simpler with it, as for a map whose floor is made of spaces.
pub(super) fn lines_and_format<'a>(texts: &[&'a str]) -> (Vec<Vec<&'a str>>, Format<'a>) {
    let split = |clean: fn(&'a str) -> &'a str| -> Vec<Vec<&str>> {
        texts.iter().map(|text| text.lines().map(clean).collect()).collect()
    };
    let mut readings = vec![split(str::trim), split(|line| line)];
    readings.dedup();
    let mut readings: Vec<_> =
        readings.into_iter().map(|lines| (cheapest_format(&lines), lines)).collect();
    readings.sort_by_key(|&((cost, _), _)| cost);
    let ((_, format), lines) = readings.swap_remove(0);
    (lines, format)
}

fn cheapest_format<'a>(samples: &[Vec<&'a str>]) -> (i32, Format<'a>) {
    let size: usize = samples.iter().map(|lines| bytes(lines)).sum();
    let mut finder = FormatFinder {
        samples,
        best: (i32::MAX, Format { repeat: Repeat::Once, blocks: vec![ANYTHING] }),
        budget: 0,
    };
    for has_test_count in [false, true] {
        let is_count = |line: &&str| line.trim().parse::<usize>().is_ok();
        if has_test_count && !samples.iter().all(|lines| lines.first().is_some_and(is_count)) {
            break;
        }
        let mut readers: Vec<Reader> = samples
            .iter()
            .map(|lines| Reader { rest: &lines[usize::from(has_test_count)..], test: Test::new() })
            .collect();
        finder.budget = BUDGET_BYTES + BUDGET_PASSES * size;
        finder.extend(&mut Vec::new(), &mut readers, 0, has_test_count);
    }
    finder.best
}

fn bytes(lines: &[&str]) -> usize {
    lines.iter().map(|line| line.len() + 1).sum()
}

/// One sample, of which the first blocks have been read.
struct Reader<'s, 'a> {
    rest: &'s [&'a str],
    /// Only the headers are filled in.
    test: Test<'a>,
}

struct FormatFinder<'s, 'a> {
    samples: &'s [Vec<&'a str>],
    best: (i32, Format<'a>),
    /// How many more bytes may be looked at.
    budget: usize,
}

impl<'s, 'a> FormatFinder<'s, 'a> {
    fn extend(
        &mut self,
        blocks: &mut Vec<Block>,
        readers: &mut [Reader<'s, 'a>],
        cost: i32,
        has_test_count: bool,
    ) {
        self.try_ending(blocks, cost, has_test_count);
        let is_read = readers.iter().all(|reader| reader.rest.is_empty());
        if is_read || blocks.len() == MOST_BLOCKS || self.budget == 0 {
            return;
        }
        let counts = counts(blocks, readers);
        let mut heights = counts.clone();
        heights.extend(fixed_height(readers));
        heights.push(Extent::Fixed(1));
        // After counted lines, "all the rest" would make up for any wrong count.
        let has_list = blocks.iter().any(|block| block.rows.field().is_some());
        heights.extend((!has_test_count && !has_list).then_some(Extent::Open));
        let mut options: Vec<_> = heights
            .into_iter()
            .filter_map(|rows| self.cheapest_block(rows, &counts, blocks, readers))
            .collect();
        options.sort_by_key(|&(cost, _)| cost);

        for (added, block) in options {
            let mut next: Vec<_> = readers.iter().map(|reader| reader.after(&block)).collect();
            blocks.push(block);
            self.extend(blocks, &mut next, cost + added, has_test_count);
            blocks.pop();
        }
    }

    /// Keeps `blocks` if they make a whole test, and the cheapest so far.
    fn try_ending(&mut self, blocks: &[Block], cost: i32, has_test_count: bool) {
        let mut endings = vec![(0, if has_test_count { Repeat::Counted } else { Repeat::Once })];
        // Without a header, any list would pass for a run of one-line tests.
        let is_counted = |block: &Block| block.rows.field().or(block.cols.field()).is_some();
        if !has_test_count && blocks.iter().any(is_counted) {
            endings.extend(
                self.samples[0].last().map(|&last| (cost::UNCOUNTED_TESTS, Repeat::Until(last))),
            );
            endings.push((cost::UNCOUNTED_TESTS, Repeat::ToTheEnd));
        }
        for (added, repeat) in endings {
            let format = Format { repeat, blocks: blocks.to_vec() };
            // The later samples are usually the small ones, which are quick to refute.
            if cost + added < self.best.0
                && !blocks.is_empty()
                && self.samples.iter().rev().all(|lines| format.read(lines).is_some())
            {
                self.best = (cost + added, format);
            }
        }
    }

    /// The best reading of the next `rows` lines of every sample, with its cost.
    fn cheapest_block(
        &mut self,
        rows: Extent,
        counts: &[Extent],
        blocks: &[Block],
        readers: &[Reader<'s, 'a>],
    ) -> Option<(i32, Block)> {
        let parts: Vec<_> =
            readers.iter().map(|reader| reader.next(rows)).collect::<Option<_>>()?;
        self.budget = self.budget.saturating_sub(parts.iter().map(|part| bytes(part)).sum());
        let mut options = Vec::new();
        for (cost, spacing) in spacings(&parts.concat()) {
            let width = |line: &&str| spacing.split(line).len();
            let widths: Vec<Vec<_>> =
                parts.iter().map(|part| part.iter().map(width).collect()).collect();
            let first = *widths.iter().flatten().next()?;
            let fits = |cols: &Extent| {
                readers.iter().zip(&widths).all(|(reader, widths)| {
                    let wanted = match cols {
                        Extent::Open => widths.first().copied(),
                        _ => cols.length(&reader.test),
                    };
                    widths.iter().all(|&width| Some(width) == wanted)
                })
            };
            let cols = counts.iter().copied().chain([Extent::Fixed(first), Extent::Open]);
            let ragged = (spacing != Spacing::Packed).then_some(Extent::Ragged);
            for cols in cols.filter(fits).chain(ragged) {
                let block = Block { rows, cols, spacing };
                options.push((cost + cost_of(&block, blocks), block));
            }
        }
        options.into_iter().min_by_key(|&(cost, _)| cost)
    }
}

impl<'s, 'a> Reader<'s, 'a> {
    fn next(&self, rows: Extent) -> Option<&'s [&'a str]> {
        if rows == Extent::Open {
            Some(self.rest)
        } else {
            self.rest.get(..rows.length(&self.test)?)
        }
    }

    fn after(&self, block: &Block) -> Self {
        let lines = self.next(block.rows).unwrap_or_default();
        let mut test = self.test.clone();
        test.push(if block.is_header() { vec![block.spacing.split(lines[0])] } else { Vec::new() });
        Self { rest: &self.rest[lines.len()..], test }
    }
}

/// The ways in which `lines` could be split, each with its cost.
fn spacings(lines: &[&str]) -> Vec<(i32, Spacing)> {
    let any = |is_wanted: fn(char) -> bool| lines.iter().any(|line| line.contains(is_wanted));
    if lines.iter().all(|line| line.contains(',')) {
        return vec![(0, Spacing::Commas), (cost::UNLIKELY, Spacing::Spaces)];
    } else if any(char::is_whitespace) {
        // A map may have spaces for its floor, but a line of numbers is no map.
        let packed = (!any(|c| c.is_ascii_digit())).then_some((cost::LESS_USUAL, Spacing::Packed));
        return [(0, Spacing::Spaces)].into_iter().chain(packed).collect();
    }
    let is_number = |line: &&str| {
        line.parse::<f64>().is_ok() && (line.contains('.') || Token::new(line).number().is_some())
    };
    let distinct = lines.iter().collect::<BTreeSet<_>>().len();
    let are_keywords = distinct <= MOST_KEYWORDS && KEYWORD_REPEATS * distinct < lines.len();
    let (whole, packed) = if are_keywords || lines.iter().all(is_number) {
        (0, cost::LESS_USUAL)
    } else {
        (cost::UNLIKELY, 0)
    };
    vec![(whole, Spacing::Spaces), (packed, Spacing::Packed)]
}

fn cost_of(block: &Block, earlier: &[Block]) -> i32 {
    let mut used: Vec<_> = earlier.iter().flat_map(|block| [block.rows, block.cols]).collect();
    let mut cost = cost::BLOCK;
    for (extent, open) in [(block.rows, cost::UNEXPLAINED), (block.cols, cost::LESS_USUAL)] {
        cost += match extent {
            Extent::Fixed(_) => 0,
            Extent::Counted(field, more) => {
                let is_new = used.iter().all(|used| used.field() != Some(field));
                let count = if is_new { cost::NEW_COUNT } else { cost::REPEATED_COUNT };
                count + cost::LESS_USUAL * i32::from(more != 0)
            }
            Extent::Open => open,
            Extent::Ragged => cost::UNEXPLAINED,
        };
        used.push(extent);
    }
    // An open string is cheap, but a header line is a better reading of a short row of numbers.
    cost + cost::LESS_USUAL
        * i32::from(block.cols == Extent::Open && block.spacing != Spacing::Packed)
}

/// The lengths that the headers so far could give. Of fields that always agree, the first speaks.
fn counts(blocks: &[Block], readers: &[Reader]) -> Vec<Extent> {
    let mut seen = Vec::new();
    let mut counts = Vec::new();
    for field in header_fields(blocks) {
        let values: Option<Vec<i64>> =
            readers.iter().map(|reader| field.of(&reader.test)).collect();
        let Some(values) = values.filter(|values| !seen.contains(values)) else { continue };
        // A constant 1 would count any line at all.
        let varies = values.iter().any(|&value| value != values[0]);
        let offsets =
            [0, -1, 1].into_iter().filter(|&more| varies || values[0] > 1 + i64::abs(more));
        counts.extend(offsets.map(|more| Extent::Counted(field, more)));
        seen.push(values);
    }
    counts
}

/// The height of a grid without a header: as many like lines in every sample.
fn fixed_height(readers: &[Reader]) -> Option<Extent> {
    let shape = |line: &str| match Spacing::Spaces.split(line)[..] {
        [_] => (1, line.len()),
        ref tokens => (tokens.len(), 0),
    };
    let height = |reader: &Reader| {
        let first = reader.rest.first().map(|line| shape(line));
        reader.rest.iter().take_while(|line| Some(shape(line)) == first).count()
    };
    let first = height(readers.last()?);
    (first >= LEAST_GRID_SIDE && readers.iter().rev().all(|reader| height(reader) == first))
        .then_some(Extent::Fixed(first))
}
