//! The records of one chunk, column by column.

use std::ops::Range;
use std::sync::Arc;

use super::carried::Carried;
use crate::grid::{AnyPuzzle, Candidates, Grid, Puzzles};
use crate::input::error::ReadError;
use crate::input::fault::{Fault, Flaw};
use crate::input::options::PLAYER_COLUMNS;
use crate::input::plan::Plan;
use crate::rows::{Column, Value};
use crate::variant::{Board, Variant};

/// What a record's solution column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    /// Nothing, or there is no such column, or it was not asked for.
    Absent,
    /// 81 cells, which may yet be wrong or blank.
    Given(Grid),
    /// Something that is not a grid.
    Unreadable(Fault),
}

/// A puzzle of another size or with other rules, and what its solution column holds, if anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantRecord {
    /// The givens and the rules.
    pub puzzle: Variant,
    /// It has not been checked.
    pub solution: Option<Result<Board, Fault>>,
}

/// What holds a variant's place among the classic puzzles. The kernel sees its conflict at once.
fn stand_in() -> AnyPuzzle {
    let values = std::array::from_fn(|cell| u8::from(cell < 2));
    AnyPuzzle::Givens(Grid::from_values(values).unwrap_or(Grid::EMPTY))
}

/// A record that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The cause.
    pub fault: Fault,
    /// The start of its text, which may hold any character.
    pub text: String,
    /// How many of the chunk's puzzles come before it.
    pub puzzles_before: usize,
    /// Its place in [`Records::entries`].
    pub place: usize,
    /// Whether it is a puzzle of the input's size, but for its fault.
    pub resembles_puzzle: bool,
}

/// One record, of either kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    /// The puzzle at this index of [`Records::puzzles`].
    Puzzle(usize),
    /// A record that is not a puzzle.
    Malformed(&'a Malformed),
}

/// What all the records of an input carry.
#[derive(Clone, Debug, Default)]
struct RecordShape {
    fields: usize,
    player: [Option<usize>; 2],
    has_text: bool,
    /// The value of each field that has one for the whole input. Empty unless some do.
    constants: Arc<[Option<String>]>,
}

impl RecordShape {
    fn of(plan: &Plan) -> Self {
        let place =
            |name| plan.carried.iter().rposition(|it| it.0 == name).filter(|_| plan.options.player);
        let constant = |(_, place): &(String, Option<usize>)| {
            let name = &plan.columns[(*place)?];
            let is_own = plan.places.contains_key(name);
            plan.partitions.iter().find(|it| it.0 == *name && !is_own).map(|it| it.1.clone())
        };
        let constants =
            plan.carried.iter().filter(|_| !plan.partitions.is_empty()).map(constant).collect();
        Self {
            fields: plan.carried.len(),
            player: PLAYER_COLUMNS.map(place),
            has_text: plan.options.text,
            constants,
        }
    }
}

/// The records of one chunk. Reusing it for the next chunk reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct Records {
    /// As many count as there are lines. The rest are spares, so that no grid is written twice.
    puzzles: Vec<Grid>,
    /// The puzzles as they were written. Empty unless some have pencil marks.
    written: Vec<AnyPuzzle>,
    lines: Vec<u64>,
    /// Stops at the last puzzle that has one.
    solutions: Vec<Solution>,
    /// So does this. The other lists have a stand-in for each.
    variants: Vec<Option<Box<VariantRecord>>>,
    malformed: Vec<Malformed>,
    /// The text of each solution that could not be read, with the index of its puzzle.
    pub(super) damaged_solutions: Vec<(usize, String)>,
    pub(in crate::input) carried: Carried,
    /// Why the input cannot be read past one of them.
    error: Option<ReadError>,
    shape: RecordShape,
    late_columns: Vec<(u64, String)>,
    /// What stands in each column of a table of several inputs, unless that is the field itself.
    pub sources: Arc<[Column]>,
    /// How many solutions stood below their puzzles.
    pub(in crate::input) following_solutions: usize,
}

impl Records {
    /// The number of records, malformed ones included.
    pub fn len(&self) -> usize {
        self.lines.len() + self.malformed.len()
    }

    /// Whether there is no record of either kind.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The well-formed puzzles. Of pencil marks, these are the cells with one candidate.
    #[inline]
    pub fn puzzles(&self) -> &[Grid] {
        &self.puzzles[..self.lines.len()]
    }

    /// The puzzles as they were written, for the solver.
    #[inline]
    pub fn written(&self) -> Puzzles<'_> {
        match &self.written[..] {
            [] => Puzzles::Grids(self.puzzles()),
            mixed => Puzzles::Mixed(mixed),
        }
    }

    /// The puzzle at this index, as it was written.
    #[inline]
    pub fn puzzle(&self, index: usize) -> AnyPuzzle {
        self.written.get(index).copied().unwrap_or_else(|| AnyPuzzle::Givens(self.puzzles()[index]))
    }

    /// Its pencil marks, if it has any.
    #[inline]
    pub fn marks(&self, index: usize) -> Option<&Candidates> {
        self.written.get(index)?.marks()
    }

    /// The variant at this index, if that is not a classic puzzle.
    #[inline]
    pub fn variant(&self, index: usize) -> Option<&VariantRecord> {
        self.variants.get(index)?.as_deref()
    }

    /// Whether any puzzle is not classic.
    #[inline]
    pub fn has_variants(&self) -> bool {
        !self.variants.is_empty()
    }

    /// Whether each is 81 givens under the classic rules.
    pub fn are_only_givens(&self) -> bool {
        self.variants.is_empty() && self.written.is_empty()
    }

    /// Whether any classic puzzle has a solution.
    pub fn has_solutions(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// With [`ReadOptions::all_fields`], the line and the name of each field that no column holds.
    pub fn late_columns(&self) -> &[(u64, String)] {
        &self.late_columns
    }

    /// The line on which each puzzle starts, from 1.
    #[inline]
    pub fn lines(&self) -> &[u64] {
        &self.lines
    }

    /// The solution that came with the puzzle at this index.
    #[inline]
    pub fn solution(&self, puzzle: usize) -> &Solution {
        self.solutions.get(puzzle).unwrap_or(&Solution::Absent)
    }

    /// That as it stood, if it could not be read.
    pub fn damaged_solution(&self, puzzle: usize) -> Option<&str> {
        let at = self.damaged_solutions.binary_search_by_key(&puzzle, |it| it.0).ok()?;
        Some(&self.damaged_solutions[at].1)
    }

    /// The records that are not puzzles.
    #[inline]
    pub fn malformed(&self) -> &[Malformed] {
        &self.malformed
    }

    /// The text of `ReadOptions::fields[field]` in the record at this place of [`Records::entries`].
    pub fn field(&self, record: usize, field: usize) -> &str {
        let constant = self.shape.constants.get(field).and_then(Option::as_deref);
        constant.unwrap_or_else(|| self.carried.field(record * self.shape.fields + field))
    }

    /// Which fields are the columns `played` and `notes`, with [`ReadOptions::player`].
    pub fn player_fields(&self) -> [Option<usize>; 2] {
        self.shape.player
    }

    /// A field with its type, for the output.
    #[inline]
    pub fn kept(&self, record: usize, field: usize) -> Value<'_> {
        match self.shape.constants.get(field) {
            Some(Some(constant)) => Value::Text(constant),
            _ => self.carried.kept(record * self.shape.fields + field),
        }
    }

    /// A field as it is stored, with [`ReadOptions::as_stored`].
    pub fn stored(&self, record: usize, field: usize) -> &[u8] {
        self.carried.stored(record * self.shape.fields + field)
    }

    /// That record as it stood, with its line ending. It needs [`ReadOptions::text`].
    #[inline]
    pub fn text(&self, record: usize) -> &[u8] {
        self.carried.text(record)
    }

    /// Its members that the first record lacks, as JSON: see [`ReadOptions::later_keys`].
    pub fn later_keys(&self, record: usize) -> Option<&str> {
        self.carried.later_keys(record)
    }

    /// A copy with only the records at the places that are `wanted`.
    pub fn filtered(&self, wanted: impl Fn(usize) -> bool) -> Self {
        let mut some = Self {
            shape: self.shape.clone(),
            sources: self.sources.clone(),
            late_columns: self.late_columns.clone(),
            ..Self::default()
        };
        for (record, entry) in self.entries().enumerate().filter(|&(place, _)| wanted(place)) {
            let (puzzles_before, place) = (some.lines.len(), some.len());
            some.carried.push_from(place, &self.carried, record, self.shape.fields);
            if let Entry::Puzzle(at) = entry {
                some.damaged_solutions
                    .extend(self.damaged_solution(at).map(|it| (puzzles_before, it.into())));
            }
            match entry {
                Entry::Puzzle(at) => match self.variant(at) {
                    Some(variant) => some.push_variant(self.lines[at], variant.clone().into()),
                    None => some.push(self.lines[at], self.puzzle(at), *self.solution(at)),
                },
                Entry::Malformed(bad) => {
                    some.malformed.push(Malformed { puzzles_before, place, ..bad.clone() })
                }
            }
        }
        some
    }

    /// The place in [`Records::entries`] of the puzzle at this index.
    #[inline]
    pub fn place_of(&self, puzzle: usize) -> usize {
        puzzle + self.malformed.partition_point(|bad| bad.puzzles_before <= puzzle)
    }

    /// Every record, in input order.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut malformed = self.malformed.iter().peekable();
        let mut puzzles = 0..self.lines.len();
        std::iter::from_fn(move || {
            match malformed.next_if(|bad| bad.puzzles_before == puzzles.start) {
                Some(bad) => Some(Entry::Malformed(bad)),
                None => puzzles.next().map(Entry::Puzzle),
            }
        })
    }
}

/// What the formats use to fill it.
impl Records {
    /// Forgets all records. The next will carry so many fields.
    pub fn reset(&mut self, fields: usize) {
        self.shape = RecordShape { fields, ..RecordShape::default() };
        self.written.clear();
        self.lines.clear();
        self.solutions.clear();
        self.variants.clear();
        self.malformed.clear();
        self.late_columns.clear();
        self.damaged_solutions.clear();
        self.carried.clear();
    }

    pub(in crate::input) fn start(&mut self, plan: &Plan) {
        self.reset(0);
        self.shape = RecordShape::of(plan);
    }

    /// Adds a classic puzzle.
    #[inline]
    pub fn push(&mut self, line: u64, puzzle: AnyPuzzle, solution: Solution) {
        if puzzle.is_marks() || !self.written.is_empty() {
            let plain = &self.puzzles[self.written.len()..self.lines.len()];
            self.written.extend(plain.iter().copied().map(AnyPuzzle::Givens).chain([puzzle]));
        }
        self.push_plain(line, &puzzle.givens(), &solution);
    }

    pub(in crate::input) fn push_variant(&mut self, line: u64, variant: Box<VariantRecord>) {
        self.variants.resize_with(self.lines.len(), || None);
        self.variants.push(Some(variant));
        self.push(line, stand_in(), Solution::Absent);
    }

    /// Adds givens, where no puzzle before them has pencil marks.
    #[inline(always)]
    pub(in crate::input) fn push_plain(&mut self, line: u64, puzzle: &Grid, solution: &Solution) {
        let (spares, mut solutions) = self.spares(1);
        spares[0] = *puzzle;
        if !matches!(solution, Solution::Absent) {
            solutions.set(0, *solution);
        }
        self.lines.push(line);
    }

    /// Takes back the last of those.
    pub(in crate::input) fn pop_plain(&mut self) {
        self.lines.pop();
        self.solutions.truncate(self.lines.len());
        self.carried.truncate_text(self.len());
    }

    /// Whether there are only givens so far, so that the paths which add nothing else may run.
    pub(in crate::input) fn are_plain(&self) -> bool {
        self.written.is_empty()
    }

    pub(in crate::input) fn push_fault(
        &mut self,
        line: u64,
        cause: Flaw,
        text: String,
        resembles_puzzle: bool,
    ) {
        let (puzzles_before, place) = (self.lines.len(), self.len());
        self.malformed.push(Malformed {
            line,
            fault: Fault(cause),
            text,
            puzzles_before,
            place,
            resembles_puzzle,
        });
    }

    /// Room for the next `count` puzzles and their solutions. [`Records::keep`] makes them records.
    #[inline(always)]
    pub(in crate::input) fn spares(&mut self, count: usize) -> (&mut [Grid], SpareSolutions<'_>) {
        let first = self.lines.len();
        if self.puzzles.len() < first + count {
            self.puzzles.resize(first + count, Grid::EMPTY);
        }
        (&mut self.puzzles[first..], SpareSolutions { all: &mut self.solutions, first })
    }

    /// Keeps a spare for each of these lines, which are those of `text`.
    pub(in crate::input) fn keep(&mut self, lines: Range<u64>, text: &[u8]) {
        self.lines.extend(lines);
        if self.shape.has_text {
            self.carried.push_lines(text);
        }
    }

    /// Gives the last record this text, unless it has one, and nothing for the fields it lacks.
    #[inline]
    pub(in crate::input) fn finish(&mut self, text: &[u8]) {
        self.carried.pad_fields(self.len() * self.shape.fields);
        if self.shape.has_text {
            self.carried.push_text(self.len(), text);
        }
        if self.carried.error.is_some() || !self.carried.late.is_empty() {
            let last = [self.lines.last(), self.malformed.last().map(|bad| &bad.line)];
            self.take_news(last.into_iter().flatten().max().map_or(1, |line| *line));
        }
    }

    /// Takes note of the fields on this line that could not be carried.
    pub(in crate::input) fn take_news(&mut self, line: u64) {
        self.late_columns.extend(self.carried.late.drain(..).map(|name| (line, name)));
        self.carried.error.take().into_iter().for_each(|error| self.fail(error.at(line)));
    }

    pub(in crate::input) fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    pub(in crate::input) fn first_line(&self) -> Option<u64> {
        self.lines
            .first()
            .into_iter()
            .chain(self.malformed.first().map(|bad| &bad.line))
            .min()
            .copied()
    }

    pub(in crate::input) fn take_error(&mut self) -> Result<(), ReadError> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Gives the last record its next field.
    pub fn push_field(&mut self, text: &str) {
        self.carried.push_field(text);
    }
}

/// The solutions of the spare puzzles, to be set in rising order.
pub struct SpareSolutions<'a> {
    all: &'a mut Vec<Solution>,
    first: usize,
}

impl SpareSolutions<'_> {
    #[inline(always)]
    pub fn set(&mut self, spare: usize, solution: Solution) {
        while self.all.len() < self.first + spare {
            self.all.push(Solution::Absent);
        }
        self.all.push(solution);
    }
}
