//! The vector path for plain records: 81 cells, perhaps among unquoted fields.
//!
//! It reads a record only where the format's full parser would read the same, and stops at any
//! other. Every step over a grid is a constant, so the processor runs many records ahead.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use crate::grid::Grid;
use crate::input::board::{Spelling, could_hold_board};
use crate::input::plan::{Plan, Role, RuleNames};
use crate::input::record::{Records, Solution, SpareSolutions};
use crate::input::text::boundary;
use crate::input::text::fields::split;

/// The most bytes beside a puzzle on a line that can be no ruined solution.
const SHORT: usize = 20;

/// The shape of a format's plain records.
#[derive(Clone, Copy)]
pub struct Shortcut {
    delimiter: u8,
    /// The blank that is read besides `0`.
    blank: u8,
    spelling: Spelling,
    /// How many fields come before the puzzle.
    fields_before: usize,
    /// The most bytes that they may take, and those after the puzzle and its solution.
    most_beside: usize,
    /// Whether the puzzles are full grids, each alone on its line.
    are_full: bool,
    /// Whether the field after the puzzle is its solution.
    has_solution: bool,
    wants_solution: bool,
    /// How many fields follow the puzzle, if none of them needs to be looked into.
    unread_after: Option<usize>,
    /// Whether the words beside the puzzle may name a rule.
    has_remarks: bool,
    /// Whether the last record of a run is left out, since its solution may follow.
    leaves_last: bool,
}

/// One plain record.
struct Plain<'a, S: Simd> {
    puzzle: Cells<S>,
    solution: Option<Cells<S>>,
    rest: &'a [u8],
}

impl Shortcut {
    pub fn of_lines(plan: &Plan) -> Option<Self> {
        let most_beside = if plan.options.solutions { SHORT } else { usize::MAX };
        let shortcut = Self::of(plan, plan.field(Role::Puzzle).unwrap_or(0))
            .filter(|it| it.delimiter != b'|')?;
        Some(Self { most_beside, has_remarks: true, leaves_last: !shortcut.are_full, ..shortcut })
    }

    pub fn of_table(plan: &Plan) -> Option<Self> {
        let (place, roles) = (plan.field(Role::Puzzle)?, || plan.fields.iter().map(|it| it.1));
        let has_solution = roles().nth(place + 1) == Some(Role::Solution);
        let solutions =
            roles().filter(|role| matches!(role, Role::Solution | Role::SolutionCell)).count();
        let is_unread =
            |role: Role| role == Role::Unread || role == Role::Solution && !plan.options.solutions;
        let shortcut = Self {
            has_solution,
            unread_after: roles()
                .skip(place + 1 + usize::from(has_solution))
                .all(is_unread)
                .then(|| roles().count() - place - 1),
            has_remarks: roles().any(|role| matches!(role, Role::Remark | Role::Unnamed)),
            ..Self::of(plan, place)?
        };
        let is_solution_elsewhere = plan.options.solutions && solutions > usize::from(has_solution);
        let has_rules = roles().any(|role| role.is_of_rules() || role == Role::Marks);
        (!is_solution_elsewhere && !has_rules).then_some(shortcut)
    }

    fn of(plan: &Plan, fields_before: usize) -> Option<Self> {
        let delimiter = plan.delimiter().unwrap_or(b' ');
        (plan.carried.is_empty() || delimiter != b' ' && plan.partitions.is_empty()).then_some(
            Self {
                delimiter,
                blank: plan.blank,
                spelling: plan.spelling,
                fields_before,
                most_beside: usize::MAX,
                are_full: plan.are_full && plan.fields.len() <= 1,
                has_solution: false,
                wants_solution: plan.options.solutions,
                unread_after: None,
                has_remarks: false,
                leaves_last: false,
            },
        )
    }

    /// Adds the plain records at the start of `text`, and returns the rest with its line.
    pub fn parse<'a>(
        self,
        text: &'a [u8],
        line: u64,
        plan: &Plan,
        records: &mut Records,
    ) -> (&'a [u8], u64) {
        let (grids, solutions) = records.spares(text.len() / 82);
        let (mut count, rest) =
            dispatch!(Level::new(), simd => self.fill(simd, text, grids, solutions));
        let mut used = text.len() - rest.len();
        if self.leaves_last && count > 0 && !rest.is_empty() {
            (count, used) =
                (count - 1, memchr::memrchr(b'\n', &text[..used - 1]).map_or(0, |at| at + 1));
        }
        records.keep(line..line + count as u64, &text[..used]);
        if !plan.carried.is_empty() {
            self.carry(&text[..used], line, plan, records);
        }
        (&text[used..], line + count as u64)
    }

    /// Gives the records of some plain lines, from `line` on, their fields.
    fn carry(self, text: &[u8], line: u64, plan: &Plan, records: &mut Records) {
        let width = if plan.options.all_fields { plan.own_columns() } else { usize::MAX };
        let whole = str::from_utf8(text).ok();
        if !whole.is_some_and(|it| {
            records.carried.push_table(
                it,
                self.delimiter,
                &plan.carried,
                width,
                plan.options.trimmed_fields(),
            )
        }) {
            for (row, line) in boundary::lines(text).zip(line..) {
                let fields = Vec::from_iter(split(boundary::without_ending(row), self.delimiter));
                super::table::carry(&fields, plan, &mut records.carried);
                records.take_news(line);
            }
        }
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
        // What has few blanks may be a solution, or a map of regions.
        let is_doubtful =
            if self.are_full { puzzle.has_blank() } else { puzzle.early_blanks() <= 12 };
        if is_doubtful {
            return None;
        }
        if let Some(rest) = after_line_end(after) {
            return Some(Plain { puzzle, solution: None, rest });
        }
        let next = after.strip_prefix(&[self.delimiter]).filter(|_| !self.are_full)?;
        let solution = if self.has_solution { Cells::read(simd, next, self.blank) } else { None };
        let (solution, tail) = match solution {
            Some((cells, tail)) => (self.wants_solution.then_some(cells), tail),
            None if self.has_solution && self.wants_solution => return None,
            None => (None, after),
        };
        if let Some(rest) = after_line_end(tail) {
            return Some(Plain { puzzle, solution, rest });
        }
        let rest = after_line_end(seek(simd, tail.strip_prefix(&[self.delimiter])?, b'\n'))?;
        let [after, tail] = [after, tail].map(|text| &text[..text.len() - rest.len()]);
        let is_unread =
            || self.unread_after == Some(after.iter().filter(|&&it| it == self.delimiter).count());
        (self.says_nothing(tail) || !self.has_remarks && is_unread()).then_some(Plain {
            puzzle,
            solution,
            rest,
        })
    }

    /// Whether text beside a puzzle can hold neither a board nor a rule.
    #[inline(always)]
    fn says_nothing(self, text: &[u8]) -> bool {
        let has_rule =
            || self.delimiter != b'|' && text.contains(&b'|') || !RuleNames::among(text).is_empty();
        text.len() <= self.most_beside
            && !could_hold_board(text, self.spelling)
            && !(self.has_remarks && has_rule())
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
        self.says_nothing(before).then_some(rest)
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

    /// How many of the first 64 are blank.
    #[inline(always)]
    fn early_blanks(self) -> u32 {
        (self.0[0].simd_eq(0).to_bitmask() << 32 | self.0[1].simd_eq(0).to_bitmask()).count_ones()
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
