//! What the first lines show of a size other than 9x9.

use std::collections::BTreeMap;

use super::head::HeadLine;
use crate::input::boards::row::numbers;
use crate::input::error::PATIENCE;
use crate::input::text::fields::{likely_delimiter, split};
use crate::input::text::unicode::normalize;
use crate::input::variants::{Poll, VariantOptions, row_of, written_on};

#[derive(Default)]
pub struct OtherSizes {
    stated: VariantOptions,
    /// Of the lines that are whole puzzles.
    pub poll: Poll,
    /// The most telling of those, for each size.
    samples: BTreeMap<usize, HeadLine>,
    /// For each size, how many lines could be its rows, and how many more if they are all blank.
    rows: BTreeMap<usize, [usize; 2]>,
    lines: usize,
    /// Whether a line of numbers was neither such a row, nor a size above one.
    pub has_odd_numbers: bool,
}

impl OtherSizes {
    pub fn new(stated: &VariantOptions) -> Self {
        Self { stated: stated.clone(), poll: Poll::new(stated), ..Self::default() }
    }

    /// Takes a line with no 9x9 puzzle, and tells whether it has one of another size.
    pub fn add(&mut self, line: &HeadLine, text: &str, delimiter: Option<u8>) -> bool {
        self.lines += 1;
        match row_of(text, &self.stated) {
            Some(size) => self.rows.entry(size).or_default()[0] += 1,
            None if text
                .trim()
                .parse()
                .is_ok_and(|size| self.rows.is_empty() || self.rows.contains_key(&size)) => {}
            None => self.has_odd_numbers |= numbers(text).is_some(),
        }
        let delimiter = delimiter.or(likely_delimiter(&line.bytes));
        let fields = delimiter.into_iter().flat_map(|it| split(&line.bytes, it));
        let fields: Vec<_> =
            fields.map(|it| normalize(it.text().as_bytes()).into_owned()).collect();
        let written = written_on(text);
        let own = [&written.puzzle[..], &written.regions[..]].into_iter();
        let texts: Vec<_> =
            own.chain(fields.iter().map(|it| &it[..])).filter(|it| it.len() >= 16).collect();
        // A title is no record, and so no vote against a size.
        let vote = (!texts.is_empty()).then(|| self.poll.add(&texts)).flatten();
        if let Some((size, true)) = vote {
            self.samples.insert(size, line.clone());
        }
        vote.is_some()
    }

    /// Takes a line of strokes, which may be a row of blanks.
    pub fn add_decoration(&mut self, text: &str) {
        if let Some(size) = row_of(text, &self.stated) {
            self.rows.entry(size).or_default()[1] += 1;
        }
    }

    /// The line to learn from, if the puzzles are lines of another size.
    pub fn sample(&self) -> Option<&HeadLine> {
        self.samples.get(&self.poll.size()?)
    }

    /// The size that most lines are rows of, given how many could be rows of nine.
    fn leading_rows(&self, nines: usize) -> Option<(usize, usize)> {
        let (&size, &[rows, blank]) = self.rows.iter().max_by_key(|(_, [rows, _])| *rows)?;
        let leads = 3 * rows > 2 * nines && 3 * rows >= self.lines && rows > 2 * self.poll.votes();
        leads.then_some((size, rows + blank))
    }

    /// The same, once there are enough for a grid that lacks one.
    pub fn grids(&self, nines: usize) -> Option<usize> {
        self.leading_rows(nines).filter(|&(size, rows)| rows + 1 >= size).map(|(size, _)| size)
    }

    /// Whether more lines could tell no more. `None` if nothing points to another size.
    pub fn is_settled(&self, nines: usize) -> Option<bool> {
        let of_rows = self.leading_rows(nines).map(|(_, rows)| rows > PATIENCE);
        of_rows.or_else(|| self.poll.size().map(|_| self.poll.is_settled()))
    }
}
