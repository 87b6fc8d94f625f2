//! The vector path: reading a record by the pattern of an earlier one.
//!
//! A file that a program wrote has the same text in every record, but for its cells and some short
//! fields. So a record that a format's full parser has found plain becomes a stencil for the next,
//! in any format. Whatever differs in another way is left to that parser.

mod learning;
mod parts;

use fearless_simd::{Fallback, Level, Simd, dispatch};

use self::parts::Part;
use crate::grid::Grid;
use crate::input::plan::Plan;
use crate::input::record::{Field, Form, Kept, Plain, Records, Solution};

/// How many kinds of record are tried in turn, and may be learnt in vain.
const MOST_STENCILS: usize = 8;

/// Some text, and its first line.
type Text<'a> = (&'a [u8], u64);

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
    parts: Vec<(Box<[u8]>, Part)>,
    end: Box<[u8]>,
    has_solution: bool,
    /// For each field that is carried, its place among the parts.
    slots: Vec<Option<usize>>,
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
        let mut grids = [Grid::EMPTY; 2];
        let [puzzle, solution] = &mut grids;
        let fits =
            |it: &Stencil| it.read(Fallback::new(), model.0, [puzzle, solution], None).is_some();
        self.is_ready = true;
        if self.in_vain < MOST_STENCILS && !self.known.iter().any(fits) {
            self.in_vain += 1;
            self.known.splice(..0, Stencil::of(model, plain, fields, plan));
            self.known.truncate(MOST_STENCILS);
        }
    }

    /// Adds the records that fit at the start of `text`, and returns the rest. The last of them is
    /// left to the full parser, since its solution may follow.
    pub fn read<'a>(
        &mut self,
        text: &'a [u8],
        line: u64,
        plan: &Plan,
        to: &mut Records,
    ) -> Text<'a> {
        if !std::mem::take(&mut self.is_ready) || !to.are_only_givens() {
            return (text, line);
        }
        let count = to.len();
        let last = dispatch!(Level::new(), simd => self.read_run(simd, (text, line), plan, to));
        if to.len() > count {
            to.pop();
            self.in_vain = 0;
        }
        to.open.take_if(|_| last.1 > line);
        last
    }

    /// Returns the text from the last record that fits.
    #[inline(always)]
    fn read_run<'a>(
        &self,
        simd: impl Simd,
        start: Text<'a>,
        plan: &Plan,
        to: &mut Records,
    ) -> Text<'a> {
        let ((mut text, mut line), mut last) = (start, start);
        let (mut solution, mut spans) = (Grid::EMPTY, Vec::new());
        let carries = plan.options.text || !plan.carried.is_empty();
        'records: loop {
            for stencil in &self.known {
                let (grids, wanted) = ([to.spare(), &mut solution], carries.then_some(&mut spans));
                let Some(rest) = stencil.read(simd, text, grids, wanted) else { continue };
                match stencil.has_solution && plan.options.solutions {
                    true => to.keep_spare(line + stencil.lines_before, Solution::Given(solution)),
                    false => to.keep_spare(line + stencil.lines_before, Solution::Absent),
                }
                if carries {
                    let span = |slot: usize| stencil.slots[slot].map_or(&[][..], |at| spans[at]);
                    let own = (&text[..text.len() - rest.len()], line);
                    to.carry(own, plan, |slot, _| Kept::new(Form::Text, span(slot)));
                }
                (last, text, line) = ((text, line), rest, line + stencil.lines);
                continue 'records;
            }
            return last;
        }
    }
}

impl Stencil {
    /// Reads the puzzle and the solution at the start of `text`, if it fits, and returns the rest.
    /// The text of each part goes to `spans`.
    #[inline(always)]
    fn read<'a>(
        &self,
        simd: impl Simd,
        mut text: &'a [u8],
        [puzzle, solution]: [&mut Grid; 2],
        mut spans: Option<&mut Vec<&'a [u8]>>,
    ) -> Option<&'a [u8]> {
        spans.iter_mut().for_each(|spans| spans.clear());
        for (before, part) in &self.parts {
            text = after(before, text)?;
            let span = text.split_off(..part.read(simd, text, puzzle, solution)?)?;
            spans.iter_mut().for_each(|spans| spans.push(span));
        }
        after(&self.end, text)
    }
}

/// The prefix is a few bytes, which a call of `memcmp` would take longer over.
#[inline(always)]
fn after<'a>(prefix: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.iter().zip(prefix).all(|(a, b)| a == b).then_some(rest)
}
