//! The records of one chunk, column by column.

use std::ops::Range;

use super::fault::Flaw;
use super::options::PLAYER_COLUMNS;
use super::outline::Outline;
use super::text::unicode::decode;
use super::{Fault, Options};
use crate::grid::{AnyPuzzle, Candidates, Grid, Puzzles};
use crate::rows::Value;

/// How much of a malformed record's text is kept.
const EXCERPT_BYTES: usize = 200;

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

/// Which kind of [`Value`] a field is, in an input with types.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "parquet"), expect(dead_code))]
pub(super) enum Form {
    Null,
    Text,
    Literal,
    Stored(Range<usize>),
}

/// What all the records of an input hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RecordShape {
    has_marks: bool,
    fields: usize,
    player: [Option<usize>; 2],
    has_text: bool,
}

impl RecordShape {
    pub fn new(outline: &Outline, options: &Options) -> Self {
        let fields = options.carried(outline).count();
        let place =
            |name| options.carried(outline).position(|it| it == name).filter(|_| options.player);
        Self {
            has_marks: outline.has_marks,
            fields,
            player: PLAYER_COLUMNS.map(place),
            has_text: options.text,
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
    malformed: Vec<Malformed>,
    /// The fields of every record, end to end, and where each ends.
    field_text: String,
    field_ends: Vec<usize>,
    /// Stops at the last field that is not plain text.
    field_forms: Vec<Form>,
    field_bytes: Vec<u8>,
    /// The same for their text.
    text: Vec<u8>,
    text_ends: Vec<usize>,
    shape: RecordShape,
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

    /// The text of `Options::fields[field]` in the record at this place of [`Records::entries`].
    pub fn field(&self, record: usize, field: usize) -> &str {
        &self.field_text[part(&self.field_ends, record * self.shape.fields + field)]
    }

    /// Which fields are the columns `played` and `notes`, with [`Options::player`].
    pub fn player_fields(&self) -> [Option<usize>; 2] {
        self.shape.player
    }

    /// A field with its type, for the output.
    pub fn kept(&self, record: usize, field: usize) -> Value<'_> {
        match self.field_forms.get(record * self.shape.fields + field) {
            None | Some(Form::Text) => Value::Text(self.field(record, field)),
            Some(Form::Literal) => Value::Json(self.field(record, field)),
            Some(Form::Stored(range)) => Value::Stored(&self.field_bytes[range.clone()]),
            Some(Form::Null) => Value::Empty,
        }
    }

    /// That record as it stood, with its line ending. It needs [`Options::text`].
    pub fn text(&self, record: usize) -> &[u8] {
        if self.text_ends.is_empty() { &[] } else { &self.text[part(&self.text_ends, record)] }
    }

    /// The place in [`Records::entries`] of the puzzle at this index.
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
        self.start(RecordShape { has_marks: of_marks, fields, ..RecordShape::default() });
    }

    pub(super) fn start(&mut self, shape: RecordShape) {
        self.written.clear();
        self.lines.clear();
        self.solutions.clear();
        self.malformed.clear();
        self.field_text.clear();
        self.field_ends.clear();
        self.field_forms.clear();
        self.field_bytes.clear();
        self.text.clear();
        self.text_ends.clear();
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
        let (spares, mut solutions) = self.spares(1);
        spares[0] = puzzle.givens();
        if solution != Solution::Absent {
            solutions.set(0, solution);
        }
        self.lines.push(line);
    }

    pub(super) fn push_fault(&mut self, line: u64, cause: Flaw, text: &[u8]) {
        let text = decode(text);
        let end = (0..=EXCERPT_BYTES).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        let (text, puzzles_before, place) = (text[..end].to_owned(), self.lines.len(), self.len());
        self.malformed.push(Malformed { line, fault: Fault(cause), text, puzzles_before, place });
    }

    /// Room for the next `count` puzzles and their solutions. [`Records::keep`] makes them records.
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
            let start = self.text.len();
            self.text_ends.extend(memchr::memchr_iter(b'\n', text).map(|at| start + at + 1));
            self.text.extend_from_slice(text);
        }
    }

    /// Gives the last record this text, unless it has one, and nothing for the fields it lacks.
    pub(super) fn finish(&mut self, text: &[u8]) {
        self.field_ends.resize(self.len() * self.shape.fields, self.field_text.len());
        if self.shape.has_text && self.text_ends.len() < self.len() {
            self.text.extend_from_slice(text);
            self.text_ends.resize(self.len(), self.text.len());
        }
    }

    /// Gives the last record its next field.
    pub fn push_field(&mut self, text: &str) {
        self.field_text.push_str(text);
        self.field_ends.push(self.field_text.len());
    }

    /// The same for an input with types. `write` appends to the text or to the stored bytes.
    pub(super) fn push_typed_field(
        &mut self,
        write: impl FnOnce(&mut String, &mut Vec<u8>) -> Form,
    ) {
        self.field_forms.resize(self.field_ends.len(), Form::Text);
        self.field_forms.push(write(&mut self.field_text, &mut self.field_bytes));
        self.field_ends.push(self.field_text.len());
    }
}

/// The part at `index`, of parts that lie end to end.
fn part(ends: &[usize], index: usize) -> Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]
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
