//! Finds the simplest format that fits every sample of a generator.
//!
//! One input is ambiguous: in `3 3`, either number may count the rows. Dozens of inputs rarely are.
//! The search adds one block at a time. A length that a header explains lowers the cost of a
//! format, and a length that nothing explains raises it.

use std::collections::BTreeSet;

use super::format::{Block, Extent, Field, Format, Repeat, Spacing, Test, Token};

const MOST_BLOCKS: usize = 12;

/// What is left when nothing else fits: any lines of any words.
const ANYTHING: Block =
    Block { rows: Extent::Open, cols: Extent::Ragged, spacing: Spacing::Spaces };

/// `samples` holds the lines of each input.
pub(super) fn format_of<'a>(samples: &[Vec<&'a str>]) -> Format<'a> {
    let size: usize = samples.iter().map(|lines| bytes(lines)).sum();
    let mut search = Search {
        samples,
        best: (i32::MAX, Format { repeat: Repeat::Once, blocks: vec![ANYTHING] }),
        fuel: 0,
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
        search.fuel = 1_000_000 + 4 * size;
        search.extend(&mut Vec::new(), &mut readers, 0, has_test_count);
    }
    search.best.1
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

struct Search<'s, 'a> {
    samples: &'s [Vec<&'a str>],
    best: (i32, Format<'a>),
    /// How many more bytes may be looked at. Unlike a clock, this ends the same way every time.
    fuel: usize,
}

impl<'s, 'a> Search<'s, 'a> {
    fn extend(
        &mut self,
        blocks: &mut Vec<Block>,
        readers: &mut [Reader<'s, 'a>],
        cost: i32,
        has_test_count: bool,
    ) {
        self.try_ending(blocks, cost, has_test_count);
        let is_read = readers.iter().all(|reader| reader.rest.is_empty());
        if is_read || blocks.len() == MOST_BLOCKS || self.fuel == 0 {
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
            endings.extend(self.samples[0].last().map(|&last| (2, Repeat::Until(last))));
            endings.push((2, Repeat::ToTheEnd));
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
        self.fuel = self.fuel.saturating_sub(parts.iter().map(|part| bytes(part)).sum());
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
        return vec![(0, Spacing::Commas), (4, Spacing::Spaces)];
    } else if any(char::is_whitespace) {
        // A map may have spaces for its floor, but a line of numbers is no map.
        let packed = (!any(|c| c.is_ascii_digit())).then_some((1, Spacing::Packed));
        return [(0, Spacing::Spaces)].into_iter().chain(packed).collect();
    }
    let is_number = |line: &&str| {
        line.parse::<f64>().is_ok() && (line.contains('.') || Token::new(line).number().is_some())
    };
    let are_keywords = 4 * lines.iter().collect::<BTreeSet<_>>().len() < lines.len().min(64);
    let (whole, packed) = if are_keywords || lines.iter().all(is_number) { (0, 1) } else { (4, 0) };
    vec![(whole, Spacing::Spaces), (packed, Spacing::Packed)]
}

fn cost_of(block: &Block, earlier: &[Block]) -> i32 {
    let mut used: Vec<_> = earlier.iter().flat_map(|block| [block.rows, block.cols]).collect();
    let mut cost = 2;
    for (extent, open) in [(block.rows, 6), (block.cols, 1)] {
        cost += match extent {
            Extent::Fixed(_) => 0,
            Extent::Counted(field, more) => {
                let is_new = used.iter().all(|used| used.field() != Some(field));
                i32::from(more != 0) - if is_new { 4 } else { 1 }
            }
            Extent::Open => open,
            Extent::Ragged => 6,
        };
        used.push(extent);
    }
    // An open string is cheap, but a header line is a better reading of a short row of numbers.
    cost + i32::from(block.cols == Extent::Open && block.spacing != Spacing::Packed)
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

pub(super) fn header_fields(blocks: &[Block]) -> impl Iterator<Item = Field> + '_ {
    blocks.iter().enumerate().flat_map(|(index, block)| {
        let width = match block.cols {
            Extent::Fixed(width) if block.is_header() => width,
            _ => 0,
        };
        (0..width).map(move |col| Field { block: index, col })
    })
}

/// The height of a grid without a header: as many like lines, three or more, in every sample.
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
    (first >= 3 && readers.iter().rev().all(|reader| height(reader) == first))
        .then_some(Extent::Fixed(first))
}
