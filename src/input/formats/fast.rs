//! The vector path for plain records: 81 cells, perhaps among unquoted fields.
//!
//! It reads a record only where the format's full parser would read the same, and stops at any
//! other. Every step over a grid is a constant, so the processor runs many records ahead.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use crate::grid::Grid;
use crate::input::boards::rules::Rule;
use crate::input::boards::sighting::could_hold_board;
use crate::input::records::SpareSolutions;
use crate::input::{Records, Solution};

/// The shape of a format's plain records.
#[derive(Clone, Copy)]
pub struct Shortcut {
    pub delimiter: u8,
    /// The blank that is read besides `0`.
    pub blank: u8,
    /// How many fields come before the puzzle.
    pub fields_before: usize,
    /// The most bytes that they may take.
    pub bytes_before: usize,
    /// Whether a full grid that is alone on its line is a puzzle.
    pub allows_full: bool,
    /// Whether the field after the puzzle is its solution.
    pub has_label: bool,
    pub wants_label: bool,
    /// The most bytes after those.
    pub bytes_after: usize,
    /// How many fields follow the puzzle, if names account for any boards in them.
    pub named_after: Option<usize>,
    /// Whether the words beside the puzzle may name a rule.
    pub has_tags: bool,
}

/// One plain record.
struct Plain<'a, S: Simd> {
    puzzle: Cells<S>,
    solution: Option<Cells<S>>,
    rest: &'a [u8],
}

impl Shortcut {
    /// Adds the plain records at the start of `text`, and returns the rest with its line.
    pub fn parse<'a>(self, text: &'a [u8], line: u64, records: &mut Records) -> (&'a [u8], u64) {
        let (grids, solutions) = records.spares(text.len() / 82);
        let (count, rest) =
            dispatch!(Level::new(), simd => self.fill(simd, text, grids, solutions));
        let next_line = line + count as u64;
        records.keep(line..next_line, &text[..text.len() - rest.len()]);
        (rest, next_line)
    }

    #[inline(always)]
    fn fill<'a, S: Simd>(
        self,
        simd: S,
        mut text: &'a [u8],
        grids: &mut [Grid],
        mut solutions: SpareSolutions,
    ) -> (usize, &'a [u8]) {
        for (index, grid) in grids.iter_mut().enumerate() {
            let Some(record) = self.record(simd, text) else { return (index, text) };
            record.puzzle.store(grid);
            if let Some(cells) = record.solution {
                let mut solution = Grid::EMPTY;
                cells.store(&mut solution);
                solutions.set(index, Solution::Given(solution));
            }
            text = record.rest;
        }
        (grids.len(), text)
    }

    #[inline(always)]
    fn record<S: Simd>(self, simd: S, text: &[u8]) -> Option<Plain<'_, S>> {
        let (puzzle, after) = Cells::read(simd, self.skip_fields(simd, text)?, self.blank)?;
        if let Some(rest) = after_line_end(after) {
            if !self.allows_full && !puzzle.has_blank() {
                return None;
            }
            return Some(Plain { puzzle, solution: None, rest });
        }
        let next = after.strip_prefix(&[self.delimiter]).filter(|_| puzzle.has_blank())?;
        let label = if self.has_label { Cells::read(simd, next, self.blank) } else { None };
        let (solution, tail) = match label {
            Some((cells, tail)) => (self.wants_label.then_some(cells), tail),
            None if self.has_label && self.wants_label => return None,
            None => (None, after),
        };
        if let Some(rest) = after_line_end(tail) {
            return Some(Plain { puzzle, solution, rest });
        }
        let rest = after_line_end(seek(simd, tail.strip_prefix(&[self.delimiter])?, b'\n'))?;
        let [after, tail] = [after, tail].map(|text| &text[..text.len() - rest.len()]);
        let is_named =
            || self.named_after == Some(after.iter().filter(|&&it| it == self.delimiter).count());
        let is_plain = tail.len() <= self.bytes_after && (!could_hold_board(tail) || is_named());
        (is_plain && !self.is_tagged(tail)).then_some(Plain { puzzle, solution, rest })
    }

    #[inline(always)]
    fn is_tagged(self, text: &[u8]) -> bool {
        self.has_tags && Rule::in_text(text).is_some()
    }

    #[inline(always)]
    fn skip_fields<S: Simd>(self, simd: S, text: &[u8]) -> Option<&[u8]> {
        if self.fields_before == 0 {
            return Some(text);
        }
        // Anything else might start a comment.
        let mut rest = text.first()?.is_ascii_alphanumeric().then_some(text)?;
        for _ in 0..self.fields_before {
            rest = seek(simd, rest, self.delimiter).strip_prefix(&[self.delimiter])?;
        }
        let before = &text[..text.len() - rest.len()];
        (before.len() <= self.bytes_before && !self.is_tagged(before)).then_some(rest)
    }
}

/// The values of 81 cells, in three vectors of which the last two overlap.
#[derive(Clone, Copy)]
struct Cells<S: Simd>([u8x32<S>; 3]);

const OFFSETS: [usize; 3] = [0, 32, 49];

impl<S: Simd> Cells<S> {
    /// The cells at the start of `text`, if there are 81, and the text after them.
    #[inline(always)]
    fn read(simd: S, text: &[u8], blank: u8) -> Option<(Self, &[u8])> {
        let (text, rest) = text.split_first_chunk::<81>()?;
        let zero = u8x32::splat(simd, 0);
        let mut values = [zero; 3];
        for (values, offset) in values.iter_mut().zip(OFFSETS) {
            let bytes = u8x32::from_slice(simd, &text[offset..offset + 32]);
            *values = bytes.simd_eq(blank).select(zero, bytes - b'0');
        }
        let highest = values[0].max(values[1]).max(values[2]);
        highest.simd_le(9).all_true().then_some((Self(values), rest))
    }

    #[inline(always)]
    fn has_blank(self) -> bool {
        self.0[0].min(self.0[1]).min(self.0[2]).simd_eq(0).any_true()
    }

    #[inline(always)]
    fn store(self, grid: &mut Grid) {
        for (values, offset) in self.0.iter().zip(OFFSETS) {
            values.store_slice(&mut grid.values_mut()[offset..offset + 32]);
        }
    }
}

#[inline(always)]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// `text` from its first `stop`, quote or line ending on.
#[inline(always)]
fn seek<S: Simd>(simd: S, mut text: &[u8], stop: u8) -> &[u8] {
    while let Some((block, rest)) = text.split_first_chunk() {
        let bytes = u8x32::load_array_ref(simd, block);
        let endings = bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
        match (endings | bytes.simd_eq(b'"') | bytes.simd_eq(stop)).to_bitmask() {
            0 => text = rest,
            hits => return &text[hits.trailing_zeros() as usize..],
        }
    }
    let hit = text.iter().position(|byte| [stop, b'"', b'\n', b'\r'].contains(byte));
    &text[hit.unwrap_or(text.len())..]
}
