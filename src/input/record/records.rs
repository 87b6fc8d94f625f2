//! The records of one chunk, column by column.

use std::sync::Arc;

use super::Above;
use super::carried::{Repr, ValueList};
use crate::grid::{AnyPuzzle, Candidates, Grid, Puzzles};
use crate::input::{Fault, ReadError};
use crate::rows::{Column, Value};
use crate::variant::{Board, Variant, notation::Notation};

/// What a record's solution column holds, if anything. Its cells may yet be wrong or blank.
pub type Solution<Cells = Grid> = Option<Result<Cells, Fault>>;

/// A puzzle of another size or with other rules, and what its solution column holds, if anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantRecord {
    /// The givens and the rules.
    pub puzzle: Variant,
    /// The solution that came with it, which has not been checked.
    pub solution: Solution<Board>,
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
}

/// One record, of either kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    /// The puzzle at this index of [`Records::lines`].
    Puzzle(usize),
    /// A record that is not a puzzle.
    Malformed(&'a Malformed),
}

/// The records of one chunk. Reusing it for the next chunk reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct Records {
    /// The classic puzzles, and then spare grids. `written` and `solutions` run parallel to it.
    pub(super) puzzles: Vec<Grid>,
    /// The puzzles as they were written. Empty unless some have pencil marks.
    pub(super) written: Vec<AnyPuzzle>,
    /// Stops at the last puzzle that has one.
    pub(super) solutions: Vec<Solution>,
    /// The other puzzles, each with its index.
    pub(crate) variants: Vec<(usize, VariantRecord)>,
    /// The line of each puzzle, classic or not.
    pub(in crate::input) lines: Vec<u64>,
    pub(super) malformed: Vec<Malformed>,
    /// The text of each solution that could not be read, with the index of its puzzle.
    pub(super) damaged_solutions: Vec<(usize, String)>,
    /// The fields that are carried, and how many each record has.
    pub(super) fields: ValueList,
    pub(crate) width: usize,
    /// For each record, its members that the first lacks, and its bytes as they stood.
    pub(in crate::input) texts: ValueList,
    /// Where all fields are kept, the line and the name of each field that no column holds.
    pub late_columns: Vec<(u64, String)>,
    /// What stands in each column of a table of several inputs, unless that is the field itself.
    pub sources: Arc<[Column]>,
    pub(in crate::input) above: Above,
    /// Why the input cannot be read past one of the records.
    pub(in crate::input) error: Option<ReadError>,
    /// The notation of the first puzzle that brought its own rules.
    pub(in crate::input) notation: Option<Notation>,
    /// How many solutions stood below their puzzles.
    pub(in crate::input) following_solutions: usize,
    /// How many malformed records are puzzles of the input's size, but for their faults.
    pub(in crate::input) near_misses: usize,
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

    /// The classic puzzles. Of pencil marks, these are the cells with one candidate.
    pub fn puzzles(&self) -> &[Grid] {
        &self.puzzles[..self.lines.len() - self.variants.len()]
    }

    /// The place of the puzzle at this index among the variants, or else among the classic ones.
    fn find(&self, index: usize) -> Result<usize, usize> {
        self.variants.binary_search_by_key(&index, |it| it.0).map_err(|before| index - before)
    }

    /// The classic puzzles as they were written, for the solver.
    pub fn written(&self) -> Puzzles<'_> {
        let mixed = &self.written;
        if mixed.is_empty() { Puzzles::Grids(self.puzzles()) } else { Puzzles::Mixed(mixed) }
    }

    /// The puzzle at this index as it was written, or else the variant that it is.
    pub fn puzzle(&self, index: usize) -> Result<AnyPuzzle, &VariantRecord> {
        match self.find(index) {
            Ok(at) => Err(&self.variants[at].1),
            Err(at) => Ok(*self.written.get(at).unwrap_or(&AnyPuzzle::Givens(self.puzzles[at]))),
        }
    }

    /// The variant at this index, if there is one.
    pub fn variant(&self, index: usize) -> Option<&VariantRecord> {
        Some(&self.variants[self.find(index).ok()?].1)
    }

    /// The pencil marks of the puzzle at this index, if it has any.
    pub fn marks(&self, index: usize) -> Option<&Candidates> {
        self.written.get(self.find(index).err()?)?.marks()
    }

    /// A copy of the givens and the rules of each puzzle, whatever it is.
    pub fn wholes(&self) -> impl Iterator<Item = Variant> {
        let each = (0..self.lines.len()).map(|index| self.puzzle(index));
        each.map(|it| it.map_or_else(|it| it.puzzle.clone(), |it| (&it.givens()).into()))
    }

    /// Whether each is 81 givens under the classic rules.
    pub fn are_only_givens(&self) -> bool {
        self.variants.is_empty() && self.written.is_empty()
    }

    /// Whether any classic puzzle has a solution.
    pub fn has_solutions(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// The line on which each puzzle starts, from 1.
    pub fn lines(&self) -> &[u64] {
        &self.lines
    }

    /// The solution that came with the classic puzzle at this index.
    pub fn solution(&self, puzzle: usize) -> &Solution {
        self.find(puzzle).err().and_then(|at| self.solutions.get(at)).unwrap_or(&None)
    }

    /// The text of the solution at this index, if it could not be read.
    pub fn damaged_solution(&self, puzzle: usize) -> Option<&str> {
        let at = self.damaged_solutions.binary_search_by_key(&puzzle, |it| it.0).ok()?;
        Some(&self.damaged_solutions[at].1)
    }

    /// The records that are not puzzles.
    pub fn malformed(&self) -> &[Malformed] {
        &self.malformed
    }

    /// The text of `ReadOptions::fields[field]` in the record at this place of
    /// [`Records::entries`].
    pub fn field(&self, record: usize, field: usize) -> &str {
        self.fields.get(record * self.width + field).1
    }

    /// A field with its type, for the output.
    pub fn kept(&self, record: usize, field: usize) -> Value<'_> {
        match self.fields.get(record * self.width + field) {
            (Repr::Text, text, _) => Value::Text(text),
            (Repr::Literal, json, _) => Value::Json(json),
            (Repr::Bytes, _, bytes) => Value::Stored(bytes),
            (Repr::Null, ..) => Value::Empty,
        }
    }

    /// A field as it is stored, with [`ReadOptions::as_stored`].
    pub fn stored(&self, record: usize, field: usize) -> &[u8] {
        self.fields.get(record * self.width + field).2
    }

    /// A record as it stood, with its line ending. It needs [`ReadOptions::text`].
    pub fn text(&self, record: usize) -> &[u8] {
        self.texts.get(record).2
    }

    /// A record's members that the first lacks, as JSON: see [`ReadOptions::later_keys`].
    pub fn later_keys(&self, record: usize) -> Option<&str> {
        Some(self.texts.get(record).1).filter(|json| !json.is_empty())
    }

    /// The place in [`Records::entries`] of the puzzle at this index.
    pub fn place_of(&self, puzzle: usize) -> usize {
        puzzle + self.malformed.partition_point(|bad| bad.puzzles_before <= puzzle)
    }

    /// Every record, in input order.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut malformed = self.malformed.iter().peekable();
        let mut puzzles = 0..self.lines.len();
        std::iter::from_fn(move || {
            let bad = malformed.next_if(|bad| bad.puzzles_before == puzzles.start);
            bad.map(Entry::Malformed).or_else(|| puzzles.next().map(Entry::Puzzle))
        })
    }
}
