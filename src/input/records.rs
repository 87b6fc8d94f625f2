//! The records of one chunk, column by column.

use std::ops::Range;

use super::carried::Carried;
use super::fault::Flaw;
use super::options::PLAYER_COLUMNS;
use super::outline::Outline;
use super::text::unicode::decode;
use super::{Fault, ReadOptions};
use crate::grid::{AnyPuzzle, Candidates, Grid, Puzzles};
use crate::rows::{Value, Variety};
use crate::variant::{Board, Rules, Variant};

/// How much of a malformed record's text is kept.
const EXCERPT_BYTES: usize = 200;
/// How many different warnings an input may earn.
pub(super) const MOST_WARNINGS: usize = 20;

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

impl From<Result<AnyPuzzle, Fault>> for Solution {
    fn from(read: Result<AnyPuzzle, Fault>) -> Self {
        match read {
            Ok(position) => Self::Given(position.givens()),
            Err(Fault(Flaw::Missing)) => Self::Absent,
            Err(fault) => Self::Unreadable(fault),
        }
    }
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
pub(super) fn stand_in() -> AnyPuzzle {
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
}

/// One record, of either kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    /// The puzzle at this index of [`Records::puzzles`].
    Puzzle(usize),
    /// A record that is not a puzzle.
    Malformed(&'a Malformed),
}

/// What all the records of an input hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RecordShape {
    has_marks: bool,
    fields: usize,
    player: [Option<usize>; 2],
    pub expects_blanks: bool,
    pub has_text: bool,
    has_all_fields: bool,
    pub has_solutions: bool,
    pub variety: Variety,
    takes_variants: bool,
    /// Whether the rules that the input names are set aside.
    pub ignores_rules: bool,
}

impl RecordShape {
    pub fn new(outline: &Outline, options: &ReadOptions) -> Self {
        let fields = options.carried(outline).count();
        let place =
            |name| options.carried(outline).position(|it| it == name).filter(|_| options.player);
        Self {
            has_marks: outline.has_marks,
            fields,
            player: PLAYER_COLUMNS.map(place),
            expects_blanks: outline.expects_blanks,
            has_text: options.text,
            has_all_fields: options.all_fields,
            has_solutions: options.solutions,
            variety: outline.variety,
            takes_variants: options.takes_variants,
            ignores_rules: options.variant.rules.has_classic,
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
    pub(super) carried: Carried,
    /// The first line of each cause.
    pub(super) warnings: Vec<(u64, String)>,
    pub(super) shape: RecordShape,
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

    /// The records that are not puzzles.
    #[inline]
    pub fn malformed(&self) -> &[Malformed] {
        &self.malformed
    }

    /// The text of `ReadOptions::fields[field]` in the record at this place of [`Records::entries`].
    pub fn field(&self, record: usize, field: usize) -> &str {
        self.carried.field(record * self.shape.fields + field)
    }

    /// Which fields are the columns `played` and `notes`, with [`ReadOptions::player`].
    pub fn player_fields(&self) -> [Option<usize>; 2] {
        self.shape.player
    }

    /// A field with its type, for the output.
    #[inline]
    pub fn kept(&self, record: usize, field: usize) -> Value<'_> {
        self.carried.kept(record * self.shape.fields + field)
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
        let mut some = Self { shape: self.shape, ..Self::default() };
        for (record, entry) in self.entries().enumerate().filter(|&(place, _)| wanted(place)) {
            let (puzzles_before, place) = (some.lines.len(), some.len());
            some.carried.push_from(place, &self.carried, record, self.shape.fields);
            match entry {
                Entry::Puzzle(at) => {
                    some.push_as_it_is(
                        self.lines[at],
                        Ok(self.puzzle(at)),
                        *self.solution(at),
                        &[],
                    );
                    if let Some(variant) = self.variant(at) {
                        some.set_variant(puzzles_before, variant.clone().into());
                    }
                }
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

/// What the parsers use to fill it.
impl Records {
    /// Forgets all records. In an input `of_marks`, plain puzzles become pencil marks too.
    pub fn reset(&mut self, of_marks: bool, fields: usize) {
        let plain = RecordShape { has_solutions: true, ..RecordShape::default() };
        self.start(RecordShape { has_marks: of_marks, fields, ..plain });
    }

    /// Lets variants be added, which are otherwise malformed.
    pub fn admit(&mut self, variety: Variety) {
        (self.shape.takes_variants, self.shape.variety) = (true, variety);
    }

    /// Adds a variant, which was read from `text`.
    pub(super) fn push_variant(&mut self, line: u64, mut variant: Box<VariantRecord>, text: &[u8]) {
        let (rules, known) = (variant.puzzle.rules(), self.shape.variety);
        if !self.shape.takes_variants {
            return self.push_fault(line, Flaw::NotClassic(rules.kind()), text);
        }
        if rules.size() != 9 && !known.has_other_boards() {
            return self.push_fault(line, Flaw::OtherSize(rules.size()), text);
        }
        let (regions, cages) = (rules.has_regions(), rules.has_cages());
        if known.or(Variety { rules: rules.has_named(), regions, cages, ..known }) != known {
            let cause = "the rules of this puzzle are applied, but the first records have none \
                like them, so no default column shows them; --columns takes rules, regions and cages";
            self.warn(line, cause.into());
        }
        variant.solution.take_if(|_| !self.shape.has_solutions);
        self.push_as_it_is(line, Ok(stand_in()), Solution::Absent, text);
        self.set_variant(self.lines.len() - 1, variant);
    }

    fn set_variant(&mut self, index: usize, variant: Box<VariantRecord>) {
        self.variants.resize_with(self.variants.len().max(index + 1), || None);
        self.variants[index] = Some(variant);
    }

    /// Puts every classic puzzle under `rules`, which are for 9x9.
    pub(super) fn impose(&mut self, rules: &Rules) {
        for index in 0..self.lines.len() {
            let (None, Ok(puzzle)) =
                (self.variant(index), Variant::new((&self.puzzles[index]).into(), rules.clone()))
            else {
                continue;
            };
            let solution = match self.solution(index) {
                Solution::Absent => None,
                Solution::Given(grid) => Some(Ok(grid.into())),
                Solution::Unreadable(fault) => Some(Err(*fault)),
            };
            self.set_variant(index, VariantRecord { puzzle, solution }.into());
        }
        self.puzzles[..self.lines.len()].fill(stand_in().givens());
        self.solutions.clear();
    }

    pub(super) fn start(&mut self, shape: RecordShape) {
        self.written.clear();
        self.lines.clear();
        self.solutions.clear();
        self.variants.clear();
        self.malformed.clear();
        self.carried.clear();
        self.warnings.clear();
        self.shape = shape;
    }

    /// Adds a record, which was read from `text`.
    pub(super) fn push(
        &mut self,
        line: u64,
        puzzle: Result<AnyPuzzle, Fault>,
        solution: Solution,
        text: &[u8],
    ) {
        let puzzle = match puzzle {
            Ok(AnyPuzzle::Marks(_)) if !self.shape.has_marks => Err(Fault(Flaw::MarksAmongGivens)),
            Ok(AnyPuzzle::Givens(grid)) if self.shape.has_marks => {
                Ok(AnyPuzzle::Marks((&grid).into()))
            }
            read => read,
        };
        let solution = if self.shape.has_solutions { solution } else { Solution::Absent };
        self.push_as_it_is(line, puzzle, solution, text);
    }

    /// The same for records that stand alone, of which any may have pencil marks.
    #[inline]
    pub fn push_as_it_is(
        &mut self,
        line: u64,
        puzzle: Result<AnyPuzzle, Fault>,
        solution: Solution,
        text: &[u8],
    ) {
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(Fault(cause)) => return self.push_fault(line, cause, text),
        };
        if puzzle.is_marks() || !self.written.is_empty() {
            let plain = &self.puzzles[self.written.len()..self.lines.len()];
            self.written.extend(plain.iter().copied().map(AnyPuzzle::Givens).chain([puzzle]));
        }
        self.push_plain(line, &puzzle.givens(), &solution);
    }

    /// Adds givens as they are.
    #[inline(always)]
    pub(super) fn push_plain(&mut self, line: u64, puzzle: &Grid, solution: &Solution) {
        let (spares, mut solutions) = self.spares(1);
        spares[0] = *puzzle;
        if !matches!(solution, Solution::Absent) {
            solutions.set(0, *solution);
        }
        self.lines.push(line);
    }

    fn push_fault(&mut self, line: u64, cause: Flaw, text: &[u8]) {
        let text = decode(text);
        let end = (0..=EXCERPT_BYTES).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        let (text, puzzles_before, place) = (text[..end].to_owned(), self.lines.len(), self.len());
        self.malformed.push(Malformed { line, fault: Fault(cause), text, puzzles_before, place });
    }

    /// The index of the one record after so many, if that is a puzzle which carries no field.
    pub(super) fn only_plain_puzzle_since(&self, before: usize) -> Option<usize> {
        let is_puzzle = self.malformed.last().is_none_or(|bad| bad.place < before);
        let is_plain =
            self.shape.fields == 0 && !self.shape.has_all_fields && self.written.is_empty();
        (self.len() == before + 1 && is_puzzle && is_plain).then(|| self.lines.len() - 1)
    }

    /// Room for the next `count` puzzles and their solutions. [`Records::keep`] makes them records.
    #[inline(always)]
    pub(super) fn spares(&mut self, count: usize) -> (&mut [Grid], SpareSolutions<'_>) {
        let first = self.lines.len();
        if self.puzzles.len() < first + count {
            self.puzzles.resize(first + count, Grid::EMPTY);
        }
        (&mut self.puzzles[first..], SpareSolutions { all: &mut self.solutions, first })
    }

    /// Keeps a spare for each of these lines, which are those of `text`.
    pub(super) fn keep(&mut self, lines: Range<u64>, text: &[u8]) {
        self.lines.extend(lines);
        if self.shape.has_text {
            self.carried.push_lines(text);
        }
    }

    /// Gives the last record this text, unless it has one, and nothing for the fields it lacks.
    #[inline]
    pub(super) fn finish(&mut self, text: &[u8]) {
        self.carried.pad_fields(self.len() * self.shape.fields);
        if self.shape.has_text {
            self.carried.push_text(self.len(), text);
        }
    }

    /// Gives the last record its next field.
    pub fn push_field(&mut self, text: &str) {
        self.carried.push_field(text);
    }

    /// Notes a row with more fields than there are columns, if all were to be carried.
    pub(super) fn warn_of_width(&mut self, line: u64) {
        if self.shape.has_all_fields {
            self.warn(
                line,
                "fields past the last column have no name, and are in no column".into(),
            );
        }
    }

    /// Notes something odd that spoils no record, once for each cause.
    pub(super) fn warn(&mut self, line: u64, cause: String) {
        if self.warnings.len() < MOST_WARNINGS && self.warnings.iter().all(|it| it.1 != cause) {
            self.warnings.push((line, cause));
        }
    }
}

/// The solutions of the spare puzzles, to be set in rising order.
pub(super) struct SpareSolutions<'a> {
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
