//! Adding records to a chunk, and taking them back.

use super::carried::Repr;
use super::records::{Entry, Malformed, Records, Solution, VariantRecord};
use crate::grid::{AnyPuzzle, Grid};
use crate::input::{Fault, Flaw};

impl Records {
    /// Forgets all records. The next will carry so many fields.
    pub fn reset(&mut self, fields: usize) {
        (self.width, self.above) = (fields, Default::default());
        self.late_columns.clear();
        self.malformed.clear();
        self.keep_puzzles(0);
        self.keep_carried();
    }

    /// Adds a classic puzzle.
    pub fn push(&mut self, line: u64, puzzle: AnyPuzzle, solution: Solution) {
        if puzzle.is_marks() || !self.written.is_empty() {
            let plain = &self.puzzles[self.written.len()..self.puzzles().len()];
            self.written.extend(plain.iter().copied().map(AnyPuzzle::Givens).chain([puzzle]));
        }
        self.spares(1)[0] = puzzle.givens();
        self.keep_spare(line, solution);
    }

    /// Room for the next puzzle, so that no grid is written twice.
    #[inline(always)]
    pub(in crate::input) fn spares(&mut self, wanted: usize) -> &mut [Grid] {
        let count = self.puzzles().len();
        if self.puzzles.len() < count + wanted {
            self.puzzles.resize(count + wanted, Grid::EMPTY);
        }
        &mut self.puzzles[count..]
    }

    /// Makes the first spare grid a record. No puzzle before it may have pencil marks.
    #[inline(always)]
    pub(in crate::input) fn keep_spare(&mut self, line: u64, solution: Solution) {
        if solution.is_some() {
            self.solutions.resize(self.puzzles().len(), None);
            self.solutions.push(solution);
        }
        self.lines.push(line);
    }

    pub(in crate::input) fn push_variant(&mut self, line: u64, variant: VariantRecord) {
        self.variants.push((self.lines.len(), variant));
        self.lines.push(line);
    }

    pub(in crate::input) fn push_fault(&mut self, line: u64, cause: Flaw, text: String) {
        let (puzzles_before, place) = (self.lines.len(), self.len());
        self.malformed.push(Malformed { line, fault: Fault(cause), text, puzzles_before, place });
    }

    /// Gives the last record its next field.
    pub fn push_field(&mut self, text: &str) {
        self.fields.push((Repr::Text, text, &[]));
    }

    /// Takes back the last record, but for what it carries.
    pub(super) fn pop_puzzle(&mut self) {
        let count = self.len();
        if self.malformed.pop_if(|bad| bad.place + 1 == count).is_none() {
            self.keep_puzzles(self.lines.len() - 1);
        }
    }

    /// Takes back the last record, and what it carries.
    pub(in crate::input) fn pop(&mut self) {
        self.pop_puzzle();
        self.keep_carried();
    }

    fn keep_puzzles(&mut self, count: usize) {
        self.lines.truncate(count);
        while self.variants.pop_if(|it| it.0 >= count).is_some() {}
        self.written.truncate(count - self.variants.len());
        self.solutions.truncate(count - self.variants.len());
        while self.damaged_solutions.pop_if(|it| it.0 >= count).is_some() {}
    }

    fn keep_carried(&mut self) {
        self.fields.truncate(self.len() * self.width);
        self.texts.truncate(self.len());
    }

    /// A copy with only the records at the places that are `wanted`.
    pub fn filtered(&self, wanted: impl Fn(usize) -> bool) -> Self {
        let mut some = Self { width: self.width, sources: self.sources.clone(), ..Self::default() };
        some.extend_from(self, wanted);
        some
    }

    pub(in crate::input) fn extend_from(&mut self, other: &Self, wanted: impl Fn(usize) -> bool) {
        self.late_columns.extend_from_slice(&other.late_columns);
        let entries = other.entries().enumerate().filter(|&(place, _)| wanted(place));
        entries.for_each(|(place, entry)| self.push_from(other, place, entry));
    }

    /// Adds the record that `other` has at this place.
    pub(crate) fn push_from(&mut self, other: &Self, place: usize, entry: Entry) {
        let fields = place * self.width..(place + 1) * self.width;
        fields.for_each(|field| self.fields.push(other.fields.get(field)));
        self.texts.push(other.texts.get(place));
        let at = match entry {
            Entry::Puzzle(at) => at,
            Entry::Malformed(bad) => {
                return self.push_fault(bad.line, bad.fault.0, bad.text.clone());
            }
        };
        let damaged = other.damaged_solution(at).map(|text| (self.lines.len(), text.into()));
        self.damaged_solutions.extend(damaged);
        match other.puzzle(at) {
            Ok(puzzle) => self.push(other.lines[at], puzzle, *other.solution(at)),
            Err(variant) => self.push_variant(other.lines[at], variant.clone()),
        }
    }
}
