//! The vector path: reading a record by the pattern of an earlier one.
//!
//! A file that a program wrote has the same text in every record, but for its cells and some short
//! fields. So a record that a format's full parser has found plain becomes a stencil for the next,
//! in any format. Whatever differs in another way is left to that parser.

mod learning;
mod parts;

use fearless_simd::{Fallback, Level, Simd, dispatch};

use self::parts::{CellMap, Found, Varying};
use crate::grid::Grid;
use crate::input::plan::Plan;
use crate::input::record::{Field, Filer, Kept, Plain, Repr, Text};

/// How many kinds of record are tried in turn, and may be learnt in vain.
const MOST_STENCILS: usize = 8;

#[derive(Clone, Default)]
pub struct Stencils {
    known: Vec<Stencil>,
    /// How many records were learnt since one last fitted.
    in_vain: usize,
    /// Whether the last record was plain, so that the next is no part of it.
    is_ready: bool,
}

#[derive(Clone)]
struct Stencil {
    /// Each part, with the text that always stands before it.
    parts: Vec<(Box<[u8]>, Varying)>,
    end: Box<[u8]>,
    has_solution: bool,
    /// For each field that is carried, its place among the parts.
    slots: Vec<usize>,
    /// The lines of a record, and those of them that come before its puzzle.
    lines: u64,
    lines_before: u64,
}

impl Stencils {
    /// Learns from a `model` that gave only one record, if that is `plain`, and from its fields.
    pub fn learn(&mut self, model: Text, plain: Option<Plain>, fields: &[Field], plan: &Plan) {
        let is_usual = |it: &Plain| (it.puzzle.clue_count() == 81) == plan.are_full;
        let Some(plain) = plain.filter(|it| is_usual(it) && plan.spelling.is_classic()) else {
            return;
        };
        self.is_ready = true;
        if self.in_vain < MOST_STENCILS && self.fit(model.0).is_none() {
            self.in_vain += 1;
            self.known.splice(..0, learning::stencil(model, plain, fields, plan));
            self.known.truncate(MOST_STENCILS);
        }
    }

    /// The length of the record at the start of a text, if any stands for it.
    pub fn fit(&self, text: &[u8]) -> Option<usize> {
        let [mut a, mut b] = [Grid::EMPTY; 2];
        let mut found = Found { puzzle: &mut a, solution: &mut b, spans: None };
        let rest = self.known.iter().find_map(|it| it.read(Fallback::new(), text, &mut found))?;
        Some(text.len() - rest.len())
    }

    /// Adds the records that fit at the start of `text`, and returns the rest. The last of them is
    /// left to the full parser, since its solution may follow.
    pub fn read<'a>(&mut self, text: Text<'a>, to: &mut Filer) -> Text<'a> {
        let count = to.records.len();
        if !std::mem::take(&mut self.is_ready) || !to.records.are_only_givens() {
            return text;
        }
        let last = dispatch!(Level::new(), simd => self.read_run(simd, text, to));
        if to.records.len() > count {
            to.records.pop();
            self.in_vain = 0;
        }
        to.records.above.open.take_if(|_| last.1 > text.1);
        last
    }

    /// Returns the text from the last record that fits.
    #[inline(always)]
    fn read_run<'a>(&self, simd: impl Simd, start: Text<'a>, to: &mut Filer) -> Text<'a> {
        let ((mut text, mut line), mut last, options) = (start, start, &to.plan.options);
        let (mut solution, mut texts) = (Grid::EMPTY, Vec::new());
        let carries = options.text || !to.plan.carried.is_empty();
        // The commonest records have a tighter loop.
        if let Some((cells, end)) = self.known.first().and_then(Stencil::bare).filter(|_| !carries)
        {
            let (length, mut count) = (81 + end.len(), 0_usize);
            for (record, grid) in text.chunks(length).zip(to.records.spares(text.len() / length)) {
                match record.split_first_chunk().filter(|it| after(end, it.1).is_some()) {
                    Some((run, _)) if cells.read_run(simd, run, grid) => count += 1,
                    _ => break,
                }
            }
            to.records.lines.extend(line..line + count as u64);
            let from = |record: usize| (&start.0[record * length..], start.1 + record as u64);
            (last, (text, line)) = (from(count.saturating_sub(1)), from(count));
        }
        'records: loop {
            for stencil in &self.known {
                texts.clear();
                let (puzzle, spans) = (&mut to.records.spares(1)[0], carries.then_some(&mut texts));
                let found = &mut Found { puzzle, solution: &mut solution, spans };
                let Some(rest) = stencil.read(simd, text, found) else { continue };
                let solution = (stencil.has_solution && options.solutions).then_some(Ok(solution));
                to.records.keep_spare(line + stencil.lines_before, solution);
                if carries {
                    let own = (&text[..text.len() - rest.len()], line);
                    to.carry(own, |it| Kept::new(Repr::Text, texts[stencil.slots[it.number]]));
                }
                (last, text, line) = ((text, line), rest, line + stencil.lines);
                continue 'records;
            }
            return last;
        }
    }
}

impl Stencil {
    /// How the cells and the end are written, if a record is a line with nothing else.
    fn bare(&self) -> Option<(&CellMap, &[u8])> {
        let [(before, Varying::Puzzle(cells))] = &self.parts[..] else { return None };
        (before.len() + cells.model.len() == 81 && self.lines == 1).then_some((cells, &self.end))
    }

    /// Reads the record at the start of `all`, if it fits, and returns the rest.
    #[inline(always)]
    fn read<'a>(&self, simd: impl Simd, all: &'a [u8], to: &mut Found<'a, '_>) -> Option<&'a [u8]> {
        let mut rest = all;
        for (before, part) in &self.parts {
            rest = after(before, rest)?;
            let span = rest.split_off(..part.read(simd, rest, to)?)?;
            to.spans.iter_mut().for_each(|spans| spans.push(span));
        }
        after(&self.end, rest)
    }
}

/// The prefix is a few bytes, which a call of `memcmp` would take longer over.
#[inline(always)]
fn after<'a>(prefix: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.iter().zip(prefix).all(|(a, b)| a == b).then_some(rest)
}
